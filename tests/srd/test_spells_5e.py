"""The spells of the SRD 5.1: their data, and what casting them does."""

import json
import re
import runpy
from collections import Counter

import pytest

from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import Scale, dice_of
from gm_screen.domain.features.model import (
    AttackStep,
    Effect,
    Feature,
    Option,
    RemindStep,
    SaveStep,
    SummonStep,
    parts_of,
)
from gm_screen.domain.names import fold
from gm_screen.rules import rule_set
from gm_screen.srd import bestiary
from gm_screen.srd.polish import terms
from gm_screen.srd.spells import built_in_spells
from tests.support import ROOT

SPELLS = built_in_spells("srd51")


def parts(spell, kind=object):
    return [each for each in parts_of(spell.feature) if isinstance(each, kind)]


def test_the_json_is_the_compiled_toml():
    compiled = runpy.run_path(str(ROOT / "packaging" / "spells.py"))["compiled"]
    assert compiled("srd51") == (ROOT / "resources" / "spells" / "srd51.json").read_bytes()


def test_no_two_spells_share_a_name():
    names = Counter(name for spell in SPELLS.values() for name in set(map(fold, spell.names)))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_spell_has_mechanics_or_is_minor_with_a_gist():
    for spell in SPELLS.values():
        feature = spell.feature
        assert (feature.gist and not feature.steps) if feature.minor else feature.steps, feature.name


def test_every_name_and_line_has_its_polish():
    for spell in SPELLS.values():
        named = parts(spell, Feature | Effect)
        lines = [spell.names[:2], *(each.gist for each in named if each.gist)]
        lines += [each.text for each in parts(spell, RemindStep)] + [
            each.name for each in parts(spell, Option)
        ]
        assert all(len(line) == 2 and all(line) for line in lines), spell.names
        assert {each.name.lower() for each in named} - {"", spell.names[0].lower()} <= set(terms("actions"))


def test_conjurations_name_built_in_monsters():
    summoned = {step.creature for spell in SPELLS.values() for step in parts(spell, SummonStep)}
    assert "Wolf" in summoned
    assert summoned <= {each.name for each in bestiary.built_in(rule_set("levels").edition.name)}


@pytest.fixture(scope="module")
def published(corpus):
    entries = json.loads((corpus / "5e-bits" / "5e-SRD-Spells.json").read_text(encoding="utf-8"))
    return {entry["index"]: entry for entry in entries}


def test_levels_classes_and_concentration_are_the_published_ones(published):
    assert {
        key: (each.level, set(each.classes), bool(each.feature.concentration)) for key, each in SPELLS.items()
    } == {
        key: (each["level"], {one["index"] for one in each["classes"]}, each["concentration"])
        for key, each in published.items()
    }


def test_saves_and_attack_rolls_are_the_published_ones(published):
    differing = set()
    for key, entry in published.items():
        spell, save, attack = SPELLS[key], entry.get("dc"), entry.get("attack_type")
        saves = {(each.ability, each.half) for each in parts(spell, SaveStep)}
        if (
            save
            and not spell.feature.minor
            and (save["dc_type"]["index"], save["dc_success"] == "half") not in saves
        ):
            differing.add(key)
        if attack and (attack == "ranged") not in {each.ranged for each in parts(spell, AttackStep)}:
            differing.add(key)
    # Its save is for teleporting in.
    assert differing == {"magic-circle"}


def test_dice_are_the_published_ones_at_every_slot_and_level(published):
    differing = set()
    for key, entry in published.items():
        spell, damage = SPELLS[key], entry.get("damage", {})
        by_slot = damage.get("damage_at_slot_level") or entry.get("heal_at_slot_level", {})
        by_level = damage.get("damage_at_character_level", {})
        table = [(Scale(slot=int(slot) - spell.level), text) for slot, text in by_slot.items()]
        table += [(Scale(level=int(level)), text) for level, text in by_level.items()]
        amounts = [getattr(each, "amount", "") or getattr(each, "value", "") for each in parts(spell)]
        for scale, text in table:
            # Dice that are added to dice are of another type of damage.
            pieces = re.split(r" \+ (?=[0-9]+d)", text.removesuffix(" + MOD"))
            if not set(map(Dice.parse, pieces)) <= {dice_of(each, scale) for each in amounts}:
                differing.add(key)
    # The rule set has its own two cures, and the source adds the missiles up.
    assert differing == {"cure-wounds", "mass-heal", "magic-missile"}
