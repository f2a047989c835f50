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


def _replaces(typed: Resource, derived: Resource) -> bool:
    """Whether typed slots stand for derived ones: those of their level or, if they are a pact's, of any."""
    own, other = as_slot(typed.name), as_slot(derived.name)
    if own is None or other is None:
        return False
    if own.owner == PACT or typed.reset is Reset.SHORT:
        return not own.owner or derived.reset is Reset.SHORT
    return own.level == other.level and other.owner != PACT and own.owner in ("", other.owner or own.owner)


def merged(
    typed: Sequence[Resource], derived_slots: Iterable[Resource], uses: Iterable[tuple[Uses, int]]
) -> tuple[Resource, ...]:
    """Join the typed counters with the derived. Of two that share a name, the greater or the later counts."""
    names = {key(each.name) for each in typed if not as_slot(each.name)}
    found: dict[str, Resource] = {}
    for each, count in sorted(uses, key=lambda pair: pair[1]):
        if count > 0 and not (names and names & spellings(each)):
            found[each.name] = Resource(each.name, count, each.reset)
    free = (each for each in derived_slots if not any(_replaces(own, each) for own in typed))
    return (*typed, *free, *found.values())
