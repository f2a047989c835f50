"""What the later versions of Foundry's dnd5e, 5e-bits and Improved Initiative write."""

import json

import pytest

from gm_screen.rules import rule_set
from gm_screen.services.files import importing
from gm_screen.text.importing import remark_lines
from tests.importers.samples import HOOK, INITIATIVE, SCORES, SHORT


def read(document):
    return importing.read(importing.PastedText(json.dumps(document)), rule_set("levels"))


def actor(*items, kind="npc"):
    system = {
        "abilities": {name: {"value": score} for name, score in SHORT.items()},
        "attributes": {"ac": {"calc": "flat", "flat": 12}, "hp": {"max": 30}, "spellcasting": "wis"},
        "details": {"cr": 2},
    }
    return read({"name": "Ferryman", "type": kind, "system": system, "items": items}).found[0].creature.sheet


def feat(name, description, **activity):
    activities = {"a1": {"activation": {"type": "action"}, **activity}}
    return {
        "name": name,
        "type": "feat",
        "system": {"description": {"value": description}, "activities": activities},
    }


@pytest.mark.parametrize(
    ("dc", "total"),
    [
        ({"calculation": "con", "formula": "8 + @mod + @prof"}, 12),
        ({"formula": "8 + @mod + @prof"}, 11),
        ({"formula": "14"}, 14),
    ],
)
def test_foundrys_lookups_give_their_figures(dc, total):
    description = (
        "<p><em>Dexterity Saving Throw:</em> DC [[lookup @save.dc.value activity=a1]], each creature in a "
        "[[lookup @target.template.size activity=a1]]-foot Cone.</p>"
        "<p><em>Failure:</em> [[/damage average]] damage. <em>Success:</em> Half damage.</p>"
    )
    damage = {"parts": [{"number": 3, "denomination": 6, "types": ["cold"]}]}
    [mist] = actor(
        feat(
            "Mist",
            description,
            type="save",
            save={"ability": ["dex"], "dc": dc},
            damage=damage,
            target={"template": {"size": "15"}},
        )
    ).features
    [save] = mist.steps
    assert (save.dc, save.half, save.on_failure[0].amount, mist.feet) == (total, True, "3d6", 15)


@pytest.mark.parametrize(
    "description",
    ["It regains [[lookup @healing.formula activity=a1]] Hit Points at the start of each of its turns.", ""],
)
def test_foundrys_regeneration_is_a_heal_activity(description):
    [feature] = actor(feat("Regeneration", description, type="heal", healing={"bonus": "10"})).features
    assert (feature.trigger, feature.steps[0].amount) == ("turn-start", 10)


def test_foundrys_class_tables_give_their_dice():
    scale = {"1": {"faces": 6}, "5": {"faces": 8}, "11": {"faces": 10}}
    table = {"type": "ScaleValue", "configuration": {"identifier": "die", "scale": scale}}
    monk = {
        "name": "Monk",
        "type": "class",
        "system": {"identifier": "monk", "levels": 6, "advancement": [table]},
    }
    part = {"custom": {"enabled": True, "formula": "@scale.monk.die + @mod"}, "types": ["bludgeoning"]}
    fist = feat("Fist", "", type="attack", attack={"ability": "dex"}, damage={"parts": [part]})
    assert str(actor(monk, fist, kind="character").attacks[0].damage) == "1d8+2"


def test_a_2024_multiattack_has_its_fixed_attacks_and_one_choice():
    options = [{"action_name": "Hook", "count": 1}, {"action_name": "Mist", "count": 1}]
    multiattack = {
        "name": "Multiattack",
        "desc": "The ferryman makes Hook attacks.",
        "actions": [{"action_name": "Hook", "count": 2}],
        "action_options": {"choose": 1, "from": {"options": options}},
    }
    entry = {"name": "Ferryman", "armor_class": 12, "hit_dice": "7d10", **SCORES}
    [found] = read(entry | {"actions": [multiattack, {"name": "Hook", "desc": HOOK}]}).found
    assert found.creature.sheet.routine == ("Hook",) * 3


@pytest.mark.parametrize(
    ("kind", "level", "expected"),
    [
        ("Elf", "Wizard 7", [("wizard", 7)]),
        ("Elf Fighter/Wizard", "3/2", [("fighter", 3), ("wizard", 2)]),
        ("Elf Fighter", "3/2", [("fighter", 5)]),
        ("Elf", "3/2", 5),
    ],
)
def test_improved_initiatives_level_may_name_classes_or_be_split(kind, level, expected):
    sheet = (
        read(INITIATIVE | {"Player": "player", "Type": kind, "Challenge": level, "HP": 30})
        .found[0]
        .creature.sheet
    )
    assert ([(each.name, each.level) for each in sheet.classes] or sheet.hit_dice) == expected


def test_a_remark_that_many_share_is_given_once():
    many = [INITIATIVE | {"Name": f"Ferryman {letter}", "Speed": []} for letter in "ABCDEF"]
    assert remark_lines(read(many)) == [
        "Ferryman A, Ferryman B, Ferryman C and 3 others: No speed is given, so it is 30 ft."
    ]
