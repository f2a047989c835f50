"""The spells of an SRD. `packaging/spells.py` compiles their files."""

from functools import cache

import msgspec

from gm_screen.bundled import bundled
from gm_screen.domain.creature import Sheet
from gm_screen.domain.features.model import Feature
from gm_screen.srd.glossary import Named, read_resource


class Spell(Named, frozen=True, kw_only=True):
    level: int
    feature: Feature
    classes: tuple[str, ...] = ()


class SpellCreature(Named, frozen=True, kw_only=True):
    """A creature that only a spell makes, and that no bestiary lists."""

    sheet: Sheet


@cache
def spell_creatures(file: str) -> dict[str, SpellCreature]:
    """The creatures of an edition's spells, by their English names."""
    made = msgspec.convert(read_resource("spells/creatures.toml").get(file, []), list[SpellCreature])
    return {each.names[0]: each for each in made}


@cache
def built_in_spells(file: str) -> dict[str, Spell]:
    document = bundled("resources", "spells", f"{file}.json").read_bytes()
    return msgspec.json.decode(document, type=dict[str, Spell])


@cache
def built_in_ids(file: str) -> frozenset[str]:
    """Reads only the ids, which is quick enough for every opening of a campaign."""
    document = bundled("resources", "spells", f"{file}.json").read_bytes()
    return frozenset(msgspec.json.decode(document, type=dict[str, msgspec.Raw]))


@cache
def preferred_spells(file: str) -> tuple[str, ...]:
    """The ids of the spells that win a prefix which fits several."""
    return tuple(read_resource("spells/preferred.toml")[file])
