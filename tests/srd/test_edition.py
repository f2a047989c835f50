"""The SRD tables in `resources`, against themselves and against the published ones."""

import html
import json
import re

import pytest

from gm_screen.domain.creature import PHYSICAL
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import fold
from gm_screen.importers.notation.cells import find_gear
from gm_screen.srd.edition import edition
from tests.rules.bench import grim, levels

THIRD, FIFTH = edition("srd35.toml"), edition("srd51.toml")


def table_rows(path, holding):
    """The cells of each row, in the HTML table that holds the given text."""
    text = re.sub("<sup>.*?</sup>", "", path.read_text(encoding="utf-8"))
    table = next(each for each in re.findall("<table.*?</table>", text, re.DOTALL) if holding in each)
    rows = (re.findall("<td.*?>(.*?)</td>", row, re.DOTALL) for row in table.split("</tr>"))
    return [[" ".join(html.unescape(re.sub("<.*?>", " ", cell)).split()) for cell in row] for row in rows]


@pytest.fixture
def equipment(corpus):
    return json.loads((corpus / "5e-bits" / "5e-SRD-Equipment.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("srd", [THIRD, FIFTH], ids=lambda srd: srd.name)
@pytest.mark.parametrize("table", ["class_names", "weapon_names", "armour_names", "shield_names"])
def test_everything_is_found_by_its_english_and_polish_names_however_typed(srd, table):
    glossary = getattr(srd, table)
    for id_, named in glossary.entries.items():
        assert len(named.names) >= 2
        spellings = [each for name in named.names for each in (name, name.upper(), fold(name))]
        assert {glossary.find(each) for each in spellings} == {id_}


@pytest.mark.parametrize("make", [grim, levels])
def test_every_weapon_can_be_wielded_at_the_least_and_greatest_size(make):
    srd = make().edition
    for id_, weapon in srd.weapons.items():
        for size in (srd.sizes[0], srd.sizes[-1]):
            attack = make(size=size, attacks=f"{weapon.names[1]} (two-handed)").attacks[0]
            assert (attack.dice.highest > 0) == (attack.damage_type in PHYSICAL) == (id_ != "net")


def test_metal_armour_is_the_chain_shirt_scale_chainmail_breastplate_and_all_heavy():
    heavy = {id_ for id_, armour in THIRD.armour.items() if armour.weight == "heavy"}
    metal = {id_ for id_, armour in THIRD.armour.items() if armour.metal}
    assert metal == {"chain-shirt", "scale-mail", "chainmail", "breastplate", *heavy}


def test_fifth_edition_weapons_match_the_srd(equipment):
    published = [each for each in equipment if "weapon_category" in each]
    assert len(published) == len(FIFTH.weapons) - 3  # the unarmed strike and two firearms are in no table
    for entry in published:
        weapon = FIFTH.weapons[find_gear(FIFTH.weapon_names, entry["name"])]
        damage = entry.get("damage", {"damage_dice": "0", "damage_type": {"index": ""}})
        tags = {each["index"] for each in entry["properties"]} | {entry["weapon_range"].lower()}
        assert Dice.parse(weapon.damage).average == Dice.parse(damage["damage_dice"]).average, entry["name"]
        assert weapon.type == damage["damage_type"]["index"], entry["name"]
        kept = {"finesse", "monk", "ranged", "two-handed", "versatile", *["thrown"] * ("melee" in tags)}
        # `hurled` is ours: the weapon is thrown unless the GM says otherwise.
        assert set(weapon.tags) - {"hurled"} == tags & kept, entry["name"]
        if two_handed := entry.get("two_handed_damage"):
            attack = levels(attacks=f"{weapon.names[0]} (two-handed)").attacks[0]
            assert str(attack.dice) == two_handed["damage_dice"]


def test_fifth_edition_armour_dice_are_the_srds_ac_less_ten(equipment):
    published = [each for each in equipment if each.get("armor_category") in ("Light", "Medium", "Heavy")]
    assert len(published) == len(FIFTH.armour)
    for entry in published:
        armour, ac = FIFTH.armour[find_gear(FIFTH.armour_names, entry["name"])], entry["armor_class"]
        assert (armour.bonus, armour.weight) == (ac["base"] - 10, entry["armor_category"].lower())
        assert armour.max_dex == (ac.get("max_bonus") if ac["dex_bonus"] else 0)


def test_the_armour_of_the_polish_srd_is_known_by_its_names_there(corpus):
    rows = table_rows(corpus / "5e-2024-polish" / "equipment.md", "Kolczuga</td>")
    published = {row[0]: int(row[1][:2]) - 10 for row in rows if len(row) > 2 and row[1][:2].isdecimal()}
    assert len(published) == len(FIFTH.armour)
    assert {name: levels(armour=name).armour_dice.total for name in published} == published


def test_third_edition_weapons_match_the_srd(corpus):
    rows = table_rows(corpus / "srd35-markdown" / "equipment.md", "Table: Weapons</caption>")
    published = [row for row in rows if len(row) == 8 and "d" in row[3]]
    # The stiletto is Grim'n'Gritty's, the net has no dice, and the three firearms are ours.
    assert len(published) == len(THIRD.weapons) - 5
    for name, _, small, medium, critical, _, _, types in published:
        title = re.sub(r"^(Shield, \w+)$", r"\1 bash", name.partition(" (")[0])
        weapon = THIRD.weapons[find_gear(THIRD.weapon_names, title)]
        threat, multiplier = re.match(r"(?:(\d+)–20/)?x(\d)", critical).groups("20")
        assert (weapon.damage, weapon.threat, weapon.multiplier) == (
            medium.partition("/")[0],
            int(threat),
            int(multiplier),
        )
        assert str(grim(size="small", attacks=weapon.names[0]).attacks[0].dice) == small.partition("/")[0]
        assert {weapon.type, *weapon.tags} & {*PHYSICAL} == {*types.lower().split()} & {*PHYSICAL}, name


def test_third_edition_armour_and_shields_match_the_srd(corpus):
    rows = table_rows(corpus / "srd35-markdown" / "equipment.md", "Table: Armor and Shields</caption>")
    seen = set()
    for name, _, bonus, cap, *_ in (row for row in rows if len(row) == 9 and row[2].startswith("+")):
        published = (int(bonus), int(cap) if cap.startswith("+") else None)
        if id_ := find_gear(THIRD.armour_names, name):
            assert (THIRD.armour[id_].bonus, THIRD.armour[id_].max_dex) == published
        else:
            id_ = find_gear(THIRD.shield_names, name)
            assert (THIRD.shields[id_].melee, THIRD.shields[id_].max_dex) == published
        seen.add(id_)
    assert seen == {*THIRD.armour, *THIRD.shields}
