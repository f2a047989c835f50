"""Well-known traits, which are looked up by name."""

import re
import tomllib
from functools import cache

import msgspec

from gm_screen.bundled import bundled
from gm_screen.domain.features.model import Feature, Text
from gm_screen.domain.names import key
from gm_screen.importers.statblock.model import FIFTH
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.glossary import read_resource, words

_FIGURE = re.compile(
    r"\d{1,3}d\d{1,3}|(?<=dc )\d+|(?<=\[... )\d+|(?<=<)\d+(?= )|(?<= [+-])\d+|[1-9]\d+(?= hit points)"
)


@cache
def _polish_names() -> dict[str, str]:
    files = sorted(bundled("resources", "bestiary", "pl").glob("actions*.toml"))
    tables = (tomllib.loads(each.read_text(encoding="utf-8"))["terms"] for each in files)
    return {key(name): own for table in tables for name, own in table.items()}


@cache
def _traits() -> dict[str, Feature]:
    tables = read_resource("features/srd51.toml").items()
    traits = {key(name): msgspec.convert({"name": name, **table}, Feature) for name, table in tables}
    return {key(_polish_names().get(name, name)): each for name, each in traits.items()} | traits


def in_both_languages(name: str) -> Text:
    natural = words("natural-weapons")
    id_ = natural.find(name)
    polish = _polish_names().get(key(name)) or (natural.entries[id_].name("pl") if id_ else name)
    return name, polish[:1].upper() + polish[1:]


def condition_names(id_: str) -> Text:
    return tuple(words("conditions").entries[id_].name(each).capitalize() for each in ("en", "pl"))


def monster_name(said: str) -> str:
    """Finds the built-in monster that some words name."""
    return next((each.name for each in built_in(FIFTH) if key(each.name) == key(said)), "")


def find(name: str, text: str) -> Feature | None:
    """Finds a trait by its English or Polish name, unless its mechanics lack a figure of this text."""
    trait = _traits().get(key(name))
    if trait and trait.has_mechanics:
        own = set(re.findall(r"\d+(?:d\d+)?", msgspec.json.encode(trait).decode()))
        return trait if own.issuperset(_FIGURE.findall(text)) else None
    return trait
