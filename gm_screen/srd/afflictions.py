"""An edition's poisons, diseases and curses, from resources/features/afflictions-*.toml."""

from functools import cache

import msgspec

from gm_screen.domain.features.model import AfflictStep, Feature, parts_of
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import read_resource

KINDS = ("poison", "disease", "curse")


@cache
def of_file(file: str) -> dict[str, Feature]:
    return {
        name: msgspec.convert({"name": name, "trigger": "use", **entry}, Feature)
        for name, entry in read_resource(f"features/afflictions-{file}.toml").items()
    }


def catalogue(edition: Edition) -> dict[str, Feature]:
    """Each by its English name, as a feature that begins with the first save."""
    return of_file(edition.spell_file)


def steps_in(feature: Feature) -> list[AfflictStep]:
    return [each for each in parts_of(feature) if isinstance(each, AfflictStep)]


def kind_of(feature: Feature) -> str:
    """`poison`, `disease` or `curse`; empty for a feature that is none of them."""
    kinds = (*(each.type for each in steps_in(feature)), *(each for each in feature.tags if each in KINDS))
    return next(iter(kinds), "")
