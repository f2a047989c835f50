"""An invented character, in the shape of D&D Beyond's files."""

import json

from gm_screen.rules import rule_set
from gm_screen.services.files import importing
from gm_screen.text.render import say

RULES = rule_set("levels")


def modifier(kind, subtype, value=None, **more):
    return {"type": kind, "subType": subtype, "value": value, "restriction": "", **more}


def item(id_, name, *, equipped=True, attuned=False, **definition):
    return {
        "id": id_,
        "equipped": equipped,
        "isAttuned": attuned,
        "definition": {"id": id_, "name": name, **definition},
    }


def weapon(id_, name, kind, dice, category=2, **more):
    return item(
        id_,
        name,
        type=kind,
        filterType="Weapon",
        attackType=1,
        categoryId=category,
        damage={"diceString": dice},
        damageType="Slashing",
        **more,
    )


def spell(name, level, **more):
    return {"definition": {"name": name, "level": level}, **more}


def character(**changes):
    return {
        "name": "Brenna Holt",
        "baseHitPoints": 30,
        "stats": [{"id": n, "value": score} for n, score in enumerate((15, 12, 14, 8, 13, 10), 1)],
        "race": {
            "fullName": "Hill Dwarf",
            "baseRaceName": "Dwarf",
            "sizeId": 4,
            "weightSpeeds": {"normal": {"walk": 25}},
        },
        "classes": [
            {
                "id": 7,
                "level": 4,
                "isStartingClass": True,
                "definition": {"name": "Fighter"},
                "subclassDefinition": {"name": "Champion"},
            }
        ],
        "modifiers": {
            "race": [modifier("bonus", "constitution-score", 2), modifier("resistance", "poison")],
            "class": [
                modifier("proficiency", each)
                for each in ("martial-weapons", "athletics", "strength-saving-throws")
            ],
        },
        "inventory": [
            weapon(
                1,
                "Longsword, +1",
                "Longsword",
                "1d8",
                magic=True,
                grantedModifiers=[modifier("bonus", "magic", 1)],
            ),
            item(2, "Chain Mail", armorTypeId=3, baseArmorName="Chain Mail"),
            item(3, "Plate", armorTypeId=3, baseArmorName="Plate", equipped=False),
            item(4, "Shield", armorTypeId=4),
        ],
    } | changes


def text(**changes):
    return json.dumps({"success": True, "data": character(**changes)})


def read(**changes):
    return importing.read(importing.PastedText(text(**changes)), RULES).found[0]


def attacks(found):
    ready = RULES.actor(found.creature).attacks[: len(found.creature.sheet.attacks)]
    return [(each.name, each.bonus.total, str(each.damage)) for each in ready]


def test_a_character_has_its_scores_gear_skills_and_picks():
    found = read(options={"class": [{"definition": {"name": "Defense"}}]})
    sheet = found.creature.sheet
    assert (found.creature.side, sheet.speed, sheet.abilities["con"]) == ("party", 25, 16)
    assert (sheet.armour.id, bool(sheet.shield), sheet.skill_ranks) == ("chain-mail", True, {"athletics": 1})
    assert (sheet.traits, sheet.overrides, found.remarks) == (("dwarf", "champion", "defence"), {}, ())
    assert attacks(found) == [("Longsword", 5, "1d8+3")]


def test_an_item_counts_only_while_it_is_worn_and_attuned():
    def strength(**state):
        gauntlets = item(9, "Gauntlets of Ogre Power", magic=True, canAttune=True, **state)
        granted = {"item": [modifier("set", "strength-score", 19, componentId=9)]}
        return RULES.actor(read(inventory=[gauntlets], modifiers=granted).creature).sheet.abilities["str"]

    assert [strength(attuned=True), strength(), strength(attuned=True, equipped=False)] == [19, 15, 15]


def test_a_score_stops_at_20_unless_it_is_typed():
    raised = {"class": [modifier("bonus", "strength-score", 2)] * 3}
    assert read(modifiers=raised).creature.sheet.abilities["str"] == 20
    assert read(overrideStats=[{"id": 1, "value": 23}]).creature.sheet.abilities["str"] == 23


def test_an_unknown_or_untrained_weapon_keeps_its_totals():
    found = read(
        inventory=[weapon(1, "Hook sword", "Hook sword", "2d4"), weapon(2, "Sickle", "Sickle", "1d4", 1)]
    )
    assert attacks(found) == [("Hook sword", 4, "2d4+2"), ("Sickle", 2, "1d4+2")]


def test_a_second_class_gives_no_saves_and_a_feat_does():
    features = [{"definition": {"id": 50}}]
    classes = [
        {"level": 1, "definition": {"name": "Rogue"}, "classFeatures": features},
        *character()["classes"],
    ]
    granted = {
        "class": [
            modifier("proficiency", "dexterity-saving-throws", componentId=50, availableToMulticlass=False)
        ],
        "feat": [modifier("proficiency", "wisdom-saving-throws")],
    }
    sheet = read(classes=classes, modifiers=granted).creature.sheet
    assert ([each.name for each in sheet.classes], sheet.overrides) == (["fighter", "rogue"], {"save_wis": 4})


def test_only_the_spells_that_are_ready_come_in():
    classes = [{"id": 7, "level": 3, "definition": {"name": "Wizard", "spellPrepareType": 1}}]
    book = [spell("Fire Bolt", 0), spell("Sleep", 1, prepared=True), spell("Blur", 2)]
    innate = {"race": [spell("Darkness", 2, limitedUse={"maxUses": 1})]}
    sheet = read(
        classes=classes, classSpells=[{"characterClassId": 7, "spells": book}], spells=innate
    ).creature.sheet
    assert {each.spell: each.innate for each in sheet.spells} == {
        "darkness": True,
        "fire-bolt": False,
        "sleep": False,
    }


def test_what_is_not_played_is_named():
    found = read(
        feats=[{"definition": {"name": "Tavern Poet"}}], characterValues=[{"typeId": 1, "value": 21}]
    )
    said = " ".join(map(say, found.remarks))
    assert "Tavern Poet" in said
    assert "1 figure or action that its player typed in is not read" in said
