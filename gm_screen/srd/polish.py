"""The Polish for the names in the built-in bestiary. Each file is read when it is first needed."""

import re
from collections.abc import Iterator
from functools import cache

from gm_screen.bundled import bundled
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary, read_resource, words

_NUMBERED = re.compile(r"(.*?)((?: [0-9]+)?)", re.DOTALL)


@cache
def terms(file: str) -> dict[str, str]:
    """Loads the Polish terms by their lower-case English, from every file whose name begins so."""
    paths = sorted(bundled("resources", "bestiary", "pl").glob(f"{file}*.toml"))
    return {english: polish for path in paths for english, polish in _terms_in(path.name).items()}


def _terms_in(file: str) -> dict[str, str]:
    """Reads one file, with the families spelt out."""
    document = read_resource(f"bestiary/pl/{file}")
    regular = {
        english.replace("{}", member): polish.format(*inflections)
        for family in document.get("families", ())
        for english, polish in family["forms"].items()
        for member, inflections in family["members"].items()
    }
    return regular | dict(document["terms"])


@cache
def _english_actions() -> dict[str, str]:
    return {polish: english for english, polish in terms("actions").items()}


def glossaries(edition: Edition) -> Iterator[Glossary]:
    """Yields the glossaries that name attacks outside the bestiary. A weapon's name loads no spells."""
    yield edition.weapon_names
    yield edition.spell_names
    yield words("natural-weapons")


def action_name(name: str, edition: Edition, language: str) -> str:
    """Translates the name of a weapon, spell, attack, power or counter. An unknown name stays."""
    for glossary in glossaries(edition):
        named = glossary.entries.get(glossary.find(name) or "")
        if named and name.casefold() in (each.casefold() for each in named.names[:2]):
            return named.name(language)
    match = _NUMBERED.fullmatch(name)
    assert match is not None
    known = terms("actions") if language == "pl" else _english_actions()
    found = known.get(match[1].lower())
    return found.capitalize() + match[2] if found else name
