"""The pool, armour, soak, resistance and extra damage."""

import pytest

from tests.rules.bench import levels, refusal, strike

SWORD = "Longsword +0 melee 1d8+3 slashing"


def hit(target=None, flags="", *, line=SWORD, ruling="", attack=10, **rolls):
    """Against AC 10, 30 levels and 4 soak dice; the die of 10 leaves no margin."""
    struck = levels(ruling, max_health=30, con=14, **target or {})
    return strike(levels(ruling, attacks=line, classes="Rogue 5"), struck, flags, attack=attack, **rolls)


def test_each_full_three_points_over_ac_add_a_die():
    assert [hit(attack=die, damage=0).pool("damage") for die in range(10, 20)] == [
        7,
        7,
        7,
        8,
        8,
        8,
        9,
        9,
        9,
        10,
    ]


def test_a_critical_doubles_the_weapon_dice_only():
    assert hit(attack=20, damage=0).pool("damage") == 4 * 2 + 3 + 3


def test_the_pool_is_at_least_one_die():
    assert hit(line="Club +0 melee 1d4-5", damage=0).pool("damage") == 1
    assert hit(line="Club +0 melee 1d4-5", plus="1d4-5 fire", damage=0).pool("damage") == 1


def test_armour_comes_first_and_may_leave_nothing():
    outcome = hit({"armour": "plate"}, damage=3, armour=5)
    assert (outcome.pool("armour"), outcome.lost) == (8, 0)


def test_soak_takes_what_armour_left_but_never_the_last_success():
    assert hit({"armour": "hide"}, damage=7, armour=2, soak=3).lost == 2
    assert hit({"armour": "hide"}, damage=4, armour=2, soak=4).lost == 1


def test_soak_is_not_rolled_against_one_success():
    assert hit(damage=1).lost == 1


def test_the_gm_can_switch_armour_and_soak_off():
    assert hit({"armour": "plate"}, "unarmoured unsoaked", damage=5).lost == 5


@pytest.mark.parametrize("rolls", [{"damage": 8}, {"damage": -1}, {"damage": 5, "soak": 5}])
def test_a_pool_cannot_show_more_successes_than_it_has_dice(rolls):
    assert refusal(hit, **rolls) == "pool-cannot-show"


@pytest.mark.parametrize(
    ("wards", "successes", "lost"),
    [
        (["resistances"], 7, 3),
        (["resistances"], 1, 0),
        (["vulnerabilities"], 3, 6),
        (["resistances", "vulnerabilities"], 7, 6),
        (["immunities", "vulnerabilities"], 7, 0),
    ],
)
def test_immunity_then_resistance_then_vulnerability(wards, successes, lost):
    assert hit(dict.fromkeys(wards, "slashing"), damage=successes, soak=0).lost == lost


@pytest.mark.parametrize(("ruling", "lost"), [("last", (7 - 1 - 1) // 2), ("before-armour", 7 // 2 - 1 - 1)])
def test_resistance_comes_last_or_before_armour_as_ruled(ruling, lost):
    target = {"resistances": "slashing", "armour": "hide"}
    assert hit(target, ruling=f"resistance={ruling}", damage=7, armour=1, soak=1).lost == lost


@pytest.mark.parametrize(("flags", "lost"), [("", 0), ("silver", 6), ("magic", 6)])
def test_a_ward_gives_way_to_the_weapons_that_it_names(flags, lost):
    assert hit({"immunities": "slashing unless magic or silver"}, flags, damage=6, soak=0).lost == lost


def test_the_petrified_resist_everything():
    assert hit({"conditions": "petrified"}, damage=6, soak=0).lost == 3


def test_extra_damage_converts_part_by_part_and_doubles_on_a_critical():
    assert hit(flags="sneak", plus="2d6 fire", damage=0).pool("damage") == 7 + 8 + 6
    assert hit(flags="sneak", plus="2d6 fire", attack=20, damage=0).pool("damage") == (4 + 8 + 6) * 2 + 3 + 3


def test_modifier_and_margin_join_the_first_part():
    outcome = hit({"resistances": "fire"}, plus="2d6 fire", attack=16, damage=0, extra=0)
    assert (outcome.pool("damage"), outcome.pool("extra")) == (4 + 3 + 2, 6)


def test_where_the_weapon_has_no_dice_the_extra_is_the_first_part():
    assert hit(line="Net +0 ranged", plus="2d6 fire", attack=16, damage=0).pool("damage") == 6 + 2


def test_immune_parts_drop_out_before_anything_is_rolled():
    assert hit({"immunities": "fire"}, plus="2d6 fire", damage=0).pool("damage") == 7
    assert hit({"immunities": "slashing"}, plus="2d6 fire", damage=0).pool("damage") == 6


def test_armour_and_soak_roll_once_and_cancel_from_the_first_part_on():
    target = {"armour": "plate", "vulnerabilities": "fire"}
    assert hit(target, plus="2d6 fire", damage=3, extra=4, armour=2, soak=2).lost == 3 * 2


def test_resistance_halves_each_damage_type_once_however_many_parts_it_has():
    bite = "Bite +0 melee 1d8 poison plus 2d6 poison DC 15 Con half"
    assert hit({"resistances": "poison"}, line=bite, damage=3, extra=3, save=2, soak=0).lost == 3


def test_a_save_halves_its_part_before_armour_and_that_part_never_doubles():
    rolls = {"attack": 20, "damage": 0, "extra": 5, "save": 20, "armour": 1}
    outcome = hit({"armour": "hide"}, plus="3d4+3 poison DC 15 Con half", **rolls)
    assert (outcome.pool("extra"), outcome.lost) == (8, 5 // 2 - 1)


def test_temporary_levels_are_lost_first():
    outcome = hit({"temporary": 2}, damage=5, soak=0)
    assert (outcome.lost, outcome.actor.state.temporary) == (3, 0)
