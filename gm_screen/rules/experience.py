"""The experience that foes are worth. Only 5e's SRD gives any."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from gm_screen.domain.creature import Creature
from gm_screen.rules.actor import Actor
from gm_screen.srd.bestiary import challenge

_BELOW_ONE = {0: 10, 0.125: 25, 0.25: 50, 0.5: 100}
_FROM_ONE = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900,
    7200, 8400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000,
    33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
)  # fmt: skip
_BY_CHALLENGE: dict[float, int] = {**_BELOW_ONE, **dict(enumerate(_FROM_ONE, 1))}
_LEVELS = (
    0, 300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000,
    165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
)  # fmt: skip


class Award(Struct, frozen=True):
    total: int
    """The foes' XP in the SRD."""
    heroes: int
    each: int
    """A hero's share, as the same part of a level on the campaign's own table; 0 with no heroes."""
    unrated: tuple[str, ...]
    """The names of the foes that have no challenge, and so add nothing."""


def _worth(foe: Creature) -> int | None:
    if (rating := challenge(foe)) is None:
        return None
    return _BY_CHALLENGE.get(rating) if rating or foe.sheet.attacks else 0


def _exchange(hero: Actor) -> Fraction:
    """What a point of the SRD's is worth here, over this hero's present level."""
    level = min(hero.level, len(_LEVELS) - 1)
    span = (hero.xp_for(level + 1) or 0) - (hero.xp_for(level) or 0)
    return Fraction(span, _LEVELS[level] - _LEVELS[level - 1])


def award(foes: Sequence[Creature], heroes: Sequence[Actor], edition_name: str) -> Award | None:
    """What the foes are worth; None where the rules give nothing, or no foe has a challenge."""
    worths = [_worth(each) for each in foes]
    if edition_name != "5e" or not (total := sum(filter(None, worths))):
        return None
    share = sum(map(_exchange, heroes)) * total / Fraction(len(heroes) ** 2) if heroes else 0
    unrated = dict.fromkeys(foe.name for foe, worth in zip(foes, worths, strict=True) if worth is None)
    return Award(total, len(heroes), max(int(bool(heroes)), round(share)), tuple(unrated))
