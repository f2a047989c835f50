"""Magical healing."""

import pytest

from gm_screen.domain.dice import Dice
from gm_screen.rules.common.lay_on_hands import pay
from gm_screen.rules.requests import HealingRequest
from tests.rules.bench import days, do, levels, refusal


def hero(health, ruling="", **columns):
    """11 levels."""
    return levels(ruling, classes="Ranger 8", health=health, **columns)


def cured(patient, *successes):
    for each in successes:
        patient = do("cure", patient, levels(), HealingRequest("spell", 9), dice=each).actor
    return patient


@pytest.mark.parametrize(
    ("wis", "slot", "pool"), [(10, 1, 4), (18, 1, 8), (18, 2, 11), (8, 5, 15), (1, 1, 1)]
)
def test_cure_wounds_rolls_four_dice_and_wis_and_three_a_further_slot(wis, slot, pool):
    assert do("cure", hero(5), levels(wis=wis), HealingRequest("spell", slot), dice=0).pool("dice") == pool


def test_successes_buy_levels_from_the_worst_one_up():
    reached = [cured(hero(0), successes).health for successes in range(20)]
    assert reached == [0] * 4 + [1] * 3 + [2] * 2 + [3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 11]


def test_under_the_ruling_the_last_level_costs_six():
    assert [cured(hero(0, "last-level-cost=6"), each).health for each in (5, 6, 8, 9)] == [0, 1, 1, 2]


def test_the_first_success_stabilises_and_counts_towards_the_level():
    assert (cured(hero(0), 0).status, cured(hero(0), 1).status) == ("dying", "stable")
    assert cured(hero(0), 1, 3).health == 1


@pytest.mark.parametrize(("ruling", "health"), [("kept", 2), ("lost", 1)])
def test_successes_left_over_are_kept_or_lost_as_ruled(ruling, health):
    assert cured(hero(0, f"leftover={ruling}"), 6, 1).health == health


def test_kept_successes_go_with_new_damage_and_when_the_level_returns():
    assert cured(do("hurt", cured(hero(0), 3), 1).actor, 1).health == 0
    assert cured(days(cured(hero(1, dressed="yes"), 2), 21), 1).health == 2


def test_nothing_is_kept_past_full_health():
    assert cured(hero(10), 9).state.cure_successes == 0


def test_a_potion_converts_whole_and_is_spent_alike():
    outcome = do("cure", hero(2), levels(), HealingRequest("dice", dice=Dice.parse("2d4+2")), dice=4)
    assert (outcome.pool("dice"), outcome.actor.health) == (6, 5)


def test_lay_on_hands_converts_its_daily_pool_once():
    paladin = levels(classes="Paladin 6")
    drained = pay(pay(paladin, 10), 5)
    assert refusal(pay, drained, 1) == "too-few-hands"
    assert refusal(pay, do("short_rest", drained).actor, 1) == "too-few-hands"
    assert pay(days(drained, 1), 15).state.hands_spent == 15
    assert do("cure", hero(5), paladin, HealingRequest("hands", 5), dice=0).pool("dice") == 5


def test_temporary_hit_points_convert_and_roll_as_temporary_levels():
    outcome = do(
        "cure", hero(5, temporary=1), levels(), HealingRequest("temporary", dice=Dice.parse("1d4+4")), dice=3
    )
    assert (outcome.pool("dice"), outcome.actor.health, outcome.actor.state.temporary) == (6, 5, 3)


def test_temporary_levels_last_until_a_long_rest():
    bolstered = hero(11, temporary=3)
    assert (do("short_rest", bolstered).actor.state.temporary, days(bolstered, 1).state.temporary) == (3, 0)
