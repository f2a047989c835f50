"""Spell slots, recharges and other things of which a creature has only so many."""

from collections.abc import Collection
from typing import TypeVar

from gm_screen.domain.creature import Counter
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import key
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.rules.body import Body

B = TypeVar("B", bound=Body)

_SLOT_NAMES = ("slot", "spellslot", "komorka")


def left(body: Body, counter: Counter) -> int:
    return max(0, counter.uses - body.state.uses_spent.get(counter.name, 0))


def with_left(body: B, counter: Counter, uses: int) -> B:
    others = {name: spent for name, spent in body.state.uses_spent.items() if name != counter.name}
    return body.but(uses_spent=others | ({counter.name: counter.uses - uses} if uses < counter.uses else {}))


def _named(body: Body, names: tuple[str, ...]) -> Counter | None:
    return next((each for each in body.sheet.counters if key(each.name) in map(key, names)), None)


def spend_if_counted(body: B, play: Play, *names: str) -> B:
    """The GM has the last word, so having none left brings only a reminder."""
    counter = body.worked_out(_named, names)
    if counter is None:
        return body
    if not left(body, counter):
        play.remind("remind-none-left", who=body.name, text=counter.name)
        return body
    play.tell("uses-left", who=body.name, text=counter.name, n=left(body, counter) - 1, most=counter.uses)
    return with_left(body, counter, left(body, counter) - 1)


def spend_slot(body: B, level: int, play: Play) -> B:
    return spend_if_counted(body, play, *(f"{name}{level}" for name in _SLOT_NAMES))


def restored(body: B, resets: Collection[str]) -> B:
    for counter in body.sheet.counters if body.state.uses_spent else ():
        body = with_left(body, counter, counter.uses) if counter.reset in resets else body
    return body


def at_start_of_turn(body: B, play: Play) -> B:
    for counter in body.sheet.counters:
        if counter.reset == "roll" and left(body, counter) < counter.uses:
            note = phrase("recharges-from", text=counter.name, n=counter.roll_from)
            recharged = play.judge(
                play.roll("recharge", body.creature, Dice.of(1, 6), note=note).total >= counter.roll_from
            )
            play.tell("recharges" if recharged else "does-not-recharge", who=body.name, text=counter.name)
            body = with_left(body, counter, counter.uses) if recharged else body
    return restored(body, ("turn",))
