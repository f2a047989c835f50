import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.creature import ClassLevel, Creature, Gear
from gm_screen.domain.messages import Refusal
from gm_screen.importers.native import roster_csv
from gm_screen.rules import rule_set
from gm_screen.text.render import explain, say

EDITION = rule_set("levels").edition


def read(text):
    return roster_csv.read(text, "party.csv", EDITION)


def only(text):
    imported = read(text)
    assert not imported.skipped
    [found] = imported.found
    return found.creature


def test_only_a_name_is_needed_and_the_rest_has_defaults():
    creature = only("name\nOla")
    assert creature == Creature("Ola")
    sheet = creature.sheet
    assert (sheet.size, sheet.type, sheet.speed) == ("medium", "humanoid", 30)
    assert set(sheet.abilities.values()) == {10}


def test_the_side_is_party_with_classes_and_foes_without_unless_given():
    imported = read("name,classes,side\nA,Bard 2,\nB,,\nC,Bard 2,foes\nD,,drużyna")
    assert [each.creature.side for each in imported.found] == ["party", "foes", "foes", "party"]


_ENGLISH = (
    "name|side|size|type|classes|hit dice|xp|str|dex|con|int|wis|cha|armour|shield|natural armour|speed|"
    "medicine|fortitude|reflex|will|saves|spell dc|spell attack|attacks|resistances|immunities|"
    "vulnerabilities|damage reduction|health|group|player|notes"
)
_POLISH = (
    "Imię|Strona|Rozmiar|Typ|Klasy|Kości wytrzymałości|PD|SIŁ|ZRC|KON|INT|MDR|CHA|Zbroja|Tarcza|"
    "Naturalny pancerz|Szybkość|Medycyna|Wytrwałość|Refleks|Wola|Rzuty obronne|ST czarów|Atak czarem|Ataki|"
    "Odporności|Niewrażliwości|Podatności|Redukcja obrażeń|Zdrowie|Grupa|Gracz|Notatki"
)
_ROW = (
    "Ola|foes|small|fey|Ranger 5 / Rogue 2|2d6|900|11|12|–|14|15|16|hide|buckler|1|25|"
    "4|5|6|7|Dex +5, Wis +3|13|8|Dagger; Club|fire|poison|cold|5/silver|4|Scouts|Kasia|shy"
)


@pytest.mark.parametrize("header", [_ENGLISH, _POLISH, _ENGLISH.upper().replace(" ", "_")])
@pytest.mark.parametrize("direction", [1, -1])
def test_every_column_is_read_in_either_language_and_any_order(header, direction):
    imported = read("\n".join("\t".join(line.split("|")[::direction]) for line in (header, _ROW)))
    [found] = imported.found
    creature, sheet = found.creature, found.creature.sheet
    assert not imported.remarks
    assert (creature.name, creature.side, creature.xp) == ("Ola", "foes", 900)
    assert (creature.group, creature.player, creature.notes) == ("Scouts", "Kasia", "shy")
    assert (sheet.size, sheet.type, sheet.hit_dice, sheet.hit_die, sheet.speed) == ("small", "fey", 2, 6, 25)
    assert sheet.classes == (ClassLevel("ranger", 5, 10), ClassLevel("rogue", 2, 8))
    assert list(sheet.abilities.values()) == [11, 12, None, 14, 15, 16]
    assert (sheet.armour, sheet.shield, sheet.natural_armour) == (Gear("hide"), Gear("buckler"), 1)
    assert sheet.overrides == {
        "medicine": 4, "fortitude": 5, "reflex": 6, "will": 7, "save_dex": 5, "save_wis": 3,
        "spell_dc": 13, "spell_attack": 8,
    }  # fmt: skip
    assert [attack.weapon for attack in sheet.attacks] == ["dagger", "club"]
    listed = (*sheet.resistances, *sheet.immunities, *sheet.vulnerabilities)
    assert [each.type for each in listed] == ["fire", "poison", "cold"]
    assert (sheet.damage_reduction.amount, found.state["health"][0]) == (5, "4")


def test_unknown_and_repeated_columns_go_to_the_notes():
    imported = read("name,Deity,str,Strength\nOla,Perun,12,14")
    assert imported.found[0].creature.notes == "Deity: Perun\nStrength: 14"
    assert imported.found[0].creature.sheet.abilities["str"] == 12
    assert "Deity, Strength" in say(imported.remarks[0])


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("classes", "Wizard 7 ???"),
        ("classes", "Witch 2"),
        ("speed", "30 ft., fly 60 ft."),
        ("attacks", "Javelin x3"),
    ],
)
def test_a_cell_that_is_not_wholly_used_is_remarked_on_and_kept_in_the_notes(title, cell):
    [found] = read(f"name;{title}\nOla;{cell}").found
    assert found.creature.notes == f"{title}: {cell}"
    assert len(found.remarks) == 1


@pytest.mark.parametrize(
    "text", ["name,class,level\nA,Bard,3", "name,level\nA,Bard 3", "name,class,lvl\nA,Bard,3.0"]
)
def test_a_level_column_joins_the_class(text):
    assert only(text).sheet.classes == (ClassLevel("bard", 3, 8),)


def test_a_bad_row_is_named_by_row_and_column_and_the_others_come_in():
    imported = read("Our party\n\nname,str\nA,12\nB,strong\nC,9")
    assert [each.creature.name for each in imported.found] == ["A", "C"]
    [refusal] = imported.skipped
    assert explain(refusal) == "party.csv, row 5 (B), column “str”: “strong” is not a whole number."


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (",12,", "name-needed"),
        ("Total,40,", "row-of-totals"),
        ("A,12,hide,stray", "too-many-cells"),
        ("A,+2,", "modifier-not-score"),
        ("A,#DIV/0!,", "not-a-number"),
        ("A,1.25E+01,", "not-a-number"),
        ("A,12,chain male", "unknown-armour"),
        ("A" * 81 + ",12,", "too-long"),
    ],
)
def test_a_row_that_cannot_be_trusted_is_skipped_with_its_cause(row, code):
    imported = read(f"name,str,armour\n{row}")
    assert ([each.code for each in imported.skipped], imported.found) == ([code], [])


def test_a_lone_name_in_a_wide_sheet_comes_in_with_a_warning():
    [found] = read("name,str,dex,con\nHirelings,,,").found
    assert [each.code for each in found.remarks] == ["name-only"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" \n", "file-empty"),
        ("str,dex\n10,12", "no-header"),
        ("name,Ola,Jan\nstr,12,14\ndex,9,10", "sheet-on-its-side"),
    ],
)
def test_a_sheet_that_is_no_roster_is_refused(text, code):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert caught.value.code == code


@pytest.mark.parametrize("later", ["Jan,short", 'Jan,"short, stout"'])
def test_an_unclosed_quote_never_swallows_the_rows_below(later):
    with pytest.raises(Refusal) as caught:
        read(f'name,notes\nOla,"tall\n{later}\nEwa,\n')
    assert (caught.value.code, caught.value.place.values["row"]) == ("quote-not-closed", 2)


def test_a_quoted_cell_may_hold_several_lines_and_counts_as_one_row():
    imported = read('name,attacks,notes\nOla,"Dagger\nClub","says ""no""\n\nand means it"\n,Club,')
    [found] = imported.found
    assert len(found.creature.sheet.attacks) == 2
    assert found.creature.notes == 'says "no"\n\nand means it'
    assert imported.skipped[0].place.values["row"] == 3


@given(st.text(st.sampled_from('ab1 ,;\t"\n?-#żE+') | st.characters(), max_size=60))
def test_any_text_under_a_header_gives_creatures_or_worded_refusals(text):
    try:
        imported = read(f"name,level,str,attacks\n{text}")
    except Refusal as refusal:
        refusals, names = [refusal], []
    else:
        refusals, names = imported.skipped, [each.creature.name for each in imported.found]
    assert all(names)
    assert all(len(explain(each).splitlines()) == 1 for each in refusals)
