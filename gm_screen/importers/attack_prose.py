"""The figures in a 5e attack's description."""

import re

from gm_screen.domain.creature import Extra, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.numbers import plain
from gm_screen.reference.words import words

_DAMAGE = r"(?P<flat>\d+)(?: \((?P<dice>[^()]+)\))? (?P<type>[a-z]+)(?: or [a-z]+)? damage"
_ON_HIT = re.compile(rf"\bhit:[*_ ]*{_DAMAGE}")
_PLUS = re.compile(rf"\bplus {_DAMAGE}")
_RIDER = re.compile(
    rf"dc (?P<dc>\d{{1,3}}) (?P<ability>[a-z]+) saving throw(?:, taking| or take) {_DAMAGE}"
    r"(?P<half>(?: on a failed save)?,? or half as much)?"
)


def is_attack(description: str) -> bool:
    return "to hit" in description.lower()


def bonus(description: str) -> int | None:
    match = re.search(r"([+-]\d{1,3}) to hit", plain(description).lower())
    return int(match[1]) if match else None


def damage(description: str) -> Extra | None:
    """What a hit does first."""
    match = _ON_HIT.search(plain(description).lower())
    return _extra(match, None) if match else None


def is_ranged(description: str) -> bool:
    """A weapon that is "melee or ranged" counts as melee."""
    return description.lstrip("*_ ").lower().startswith("ranged")


def extra_damage(description: str) -> tuple[Extra, ...]:
    """What every hit adds, then what it adds unless the target saves. Later harm is left to the GM."""
    on_hit = plain(description).lower().partition("hit:")[2]
    extras = [_extra(match, None) for match in _PLUS.finditer(on_hit.partition(". ")[0])]
    if (rider := _RIDER.search(on_hit)) and (ability := words("abilities").find(rider["ability"])):
        extras.append(_extra(rider, Save(ability, int(rider["dc"]), bool(rider["half"]))))
    return tuple(extras)


def _extra(match: re.Match[str], save: Save | None) -> Extra:
    return Extra(Dice.parse(match["dice"] or match["flat"]), words("damage").find(match["type"]) or "", save)
