"""Dropping to 0 levels, and death saves."""

import pytest

from tests.rules.bench import do, levels, strike


def hero(**columns):
    """9 levels."""
    return levels(classes="Wizard 1", **columns)


def after_saves(*dice):
    actor = hero(health=0)
    for die in dice:
        actor = do("start_turn", actor, death_save=die).actor
    return actor


@pytest.mark.parametrize(("amount", "status"), [(3, "up"), (4, "dying"), (12, "dying"), (13, "dead")])
def test_death_is_instant_when_the_excess_is_the_maximum(amount, status):
    assert do("hurt", hero(health=4), amount).actor.status == status


@pytest.mark.parametrize(
    ("columns", "status"),
    [
        ({"hit_dice": "2d8"}, "dead"),
        ({"hit_dice": "2d8", "side": "party"}, "dead"),
        ({"hit_dice": "2d8", "traits": "death-saves"}, "dying"),
        ({"side": "party"}, "dying"),
        ({"classes": "Wizard 1", "side": "foes"}, "dying"),
    ],
)
def test_monsters_die_at_zero_unless_given_death_saves(columns, status):
    assert do("hurt", levels(**columns), 9).actor.status == status


@pytest.mark.parametrize(
    ("dice", "status"),
    [
        ((10, 10, 9, 9), "dying"),
        ((10, 9, 10, 9, 10), "stable"),
        ((9, 10, 9, 10, 9), "dead"),
        ((1,), "dying"),
        ((1, 9), "dead"),
        ((9, 9, 1), "dead"),
    ],
)
def test_three_death_saves_decide_and_a_one_counts_twice(dice, status):
    assert after_saves(*dice).status == status


def test_a_twenty_restores_a_level_and_wipes_the_tally():
    actor = after_saves(9, 10, 20)
    assert (actor.health, actor.status, actor.state.death_failures, actor.state.death_successes) == (
        1,
        "up",
        0,
        0,
    )


def test_damage_at_zero_is_a_failure_and_a_critical_two():
    assert do("hurt", hero(health=0), 1).actor.state.death_failures == 1
    assert strike(levels(attacks="Club"), hero(health=0), attack=15, damage=1).actor.state.death_failures == 2
    assert do("hurt", hero(health=0), 9).actor.status == "dead"


def test_the_stable_make_no_saves_until_damage_sets_them_dying_again():
    stable = after_saves(9, 10, 10, 10)
    assert do("start_turn", stable).steps == {}
    hurt = do("hurt", stable, 1).actor
    assert (hurt.status, hurt.state.death_failures) == ("dying", 1)


def test_medicine_dc_ten_stabilises():
    statuses = [do("stabilise", hero(health=0), levels(wis=14), check=die).actor.status for die in (7, 8)]
    assert statuses == ["dying", "stable"]


def test_the_stable_wake_with_a_level_after_some_hours():
    first = do("short_rest", hero(health=0, state="stable"), hours=2)
    assert (first.dice("hours"), first.actor.health) == ("1d4", 0)
    assert do("short_rest", first.actor).actor.health == 1


def test_a_nonlethal_blow_knocks_out_but_does_not_stabilise_the_dying():
    assert do("hurt", levels(hit_dice="2d8"), 99, nonlethal=True).actor.status == "stable"
    assert do("hurt", hero(health=0), 1, nonlethal=True).actor.status == "dying"


def test_a_knocked_out_monster_dies_of_the_next_wound():
    outcome = do("hurt", do("hurt", levels(hit_dice="2d8"), 99, nonlethal=True).actor, 1)
    assert (outcome.events, outcome.actor.state.fate) == (["now-dead"], "dead")
