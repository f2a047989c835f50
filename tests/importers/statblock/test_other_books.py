"""Invented creatures, in the wordings and layouts of books outside the SRD."""

import json

import pytest

from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.importers.detect import read_pasted
from gm_screen.importers.notation.attack_line import read_attack
from gm_screen.importers.notation.writer import Notation
from gm_screen.importers.result import no_progress
from gm_screen.importers.statblock import markup
from gm_screen.rules import rule_set

TERSE = "Melee Weapon Attack: +6 to hit, 5 ft., one target, "
FULL = "Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: "
NIP = "7 (2d6) piercing damage"
ENTRY = {
    "name": "Silt Heron", "slug": "silt-heron", "size": "Large", "type": "Fey", "armor_class": 14,
    "hit_points": 45, "hit_dice": "6d10+12", "speed": {"walk": 30}, "strength": 18, "dexterity": 12,
    "constitution": 14, "intelligence": 8, "wisdom": 10, "charisma": 9,
}  # fmt: skip
SCORES = "Str 14, Dex 12, Con 12, Int 6, Wis 10, Cha 8"
LATER_FORM = f"""Reed Stalker CR 2
XP 600
N Small plant
Init +1; Senses scent
AC 15, touch 12, flat-footed 14 (+1 Dex, +3 natural, +1 size)
hp 16 (3d8+3)
Fort +4, Ref +2, Will +1
Speed 20 ft.
Melee slam +5 (1d4+2)
{SCORES}
Base Atk +2
"""
TABLE = f"""Reed Stalker
Small Plant
Hit Dice: 3d8+3 (16 hp)
Speed: 20 ft.
AC: 15 (+1 Dex, +3 natural, +1 size)
Attacks: Slam +5 melee or vine +5 melee, thorn +4 ranged
Damage: Slam 1d4+2, thorn 1d3
Saves: Fort +4, Ref +2, Will +1
Abilities: {SCORES}
"""


def found(text, rules="levels"):
    (one,) = read_pasted(text, "", "paste", rule_set(rules).edition, no_progress).found
    return one


def heron(*actions, **fields):
    listed = [{"name": name, "desc": text} for name, text in actions]
    return found(json.dumps([ENTRY | {"actions": listed} | fields]))


def harms(attack):
    extras = (f"{each.dice} {each.type}{' save' * bool(each.save)}" for each in attack.extras)
    return ", ".join((f"{attack.damage} {attack.damage_type}".strip(), *extras))


@pytest.mark.parametrize(
    ("prose", "dealt"),
    [
        (f"{FULL}{NIP}, 2 (1d4) fire damage, and 3 (1d6) cold damage.", "2d6 piercing, 1d4 fire, 1d6 cold"),
        (f"{FULL}{NIP} and the target takes 2 (1d4) fire damage.", "2d6 piercing, 1d4 fire"),
        (f"{FULL}{NIP} plus 2 (1d4) ongoing fire damage.", "2d6 piercing"),
        (f"{FULL}9 (2d6) + 2 piercing damage.", "2d6+2 piercing"),
        (f"{FULL}. 7 (2d6), peircing damage.", "2d6 piercing"),
        (f"{FULL}7 (`dice: 2d6`) piercing damage.", "2d6 piercing"),
        (f"{TERSE}{NIP} + 2 (1d4) poison (DC 12 Con half).", "2d6 piercing, 1d4 poison save"),
        (f"{TERSE}{NIP}. On a hit, the heron hops away.", "2d6 piercing"),
        (f"{TERSE}. Target restrained by reeds. Dealing 5 slashing damage cuts them.", "0"),
        ("It stands very still for a while. " * 9 + f"{FULL}{NIP}.", "2d6 piercing"),
    ],
)
def test_a_hit_deals_what_its_prose_says(prose, dealt):
    (attack,) = heron(("Beak", prose)).creature.sheet.attacks
    assert (attack.bonus, harms(attack)) == (6, dealt)


def test_a_save_in_brackets_lessens_only_the_damage_of_its_own_sentence():
    squall = ("Squall", "All in a cone: 9 (2d8) cold (DC 13 Con half). Next round they take 2 (1d4) cold.")
    dive = ("Dive", "Its next hit deals 3 (1d6) piercing damage more. The target falls (DC 13 Str negates).")
    blast, plunge = heron(squall, dive).creature.sheet.features
    assert ([each.amount for each in blast.steps[0].on_failure], blast.steps[0].half) == (["2d8"], True)
    assert (blast.is_played, plunge.has_mechanics) == (False, False)


def test_a_multiattack_needs_no_word_attack():
    routine = ("Multiattack", "One Beak and two Wings. It may swap an attack for a shove.")
    sheet = heron(routine, ("Beak", TERSE + NIP), ("Wing", TERSE + NIP)).creature.sheet
    assert sheet.routine == ("Beak", "Wing", "Wing")


@pytest.mark.parametrize(
    "actions",
    [
        [("Beak", f"{FULL}{NIP}.\nWing. {FULL}{NIP}.")],
        [("", f"[+]Beak[/+] {FULL}{NIP}."), ("", f"Wing. {FULL}{NIP}.")],
        [("Beak", f"{FULL}{NIP}. Wing. Melee or Ranged Weapon"), ("Attack", f"+6 to hit. Hit: {NIP}.")],
    ],
)
def test_an_attack_is_found_where_its_name_has_slipped_into_the_text(actions):
    assert [each.name for each in heron(*actions).creature.sheet.attacks] == ["Beak", "Wing"]


def test_a_link_stands_for_the_name_it_ends_with():
    assert heron(type="https://example.org/v2/creaturetypes/fey/?format=api").creature.sheet.type == "fey"


def test_a_save_cut_to_its_first_digit_is_remarked_on_and_not_used():
    one = heron(("Beak", FULL + NIP), strength_save=1, wisdom_save=1, armor_desc="natural armor")
    assert one.creature.sheet.overrides == {"save_wis": 1}
    assert [each.values["text"] for each in one.remarks] == ["Str +1"]


def test_no_hit_dice_written_as_zero_are_estimated():
    assert heron(hit_dice="0").creature.sheet.hit_dice == 6


def test_a_rank_may_stand_before_the_size():
    creature = found(
        "SILT HERON CHALLENGE 2\nELITE LARGE FEY 450 XP\nAC 14\nHP 45 (6d10 + 12; bloodied 22)\n"
        f"Speed 30 ft.\n{SCORES}\nACTIONS\nBeak. {FULL}{NIP}."
    ).creature
    assert (creature.name, creature.sheet.size, creature.sheet.type) == ("Silt Heron", "large", "fey")


@pytest.mark.parametrize(
    "text",
    [
        LATER_FORM.replace("\n", " "),
        LATER_FORM.replace("600\n", "600 "),
        LATER_FORM.replace(SCORES, "1/day-entangle\n" * 40 + SCORES),
    ],
    ids=["one line", "XP before the size", "many spells"],
)
def test_the_later_form_reads_the_same_however_its_lines_fall(text):
    creature = found(text, "grim").creature
    assert (creature.name, creature.sheet) == ("Reed Stalker", found(LATER_FORM, "grim").creature.sheet)


def test_a_lost_dash_is_no_score():
    abilities = found(LATER_FORM.replace("Con 12, Int 6", "Con -, Int "), "grim").creature.sheet.abilities
    assert list(abilities.values()) == [14, 12, None, None, 10, 8]


def test_a_line_of_damage_goes_by_the_names_in_it():
    attacks = found(TABLE, "grim").creature.sheet.attacks
    assert {each.name: str(each.damage) for each in attacks} == {"Slam": "1d4+2", "Vine": "0", "Thorn": "1d3"}


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace("Small Plant\n", "").replace("Speed", "Small Plant\nSpeed"),
        TABLE.replace("Stalker\n", "Stalker,\nSize/Type: "),
    ],
    ids=["size below the Hit Dice", "comma after the name"],
)
def test_a_table_keeps_its_name_and_size(text):
    creature = found(text, "grim").creature
    assert (creature.name, creature.sheet.size, creature.sheet.hit_dice) == ("Reed Stalker", "small", 3)


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(
    ("name", "weapon"),
    [
        ("Holy scimitar", "scimitar"),
        ("Spear (Humanoid Form Only)", "spear"),
        ("Spear", "spear"),
        ("Fang", ""),
    ],
)
def test_an_attack_keeps_its_weapon_through_the_notation(name, weapon, language):
    edition = rule_set("grim").edition
    attack = Attack(name, weapon, bonus=5, damage=Dice.parse("1d6+2"), ranged=False)
    assert read_attack(Notation(edition, language).attack(attack), edition, []) == attack


def test_a_file_of_stray_labels_is_refused_from_a_sample(monkeypatch):
    seen, whole = [], markup.lines
    monkeypatch.setattr(markup, "lines", lambda text: seen.append(len(text)) or whole(text))
    with pytest.raises(Refusal):
        found("AC 1\n" * 30_000)
    assert sum(seen) < 60_000


def test_a_35_creature_has_what_its_type_subtypes_and_damage_reduction_imply():
    text = f"""Grave Ivy
Medium Plant (Evil)
Hit Dice: 3d8+3 (16 hp)
Speed: 20 ft.
Armor Class: 14 (+1 Dex, +3 natural)
Full Attack: Slam +5 melee (1d4+2) or club +5 melee (1d6+2)
Special Qualities: Damage reduction 5/magic
Abilities: {SCORES}
"""
    sheet = found(text, "grim").creature.sheet
    assert [each.type for each in sheet.immunities] == ["poison"]
    assert [each.qualities for each in sheet.attacks] == [("evil", "magic"), ("evil",)]
