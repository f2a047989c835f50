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

B = TypeVar("B", bound=Actor)

_SLOT_NAMES = ("slot", "spellslot", "komorka")


def left(actor: Actor, resource: Resource) -> int:
    return max(0, resource.uses - actor.state.uses_spent.get(resource.name, 0))


def with_left(actor: B, resource: Resource, uses: int) -> B:
    others = {name: spent for name, spent in actor.state.uses_spent.items() if name != resource.name}
    return actor.with_state(
        uses_spent=others | ({resource.name: resource.uses - uses} if uses < resource.uses else {})
    )


def named(actor: Actor, names: tuple[str, ...]) -> Resource | None:
    return next((each for each in actor.counters if key(each.name) in map(key, names)), None)


def counter(actor: Actor, *names: str) -> Resource | None:
    return actor.memoized(named, names)


def slot_counter(actor: Actor, level: int) -> Resource | None:
    return counter(actor, *slot_names(level))


def can_pay(actor: Actor, feature: Feature) -> bool:
    """Whether the owner has the reaction and the uses that a triggered feature takes.

    A slot is only reminded of.
    """
    if (feature.activation is Activation.REACTION and not actor.reacts) or (
        feature.slot and actor.state.form
    ):
        return False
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
    return next((each for each in above if actor.memoized(named, slot_names(each))), level)


def slot_names(level: int) -> tuple[str, ...]:
    return tuple(f"{name}{level}" for name in _SLOT_NAMES)


def spend_slot(actor: B, level: int, roller: Roller) -> B:
    return spend_if_counted(actor, roller, *slot_names(slot_for(actor, level)))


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
