"""Builds the 3.5 creatures from resources/bestiary/srd35.toml."""

from collections.abc import Iterator
from dataclasses import replace

from gm_screen.domain.creature import ABILITIES, Creature
from gm_screen.rules import rule_set
from gm_screen.srd.glossary import read_resource
from monster_entries import Table, with_entry

_SAVES = ("fortitude", "reflex", "will")


def srd35_creatures() -> Iterator[Creature]:
    rules = rule_set("grim", {})
    library: dict[str, Table] = {}
    for name, entry in read_resource("bestiary/srd35.toml").items():
        original, saves = entry.pop("original"), entry.pop("saves", "").split()
        entry |= dict(zip(ABILITIES, entry.pop("scores").split(), strict=True))
        creature = with_entry(Creature(name), entry, rules, library)
        # A save that the rules work out alike stays derived, so that it follows an edited copy.
        derived = {each.key: each.value for each in rules.actor(creature).stats()}
        stated = {key: text for key, text in zip(_SAVES, saves, strict=False) if derived[key] != int(text)}
        creature = with_entry(creature, stated, rules, library)
        yield replace(creature, sheet=replace(creature.sheet, original=original))
