"""The Polish for the names in the built-in bestiary. Each file is read when it is first needed."""

import re
from collections.abc import Iterator
from functools import cache

import msgspec

from gm_screen.bundled import bundled
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary, Named, read_resource, words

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
    """Yields the glossaries that name attacks outside the bestiary."""
    yield edition.weapon_names
    yield edition.spell_names
    yield words("natural-weapons")


@cache
def _spell_names(file: str) -> dict[str, Named]:
    """Reads the names of an SRD's spells without their features, by their case-folded English and Polish."""
    document = bundled("resources", "spells", f"{file}.json").read_bytes()
    spells = reversed(msgspec.json.decode(document, type=dict[str, Named]).values())
    return {name.casefold(): each for each in spells for name in each.names[:2]}


def _candidates(name: str, edition: Edition) -> Iterator[Named | None]:
    """Yields what the name may stand for, in the order of `glossaries`, reading no more than it must."""
    yield edition.weapons.get(edition.weapon_names.find(name) or "")
    yield from edition.own_spells.values()
    yield _spell_names(edition.spell_file).get(name.casefold())
    natural = words("natural-weapons")
    yield natural.entries.get(natural.find(name) or "")


def action_name(name: str, edition: Edition, language: str) -> str:
    """Translates the name of a weapon, spell, attack, power or counter. An unknown name stays."""
    for named in _candidates(name, edition):
        if named and name.casefold() in (each.casefold() for each in named.names[:2]):
            return named.name(language)
    match = _NUMBERED.fullmatch(name)
    assert match is not None
    known = terms("actions") if language == "pl" else _english_actions()
    found = known.get(match[1].lower())
    return found.capitalize() + match[2] if found else name
