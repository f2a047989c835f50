"""The limit in an entry's name: `Fire Breath (Recharge 5-6)`, `Enslave (3/Day)`."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.names import one_line
from gm_screen.domain.numbers import plain
from gm_screen.importers.statblock.convert.attack_prose import simple

_RECHARGE = re.compile(r"(?:recharges?|ladowanie|odnowienie|odnawia sie)[a-z :]{0,12}([1-6])")
_DAILY = re.compile(r"(\d{1,2}) ?(?:/|per |na ) ?(day|dzien|long rest|short|rest)")


def bare_name(text: str) -> str:
    """Strips a name of the brackets and marks that the sheet's notation would misread."""
    bare = re.sub(r"\(.*\)|[;:\d+*_]", " ", plain(text[:200]))[: limits.NAME_LENGTH]
    return one_line(bare).strip(" ,(.") or "?"


def counter(name: str) -> Resource | None:
    title, limit = bare_name(name), simple(name).partition("(")[2]
    if rolled := _RECHARGE.search(limit):
        return Resource(title, 1, Reset.ROLL, int(rolled[1]))
    if daily := _DAILY.search(limit):
        return Resource(
            title, max(1, int(daily[1])), Reset.SHORT if daily[2] in ("short", "rest") else Reset.DAY
        )
    if re.search(r"\brest\b|odpoczyn", limit):
        return Resource(title, 1, Reset.SHORT if re.search("short|krotk", limit) else Reset.DAY)
    return None
