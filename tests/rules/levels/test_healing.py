"""Dressing, care, and the one step of each day."""

import pytest

from tests.rules.bench import days, do, levels, recovery_estimate, refusal


def hero(health, **columns):
    """11 levels."""
    return levels(classes="Ranger 8", health=health, **columns)


def dressed(health, **columns):
    return hero(health, dressed="yes", **columns)


def physician():
    return levels(medicine=10)


def test_light_wounds_heal_two_a_night_or_wholly_when_dressed():
    assert [days(hero(4), number, resting=False).health for number in (1, 2, 3, 4)] == [6, 8, 10, 11]
    assert days(dressed(4), 1, resting=False).health == 11


def test_a_short_rest_heals_nothing():
    assert do("short_rest", dressed(4)).actor.health == 4


def test_a_serious_wound_does_nothing_until_it_is_dressed():
    assert (days(hero(3), 40).health, recovery_estimate(hero(3)).days) == (3, None)


def test_the_stable_spend_a_days_step_on_waking():
    assert days(dressed(0, state="stable"), 1).health == 1
    assert recovery_estimate(dressed(0, state="stable")).days == 31


@pytest.mark.parametrize(("health", "needed"), [(1, 21), (2, 7), (3, 1)])
def test_each_serious_level_takes_its_days_and_no_light_level_heals_meanwhile(health, needed):
    assert [days(dressed(health), number).health for number in (needed - 1, needed)] == [health, health + 1]


def test_an_active_day_keeps_the_count_and_adds_nothing():
    travelled = days(days(dressed(2), 6), 10, resting=False)
    assert (travelled.health, days(travelled, 1).health) == (2, 3)
    assert days(dressed(3), 5, resting=False).health == 3


@pytest.mark.parametrize(("health", "dc", "needed"), [(1, 25, 7), (2, 20, 2), (3, 15, 1)])
def test_care_has_its_dc_and_shortens_the_level(health, dc, needed):
    failed, cared = (
        do("treat", dressed(health), physician(), 0, check=die).actor for die in (dc - 11, dc - 10)
    )
    assert failed.state.care == "failed"
    assert [days(cared, number).health for number in (needed - 1, needed)] == [health, health + 1]


def test_with_care_the_mildest_serious_level_returns_even_after_an_active_day():
    cared = do("treat", dressed(3), physician(), 0, check=20).actor
    assert (cared.health, days(cared, 1, resting=False).health) == (3, 4)


def test_from_one_level_to_full_takes_thirty_days_or_eleven_with_care():
    assert (recovery_estimate(dressed(1)).days, recovery_estimate(dressed(1)).best_days) == (30, 11)
    assert [days(dressed(1), number, carer=physician(), check=20).health for number in (10, 11)] == [4, 11]


def test_the_carer_stays_assigned_and_checks_each_level_once(new_game):
    game = new_game("levels", "druzyna.csv")
    game.run("hurt zaneta 9", "dress zaneta by=radzim check=20", "treat zaneta by=radzim check-total=25")
    assert game.show("zaneta")["days_to_full"] == 7 + 7 + 1 + 1
    events = game.run("rest 16d check-total=5").data["events"]
    assert [event["dc"] for event in events if event["code"] == "care-fails"] == [20, 15]
    assert game.show("zaneta")["health"] == 10


def test_days_already_rested_count_but_the_level_waits_for_a_days_step():
    cared = do("treat", days(dressed(1), 10), physician(), 0, check=20).actor
    assert (cared.health, days(cared, 1).health) == (1, 2)


def test_care_needs_a_dressed_serious_wound_and_has_no_retry():
    assert refusal(do, "treat", hero(2), physician(), 0) == "care-needs-dressing"
    assert refusal(do, "treat", dressed(5), physician(), 0) == "care-needs-serious-wound"
    failed = do("treat", dressed(2), physician(), 0, check=1).actor
    assert refusal(do, "treat", days(failed, 1), physician(), 0) == "care-already-checked"


def test_dressing_is_dc_ten_with_one_try_a_day():
    assert do("dress", hero(2), levels(), check=10).actor.state.dressed
    failed = do("dress", hero(2), levels(), check=9).actor
    assert refusal(do, "dress", failed, levels()) == "tried-today"
    assert do("dress", days(failed, 1), levels(), check=10).actor.state.dressed


def test_dressing_is_refused_to_the_unhurt_and_the_dressed():
    assert refusal(do, "dress", hero(11), levels()) == "is-unhurt"
    assert refusal(do, "dress", dressed(5), levels()) == "already-dressed"


def test_each_try_at_dressing_spends_supplies_and_none_is_possible_without(new_game):
    game = new_game("levels", "druzyna.csv")
    game.run("supplies 1", "hurt zaneta 2", "hurt borzywoj 2", "dress zaneta by=radzim check=1")
    assert game.refused("dress borzywoj by=radzim").code == "no-supplies"


def test_treating_oneself_adds_five_to_both_dcs():
    bleeding, bound = hero(3), dressed(3)
    assert do("dress", bleeding, bleeding, check=1).against("check") == 15
    assert do("treat", bound, bound, 0, check=1).against("check") == 20


def test_new_damage_undoes_the_dressing_the_count_and_the_care():
    patient = do("dress", hero(2), levels(), check=20).actor
    hurt = do("hurt", do("treat", patient, physician(), 0, check=20).actor.with_state(days_rested=1), 1).actor
    assert (hurt.state.dressed, hurt.state.days_rested, hurt.state.care) == (False, 0, "")
    assert do("dress", hurt, levels(), check=20).actor.state.dressed


def test_a_blow_that_temporary_levels_absorb_leaves_the_dressing():
    assert do("hurt", dressed(2, temporary=2), 2).actor.state.dressed


def test_a_level_healed_by_magic_starts_the_count_afresh_and_keeps_the_dressing():
    assert recovery_estimate(do("heal", days(dressed(1), 20), 1).actor).days == 7 + 1 + 1


def test_a_tiny_creatures_one_serious_level_is_the_gravest():
    assert recovery_estimate(levels(size="tiny", health=1, dressed="yes")).days == 21
