"""The abilities of the built-in 5e monsters, as data."""

import json
import runpy

import pytest

from gm_screen.domain.creature import PHYSICAL, Resistance
from gm_screen.domain.features.model import DamageStep, Feature, SaveStep, UseStep, parts_of
from gm_screen.domain.names import key
from gm_screen.rules import rule_set
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.glossary import read_resource
from gm_screen.srd.spells import built_in_spells
from gm_screen.srd.validation import read_feature
from monster_entries import features_of
from tests.support import ROOT

SHEETS = {each.name: each.sheet for each in built_in("5e")}


def part(monster, feature, kind):
    named = (each for each in features_of(SHEETS[monster]) if each.name == feature)
    return next(one for each in named for one in parts_of(each) if isinstance(one, kind))


def test_every_well_known_trait_is_sound_and_has_mechanics_or_a_gist():
    conditions = rule_set("levels").conditions
    for name, table in read_resource("features/srd51.toml").items():
        feature = read_feature({"name": name, **table}, name, conditions)
        assert len(feature.gist) in ((0, 2) if feature.has_mechanics else (2,)), name


def test_no_feature_keeps_the_books_text_or_is_only_a_name():
    features = [each for sheet in SHEETS.values() for each in features_of(sheet)]
    assert [each.name for each in features if each.source or not (each.has_mechanics or each.gist)] == []


def test_the_notes_repeat_no_ability():
    headings = {line.partition(":")[0] for each in built_in("5e") for line in each.notes.splitlines()}
    assert headings == {"Speed", "Skills", "Senses"}


def test_every_spell_and_feature_that_a_monster_names_exists():
    spells = built_in_spells("srd51")
    for name, sheet in SHEETS.items():
        assert {each.spell for each in sheet.spells} <= spells.keys(), name
        parts = [one for each in features_of(sheet) for one in parts_of(each)]
        own = {each.name for each in parts if isinstance(each, Feature)}
        assert all(each.feature in own or each.spell in spells for each in parts if isinstance(each, UseStep))


def test_a_save_halves_the_damage_of_every_breath():
    breaths = (each for sheet in SHEETS.values() for each in sheet.features if "Breath" in each.name)
    saves = [one for each in breaths for one in each.steps if isinstance(one.on_failure[0], DamageStep)]
    assert len(saves) > 45
    assert all(each.half for each in saves)


def test_the_srds_wording_wins_over_the_datas_fields_and_misprints():
    assert SHEETS["Noble"].attacks[0].damage_type == "piercing"
    assert str(SHEETS["Ettercap"].attacks[0].damage) == "1d8+2"
    assert [each.bonus for each in SHEETS["Kraken"].attacks] == [17, 17]
    assert part("Ice Mephit", "Death Burst", SaveStep).dc == 10
    assert part("Red Dragon Wyrmling", "Fire Breath", SaveStep).dc == 13
    assert part("Blue Dragon Wyrmling", "Lightning Breath", DamageStep).type == "lightning"
    assert part("Black Dragon Wyrmling", "Acid Breath", DamageStep).amount == "5d8"
    assert part("Solar", "Slaying Longbow", Feature).when == ("target-hp<=100",)


def test_the_archmage_has_its_stoneskin_up():
    assert SHEETS["Archmage"].resistances == tuple(Resistance(each, 0, ("magic",)) for each in PHYSICAL)


def test_every_ability_of_the_source_data_is_on_its_sheet(corpus):
    # These forms have no such attack to make.
    lacking = {
        "Vampire, Bat Form: Unarmed Strike",
        "Vampire, Mist Form: Unarmed Strike",
        "Vampire, Mist Form: Bite",
    }
    missing = set()
    for monster in json.loads((corpus / "5e-bits" / "5e-SRD-Monsters.json").read_text(encoding="utf-8")):
        sheet = SHEETS[monster["name"]]
        names = [each.name for each in (*features_of(sheet), *sheet.attacks, *sheet.counters)]
        names += [*sheet.traits, *["Multiattack"] * bool(sheet.routine)]
        names += ["Spellcasting", "Innate Spellcasting"] * bool(sheet.spells)
        known = {key(each.partition(" (")[0]) for each in names}
        for listed in ("special_abilities", "actions", "reactions", "legendary_actions"):
            stated = (each["name"].partition(" (")[0] for each in monster.get(listed, ()))
            missing |= {f"{monster['name']}: {each}" for each in stated if key(each) not in known}
        immune = {each["index"] for each in monster["condition_immunities"]}
        assert immune <= {each.type for each in sheet.immunities}, monster["name"]
    assert missing == lacking


@pytest.mark.parametrize(
    ("edition", "kind", "floor"),
    [
        ("5e", "actions", 0.92),
        ("5e", "traits", 0.86),
        ("5e", "spells", 0.95),
        ("3.5", "actions", 0.98),
        ("3.5", "traits", 0.85),
        ("3.5", "spells", 0.96),
    ],
)
def test_the_share_that_is_played_whole_does_not_fall(edition, kind, floor):
    # Run by its path, since a package of the same name may be installed.
    played, total = runpy.run_path(str(ROOT / "packaging" / "coverage.py"))["figures"](edition)[kind]
    assert played / total >= floor
