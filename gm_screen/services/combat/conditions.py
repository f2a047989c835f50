"""Giving and clearing conditions and injuries, counters, and borrowed shapes."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.conditions import OWN, Condition, Until
from gm_screen.domain.creature import BODY_PARTS, AlternateForm, Creature, Resource
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import Effect, Link
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key, one_line
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import drain, durations, harm, resources
from gm_screen.rules.features import binding
from gm_screen.services.afflictions import draining
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.glossary import words


class Duration(Struct, frozen=True):
    rounds: int | None = None
    until: Until | None = None
    until_id: int | None = None


AS_USUAL = Duration()
"""A ready-made condition's own rounds, and otherwise until it is cleared."""


_WILD_SHAPE = "Wild Shape"
OWN_TARGETS = (Selector.ATTACK, Selector.SAVE, Selector.DAMAGE, Selector.GUARD, Selector.ARMOUR)
"""What the GM's own conditions can add to."""


def own_effect(adds: Mapping[Selector, Dice]) -> Effect:
    """Build a condition of the GM's own from what it adds. The amounts may be negative."""
    for target, dice in adds.items():
        within(dice.modifier, -limits.BONUS, limits.BONUS)
        counts = [count for count, _sides in dice.groups]
        if counts and min(counts) < 0 and (max(counts) > 0 or target is Selector.DAMAGE):
            raise Refusal("boon-dice-subtract", dice=str(dice))
    modifiers = tuple(Modifier(on=target, value=str(dice)) for target, dice in adds.items())
    return Effect(modifiers=modifiers, good=sum(dice.average for dice in adds.values()) > 0)


def ready_made(name: str, bearer: Actor, allies: Iterable[Actor]) -> Condition:
    """One of the edition's conditions, with the figures of this bearer or of its best giver."""
    edition = bearer.edition
    givers = [each for each in allies if each.levels_in(edition.givers.get(name, "")) and each.is_conscious]
    giver = max(givers, key=lambda each: each.casting_ability().value, default=None)
    scale = (giver or bearer).scale()
    rounds = edition.conditions[name].rounds
    return Condition(
        name,
        max(1, dice_of(rounds, scale).modifier) if rounds else None,
        effect=binding.of_edition(name, edition, scale),
        source_id=giver.creature.id if giver else None,
        link=Link.AWAKE if giver else Link.CONCENTRATION,
    )


def condition_for(work: WorkingCopy, actor: Actor, name: str) -> Condition:
    if name.startswith(OWN):
        if name.removeprefix(OWN) not in work.boons:
            raise Refusal("unknown-condition", text=name.removeprefix(OWN))
        return Condition(name, effect=work.boons[name.removeprefix(OWN)])
    allies = (each for each in work.creatures.values() if each.present and each.side == actor.creature.side)
    return ready_made(name, actor, (work.actor(each.id) for each in allies if name in actor.edition.givers))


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
        if actor.immunity([name]):
            work.roller.remind("remind-immune", who=actor.name, term=name)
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
    if draining.clear(work, creature_id, name):
        return
    actor = work.actor(creature_id)
    if not (any(name in (each.id, *each.also) for each in actor.state.conditions) or name in actor.injuries):
        raise Refusal(
            "follows-from-wounds" if name in actor.conditions else "does-not-have", who=actor.name, term=name
        )
    work.roller.log("injury-heals" if name in BODY_PARTS else "condition-ends", who=actor.name, term=name)
    after = actor.without(name)
    work.put(after if actor.is_dead else drain.with_new_scores(actor, after, work.roller))
    work.end_entry(creature_id)


def define(work: WorkingCopy, name: str, effect: Effect) -> str:
    """Add a condition of the GM's own, or change it for those who get it from now on. Gives its id."""
    work.begin("define")
    if not (name := one_line(name)):
        raise Refusal("name-needed")
    if words("conditions").find(name) in work.rules.conditions or words("aims").find(name) in BODY_PARTS:
        raise Refusal("condition-exists", text=name)
    name = next((known for known in work.boons if key(known) == key(name)), name)
    work.boons[name] = effect
    work.roller.log("condition-defined", text=name)
    work.end_entry()
    return OWN + name


def forget(work: WorkingCopy, name: str) -> None:
    """Delete one of the GM's own conditions. Those who bear it keep it."""
    work.begin("forget")
    work.boons.pop(name.removeprefix(OWN), None)
    work.roller.log("forgotten", text=name.removeprefix(OWN))


def use(work: WorkingCopy, creature_id: int, resource: Resource, count: int = 1) -> None:
    """Spend uses of a counter. A negative count gives uses back."""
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
    work.roller.log("takes-form", who=actor.name, text=pattern.name)
    actor = resources.spend_if_counted(actor, work.roller, _WILD_SHAPE)
    shaped = actor.shaped(AlternateForm(pattern.name, pattern.sheet))
    work.put(drain.with_new_scores(actor, shaped, work.roller))
    work.end_entry(creature_id, reversible=False)


def leave_shape(work: WorkingCopy, creature_id: int) -> None:
    work.begin("shape")
    actor = work.actor(creature_id)
    if actor.state.form is None:
        raise Refusal("in-own-shape", who=actor.name)
    work.put(durations.leave_form(actor, work.roller))
    work.end_entry(creature_id, reversible=False)
