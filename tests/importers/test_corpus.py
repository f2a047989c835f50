"""Every monster of the 5e-bits database, against its own JSON and descriptions."""

import json
import re

import pytest

from gm_screen.domain.creature import Creature
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import columns
from gm_screen.importers.notation.writer import Notation
from gm_screen.importers.statblock.features.spellcasting import find_spell as spell_id
from gm_screen.rules import rule_set
from gm_screen.services.files import importing

RULES = rule_set("levels")


@pytest.fixture(scope="module")
def monsters(corpus):
    """Each source entry, with the creature made of it."""
    paths = sorted((corpus / "5e-bits").glob("*Monsters*.json"))
    sources = [entry for path in paths for entry in json.loads(path.read_bytes())]
    imported = importing.read(paths, RULES)
    assert sources
    assert not imported.skipped
    return list(zip(sources, (each.creature for each in imported.found), strict=True))


def test_name_size_hit_dice_and_abilities_are_the_sources(monsters):
    scores = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    for source, creature in monsters:
        sheet = creature.sheet
        assert (creature.name, sheet.size) == (source["name"], source["size"].lower())
        assert f"{sheet.hit_dice}d{sheet.hit_die}" == source["hit_dice"]
        assert list(sheet.abilities.values()) == [source[score] for score in scores]


def test_armour_dice_dex_and_shield_add_up_to_the_listed_ac(monsters):
    for source, creature in monsters:
        actor = RULES.actor(creature)
        dex = (source["dexterity"] - 10) // 2
        if actor.armour and actor.armour.max_dex is not None:
            dex = min(dex, actor.armour.max_dex) if actor.armour.max_dex else 0
        listed = max(each["value"] for each in source["armor_class"] if each["type"] != "spell")
        shield = 2 if actor.shield else 0
        assert 10 + actor.public_stats()["armour_dice"] + dex + shield == listed, creature.name


def test_every_attack_has_the_bonus_and_damage_of_its_description(monsters):
    for source, creature in monsters:
        described = [each for each in source.get("actions", ()) if "to hit" in each["desc"]]
        for action, attack in zip(described, creature.sheet.attacks, strict=True):
            text = action["desc"]
            hit = re.search(r"Hit:\s*(\d+)(?: \((.*?)\))? (\w+)", text)
            damage = ((hit[2] or hit[1]).replace(" ", ""), hit[3]) if hit else ("0", "")
            assert attack.name == action["name"]
            assert f"{attack.bonus:+} to hit" in text, creature.name
            assert (str(attack.damage), attack.damage_type) == damage, creature.name
            assert attack.ranged == text.startswith("Ranged"), creature.name


@pytest.mark.parametrize("language", ["en", "pl"])
def test_notation_reads_back_to_the_same_monster(monsters, language):
    for _, creature in monsters:
        # The editor shows totals as figures and traits as switches, not as columns.
        again = Creature(
            "",
            sheet=replace(
                Creature("").sheet,
                overrides=creature.sheet.overrides,
                traits=creature.sheet.traits,
                original=creature.sheet.original,
            ),
        )
        for column, text in Notation(RULES.edition, language).columns(creature).items():
            again = columns.with_column(again, column, text, RULES.edition, [])
        assert _without_features(again.sheet) == _without_features(creature.sheet)
        assert replace(again, sheet=creature.sheet) == creature


def _without_features(sheet):
    """Leaves out what has an editor of its own, and the order of what the columns regroup."""
    # A spell's counter is written under the spell's name in the language of the screen.
    counters = sorted((spell_id(each.name) or each.name, each.uses, each.reset) for each in sheet.counters)
    attacks = tuple(replace(each, features=()) for each in sheet.attacks)
    return replace(
        sheet,
        attacks=attacks,
        features=(),
        spells=(),
        immunities=set(sheet.immunities),
        counters=counters,
    )


def test_most_actions_are_played_whole_as_they_are_read(monsters):
    played = []
    for source, creature in monsters:
        features = [(each.name, each) for each in creature.sheet.features]
        features += [(attack.name, each) for attack in creature.sheet.attacks for each in attack.features]
        for action in (
            each for key in ("actions", "reactions", "legendary_actions") for each in source.get(key, ())
        ):
            text = " ".join(action["desc"].split())
            own = [each for _, each in features if " ".join(each.source.split()) in text]
            played.append(all(each.is_played for each in own))
    print(f"{sum(played)} of {len(played)}")
    assert sum(played) >= 0.85 * len(played)


@pytest.mark.parametrize(
    ("name", "column", "text"),
    [
        ("Dragon Turtle", "routine", "Bite; 2 Claw"),
        ("Hydra", "routine", "5 Bite"),
        ("Veteran", "routine", "2 Longsword; Shortsword"),
        ("Behir", "counters", "Lightning Breath: recharge 5"),
        ("Troll", "regeneration", "10 unless acid or fire, revives"),
    ],
)
def test_multiattack_breath_and_regeneration_are_read(monsters, name, column, text):
    creature = next(each for _, each in monsters if each.name == name)
    assert Notation(RULES.edition, "en").columns(creature)[column] == text
