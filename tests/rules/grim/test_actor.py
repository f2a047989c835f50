"""The printed tables of Grim'n'Gritty, and the figures that follow from a sheet."""

import pytest

from tests.rules.bench import grim

GROWTH = {
    "fast": list(range(1, 21)),
    "medium": [0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15],
    "slow": [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 10],
}
DEFENCE = {
    "good": [2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12],
    "average": [1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 9],
    "poor": [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6],
}
LEVELS = range(1, 21)


@pytest.mark.parametrize(
    ("growth", "defence", "classes"),
    [
        ("fast", "good", ["barbarian", "fighter"]),
        ("fast", "average", ["paladin", "ranger"]),
        ("medium", "average", ["bard", "cleric", "druid"]),
        ("medium", "good", ["monk", "rogue"]),
        ("slow", "poor", ["sorcerer", "wizard"]),
    ],
)
def test_each_class_follows_its_printed_columns_at_every_level(growth, defence, classes):
    for name in classes:
        # The buckler's +1 stands in for a monk's own bonus, which it switches off.
        actors = [grim(classes=f"{name} {level}", shield="buckler") for level in LEVELS]
        assert [actor.max_health - 10 for actor in actors] == GROWTH[growth]
        assert [actor.defence().total - 1 for actor in actors] == DEFENCE[defence]


@pytest.mark.parametrize(
    ("growth", "defence", "types"),
    [
        ("fast", "good", ["dragon"]),
        ("fast", "average", ["beast", "magical beast"]),
        ("fast", "poor", ["construct", "ooze", "undead"]),
        ("medium", "good", ["monstrous humanoid", "outsider"]),
        ("medium", "average", ["aberration", "animal", "elemental", "giant"]),
        ("medium", "average", ["humanoid", "shapechanger", "vermin"]),
        ("medium", "poor", ["plant"]),
        ("slow", "good", ["fey"]),
    ],
)
def test_each_creature_type_follows_its_printed_columns_at_every_hit_die(growth, defence, types):
    for name in types:
        actors = [grim(type=name, hit_dice=f"{level}d8") for level in LEVELS]
        assert [actor.max_health - 10 for actor in actors] == GROWTH[growth]
        assert [actor.defence().total for actor in actors] == DEFENCE[defence]


@pytest.mark.parametrize(("die", "bonus"), [(12, 8), (10, 8), (8, 6), (6, 6), (4, 4)])
def test_any_other_class_grows_by_its_hit_die_and_has_average_defence(die, bonus):
    actor = grim(classes=f"Witcher 8 (d{die})")
    assert (actor.max_health, actor.defence().total) == (10 + bonus, 4)


@pytest.mark.parametrize(
    ("size", "health", "defence", "dead_at"),
    [
        ("fine", 2, 8, -1),
        ("diminutive", 3, 4, -1),
        ("tiny", 6, 2, -2),
        ("small", 12, 1, -5),
        ("medium", 24, 0, -10),
        ("large", 48, -1, -20),
        ("huge", 96, -2, -40),
        ("gargantuan", 192, -4, -80),
        ("colossal", 288, -8, -120),
    ],
)
def test_size_sets_hit_points_defence_and_death(size, health, defence, dead_at):
    actor = grim(size=size, con=24, classes="Wizard 1")
    assert (actor.max_health, actor.defence().total, actor.dead_at.total) == (health, defence, dead_at)


@pytest.mark.parametrize(
    ("columns", "health"),
    [
        ({"classes": "Fighter 7"}, 17),
        ({"classes": "Fighter 3 / Cleric 4"}, 16),
        ({"type": "dragon", "size": "colossal", "con": 31, "hit_dice": "40d12"}, 852),
        ({"type": "undead", "con": "-", "hit_dice": "2d12"}, 22),
        ({"type": "giant", "hit_dice": "4d8", "classes": "Barbarian 4"}, 17),
        ({"classes": "Fighter 1", "bonus_hp": 3, "size": "large"}, 28),
        ({"type": "dragon"}, 11),
        ({"size": "fine", "con": 3}, 1),
        ({"size": "small", "con": 11}, 5),
        ({"classes": "Fighter 7", "max_health": 40}, 40),
    ],
)
def test_worked_examples_of_hit_points(columns, health):
    assert grim(**columns).max_health == health


def test_a_change_of_con_or_level_keeps_the_damage_taken(new_game):
    game = new_game("grim", "warband.csv")
    game.run("hurt dobromir 5", 'set dobromir con=16 classes="Fighter 8"')
    assert (game.show("dobromir")["health"], game.show("dobromir")["max_health"]) == (19, 24)


@pytest.mark.parametrize(
    ("armour", "defence", "protection"),
    [("leather", 5 - 1, 2), ("chain shirt", 4 - 1, 4), ("chainmail", 2 - 2, 5), ("full plate", 1 - 4, 8)],
)
def test_armour_caps_dex_costs_defence_and_gives_protection(armour, defence, protection):
    actor = grim(classes="Wizard 1", dex=20, armour=armour)
    assert (actor.defence().total, actor.protection().total) == (defence, protection)


def test_shields_dodge_and_other_bonuses_add_to_defence():
    assert grim(classes="Fighter 2", shield="heavy shield +1", dodge=1, other_defence=2).defence().total == 9


def test_base_defence_is_summed_over_classes_and_hit_dice():
    assert grim(type="giant", hit_dice="4d8", classes="Fighter 1 / Rogue 1").defence().total == 2 + 2 + 2


def test_a_monk_adds_wis_and_a_fifth_of_the_level_only_when_unarmoured():
    assert grim(classes="Monk 10", wis=16).defence().total == 7 + 3 + 2
    assert grim(classes="Monk 10", wis=6).defence().total == 7 + 2
    assert grim(classes="Monk 10", wis=16, armour="leather").defence().total == 7 - 1


def test_protection_is_the_highest_armour_and_the_natural_armour():
    assert grim(armour="full plate", natural_armour=4).protection().total == 12
    assert grim(armour="full plate +2").protection().total == 10
    assert grim(armour="full plate", magic_armour=4).protection().total == 8
    assert grim(armour="leather", magic_armour=4, natural_armour=1).protection().total == 5


def test_wounds_of_a_creature_with_twenty_hit_points():
    penalties = [grim(con=20, health=health).wound_penalty for health in range(20, 0, -1)]
    assert penalties == [0] * 5 + [-2] * 6 + [-4] * 5 + [-6] * 4


def test_under_the_ruling_any_damage_is_a_light_wound():
    ruling = "light-wounds=any-damage"
    assert [grim(ruling, con=20, health=each).wound_penalty for each in (20, 19, 10, 9)] == [0, -2, -2, -4]


def test_wounds_hinder_every_roll_but_not_defence():
    actor = grim(con=20, health=9, attacks="Club")
    rolls = [
        actor.attack_bonus(actor.attacks[0]),
        actor.save("will"),
        actor.ability_check("str"),
        actor.initiative()[0],
        actor.medicine()[0],
    ]
    assert [roll.total for roll in rolls] == [-4] * 5
    assert actor.defence().total == grim().defence().total


@pytest.mark.parametrize("kind", ["construct", "elemental", "ooze", "plant", "undead"])
def test_those_immune_to_criticals_take_no_wound_penalty(kind):
    assert grim(type=kind, health=1).wound_penalty == 0


@pytest.mark.parametrize(
    ("weapon", "penetration"),
    [
        ("Kusza lekka", 2),
        ("Kusza ciężka", 3),
        ("Nadziak lekki", 2),
        ("Nadziak ciężki", 6),
        ("Khatar", 2),
        ("Stiletto", 2),
        ("Dagger", 0),
    ],
)
def test_the_printed_table_of_penetration(weapon, penetration):
    assert grim(attacks=weapon).attacks[0].penetration == penetration


@pytest.mark.parametrize(
    ("columns", "bonus", "damage"),
    [
        ({"attacks": "Longsword"}, 7, "1d8+3"),
        ({"attacks": "+2 Longsword"}, 9, "1d8+5"),
        ({"attacks": "Masterwork longsword"}, 8, "1d8+3"),
        ({"attacks": "Greatsword"}, 7, "2d6+4"),
        ({"attacks": "Longbow"}, 8, "1d8"),
        ({"attacks": "Longbow", "str": 8}, 8, "1d8-1"),
        ({"attacks": "Light crossbow", "str": 8}, 8, "1d8"),
        ({"attacks": "Javelin"}, 8, "1d6+3"),
        ({"attacks": "Rapier", "traits": "weapon-finesse"}, 8, "1d6+3"),
        ({"attacks": "Longsword", "size": "small"}, 8, "1d6+3"),
        ({"attacks": "Greatclub", "size": "large"}, 6, "2d8+4"),
        ({"attacks": "Longsword", "shield": "tower shield"}, 5, "1d8+3"),
        ({"attacks": "Bite +1 melee 2d4+9"}, 1, "2d4+9"),
    ],
)
def test_an_attack_is_worked_out_as_in_the_srd(columns, bonus, damage):
    attack = grim(**{"classes": "Fighter 4", "str": 16, "dex": 18, **columns}).attacks[0]
    assert (attack.bonus.total, str(attack.damage)) == (bonus, damage)


def test_saves_are_worked_out_as_in_the_srd():
    actor = grim(classes="Fighter 3 / Cleric 4", con=12, dex=8, wis=14)
    assert [actor.save(save).total for save in ("fortitude", "reflex", "will")] == [8, 1, 7]


def test_a_level_is_due_at_five_hundred_times_n_times_n_less_one():
    assert [grim().xp_for(level) for level in (1, 2, 3, 10, 20)] == [0, 1000, 3000, 45_000, 190_000]
    assert not grim(classes="Fighter 2", xp=2999).level_due
    assert grim(classes="Fighter 2", xp=3000).level_due
