import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.creature import DamagePart, Gear, Resistance, Resource, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import DamageStep
from gm_screen.domain.messages import Refusal
from gm_screen.importers.detect import read_file
from gm_screen.importers.external import detect
from gm_screen.rules import rule_set
from gm_screen.text.render import explain

EDITION = rule_set("levels").edition
HOOK = {
    "name": "Boat hook",
    "desc": "Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) piercing damage plus 2 (1d4) cold damage.",
    "attack_bonus": 5,
    "damage": [{"damage_type": {"index": "piercing"}, "damage_dice": "1d8+3"}],
}
FERRYMAN = {
    "name": "Bog Ferryman",
    "size": "Large",
    "type": "fey",
    "hit_dice": "7d10",
    "armor_class": [{"type": "natural", "value": 15}],
    "speed": {"walk": "25 ft.", "swim": "40 ft."},
    "strength": 17, "dexterity": 14, "constitution": 15, "intelligence": 8, "wisdom": 13, "charisma": 6,
    "proficiencies": [{"value": 4, "proficiency": {"index": "saving-throw-con"}}],
    "damage_resistances": ["cold", "piercing and slashing from nonmagical weapons"],
    "challenge_rating": 0.5,
    "xp": 100,
    "languages": "River cant",
    "special_abilities": [{"name": "Toll", "desc": "Asks for a coin, [always,] // twice."}],
    "actions": [HOOK, {"name": "Mist", "desc": "Fog rises."}],
}  # fmt: skip
CLEAN = json.dumps([FERRYMAN], indent=2)


def read(*entries):
    return detect.read(json.dumps(entries), "bog.json", EDITION)


def sheet(**changes):
    return read(FERRYMAN | changes).found[0].creature.sheet


def test_a_monster_brings_its_figures():
    found = sheet()
    assert (found.size, found.type, found.hit_dice, found.hit_die, found.speed) == ("large", "fey", 7, 10, 25)
    assert list(found.abilities.values()) == [17, 14, 15, 8, 13, 6]
    assert found.overrides == {"save_con": 4}
    assert found.resistances == (
        Resistance("cold"),
        Resistance("piercing", 0, ("magic",)),
        Resistance("slashing", 0, ("magic",)),
    )
    [hook] = found.attacks
    assert (hook.bonus, str(hook.damage), hook.damage_type, hook.ranged) == (5, "1d8+3", "piercing", False)
    assert hook.extras == (DamagePart(Dice.parse("1d4"), "cold"),)


def test_what_the_rules_do_not_use_is_kept_in_the_notes_and_its_worth_is_not_its_own_xp():
    creature = read(FERRYMAN).found[0].creature
    for kept in ("swim 40 ft.", "Challenge: 1/2 (100 XP)", "River cant"):
        assert kept in creature.notes
    assert {each.name: each.source[:4] for each in creature.sheet.features} == {
        "Toll": "Asks",
        "Mist": "Fog ",
    }
    assert creature.xp == 0


@pytest.mark.parametrize(
    ("listed", "armour", "shield", "natural"),
    [
        (15, None, None, 3),
        ([{"type": "dex", "value": 12}], None, None, 0),
        ([{"value": 16, "armor": [{"index": "shield"}]}], None, Gear("small-shield"), 2),
        ([{"value": 14, "armor": [{"index": "hide-armor"}]}], Gear("hide"), None, 0),
        ([{"value": 18, "armor": [{"name": "Plate Armor"}]}], Gear("plate"), None, 0),
    ],
)
def test_the_listed_ac_is_parted_into_armour_shield_and_natural_armour(listed, armour, shield, natural):
    found = sheet(armor_class=listed)
    assert (found.armour, found.shield, found.natural_armour, found.bonuses) == (armour, shield, natural, {})


@pytest.mark.parametrize(
    "changes",
    [
        {"damage": [{"damage_type": {"name": "Piercing"}, "damage_dice": "1d8", "damage_bonus": 3}]},
        {"damage": [{"choose": 1, "from": {"options": HOOK["damage"]}}]},
        {"damage": None},
        {"attack_bonus": None},
    ],
)
def test_an_attack_is_the_same_in_older_and_sparser_forms(changes):
    assert sheet(actions=[HOOK | changes]).attacks == sheet().attacks


@pytest.mark.parametrize(
    "damage",
    [
        {"damage_type": {"name": "Piercing"}, "damage_dice": "1d8", "damage_bonus": 3},
        {"choose": 1, "from": {"options": HOOK["damage"]}},
    ],
)
def test_actions_without_a_description_are_read_from_their_fields(damage):
    twice = {"name": "Multiattack", "actions": [{"action_name": "Boat hook", "count": 2}]}
    casting = {"name": "Spellcasting", "spellcasting": {"level": 3, "dc": 12, "slots": {"1": 4}}}
    found = sheet(actions=[twice, HOOK | {"desc": "", "damage": [damage]}], special_abilities=[casting])
    [hook] = found.attacks
    assert (hook.bonus, str(hook.damage), hook.damage_type) == (5, "1d8+3", "piercing")
    assert found.routine == ("Boat hook", "Boat hook")
    assert found.counters == (Resource("Slot 1", 4),)
    assert found.overrides == {"save_con": 4, "spell_dc": 12, "caster_level": 3}


@pytest.mark.parametrize("desc", ["", "DC l2 Dexterity save against 7 (Zd6) cold damage."])
def test_a_power_with_no_readable_description_comes_from_its_fields_with_its_limit(desc):
    sleet = {
        "name": "Sleet",
        "desc": desc,
        "usage": {"type": "recharge on roll", "min_value": 5},
        "dc": {"dc_type": {"index": "dex"}, "dc_value": 12, "success_type": "half"},
        "damage": [{"damage_type": {"index": "cold"}, "damage_dice": "2d6"}],
    }
    found = sheet(actions=[sleet])
    assert [(each.name, each.uses) for each in found.features if each.steps] == [("Sleet", "Sleet")]
    (save, *_) = next(each.steps for each in found.features if each.steps)
    assert (save.ability, save.dc, save.half) == ("dex", 12, True)
    assert save.on_failure == (DamageStep(amount="2d6", type="cold"),)
    assert found.counters == (Resource("Sleet", 1, "roll", 5),)


def test_a_bonus_that_differs_from_its_description_gets_a_remark():
    [found] = read(FERRYMAN | {"actions": [HOOK | {"attack_bonus": 7}]}).found
    assert found.creature.sheet.attacks[0].bonus == 5
    assert found.remarks[0].values == {"text": "Boat hook: attack_bonus +7"}


def test_damage_with_a_save_keeps_its_dc():
    desc = (
        "Ranged Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) piercing damage, with a DC 12 Constitution "
        "saving throw, taking 7 (2d6) poison damage on a failed save, or half as much otherwise."
    )
    [dart] = sheet(actions=[HOOK | {"desc": desc}]).attacks
    assert dart.ranged
    assert dart.extras == (DamagePart(Dice.parse("2d6"), "poison", Save("con", 12, True)),)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(FERRYMAN),
        json.dumps({"count": 1, "results": [FERRYMAN]}),
        json.dumps([FERRYMAN | {"strength": "17", "reactions": None}]),
        f"\ufeff{CLEAN}".replace("\n", "\r\n"),
        f"// from the marsh\n/* two\nlines */\n{CLEAN}",
        CLEAN.replace("\n  }\n]", ",\n  }, // last\n]"),
        f"```json\n{CLEAN}\n```",
    ],
    ids=["alone", "wrapped", "numbers as text", "Notepad", "comments", "trailing commas", "fenced"],
)
def test_json_as_people_save_it_reads_like_the_clean_file(tmp_path, text):
    path = tmp_path / "bog.txt"
    path.write_bytes(text.encode())
    assert read_file(path, EDITION) == read(FERRYMAN)


def test_a_speed_in_metres_is_converted():
    assert sheet(speed={"walk": "7,5 m", "swim": "12 m"}).speed == 25


def test_an_action_that_is_only_text_is_kept_in_the_notes():
    assert "It rows away." in read(FERRYMAN | {"actions": [HOOK, "It rows away."]}).found[0].creature.notes


def test_a_line_break_typed_inside_a_text_is_read_and_a_stray_backslash_is_refused():
    broken = detect.read(CLEAN.replace("Fog rises", "Fog\nrises"), "", EDITION)
    assert "Fog\nrises." in [each.source for each in broken.found[0].creature.sheet.features]
    with pytest.raises(Refusal, match="broken-json"):
        detect.read(CLEAN.replace("Fog rises", "Fog\\dew"), "", EDITION)


def test_one_monster_a_line_is_a_list():
    assert detect.read(f"{json.dumps(FERRYMAN)}\n" * 2, "", EDITION) == read(FERRYMAN, FERRYMAN)


@pytest.mark.parametrize(
    ("changes", "field", "code"),
    [
        ({"size": "Roomy"}, "size", "unknown-size"),
        ({"hit_dice": None}, "hit_dice", "field-missing"),
        ({"strength": "mighty"}, "str", "not-a-number"),
        ({"armor_class": []}, "ac", "field-missing"),
    ],
)
def test_a_bad_entry_is_named_with_its_field_and_the_others_come_in(changes, field, code):
    imported = read(FERRYMAN, FERRYMAN | changes | {"name": "Odd"}, FERRYMAN)
    [refusal] = imported.skipped
    assert (len(imported.found), refusal.code) == (2, code)
    assert explain(refusal).startswith(f"bog.json, entry 2 (Odd), field “{field}”: ")


@pytest.mark.parametrize(
    ("text", "rules", "said"),
    [
        ('[\n{"name": "Cut', "levels", "bog.json, line 2, column 10: This is not valid JSON"),
        ("[" * 100_000, "levels", "nested more than 64"),
        ('[{"name": "Rope", "cost": 1}]', "levels", "no creatures"),
        (CLEAN, "grim", "These are 5e monsters"),
    ],
    ids=["cut short", "bottomless", "other data", "other edition"],
)
def test_json_that_cannot_be_used_is_refused_whole(text, rules, said):
    with pytest.raises(Refusal) as caught:
        detect.read(text, "bog.json", rule_set(rules).edition)
    assert said in explain(caught.value)


_ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(sorted(HOOK)), inner),
    max_leaves=4,
)


@given(_ANY_JSON)
def test_any_value_in_any_field_costs_at_most_that_entry(value):
    imported = read(FERRYMAN, value, *(FERRYMAN | {field: value} for field in FERRYMAN))
    assert imported.found[0].creature.name == "Bog Ferryman"
    assert len(imported.found) + len(imported.skipped) == len(FERRYMAN) + 2
    assert all(map(explain, imported.skipped))
