"""How many defence dice a creature that defends itself spends."""

from functools import cache, lru_cache
from math import comb

from msgspec import Struct

from gm_screen.rules.levels import arithmetic
from gm_screen.rules.odds import distributions
from gm_screen.rules.odds.distributions import Distribution

# In levels: what dropping costs, and what a die is worth for later to the unhurt and to the hurt.
_DROP, _UNHURT_PRICE, _HURT_PRICE = 20, 0.5, 0.25
_IN_DANGER = 0.25


class Threat(Struct, frozen=True):
    """A hit as its target weighs it. Damage of several types counts as one pool."""

    over: int
    """By how much the attack beats the AC."""
    is_sure: bool
    """A natural 20, which no dice can turn."""
    pool: int
    """The damage pool, without the margin dice."""
    armour: int
    soak: int
    resistant: bool
    vulnerable: bool
    health: int
    is_hurt: bool


@cache
def _sums(count: int, sides: int) -> dict[int, float]:
    if not count:
        return {0: 1.0}
    faces = dict.fromkeys(range(1, sides + 1), 1 / sides)
    return dict(distributions.then(_sums(count - 1, sides), lambda n: distributions.mapped(faces, n.__add__)))


@cache
def _successes(pool: int) -> list[tuple[int, float]]:
    return [(count, comb(pool, count) / 2**pool) for count in range(pool + 1)]


@lru_cache(maxsize=4096)
def _losses(pool: int, armour: int, soak: int) -> Distribution[int]:
    hits, stopped, soaked = (dict(_successes(max(0, each))) for each in (pool, armour, soak))
    past = distributions.then(hits, lambda n: distributions.mapped(stopped, lambda less: max(0, n - less)))
    return distributions.then(
        past, lambda n: distributions.mapped(soaked, lambda less: arithmetic.after_soak([n], less)[0])
    )


def _risk(threat: Threat, count: int, sides: int) -> tuple[float, float]:
    """The mean loss and the chance of dropping, with so many dice spent."""
    margins = distributions.mapped(
        {
            added: share
            for added, share in _sums(count, sides).items()
            if threat.is_sure or added <= threat.over
        },
        lambda added: arithmetic.margin_dice(threat.over, added),
    )
    losses = distributions.mapped(
        distributions.then(margins, lambda margin: _losses(threat.pool + margin, threat.armour, threat.soak)),
        lambda n: min(
            threat.health,
            arithmetic.after_resistance(n, resistant=threat.resistant, vulnerable=threat.vulnerable),
        ),
    )
    return distributions.mean(losses), losses.get(threat.health, 0.0)


@lru_cache(maxsize=65_536)
def dice_for_hit(threat: Threat, sides: int, most: int) -> int:
    """The number of dice that best lowers the loss and the chance of dropping.

    In danger a creature keeps none back.
    """
    risks = [_risk(threat, count, sides) for count in range(most + 1)]
    price = 0 if risks[0][1] >= _IN_DANGER else _HURT_PRICE if threat.is_hurt else _UNHURT_PRICE
    costs = [round(loss + _DROP * drop + price * count, 9) for count, (loss, drop) in enumerate(risks)]
    return costs.index(min(costs))


@cache
def dice_for_save(needed: int, is_desperate: bool, sides: int, most: int) -> int:
    """The fewest dice for an even chance.

    Near its end a creature wants 3 in 4, and will try at any chance.
    """
    chances = [
        round(distributions.chance(_sums(count, sides), lambda added: added >= needed), 9)
        for count in range(most + 1)
    ]
    enough = (count for count, chance in enumerate(chances) if chance >= (0.75 if is_desperate else 0.5))
    return next(enough, most if is_desperate and chances[most] else 0)
