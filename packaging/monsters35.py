"""Builds the 3.5 creatures from resources/bestiary/srd35.toml."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import msgspec
from msgspec import structs

from gm_screen.domain.creature import ABILITIES, Creature
from gm_screen.domain.features.model import AfflictStep, Feature, mapped
from gm_screen.rules import rule_set
from gm_screen.srd.glossary import read_resource
from gm_screen.srd.well_known_35 import fast_healing, regeneration, templates, well_known
from monster_entries import Table, with_entry

_SAVES = ("fortitude", "reflex", "will")
_BUILDERS: dict[str, Callable[..., Feature]] = {"Regeneration": regeneration, "Fast healing": fast_healing}


def srd35_creatures() -> Iterator[Creature]:
    rules = rule_set("grim", {})
    for name, entry in read_resource("bestiary/srd35.toml").items():
        original, saves = entry.pop("original"), entry.pop("saves", "").split()
        entry |= dict(zip(ABILITIES, entry.pop("scores").split(), strict=True))
        entry["features"] = {key: _written_out(key, each) for key, each in entry.get("features", {}).items()}
        creature = with_entry(Creature(name), entry, rules, {})
        # A save that the rules work out alike stays derived, so that it follows an edited copy.
        derived = {each.key: each.value for each in rules.actor(creature).stats()}
        stated = {key: text for key, text in zip(_SAVES, saves, strict=False) if derived[key] != int(text)}
        creature = with_entry(creature, stated, rules, {})
        yield replace(creature, sheet=replace(creature.sheet, original=original))


def _written_out(name: str, table: Table | bool) -> Table:
    """Lays an entry's keys over the well-known feature that it names, unless it has mechanics of its own."""
    fields = {} if isinstance(table, bool) else dict(table)
    like, figures = fields.pop("like", name), fields.pop("figures", {})
    if "steps" in fields or "modifiers" in fields or like not in (*templates(), *_BUILDERS):
        return fields
    known = _BUILDERS.get(like, partial(well_known, like))(**figures)
    if own := fields.pop("affliction", ""):
        known = mapped(
            known, lambda part: structs.replace(part, name=own) if isinstance(part, AfflictStep) else part
        )
    return {**msgspec.to_builtins(known), "name": name, **fields}
