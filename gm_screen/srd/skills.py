"""The skills of each edition."""

import re
from functools import cache

import msgspec

from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary, Named, read_resource

SKILL = "skill:"
"""Begins the code of a skill in a log or a breakdown, as in `skill:climb` or `skill:perception:hearing`."""
MEANS = ("sight", "hearing", "hand")
"""What a check can rely on, which the test `by=` asks for."""
_FAMILIES = ("craft", "perform", "profession")


class Skill(Named, frozen=True, kw_only=True):
    ability: str
    armour: int = 0
    """How many times the armour check penalty counts."""
    size: int = 0
    """What each size above Medium adds."""
    by_speed: bool = False
    synergy: tuple[str, ...] = ()
    """The skills in which five ranks help this one, whatever it is used for."""
    trained_only: bool = False
    passive: bool = False
    """The party view shows its passive score."""
    escapes: bool = False
    """It gets a creature out of a hold."""
    heals: bool = False
    """It is the figure `medicine`."""
    by: tuple[str, ...] = ()
    """The `MEANS` of which it needs one, the usual first."""


@cache
def _editions() -> dict[str, dict[str, Skill]]:
    return msgspec.convert(read_resource("skills.toml"), dict[str, dict[str, Skill]])


def skills_of(edition: Edition) -> dict[str, Skill]:
    return _editions()[edition.name]


@cache
def all_skills() -> dict[str, Skill]:
    """The skills of both editions. An id that they share has the same names in both."""
    return {id_: skill for skills in _editions().values() for id_, skill in skills.items()}


@cache
def _glossary(edition_name: str) -> Glossary:
    return Glossary(_editions()[edition_name].items())


def skill_names(edition: Edition) -> Glossary:
    return _glossary(edition.name)


def find_skill(text: str, edition: Edition) -> str | None:
    """Find a skill by any name. Any craft, performance or profession in brackets is the general skill."""
    names = skill_names(edition)
    family = names.find(text.partition("(")[0])
    found = names.find(text) or names.find(re.sub("[():]", " ", text))
    return found or (family if family in _FAMILIES else None)


def skill_code(skill_id: str, by: str = "") -> str:
    return f"{SKILL}{skill_id}{':' * bool(by)}{by}"


def has_ranks(edition: Edition) -> bool:
    """Whether training is counted in ranks, and not as proficiency and expertise."""
    return edition.name == "3.5"
