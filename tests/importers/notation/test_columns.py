from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.creature import Attack, Creature, DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.importers.notation import columns
from gm_screen.importers.notation.attack_line import read_attacks
from gm_screen.importers.notation.writer import Notation
from gm_screen.rules import rule_set
from gm_screen.text.render import explain

EDITION = rule_set("levels").edition

# A column, what someone typed, and how the program writes what it understood.
READINGS = [
    ("classes", "Ranger 5 / Rogue 2", "Ranger 5 / Rogue 2"),
    ("classes", "Ranger 5 Rogue 2", "Ranger 5 / Rogue 2"),
    ("classes", "Ranger 5\nRogue 2", "Ranger 5 / Rogue 2"),
    ("classes", "wojownik 3, kapłan 2", "Fighter 3 / Cleric 2"),
    ("classes", "Fighter (7)", "Fighter 7"),
    ("classes", "Fighter: 7", "Fighter 7"),
    ("classes", "Fighter (Champion) 5", "Fighter 5"),
    ("classes", "5th level wizard", "Wizard 5"),
    ("classes", "Artificer 3", "Artificer 3 (d8)"),
    ("classes", "Blood Hunter 3 (d10)", "Blood Hunter 3 (d10)"),
    ("hit_dice", "6k8 + 12", "6d8"),
    ("hit_dice", "27 (6d8)", "6d8"),
    ("hit_dice", "6d8+12 (39 hp)", "6d8"),
    ("hit_dice", "1/2 d8", "1d8"),
    ("str", "16 (+3)", "16"),
    ("str", "16/+3", "16"),
    ("str", "—", "–"),
    ("xp", "1 100 PD", "1100"),
    ("speed", "25 ft.", "25"),
    ("speed", "7,5 m", "25"),
    ("speed", "30 ft., fly 60 ft.", "30"),
    ("size", "Średnia", "medium"),
    ("type", "Humanoid (elf)", "humanoid"),
    ("armour", "studded leather armor", "Studded leather"),
    ("armour", "+1 chain shirt", "Chain shirt +1"),
    ("armour", "Chain Mail (AC 16)", "Chain mail"),
    ("armour", "unarmoured", ""),
    ("shield", "tak", "Small shield"),
    ("shield", "FALSE", ""),
    ("resistances", "fire 10/cold", "fire 10, cold"),
    (
        "immunities",
        "poison; piercing and slashing from nonmagical attacks that aren't silvered",
        "poison; piercing, slashing unless magic or silver",
    ),
    ("damage_reduction", "DR 10/+1", "10/magic"),
    ("damage_reduction", "10/magic and silver", "10/magic and silver"),
    ("damage_reduction", "5/—", "5/-"),
    ("attacks", "Longsword, Dagger", "Longsword\nDagger"),
    *(
        ("attacks", each, each)
        for each in ("+1 keen longsword", "masterwork greatsword", "Silver dagger keen", "off-hand dagger")
    ),
    ("attacks", "Crossbow, light", "Crossbow, light"),
    ("attacks", "Longsword +1", "+1 Longsword"),
    ("attacks", "Longsword +5", "Longsword +5"),
    ("attacks", "Longsword +2 melee", "Longsword +2 melee"),
    ("attacks", "Longsword (two-handed)", "Longsword two-handed"),
    ("attacks", "Longsword +10/+5 melee (1d8+3/19–20)", "Longsword +10 melee 1d8+3 19-20"),
    ("attacks", "Longsword +9 melee 1d8+10/20/x3", "Longsword +9 melee 1d8+10 20/x3"),
    ("attacks", "Miecz długi +5 wręcz 1k8+3 cięte", "Miecz długi +5 melee 1d8+3 slashing"),
    ("attacks", "Bite melee +7 2d6+4", "Bite +7 melee 2d6+4"),
    ("attacks", "Bite 2d6+4 +7", "Bite +7 2d6+4"),
    ("attacks", "Bite (2d6) +7", "Bite +7 2d6"),
    ("attacks", "Bite: +7 to hit, reach 5 ft., 11 (2d6 + 4) piercing damage", "Bite +7 2d6+4 piercing"),
    ("attacks", "Bite +7 2d6 piercing + 1d6 fire", "Bite +7 2d6 piercing plus 1d6 fire"),
    ("attacks", "Bite +4 melee (1d6 plus poison)", "Bite +4 melee 1d6"),
    ("attacks", "Shortbow +4 ranged 1d6+2 80/320", "Shortbow +4 ranged 1d6+2"),
    ("attacks", "Javelin x3", "Javelin"),
    ("attacks", "Dagger (2)", "Dagger"),
    ("attacks", "Javelin crit x3", "Javelin crit x3"),
    ("attacks", "Whip 1 damage", "Whip 1 damage"),
]


def with_cell(column, text, edition=EDITION):
    return columns.with_column(Creature("Ola"), column, text, edition, [])


@pytest.mark.parametrize(("column", "typed", "understood"), READINGS)
def test_a_cell_is_understood_as_it_was_meant(column, typed, understood):
    assert Notation(EDITION, "en").columns(with_cell(column, typed))[column] == understood


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(("column", "typed"), [reading[:2] for reading in READINGS])
def test_notation_reads_back_to_the_same(column, typed, language):
    creature = with_cell(column, typed)
    assert with_cell(column, Notation(EDITION, language).columns(creature)[column]) == creature


def test_a_stat_block_attack_keeps_every_figure_and_finds_its_weapon():
    line = "Heavy pick +9 melee 1d6+3 piercing 20/x4 silver plus 2d6 poison DC 15 Fort half"
    assert read_attacks(line, rule_set("grim").edition, []) == (
        Attack(
            "Heavy pick", "heavy-pick", 9, Dice.parse("1d6+3"), "piercing", False, 20, 4,
            qualities=("silver",), extras=(DamagePart(Dice.parse("2d6"), "poison", Save("con", 15, True)),),
        ),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("column", "typed", "code", "nearest"),
    [
        ("classes", "Figther 3", "unknown-class", "Fighter"),
        ("classes", "Fighter/Wizard 3/2", "not-classes", ""),
        ("classes", "Fighter 0", "out-of-range", ""),
        ("hit_dice", "many", "not-hit-dice", ""),
        ("size", "colossal", "unknown-size", ""),
        ("armour", "brestplate", "unknown-armour", "Breastplate"),
        ("saves", "Dex, Wis", "not-saves", ""),
        ("resistances", "fier", "unknown-damage-type", "fire"),
        ("attacks", "Lonsgword", "unknown-weapon", "Longsword"),
        ("attacks", "Bite +7", "unknown-weapon", ""),
        ("attacks", "Bite +7 2d6 gnawing", "not-an-attack", ""),
        ("attacks", "Bite +7 2d6+4 +1", "not-an-attack", ""),
    ],
)
def test_a_cell_that_is_not_understood_is_refused_with_the_nearest_match(column, typed, code, nearest):
    with pytest.raises(Refusal) as caught:
        with_cell(column, typed)
    assert (caught.value.code, caught.value.nearest) == (code, nearest)


_WORDS = sorted({piece for _, typed, _ in READINGS for piece in typed.split()})
_PIECES = st.sampled_from([*_WORDS, *"()/,;+-٣²", "9" * 5000])
ANY_CELL = st.text(max_size=20) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(_PIECES, max_size=5)
)


@given(ANY_CELL, st.sampled_from(["grim", "levels"]))
def test_any_text_in_any_column_gives_a_creature_or_a_worded_refusal(text, rules):
    for column in columns.COLUMNS:
        try:
            outcome = with_cell(column, text, rule_set(rules).edition).name
        except Refusal as refusal:
            outcome = explain(refusal)
        assert len(outcome.splitlines()) == 1


_ATTACK_LINES = st.tuples(
    *(
        st.sampled_from(choices)
        for choices in (
            ["", "+2"],
            ["Dagger", "Silver dagger", "Sztylet", "Crossbow, light", "Tail slap", "2 claws"],
            ["", "+2", "-1", "+12"],
            ["", "melee", "ranged"],
            ["1d6", "1", "2k6-1", "1d8+1d6+10", ""],
            ["", "fire"],
            ["", "x3", "18-20", "20/x4"],
            ["", "penetration 2", "off-hand", "cold iron"],
            ["", "plus 1 acid", "plus 2d6 DC 12 Dex half"],
        )
    )
).map(" ".join)


@given(st.lists(_ATTACK_LINES, min_size=5, max_size=5), st.sampled_from(["en", "pl"]))
def test_any_attack_that_is_read_is_written_so_that_it_reads_back(lines, language):
    attacks = ()
    for line in lines:
        with suppress(Refusal):
            attacks += read_attacks(line, EDITION, [])
    written = "; ".join(map(Notation(EDITION, language).attack, attacks))
    assert read_attacks(written, EDITION, []) == attacks
