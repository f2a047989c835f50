"""Invented files, each like public ones that were once misread or refused."""

import re

import pytest

from gm_screen.domain.creature import Resistance, Resource
from gm_screen.domain.messages import Refusal
from gm_screen.rules import rule_set
from gm_screen.services.files import importing
from gm_screen.text.render import explain, say
from tests.support import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "imports"
THIRD = {4, 5, 6, 7, 8, 9, 12, 13, 14, 24}


def path(number):
    return next(FOLDER.glob(f"{number:02}-*"))


def rules_of(number):
    return rule_set("grim" if number in THIRD else "levels")


def case(number, old="", new=""):
    """The first creature of a case, read after one change to its text."""
    text = path(number).read_text(encoding="utf-8")
    assert old in text
    return importing.read(importing.PastedText(text.replace(old, new)), rules_of(number)).found[0]


def remarks(found):
    return " ".join(map(say, found.remarks))


def blows(sheet):
    attacks = {each.name: each for each in sheet.attacks}
    return [f"{attacks[name].bonus:+} {attacks[name].damage}" for name in sheet.routine]


@pytest.mark.parametrize(
    ("number", "name", "size", "strength", "constitution", "bonuses"),
    [
        (8, "Ferry Guard", "medium", 18, 15, [11]),
        (9, "Crag Elder", "large", 22, 15, [12]),
        (10, "Peat Revenant", "medium", 17, 14, [5]),
        (11, "Mill Wight", "medium", 16, 14, [5]),
        (12, "Topielec z młyna", "medium", 15, None, [3, 1]),
        (13, "Boar zombie", "medium", 18, None, [6]),
        (14, "Orsolya Brenk, Keeper of the Weir", "medium", 16, 14, [8, 5]),
        (15, "Moss Crab", "large", 17, 16, [5]),
        (19, "Ditch Lynx", "medium", 14, 14, [4]),
        (20, "Dock Tough", "medium", 15, 13, [4]),
        (21, "Ysolde Marr", "medium", 17, 14, [5]),
    ],
)
def test_a_file_gives_its_name_size_scores_and_attacks(number, name, size, strength, constitution, bonuses):
    [found] = importing.read([path(number)], rules_of(number)).found
    sheet, attacks = found.creature.sheet, rules_of(number).actor(found.creature).attacks
    scores = sheet.abilities["str"], sheet.abilities["con"]
    assert (found.creature.name, sheet.size, *scores) == (name, size, strength, constitution)
    assert [each.bonus.total for each in attacks[: len(sheet.attacks)]] == bonuses


@pytest.mark.parametrize(
    ("wording", "routine", "left"),
    [
        ("two attacks, using Cudgel and Sling in any combination", "Cudgel Cudgel", "a choice"),
        ("three attacks with its cudgel and/or sling", "Cudgel Cudgel Cudgel", "a choice"),
        ("two attacks with its cudgel and sling", "Cudgel Sling", ""),
        ("one Cudgel attack and two Sling attacks", "Cudgel Sling Sling", ""),
        ("two Cudgel attacks and uses Bell", "Cudgel Cudgel", "uses Bell"),
        ("two Cudgel attacks and uses Throw Sling", "Cudgel Cudgel", "uses Throw Sling"),
        ("two Cudgel attacks. It can replace one with a shove", "Cudgel Cudgel", "replace one"),
        ("three attacks: one with its cudgel and one with its sling", "Cudgel Sling", "three attacks"),
        ("one Cudgel attack and one Kick attack", "Cudgel", "“kick”, which is not among"),
    ],
)
def test_a_multiattack_has_its_number_of_blows_and_a_remark_on_the_rest(wording, routine, left):
    found = case(1, "two attacks, using Cudgel and Sling in any combination", wording)
    assert " ".join(found.creature.sheet.routine) == routine
    assert left in remarks(found)
    assert ("multiattack" in remarks(found)) == bool(left)


def test_attacks_allowed_once_each_are_made_once():
    assert sorted(case(2).creature.sheet.routine) == ["Bristles", "Stomp", "Tusk"]


def test_a_multiattack_that_names_an_absent_attack_says_so():
    assert "“hoof”, which is not among its attacks" in remarks(case(3))


def test_the_terms_before_a_hit_have_a_remark():
    assert "one prone creature" in remarks(case(3, "reach 5 ft.", "reach 5 ft., one prone creature."))


@pytest.mark.parametrize(
    ("figures", "ability", "half", "is_whole"),
    [
        ("30-ft. cone, DC 15, 5d8 fire", "dex", True, True),
        ("60-ft. line, 5d8 fire damage, Reflex DC 15 for half, usable every 1d4 rounds", "dex", True, True),
        ("30-ft. cone of fire, 5d8, Fort DC 15 negates", "con", False, True),
        ("30-ft. cone, DC 15, 5d8 fire, sets wood alight", "dex", True, False),
    ],
)
def test_a_breath_in_brackets_is_a_power(figures, ability, half, is_whole):
    found = case(4, "30-ft. cone, DC 15, 5d8 fire", figures)
    [breath] = found.creature.sheet.features
    save, damage = breath.steps[0], breath.steps[0].on_failure[0]
    assert (save.ability, save.dc, save.half, damage.amount, damage.type) == (
        ability,
        15,
        half,
        "5d8",
        "fire",
    )
    assert ("Breath weapon" not in remarks(found)) == is_whole


@pytest.mark.parametrize(
    ("line", "expected", "left"),
    [
        ("2 claws +11 (1d4+4)\nbite +9 (2d6+2)", ["+11 1d4+4", "+11 1d4+4", "+9 2d6+2"], ""),
        ("claw +11 (1d4+4) bite +9 (2d6+2)", ["+11 1d4+4", "+9 2d6+2"], ""),
        ("bite +9 (2d6+2), bite +9 (1d8+2)", ["+9 2d6+2", "+9 1d8+2"], ""),
        ("spear +11/+6 (1d8+6/x3), bite +6 (2d6+2)", ["+11 1d8+6", "+6 1d8+6", "+6 2d6+2"], ""),
        ("Huge +2 spear +11/+11/+6 (1d8+6)", ["+11 1d8+6", "+11 1d8+6", "+6 1d8+6"], ""),
        ("2 claws +11 (1d4+4, 1d4+2)", ["+11 1d4+4", "+11 1d4+4"], "“1d4+2”"),
        ("2 claws +11 when raging (1d4+4)", ["+11 1d4+4", "+11 1d4+4"], "“when raging”"),
        ("2 claws +11 (1d4+4) or 3 slams +9 (1d6)", ["+11 1d4+4", "+11 1d4+4"], "3 slams"),
    ],
)
def test_a_35_full_attack_has_each_blow_and_a_remark_on_the_rest(line, expected, left):
    found = case(5, "2 claws +11 (1d4+4)\nbite +9 (2d6+2)", line)
    assert blows(found.creature.sheet) == expected
    assert left in remarks(found)
    assert bool(found.remarks) == bool(left)


@pytest.mark.parametrize("critical", ["/19-20×3", "/19–20/×3", " 19-20 x3", ")/19-20/x3"])
def test_a_critical_has_its_range_and_multiplier(critical):
    [attack] = case(8, "/x3", critical).creature.sheet.attacks
    assert (str(attack.damage), attack.threat, attack.multiplier) == ("1d8+4", 19, 3)


def test_a_rider_keeps_its_brackets():
    found = case(7, "(1d8+6)", "(1d8+6 plus poison (DC 14, 1d6 Con/2d6 Con) and grab)")
    riders = found.creature.sheet.attacks[0].features
    assert [(each.name, each.is_played) for each in riders] == [("Poison", True), ("Improved grab", True)]


def test_a_number_wrapped_on_to_its_own_line_is_no_page_number():
    assert case(6).creature.sheet.resistances == (Resistance("acid", 5), Resistance("thunder", 15))


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("DR 3/-, Immune poison, fire", ""),
        ("Immune poison, fire, DR 3/-", ""),
        ("DR 3/- Immune poison and fire", ""),
        ("Defensive Abilities poison immunity; DR 3/-\nSQ immunity to fire", ""),
        ("DR 3/-; Immune poison, fire, bad jokes", "immunity to bad jokes"),
        ("DR 3/-; Immune poison, fire; Resist cold", "resistance to cold"),
        ("DR 3/-; DR 5/good; Immune poison, fire", "dr 5/good"),
        ("DR 3/-; Immune poison, fire\n\nHardness 5", "Hardness 5"),
    ],
)
def test_35_defences_are_read_in_any_order_and_the_rest_has_a_remark(line, left):
    found = case(7, "DR 3/-, Immune poison, fire", line)
    sheet = found.creature.sheet
    assert ({each.type for each in sheet.immunities}, sheet.damage_reduction.amount) == (
        {"poison", "fire"},
        3,
    )
    assert left in remarks(found)
    assert bool(found.remarks) == bool(left)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Immunities Poison; Charmed, Dazed", "dazed"),
        ("Condition Immunities poisoned, charmed (while awake)", "while awake"),
        ("Damage Resistances slashing from nonmagical weapons that aren't blessed", "blessed"),
    ],
)
def test_the_unread_part_of_a_5e_defence_has_a_remark(line, left):
    assert left in remarks(case(1, "Challenge", f"{line}\nChallenge"))


def test_skills_and_the_feats_of_play_are_read_but_not_those_in_the_totals():
    feats = "Feats Cleave, Dodge, Iron Will, Power Attack, Weapon Focus (slam)"
    skills = "Skills Climb +9, Fly +3, Stealth +4 (+8 in ash); Racial Modifiers +4 Stealth"
    found = case(7, "CMD 22", f"CMD 22\n{feats}\n{skills}")
    sheet = found.creature.sheet
    assert sheet.traits == ("power-attack", "cleave", "dodge")
    assert sheet.skills == {"climb": 9, "hide": 4, "move-silently": 4, "listen": 8, "spot": 8}
    assert "Fly +3" in remarks(found)


def test_dodge_is_no_switch_where_the_armor_class_holds_it():
    assert case(7, "+6 natural)", "+5 natural, +1 dodge)\nFeats Dodge").creature.sheet.traits == ()


def test_pathfinders_spell_lists_give_spells_and_slots():
    lists = "Spell-Like Abilities (CL 7th)\n3/day—darkness\n"
    lists += "Sorcerer Spells Known (CL 7th)\n1st (5/day)—grease (DC 12)"
    sheet = case(7, "STATISTICS", f"{lists}\nSTATISTICS").creature.sheet
    assert [(each.spell, each.innate, each.dc) for each in sheet.spells] == [
        ("darkness", True, None),
        ("grease", False, 12),
    ]
    assert sheet.counters == (Resource("Darkness", 3), Resource("Slot 1", 5))


def test_the_polish_line_of_damage_goes_to_its_attacks():
    assert blows(case(12).creature.sheet) == ["+3 1d6+2", "+3 1d6+2", "+1 1d8+1"]


def test_a_paragraph_reads_the_same_wherever_it_is_wrapped():
    paragraph = path(14).read_text(encoding="utf-8").splitlines()[2]
    for width in (45, 60, 72):
        wrapped = re.sub(rf"(.{{1,{width}}}) ", "\\1\n", paragraph)
        assert case(14, paragraph, wrapped).creature == case(14).creature


@pytest.mark.parametrize(
    ("cells", "levels", "remark"),
    [
        ("Ranger/Wizard,9", [5, 4], "shared out"),
        ("Ranger/Wizard,7/2", [7, 2], ""),
        ("Ranger 6/Wizard,9", [6, 3], ""),
        ("Ranger 6/Wizard 3,9", [6, 3], ""),
        ("Ranger 6/Wizard 2,9", [6, 2], "does not agree"),
    ],
)
def test_a_level_column_is_the_total_of_the_classes(cells, levels, remark):
    found = case(16, "Ranger/Wizard,9", cells)
    assert [each.level for each in found.creature.sheet.classes] == levels
    assert remark in remarks(found)
    assert bool(found.remarks) == bool(remark)


def test_a_team_is_a_side_or_else_a_group():
    found = importing.read([path(17)], rules_of(17)).found
    assert [each.creature.group for each in found] == ["River Guard", "Smugglers"]
    assert case(17, "River Guard", "party").creature.side == "party"


@pytest.mark.parametrize("header", ["Party Member Name,Dex Score", "PC,Dex", "Imię bohatera,ZRC"])
def test_a_header_may_word_the_name_its_own_way(header):
    creature = case(18, "Party Member Name,Dex Score", header).creature
    assert (creature.name, creature.sheet.abilities["dex"]) == ("Oda Fenn", 15)


def test_a_table_parted_by_spaces_is_read_up_to_its_gap():
    rows = "Oda Fenn Druid 8 1 100\nAri Ranger 5 / Rogue 2 ??? 870\nwhat now\n\nTotals\n0 1"
    text = f"Party experience\n\npostać aktualny poziom PD\n{rows}"
    imported = importing.read(importing.PastedText(text), rule_set("levels"))
    read = [
        (c.name, [each.level for each in c.sheet.classes], c.xp) for c in (f.creature for f in imported.found)
    ]
    assert read == [("Oda Fenn", [8], 1100), ("Ari", [5, 2], 870)]
    assert "row 6 (what now)" in explain(imported.skipped[0])
    assert "ends at line 6" in say(imported.remarks[0])


def test_an_absurd_cell_skips_its_row():
    imported = importing.read(
        importing.PastedText(f"name,classes\nAda,{'9' * 50_000}\nEwa,Bard 2"), rule_set("levels")
    )
    assert [each.code for each in imported.skipped] == ["cell-absurd"]


def test_a_foundry_character_has_its_slots():
    assert case(23).creature.sheet.counters == (Resource("Slot 1", 4), Resource("Slot 2", 3))


@pytest.mark.parametrize(("number", "named"), [(22, "Roll20"), (24, "Foundry actor of a 3.5")])
@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_an_unread_programs_file_is_named(number, named, rules):
    with pytest.raises(Refusal) as caught:
        importing.read([path(number)], rule_set(rules))
    assert named in explain(caught.value)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("PCGVERSION:2.0\nCHARACTERNAME:Oda\nSTAT:STR|SCORE:14", "PCGen"),
        ("CLASS & LEVEL\nBACKGROUND\nPLAYER NAME\nARMOR CLASS\n15\nDEATH SAVES", "PDF character sheet"),
        (
            '<?xml version="1.0"?><root version="4" release="8"><npc><name>Imp</name></npc></root>',
            "Fantasy Grounds",
        ),
        ('{"name": "Imp", "strPoints": 6, "hitDice": 3}', "Tetra-cube"),
    ],
)
def test_other_unread_formats_are_named(text, named):
    with pytest.raises(Refusal) as caught:
        importing.read(importing.PastedText(text), rule_set("levels"))
    assert named in explain(caught.value)
