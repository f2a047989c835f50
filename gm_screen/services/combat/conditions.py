"""Giving and clearing conditions and injuries, counters, and borrowed shapes."""

from dataclasses import dataclass, replace

from gm_screen.domain import limits
from gm_screen.domain.conditions import OWN, Boon, Condition, Until
from gm_screen.domain.creature import BODY_PARTS, AlternateForm, Creature, Resource
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key
from gm_screen.domain.numbers import within
from gm_screen.importers.notation.columns import one_line
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import harm, resources
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.glossary import words


@dataclass(frozen=True, slots=True)
class Duration:
    rounds: int | None = None
    until: Until | None = None
    until_id: int | None = None


AS_USUAL = Duration()
"""A ready-made condition's own rounds, and otherwise until it is cleared."""


def condition_for(work: WorkingCopy, actor: Actor, name: str) -> Condition:
    if name.startswith(OWN):
        if name.removeprefix(OWN) not in work.boons:
            raise Refusal("unknown-condition", text=name.removeprefix(OWN))
        return Condition(name, boon=work.boons[name.removeprefix(OWN)])
    if name not in work.rules.edition.boons:
        return Condition(name)
    allies = (each for each in work.creatures.values() if each.present and each.side == actor.creature.side)
    ready: Condition = work.rules.boon(name, actor, [work.rules.actor(each) for each in allies])
    return ready


def afflict(
    work: WorkingCopy, creature_id: int, name: str, duration: Duration = AS_USUAL, *, permanent: bool = False
) -> None:
    """Give a condition or an injury. The GM's word replaces any duration that it had."""
    work.begin("condition")
    actor = work.living(creature_id).without(name)
    if name in BODY_PARTS:
        if duration != AS_USUAL:
            raise Refusal("injury-has-no-rounds")
        work.roller.log("is-scarred" if permanent else "is-injured", who=actor.name, term=name)
        work.put(actor.with_injury(name, permanent=permanent))
    else:
        duration = Duration(until=Until.CLEARED) if permanent else duration
        work.put(harm.impose(actor, _lasting(work, condition_for(work, actor, name), duration), work.roller))
    work.end_entry(creature_id)


def _lasting(work: WorkingCopy, condition: Condition, duration: Duration) -> Condition:
    if duration.rounds is not None:
        return replace(condition, rounds=within(duration.rounds, 1, limits.ROUNDS))
    if duration.until is None:
        return condition
    whose = "" if duration.until_id is None else work.living(duration.until_id).name
    return replace(condition, rounds=None, until=duration.until, until_id=duration.until_id, until_name=whose)


def clear(work: WorkingCopy, creature_id: int, name: str) -> None:
    work.begin("clear")
    actor = work.actor(creature_id)
    if not (actor.has(name) or name in actor.injuries):
        raise Refusal(
            "follows-from-wounds" if name in actor.conditions else "does-not-have", who=actor.name, term=name
        )
    work.put(actor.without(name))
    work.roller.log("injury-heals" if name in BODY_PARTS else "condition-ends", who=actor.name, term=name)
    work.end_entry(creature_id)


def define(work: WorkingCopy, name: str, boon: Boon) -> str:
    """Add a condition of the GM's own, or change it for those who get it from now on. Gives its id."""
    work.begin("define")
    if not (name := one_line(name)):
        raise Refusal("name-needed")
    if (
        words("conditions").find(name) in (*work.rules.conditions, *work.rules.edition.boons)
        or words("aims").find(name) in BODY_PARTS
    ):
        raise Refusal("condition-exists", text=name)
    for target, dice in boon.adds.items():
        within(dice.modifier, -limits.BONUS, limits.BONUS)
        counts = [count for count, _sides in dice.groups]
        if counts and min(counts) < 0 and (max(counts) > 0 or target == "damage"):
            raise Refusal("boon-dice-subtract", dice=str(dice))
    name = next((known for known in work.boons if key(known) == key(name)), name)
    work.boons[name] = boon
    work.roller.log("condition-defined", text=name)
    work.end_entry()
    return OWN + name


def forget(work: WorkingCopy, name: str) -> None:
    """Those who bear it keep it."""
    work.begin("forget")
    work.boons.pop(name.removeprefix(OWN), None)
    work.roller.log("forgotten", text=name.removeprefix(OWN))


def use(work: WorkingCopy, creature_id: int, resource: Resource, count: int = 1) -> None:
    """A negative count gives uses back."""
    work.begin("use")
    actor = work.actor(creature_id)
    left = resources.left(actor, resource)
    if count > left:
        raise Refusal("too-few-uses", who=actor.name, text=resource.name, n=left)
    left = min(resource.uses, left - count)
    work.put(resources.with_left(actor, resource, left))
    work.roller.log("uses-left", who=actor.name, text=resource.name, n=left, most=resource.uses)
    work.end_entry(creature_id)


def take_shape(work: WorkingCopy, creature_id: int, pattern: Creature) -> None:
    work.begin("shape")
    actor = work.living(creature_id)
    if not actor.is_conscious:
        raise Refusal("cannot-change-shape", who=actor.name)
    work.put(actor.shaped(AlternateForm(pattern.name, pattern.sheet)))
    work.roller.log("takes-form", who=actor.name, text=pattern.name)
    work.end_entry(creature_id, reversible=False)


def leave_shape(work: WorkingCopy, creature_id: int) -> None:
    work.begin("shape")
    actor = work.actor(creature_id)
    if actor.state.form is None:
        raise Refusal("in-own-shape", who=actor.name)
    work.put(actor.unshaped())
    work.roller.log("leaves-form", who=actor.name)
    work.end_entry(creature_id, reversible=False)
