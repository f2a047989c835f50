"""Spell slots, recharges and other things of which a creature has only so many."""

from collections.abc import Collection
from typing import TypeVar

from gm_screen.domain import limits
from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Activation, Feature
from gm_screen.domain.messages import message
from gm_screen.domain.names import key
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import counters
from gm_screen.srd.spells import Spell

B = TypeVar("B", bound=Actor)


def left(actor: Actor, resource: Resource) -> int:
    return max(0, resource.uses - actor.state.uses_spent.get(resource.name, 0))


def with_left(actor: B, resource: Resource, uses: int) -> B:
    others = {name: spent for name, spent in actor.state.uses_spent.items() if name != resource.name}
    return actor.with_state(
        uses_spent=others | ({resource.name: resource.uses - uses} if uses < resource.uses else {})
    )


def named(actor: Actor, names: tuple[str, ...]) -> Resource | None:
    keys = set(map(key, names))
    found = next((each for each in actor.counters if key(each.name) in keys), None)
    if found is None and actor.sheet.counters:
        others = (counters.spellings(each) for each in actor.picked.uses if key(each.name) in keys)
        keys = keys.union(*others)
        found = next((each for each in actor.sheet.counters if key(each.name) in keys), None)
    return found


def counter(actor: Actor, *names: str) -> Resource | None:
    return actor.memoized(named, names)


def _slots(actor: Actor, level: int) -> tuple[tuple[str, Resource], ...]:
    found = ((counters.as_slot(each.name), each) for each in actor.counters)
    return tuple((slot.owner, each) for slot, each in found if slot and slot.level == level)


def slot_counter(actor: Actor, level: int, spell: Spell | None = None) -> Resource | None:
    """The slots that a spell takes at a level: its own class's, and a pact's first, which return sooner."""

    def rank(pair: tuple[str, Resource]) -> tuple[bool, ...]:
        owner, resource = pair
        is_foreign = spell is not None and owner not in ("", counters.PACT, *spell.classes)
        return is_foreign, not left(actor, resource), owner != counters.PACT

    found = actor.memoized(_slots, level)
    return min(found, key=rank)[1] if found else None


def can_pay(actor: Actor, feature: Feature) -> bool:
    """Whether the owner has the reaction and the uses that a triggered feature takes.

    A slot is only reminded of.
    """
    if (feature.activation is Activation.REACTION and not actor.reacts) or (
        feature.slot and actor.state.form
    ):
        return False
    return has_uses(actor, feature)


def has_uses(actor: Actor, feature: Feature) -> bool:
    resource = actor.memoized(named, (feature.uses,)) if feature.uses else None
    return resource is None or left(actor, resource) >= feature.cost


def pay(actor: B, feature: Feature, roller: Roller, *, in_fight: bool) -> B:
    actor = spend_slot(actor, feature.slot, roller) if feature.slot else actor
    actor = spend_if_counted(actor, roller, feature.uses, count=feature.cost) if feature.uses else actor
    return actor.with_state(reacted=True) if in_fight and feature.activation is Activation.REACTION else actor


def spend_if_counted(actor: B, roller: Roller, *names: str, count: int = 1) -> B:
    """Spend uses of the first of these counters that the creature has.

    Having too few brings only a reminder.
    """
    resource = actor.memoized(named, names) if actor.counters else None
    if resource is None:
        return actor
    if (remaining := left(actor, resource) - count) < 0:
        roller.remind("remind-none-left", who=actor.name, text=resource.name)
        return actor
    roller.log("uses-left", who=actor.name, text=resource.name, n=remaining, most=resource.uses)
    return with_left(actor, resource, remaining)


def slot_for(actor: Actor, level: int) -> int:
    """The slot that a spell takes: its own level's or, as for a warlock, the lowest above that."""
    above = range(level, limits.SLOT + 1) if level else ()
    return next((each for each in above if actor.memoized(_slots, each)), level)


def spend_slot(actor: B, level: int, roller: Roller, spell: Spell | None = None) -> B:
    resource = slot_counter(actor, slot_for(actor, level), spell)
    if resource:
        return spend_if_counted(actor, roller, resource.name)
    if level and any(counters.as_slot(each.name) for each in actor.counters):
        roller.remind("remind-no-slot", who=actor.name, n=level)
    return actor


def restored(actor: B, resets: Collection[Reset]) -> B:
    for resource in actor.counters if actor.state.uses_spent else ():
        actor = with_left(actor, resource, resource.uses) if resource.reset in resets else actor
    return actor


def at_start_of_turn(actor: B, roller: Roller) -> B:
    for resource in actor.counters:
        if resource.reset is Reset.ROLL and left(actor, resource) < resource.uses:
            note = message("recharges-from", text=resource.name, n=resource.roll_from)
            recharged = roller.mark_result(
                roller.roll("recharge", actor.creature, Dice.of(1, 6), note=note).total >= resource.roll_from
            )
            roller.log("recharges" if recharged else "does-not-recharge", who=actor.name, text=resource.name)
            actor = with_left(actor, resource, resource.uses) if recharged else actor
    return restored(actor, (Reset.TURN,))
