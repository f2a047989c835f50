"""The names of counters: which are spell slots, and which typed one stands for one from a class."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.names import key
from gm_screen.srd import polish
from gm_screen.srd.picks import Uses

PACT = "pact"
_OWNERS = (
    PACT, "adept", "assassin", "bard", "blackguard", "cleric", "druid", "paladin", "ranger", "sorcerer",
    "wizard",
)  # fmt: skip
_SLOT = re.compile(rf"({'|'.join(_OWNERS)}|)(?:slot|spellslot|komorka)([0-9])")


class Slot(NamedTuple):
    level: int
    owner: str
    """`pact`, or the class where several keep their slots apart; otherwise empty."""


@lru_cache(maxsize=1024)
def as_slot(name: str) -> Slot | None:
    match = _SLOT.fullmatch(key(name))
    return Slot(int(match[2]), match[1]) if match else None


def slots(level: int, count: int, owner: str = "", reset: Reset = Reset.DAY) -> Resource:
    return Resource(f"{owner} slot {level}".strip().capitalize(), count, reset)


def spellings(uses: Uses) -> set[str]:
    """The keys of all the names under which the GM may have typed a pick's counter."""
    return set(
        map(key, (uses.name, polish.terms("actions").get(uses.name.lower(), uses.name), *uses.aliases))
    )


def merged(
    typed: Sequence[Resource], derived_slots: Iterable[Resource], uses: Iterable[tuple[Uses, int]]
) -> tuple[Resource, ...]:
    """Join the typed counters with the derived. Of two that share a name, the greater or the later counts."""
    taken = {slot for each in typed if (slot := as_slot(each.name))}
    names = {key(each.name) for each in typed if not as_slot(each.name)}

    def is_free(slot: Slot | None) -> bool:
        return (
            slot is not None and slot not in taken and (slot.owner == PACT or (slot.level, "") not in taken)
        )

    found: dict[str, Resource] = {}
    for each, count in sorted(uses, key=lambda pair: pair[1]):
        if count > 0 and not (names and names & spellings(each)):
            found[each.name] = Resource(each.name, count, each.reset)
    return (*typed, *(each for each in derived_slots if is_free(as_slot(each.name))), *found.values())
