"""Ability damage and drain, negative levels, a drained maximum and exhaustion: how they come and go."""

from collections.abc import Callable
from math import ceil
from typing import TypeVar

from gm_screen.domain.creature import ABILITIES, Fate
from gm_screen.domain.lasting_harm import (
    EXHAUSTION,
    LEVEL,
    MAXIMUM,
    MOST_EXHAUSTION,
    LastingHarm,
    Loss,
    Returns,
)
from gm_screen.domain.roller import Roller
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor

B = TypeVar("B", bound=Actor)

A_POINT = 7
"""Ability damage heals in sevenths, so that a point a week is as exact as a point a day."""
USUAL_DC = 14
"""The save against a negative level whose giver is not known."""
_FIELDS = {LEVEL: "negative_levels", MAXIMUM: "drained_maximum", EXHAUSTION: "exhaustion"}
_TAGS = {LEVEL: "energy-drain", EXHAUSTION: "exhaustion"}
_EASIEST_FIRST = (Returns.SAVE, Returns.NIGHT, Returns.REST, Returns.CURED, Returns.MAGIC)


def _counted(counts: dict[str, int], ability: str, change: int) -> dict[str, int]:
    changed = counts | {ability: counts.get(ability, 0) + change}
    return {each: changed[each] for each in ABILITIES if changed.get(each)}


def _moved(lasting: LastingHarm, of: str, change: int) -> LastingHarm:
    if of in _FIELDS:
        return replace(lasting, **{_FIELDS[of]: getattr(lasting, _FIELDS[of]) + change})
    damage = _counted(lasting.ability_damage, of, change)
    return replace(lasting, ability_damage=damage, mended=lasting.mended if damage else 0)


def _with(actor: B, lasting: LastingHarm, roller: Roller) -> B:
    """The actor with other lasting harm. A change of Con moves its health; one of the maximum does not."""
    was = actor.state.lasting
    after = actor.with_state(lasting=lasting)
    if (was.drained_maximum, was.exhaustion) != (lasting.drained_maximum, lasting.exhaustion):
        after = after.at_health(min(actor.health, after.max_health))
    if lasting.drained_maximum - was.drained_maximum >= actor.max_health:
        after = after.with_state(fate=Fate.DEAD)
    return with_new_scores(actor, after, roller)


def with_new_scores(before: Actor, after: B, roller: Roller) -> B:
    """Settle and log what other scores do to a creature, as when it is drained or its rage or form ends."""
    if before.is_dead:
        return after.with_state(fate=Fate.DEAD)
    if after.is_dead:
        after = after.with_state(fate=Fate.DEAD, conditions=())
    elif after.health >= 0 > before.health:
        after = after.with_state(fate=Fate.OPEN)
    if after.status != before.status:
        roller.log(f"now-{after.status}", who=after.name)
    return after


def fit_to_live(actor: B) -> B:
    """Give back the least that lets the dead be raised: a point of each score at 0, and a level."""
    if not actor.is_dead:
        return actor
    lasting = actor.state.lasting
    for of in (*ABILITIES, *_FIELDS):
        # A score can be drained below 0, if it was higher at the time.
        while not _left(actor, of) > 0 and restorable(actor, of, permanent=True):
            if lasting.amounts.get(of):
                lasting = _lessened(lasting, of, 1)
            else:
                lasting = replace(lasting, ability_drain=_counted(lasting.ability_drain, of, -1))
            actor = actor.with_state(lasting=lasting)
    return actor


def immunity(actor: Actor, of: str, *, permanent: bool = False) -> str:
    """The term for the loss, if the creature cannot suffer it."""
    scores = actor.sheet.abilities
    if of in ABILITIES:
        is_lifeless = scores["con"] is None and (permanent or of in ("str", "dex"))
        return f"{'drained' if permanent else 'damaged'}-{of}" * (scores[of] is None or is_lifeless)
    return actor.immunity([_TAGS[of]]) if of in _TAGS else ""


def _left(actor: Actor, of: str) -> int:
    """How much there is still to lose."""
    if of in ABILITIES:
        return actor.sheet.abilities[of] or 0
    lasting = actor.state.lasting
    return {
        LEVEL: actor.level - lasting.negative_levels,
        MAXIMUM: actor.max_health,
        EXHAUSTION: MOST_EXHAUSTION - lasting.exhaustion,
    }[of]


def lose(
    actor: B,
    of: str,
    amount: int,
    roller: Roller,
    returns: Returns | None = None,
    origin: str = "",
    dc: int = 0,
) -> B:
    """Take so much of a figure. With no `returns` it comes back in that figure's usual way."""
    lasting, left = actor.state.lasting, _left(actor, of)
    if (amount := min(amount, left)) <= 0:
        roller.log("no-loss", who=actor.name)
        return actor
    is_drain = of in ABILITIES and returns is Returns.MAGIC
    if is_drain:
        lasting = replace(lasting, ability_drain=_counted(lasting.ability_drain, of, amount))
    else:
        lasting = _moved(lasting, of, amount)
        if returns := returns or (Returns.SAVE if of == LEVEL else None):
            loss = Loss(of, amount, returns, origin, (dc or USUAL_DC) * (returns is Returns.SAVE))
            lasting = replace(lasting, losses=_merged(lasting.losses, loss))
    if of in ABILITIES:
        code = "ability-drained" if is_drain else "ability-damaged"
        roller.log(code, who=actor.name, term=of, n=amount, left=left - amount)
    else:
        left = left - amount if of == MAXIMUM else lasting.amounts[of]
        roller.log(f"{of}-drained", who=actor.name, n=amount, left=left)
    return _with(actor, lasting, roller)


def _merged(losses: tuple[Loss, ...], new: Loss) -> tuple[Loss, ...]:
    alike = [each for each in losses if replace(each, amount=new.amount) == new]
    whole = replace(new, amount=new.amount + sum(each.amount for each in alike))
    return (*(each for each in losses if each not in alike), whole)


def _lessened(lasting: LastingHarm, of: str, amount: int) -> LastingHarm:
    """Take an amount off a figure: first what heals in the usual way, and the permanent last."""
    beyond = max(0, amount - (lasting.amounts.get(of, 0) - lasting.held(of)))
    losses = []
    for each in sorted(lasting.losses, key=lambda each: _EASIEST_FIRST.index(each.returns)):
        taken = min(beyond, each.amount) if each.of == of else 0
        beyond -= taken
        losses += [replace(each, amount=each.amount - taken)] * (taken < each.amount)
    return replace(_moved(lasting, of, -amount), losses=tuple(losses))


def restorable(actor: Actor, of: str, *, permanent: bool) -> int:
    lasting = actor.state.lasting
    if permanent:
        return lasting.amounts.get(of, 0) + lasting.ability_drain.get(of, 0)
    return lasting.amounts.get(of, 0) - lasting.held(of, Returns.MAGIC)


def restore(actor: B, of: str, amount: int, roller: Roller, *, permanent: bool = False) -> B:
    """Give back up to so much of a figure. With `permanent`, an ability's drain comes back first."""
    lasting = actor.state.lasting
    if not (amount := min(amount, restorable(actor, of, permanent=permanent))):
        return actor
    drained = min(amount, lasting.ability_drain.get(of, 0)) * permanent
    if drained:
        lasting = replace(lasting, ability_drain=_counted(lasting.ability_drain, of, -drained))
    return _regain(actor, _lessened(lasting, of, amount - drained), {of: amount}, roller)


def _regain(actor: B, lasting: LastingHarm, regained: dict[str, int], roller: Roller) -> B:
    for of, amount in regained.items():
        if of in ABILITIES:
            roller.log("ability-restored", who=actor.name, term=of, n=amount, left=_left(actor, of) + amount)
        else:
            left = _left(actor, of) + amount if of == MAXIMUM else lasting.amounts.get(of, 0)
            roller.log(f"{of}-restored", who=actor.name, n=amount, left=left)
    return _with(actor, lasting, roller)


def give_back(actor: B, is_due: Callable[[Loss], bool], roller: Roller) -> B:
    """Return the whole of each matching loss."""
    lasting, regained = actor.state.lasting, dict[str, int]()
    for each in filter(is_due, lasting.losses):
        lasting = _moved(lasting, each.of, -each.amount)
        regained[each.of] = regained.get(each.of, 0) + each.amount
    kept = tuple(each for each in lasting.losses if not is_due(each))
    return _regain(actor, replace(lasting, losses=kept), regained, roller) if regained else actor


def after_cure(actor: B, roller: Roller) -> B:
    """Free what waited for the cure of an affliction that is gone. Only a maximum comes back at once."""

    def is_free(loss: Loss) -> bool:
        return loss.returns is Returns.CURED and not actor.has(loss.origin)

    if not any(map(is_free, actor.state.lasting.losses)):
        return actor
    after = give_back(actor, lambda each: is_free(each) and each.of in (MAXIMUM, LEVEL), roller)
    lasting = after.state.lasting
    return _with(after, replace(lasting, losses=tuple(e for e in lasting.losses if not is_free(e))), roller)


def awaiting_saves(actor: Actor) -> list[int]:
    """The DC of each negative level whose save is still to come."""
    lasting = actor.state.lasting
    known = [each.dc for each in lasting.losses if each.returns is Returns.SAVE for _ in range(each.amount)]
    return known + [USUAL_DC] * (lasting.negative_levels - lasting.held(LEVEL))


def settle_level(actor: B, dc: int, roller: Roller, *, saved: bool) -> B:
    """End the wait of one negative level: it goes, or stays until magic takes it away."""
    lasting = actor.state.lasting
    waiting = (each for each in lasting.losses if (each.returns, each.dc) == (Returns.SAVE, dc))
    if loss := next(waiting, None):
        fewer = (replace(each, amount=each.amount - (each is loss)) for each in lasting.losses)
        lasting = replace(lasting, losses=tuple(each for each in fewer if each.amount))
    if saved:
        return _regain(actor, _moved(lasting, LEVEL, -1), {LEVEL: 1}, roller)
    roller.log("level-stays-lost", who=actor.name)
    return _with(
        actor, replace(lasting, losses=_merged(lasting.losses, Loss(LEVEL, 1, Returns.MAGIC))), roller
    )


def set_exhaustion(actor: B, level: int, roller: Roller) -> B:
    change = level - actor.state.lasting.exhaustion
    if change > 0:
        return lose(actor, EXHAUSTION, change, roller)
    return restore(actor, EXHAUSTION, -change, roller, permanent=True)


def healing_by_itself(lasting: LastingHarm) -> dict[str, int]:
    """The part of each figure that comes back night by night."""
    free = {of: count - lasting.held(of) for of, count in lasting.amounts.items() if of != LEVEL}
    return {of: count for of, count in free.items() if count}


def pass_night(actor: B, sevenths: int, roller: Roller) -> B:
    """Give back what a night does: the maximum, a level of exhaustion, and `sevenths` of each ability."""
    if not actor.state.lasting:
        return actor
    actor = give_back(actor, lambda each: each.returns is Returns.NIGHT, roller)
    lasting, regained = actor.state.lasting, {}
    if not (free := healing_by_itself(lasting)):
        return actor
    points, carried = divmod(lasting.mended + sevenths, A_POINT)
    for of, count in free.items():
        if amount := min(count, {MAXIMUM: count, EXHAUSTION: 1}.get(of, points)):
            lasting, regained[of] = _moved(lasting, of, -amount), amount
    is_mending = not healing_by_itself(lasting).keys().isdisjoint(ABILITIES)
    return _regain(actor, replace(lasting, mended=carried * is_mending), regained, roller)


def nights_to_mend(lasting: LastingHarm, of: str, sevenths: int) -> int:
    """The nights until time has given back all that it can of a figure, afflictions apart."""
    count = lasting.amounts.get(of, 0) - lasting.held(of, Returns.MAGIC)
    slow = count - lasting.held(of, Returns.REST, Returns.NIGHT)
    if of in ABILITIES and slow:
        return ceil((slow * A_POINT - lasting.mended) / sevenths)
    return slow if of == EXHAUSTION and slow else min(1, count)


def needs_magic(lasting: LastingHarm) -> bool:
    return bool(lasting.ability_drain) or any(each.returns is Returns.MAGIC for each in lasting.losses)


def taken_back(now: LastingHarm, before: LastingHarm, after: LastingHarm) -> LastingHarm:
    """Reverse one earlier change by its difference, whatever has come since."""
    for of in ABILITIES:
        gained = after.ability_drain.get(of, 0) - before.ability_drain.get(of, 0)
        change = -min(gained, now.ability_drain.get(of, 0))
        now = replace(now, ability_drain=_counted(now.ability_drain, of, change))
    for of in (*ABILITIES, *_FIELDS):
        gained = after.amounts.get(of, 0) - before.amounts.get(of, 0)
        now = _lessened(now, of, min(gained, now.amounts.get(of, 0)))
    return now
