"""The monsters that come with the program. `packaging/bestiaries.py` writes their files."""

from fractions import Fraction
from functools import cache

import msgspec

from gm_screen.bundled import bundled
from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key
from gm_screen.srd.edition import edition
from gm_screen.srd.monster_translation import Translator
from gm_screen.srd.polish import terms

_FILES = {"3.5": "srd35", "5e": "srd51"}


@cache
def built_in(edition_name: str) -> tuple[Creature, ...]:
    if edition_name not in _FILES:
        return ()
    document = bundled("resources", "bestiary", f"{_FILES[edition_name]}.json").read_bytes()
    return msgspec.json.decode(document, type=tuple[Creature, ...])


@cache
def built_in_polish(edition_name: str) -> tuple[Creature, ...]:
    """Translates the built-in monsters into Polish, in the same order."""
    if edition_name not in _FILES:
        return ()
    return tuple(map(Translator(edition(f"{_FILES[edition_name]}.toml")).monster, built_in(edition_name)))


def polish_name(monster: Creature) -> str:
    """Gives a built-in monster's Polish name, without translating the rest."""
    return terms("monsters")[monster.name.lower()]


@cache
def other_names(edition_name: str) -> dict[str, str]:
    """Maps each monster's name, by its key, to its name in the other language."""
    pairs = [(each.name, polish_name(each)) for each in built_in(edition_name)]
    return {key(name): other for pair in pairs for name, other in (pair, pair[::-1])}


def challenge(monster: Creature) -> float | None:
    try:
        return float(Fraction(monster.sheet.original.get("challenge", "").split()[0]))
    except (IndexError, ValueError, ZeroDivisionError, OverflowError):
        return None
