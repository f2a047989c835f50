"""The printed tables of Health Levels, and the figures that follow from a sheet."""

import pytest

from gm_screen.domain.features.modifiers import Selector
from gm_screen.rules.features.situation import NOW
from tests.rules.bench import levels

EXPERIENCE = [
    0, 100, 210, 340, 480, 640, 820, 1020, 1250, 1510, 1800, 2130, 2500, 2910, 3370, 3890, 4480, 5140, 5890,
    6730,
]  # fmt: skip
ARMOUR = {
    "padded": 1, "leather": 1, "studded leather": 2, "hide": 2, "chain shirt": 3, "scale mail": 4,
    "breastplate": 4, "half plate": 5, "ring mail": 4, "chain mail": 6, "splint": 7, "plate": 8,
}  # fmt: skip


@pytest.mark.parametrize(
    ("size", "mild", "steep", "light", "serious"),
    [
        ("tiny", 4, 5, 1, 1),
        ("small", 2, 2, 4, 3),
        ("medium", 0, 0, 6, 3),
        ("large", -2, -2, 8, 3),
        ("huge", -4, -5, 10, 3),
        ("gargantuan", -8, -10, 12, 3),
    ],
)
def test_size_sets_ac_and_levels(size, mild, steep, light, serious):
    actor = levels(size=size)
    assert (actor.ac().total, levels("size-ac=steep", size=size).ac().total) == (10 + mild, 10 + steep)
    assert (actor.max_health, actor.serious_levels.total) == (light + serious, serious)


@pytest.mark.parametrize(
    ("die", "classes", "bonuses"),
    [
        (6, "sorcerer wizard", (0, 1, 1)),
        (8, "bard cleric druid monk rogue warlock", (1, 1, 2)),
        (10, "fighter paladin ranger", (1, 2, 2)),
        (12, "barbarian", (2, 2, 3)),
    ],
)
def test_each_class_adds_its_printed_levels_and_defends_with_its_hit_die(die, classes, bonuses):
    low, middle, high = bonuses
    for name in classes.split():
        actors = [levels(classes=f"{name} {level}") for level in range(1, 21)]
        assert [actor.max_health - 9 for actor in actors] == [low] * 6 + [middle] * 7 + [high] * 7
        assert [actor.defence_dice for actor in actors] == list(range(5, 25))
        assert {actor.defence_die.total for actor in actors} == {die}


def test_an_elf_ranger_of_level_eight_has_eleven_levels():
    assert levels(classes="Ranger 8").max_health == 11


@pytest.mark.parametrize(
    ("classes", "health", "die"),
    [("Wizard 4 / Fighter 3", 10, 6), ("Wizard 4 / Fighter 4", 11, 10), ("Barbarian 1 / Rogue 5", 10, 8)],
)
def test_a_multiclass_goes_by_its_main_class_and_the_larger_die_on_a_tie(classes, health, die):
    assert (levels(classes=classes).max_health, levels(classes=classes).defence_die.total) == (health, die)


def test_a_monster_adds_levels_by_its_number_of_hit_dice():
    bonuses = [levels(hit_dice=f"{number}d12").max_health - 9 for number in range(1, 25)]
    assert bonuses == [0] * 6 + [1] * 7 + [2] * 7 + [3] * 4


def test_only_characters_stop_at_twenty_four_defence_dice():
    assert levels(classes="Fighter 25").defence_dice == 24
    tarrasque = levels(hit_dice="33d20")
    assert (tarrasque.defence_dice, tarrasque.defence_die.total) == (37, 20)


def test_armour_gives_its_printed_dice_and_no_ac():
    assert {name: levels(armour=name).armour_dice.total for name in ARMOUR} == ARMOUR
    assert {levels(armour=name, dex=18).ac().total for name in ARMOUR} == {14}


def test_under_the_ruling_armour_caps_dex():
    worn = ("leather", "half plate", "plate")
    assert [levels("armour-caps-dex=yes", armour=name, dex=18).ac().total for name in worn] == [14, 12, 10]


@pytest.mark.parametrize(
    ("columns", "dice"),
    [
        ({"armour": "plate +1"}, 9),
        ({"traits": "mage-armour"}, 3),
        ({"traits": "mage-armour", "armour": "leather", "natural_armour": 2}, 3),
        ({"armour": "chain shirt", "natural_armour": 5}, 5),
    ],
)
def test_the_best_of_worn_natural_and_mage_armour_counts(columns, dice):
    assert levels(**columns).armour_dice.total == dice


@pytest.mark.parametrize(
    ("columns", "ac"),
    [
        ({"classes": "Monk 1", "wis": 16}, 13),
        ({"classes": "Monk 1", "wis": 6}, 10),
        ({"classes": "Monk 1", "wis": 16, "armour": "leather"}, 10),
        ({"classes": "Monk 1", "wis": 16, "shield": "shield"}, 12),
        ({"classes": "Monk 1", "wis": 16, "shield": "off-hand weapon"}, 15),
        ({"classes": "Barbarian 1", "con": 16, "shield": "shield"}, 15),
        ({"classes": "Barbarian 1 / Monk 1", "con": 14, "wis": 16}, 13),
        ({"other_ac": 1, "dex": 8}, 10),
    ],
)
def test_unarmoured_defence_and_other_bonuses(columns, ac):
    assert levels(**columns).ac().total == ac


def test_an_overridden_ac_holds_against_missiles_less_the_buckler():
    assert levels(ac=18, shield="buckler").ac(ranged=True).total == 16


def test_soak_is_the_con_modifier_and_two_and_at_least_one():
    assert [levels(con=con).soak_dice.total for con in (3, 8, 10, 14, 20)] == [1, 1, 2, 4, 7]


def test_the_printed_table_of_experience():
    assert [levels().xp_for(level) for level in range(1, 22)] == [*EXPERIENCE, None]


def test_earned_experience_shows_that_a_level_is_due():
    assert not levels(classes="Paladin 6", xp=819).level_due
    assert levels(classes="Paladin 6", xp=820).level_due
    assert not levels(classes="Paladin 20", xp=99_999).level_due


@pytest.mark.parametrize(
    ("health", "speed", "check", "attack", "save"),
    [(4, 30, 0, 0, 0), (3, 20, 0, 0, 0), (2, 15, 1, 0, 0), (1, 5, 1, 1, 1)],
)
def test_each_serious_level_has_its_row(health, speed, check, attack, save):
    actor = levels(health=health)
    assert actor.speed().total == speed
    assert [len(actor.advantage(Selector(roll), NOW).worse) for roll in ("check", "attack", "save")] == [
        check,
        attack,
        save,
    ]
    assert actor.initiative()[1].sign == actor.medicine()[1].sign == -check


def test_rows_apply_only_within_the_serious_levels():
    assert [levels(size="tiny", health=health).speed().total for health in (2, 1)] == [30, 5]


def test_further_serious_levels_use_the_mildest_row():
    assert [levels(serious_levels=5, health=health).speed().total for health in (6, 5, 4, 3)] == [
        30,
        20,
        20,
        20,
    ]


@pytest.mark.parametrize(
    ("columns", "bonus", "damage", "pool"),
    [
        ({"attacks": "Longsword"}, 5, "1d8+2", 6),
        ({"attacks": "Longsword (two-handed)"}, 5, "1d10+2", 7),
        ({"attacks": "+1 Longsword"}, 6, "1d8+3", 7),
        ({"attacks": "Rapier"}, 7, "1d8+4", 8),
        ({"attacks": "Shortbow"}, 7, "1d6+4", 7),
        ({"attacks": "Dagger", "str": 1, "dex": 1}, -2, "1d6-5", 1),
        ({"attacks": "Bite +9 melee 2d6+4"}, 9, "2d6+4", 10),
        ({"features": "no Martial Arts"}, 5, "3", 3),
        ({}, 7, "1d6+4", 7),
    ],
)
def test_an_attack_is_worked_out_as_in_the_srd(columns, bonus, damage, pool):
    attack = levels(**{"classes": "Monk 5", "str": 14, "dex": 18, **columns}).attacks[0]
    assert (attack.bonus.total, str(attack.damage), attack.pool.total) == (bonus, damage, pool)


def test_only_the_first_class_gives_its_saves():
    actor = levels(classes="Rogue 2 / Fighter 3", dex=14)
    assert [actor.standing_save(ability).total for ability in ("dex", "int", "str")] == [5, 3, 0]
