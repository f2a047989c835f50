"""First aid, the slow weeks of rest, long-term care and cure spells."""

import pytest

from gm_screen.domain.dice import Dice
from gm_screen.rules.requests import HealingRequest
from tests.rules.bench import days, do, grim, recovery_estimate, refusal


def healer():
    return grim(medicine=5)


def in_care(**columns):
    return do("treat", grim(**columns), healer(), 0, check=10).actor


def test_first_aid_stabilises_at_dc_fifteen():
    statuses = [do("stabilise", grim(health=-3), healer(), check=die).actor.status for die in (9, 10)]
    assert statuses == ["dying", "stable"]


def test_first_aid_goes_to_bleeding_first_at_dc_twenty():
    patient = grim(health=-3, conditions="bleeding")
    assert do("stabilise", patient, healer(), check=14).actor.has("bleeding")
    stanched = do("stabilise", patient, healer(), check=15).actor
    assert (stanched.conditions, stanched.status) == ((), "dying")


def test_a_wounded_healer_is_a_worse_one():
    assert do("stabilise", grim(health=-3), grim(medicine=5, health=4), check=10).bonus("check") == 1


def test_the_stable_wake_with_the_next_night_and_are_disabled_until_one_hit_point():
    patient = grim(health=-1, state="stable")
    seen = [days(patient, number) for number in (1, 7, 13, 14)]
    assert [(each.health, each.status) for each in seen] == [
        (-1, "disabled"),
        (0, "disabled"),
        (0, "disabled"),
        (1, "up"),
    ]


@pytest.mark.parametrize(
    ("con", "size", "weeks", "healed"),
    [(14, "medium", 1, 3), (6, "medium", 1, 1), (18, "huge", 1, 20), (12, "small", 2, 2), (10, "tiny", 4, 1)],
)
def test_a_week_heals_one_and_the_con_modifier_times_size(con, size, weeks, healed):
    patient = grim(con=con, size=size, health=1)
    assert days(patient, 7 * weeks).health == 1 + healed
    assert days(patient, 7 * weeks - 1).health < 1 + healed


def test_healing_goes_on_whatever_the_creature_does():
    assert days(grim(con=14, health=1), 7, resting=False).health == 4


def test_fractions_outlast_a_new_wound_but_not_full_health():
    assert days(do("hurt", days(grim(health=5), 6), 1).actor, 1).health == 5
    well = do("heal", days(grim(health=5), 6), 5).actor
    assert days(do("hurt", well, 1).actor, 6).health == 9


def test_a_creature_without_con_never_heals_by_itself():
    golem = grim(type="construct", con="-", health=5)
    assert (days(golem, 30).health, recovery_estimate(golem).days) == (5, None)


def test_care_doubles_the_rate_on_days_of_full_rest_only():
    patient = in_care(con=14, health=1)
    assert (days(patient, 7).health, days(patient, 7, resting=False).health) == (7, 4)


def test_care_lasts_until_the_patient_is_well():
    assert days(in_care(health=9), 3).state.care == "succeeded"
    assert days(do("hurt", days(in_care(health=9), 4), 2).actor, 7).health == 9


def test_failed_care_can_be_tried_again_the_next_day():
    failed = do("treat", grim(health=5), healer(), 0, check=9).actor
    assert refusal(do, "treat", failed, healer(), 0, check=20) == "tried-today"
    assert do("treat", days(failed, 1), healer(), 0, check=10).actor.state.care == "succeeded"


def test_care_comes_from_someone_else_with_at_most_six_patients():
    patient = grim(health=5)
    assert refusal(do, "treat", patient, patient, 0) == "care-by-another"
    assert refusal(do, "treat", patient, healer(), 6) == "too-many-patients"
    assert do("treat", patient, healer(), 5, check=10).actor.state.care == "succeeded"


def test_care_is_refused_where_it_cannot_help():
    assert refusal(do, "treat", grim(), healer(), 0) == "is-unhurt"
    assert refusal(do, "treat", grim(health=-1), healer(), 0) == "first-aid-first"
    assert refusal(do, "treat", in_care(health=5), healer(), 0) == "already-in-care"
    assert refusal(do, "dress", grim(health=5), healer()) == "no-dressing-rule"


def test_care_ends_when_the_carer_dies(new_game):
    game = new_game("grim", "warband.csv")
    game.run("hurt dobromir 6", "treat dobromir by=jagna check=10")
    assert game.show("dobromir")["days_to_full"] == 7
    game.run("hurt jagna 50")
    assert game.show("dobromir")["days_to_full"] == 14


@pytest.mark.parametrize(
    ("classes", "slot", "dice", "bonus"),
    [
        ("Cleric 3", 1, "1d8", 3),
        ("Cleric 12", 1, "1d8", 5),
        ("Cleric 12", 2, "2d8", 10),
        ("Cleric 12", 3, "3d8", 12),
        ("Druid 25", 4, "4d8", 20),
        ("Paladin 8", 1, "1d8", 4),
        ("Fighter 9", 2, "2d8", 3),
    ],
)
def test_cure_spells_heal_their_srd_dice(classes, slot, dice, bonus):
    outcome = do("cure", grim(con=50, health=1), grim(classes=classes), HealingRequest("spell", slot), dice=6)
    assert (outcome.dice("dice"), outcome.actor.health) == (dice, 7 + bonus)


def test_the_least_magic_stabilises_and_stops_bleeding():
    cured = do("cure", grim(health=-5, conditions="bleeding"), healer(), HealingRequest("spell", 0)).actor
    assert (cured.health, cured.status, cured.conditions) == (-4, "stable", ())


def test_a_potion_heals_its_dice_and_as_much_nonlethal_damage():
    potion = HealingRequest("dice", dice=Dice.parse("1d8+1"))
    cured = do("cure", grim(health=2, nonlethal=6), healer(), potion, dice=3).actor
    assert (cured.health, cured.state.nonlethal) == (6, 2)


def test_temporary_hit_points_do_not_add_up():
    aid = HealingRequest("temporary", dice=Dice.parse("1d8"))
    granted = [do("cure", grim(temporary=4), healer(), aid, dice=die).actor.state.temporary for die in (2, 7)]
    assert granted == [4, 7]


def test_nonlethal_damage_fades_by_the_level_each_hour():
    bruised = grim(classes="Fighter 3", nonlethal=8)
    assert (do("short_rest", bruised).actor.state.nonlethal, days(bruised, 1).state.nonlethal) == (5, 0)


def test_injuries_last_until_full_health_unless_permanent():
    patient = grim(health=8, injuries="left-arm, right-eye!")
    assert do("heal", patient, 1).actor.injuries == days(patient, 13).injuries == ("left-arm", "right-eye")
    assert do("heal", patient, 9).actor.injuries == days(patient, 14).injuries == ("right-eye",)


@pytest.mark.parametrize(
    ("columns", "obstacle"),
    [({"health": -1}, "dying"), ({"conditions": "bleeding"}, "bleeding"), ({"health": -10}, "dead")],
)
def test_the_failing_and_the_dead_have_no_day_of_recovery(columns, obstacle):
    assert (recovery_estimate(grim(**columns)).days, recovery_estimate(grim(**columns)).obstacle) == (
        None,
        obstacle,
    )
