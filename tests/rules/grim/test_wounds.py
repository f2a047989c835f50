"""Pain, dying, bleeding and nonlethal damage."""

import pytest

from tests.rules.bench import do, grim, rounds_of


@pytest.mark.parametrize(
    ("ruling", "health", "amount", "in_pain"),
    [
        ("one-hit", 20, 10, False),
        ("one-hit", 20, 11, True),
        ("one-hit", 11, 2, False),
        ("below-half", 20, 10, False),
        ("below-half", 10, 1, True),
        ("below-half", 9, 1, False),
    ],
)
def test_stunning_pain_comes_as_ruled_and_lasts_one_turn(ruling, health, amount, in_pain):
    actor = do("hurt", grim(f"pain={ruling}", con=20, health=health), amount).actor
    assert rounds_of(actor) == ({"pain": 1} if in_pain else {})


def test_those_immune_to_criticals_feel_no_pain():
    assert do("hurt", grim(type="ooze", con=19), 15).actor.conditions == ()


@pytest.mark.parametrize(
    ("amount", "status"), [(9, "up"), (10, "disabled"), (11, "dying"), (19, "dying"), (20, "dead")]
)
def test_zero_is_disabled_and_below_it_dying_until_dead(amount, status):
    assert do("hurt", grim(), amount).actor.status == status


def test_nobody_dies_of_massive_damage():
    assert do("hurt", grim(size="colossal"), 119).actor.status == "up"


@pytest.mark.parametrize("kind", ["construct", "undead"])
def test_constructs_and_undead_are_destroyed_at_zero(kind):
    actor = grim(type=kind, con="-")
    assert (actor.dead_at.total, do("hurt", actor, actor.health).actor.status) == (0, "dead")


def test_the_disabled_move_at_half_speed_and_the_dying_not_at_all():
    assert [grim(health=health).speed().total for health in (1, 0, -1)] == [30, 15, 0]


@pytest.mark.parametrize(("ruling", "chance"), [("con", 14), ("ten-percent", 10)])
def test_the_dying_stabilise_on_the_percentile_die_or_lose_a_hit_point(ruling, chance):
    dying = grim(f"stabilise={ruling}", con=14, health=-3)
    stable, worse = (do("start_turn", dying, stabilise=die).actor for die in (chance, chance + 1))
    assert (stable.status, stable.health) == ("stable", -3)
    assert (worse.status, worse.health) == ("dying", -4)


def test_the_dying_die_on_reaching_their_figure():
    assert do("start_turn", grim(health=-9), stabilise=100).actor.status == "dead"


def test_the_stable_roll_nothing_until_they_are_hurt_again():
    stable = grim(health=-3, state="stable")
    assert do("start_turn", stable).actor.state == stable.state
    assert do("hurt", stable, 1).actor.status == "dying"


def test_bleeding_costs_a_hit_point_a_turn_whatever_the_protection_and_does_not_stack():
    actor = grim(armour="full plate", conditions="bleeding bleeding")
    assert do("start_turn", actor).actor.health == 9


def test_the_dying_who_bleed_cannot_stabilise_and_lose_two_a_turn():
    outcome = do("start_turn", grim(health=-3, conditions="bleeding"))
    assert (outcome.actor.health, outcome.steps) == (-5, {})


@pytest.mark.parametrize(("amount", "conditions"), [(9, ()), (10, ("staggered",)), (11, ("unconscious",))])
def test_nonlethal_damage_is_a_separate_total(amount, conditions):
    actor = do("hurt", grim(), amount, nonlethal=True).actor
    assert (actor.health, actor.wound_penalty, actor.conditions) == (10, 0, conditions)


def test_the_undead_take_no_nonlethal_damage():
    assert do("hurt", grim(type="undead"), 5, nonlethal=True).actor.state.nonlethal == 0
