"""Spell slots, recharges and other things of which a creature has only so many."""

from collections.abc import Collection
from typing import TypeVar

from gm_screen.domain import limits
from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.dice import Dice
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


def _named(actor: Actor, names: tuple[str, ...]) -> Resource | None:
    return next((each for each in actor.sheet.counters if key(each.name) in map(key, names)), None)


def spend_if_counted(actor: B, roller: Roller, *names: str) -> B:
    """The GM has the last word, so having none left brings only a reminder."""
    resource = actor.memoized(_named, names)
    if resource is None:
        return actor
    if not left(actor, resource):
        roller.remind("remind-none-left", who=actor.name, text=resource.name)
        return actor
    roller.log(
        "uses-left", who=actor.name, text=resource.name, n=left(actor, resource) - 1, most=resource.uses
    )
    return with_left(actor, resource, left(actor, resource) - 1)


def slot_for(actor: Actor, level: int) -> int:
    """The slot that a spell takes: its own level's or, as for a warlock, the lowest above that."""
    above = range(level, limits.SLOT + 1) if level else ()
    return next((each for each in above if actor.memoized(_named, _slot_names(each))), level)


def _slot_names(level: int) -> tuple[str, ...]:
    return tuple(f"{name}{level}" for name in _SLOT_NAMES)


def spend_slot(actor: B, level: int, roller: Roller) -> B:
    return spend_if_counted(actor, roller, *_slot_names(slot_for(actor, level)))


def restored(actor: B, resets: Collection[Reset]) -> B:
    for resource in actor.sheet.counters if actor.state.uses_spent else ():
        actor = with_left(actor, resource, resource.uses) if resource.reset in resets else actor
    return actor


def at_start_of_turn(actor: B, roller: Roller) -> B:
    for resource in actor.sheet.counters:
        if resource.reset is Reset.ROLL and left(actor, resource) < resource.uses:
            note = message("recharges-from", text=resource.name, n=resource.roll_from)
            recharged = roller.mark_result(
                roller.roll("recharge", actor.creature, Dice.of(1, 6), note=note).total >= resource.roll_from
            )
            roller.log("recharges" if recharged else "does-not-recharge", who=actor.name, text=resource.name)
            actor = with_left(actor, resource, resource.uses) if recharged else actor
    return restored(actor, (Reset.TURN,))
