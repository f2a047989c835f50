"""A count of rounds is a count of the bearer's whole turns."""

import pytest

from gm_screen.domain.conditions import Condition
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import durations
from gm_screen.rules.odds.distributions import silent_roller
from tests.rules.bench import grim, rounds_of


def end(actor):
    return durations.end_turn(actor, actor.creature.id, Roller(None))


def begin(actor):
    return durations.begin_turn(actor, actor.creature.id, Roller(None))


def turn(actor):
    return end(begin(actor))


def test_each_of_the_bearers_turns_takes_one_round():
    actor = grim().add_condition(Condition("stunned", 2)).add_condition(Condition("prone"))
    assert rounds_of(turn(actor)) == {"stunned": 1, "prone": None}
    assert rounds_of(turn(turn(actor))) == {"prone": None}


def test_a_condition_gained_in_ones_own_turn_still_costs_the_next():
    actor = end(begin(grim()).add_condition(Condition("stunned", 1)))
    assert (rounds_of(actor), rounds_of(turn(actor))) == ({"stunned": 1}, {})


@pytest.mark.parametrize(
    ("first", "second", "left"), [(3, 1, 3), (1, 3, 3), (None, 2, None), (2, None, None)]
)
def test_a_second_blow_never_shortens_a_condition(first, second, left):
    actor = grim().add_condition(Condition("stunned", first)).add_condition(Condition("stunned", second))
    assert [condition.rounds for condition in actor.state.conditions] == [left]


def test_a_rest_outlasts_only_what_is_counted_in_rounds():
    actor = grim().add_condition(Condition("stunned", 600)).add_condition(Condition("shaken"))
    assert durations.begin_rest(actor, silent_roller(), overnight=False).conditions == ("shaken",)


def test_a_short_rest_takes_an_hour_off_what_lasts_longer_and_a_night_ends_it():
    actor = grim().add_condition(Condition("shaken", 4800))
    assert durations.begin_rest(actor, silent_roller(), overnight=False).state.conditions[0].rounds == 4200
    assert durations.begin_rest(actor, silent_roller(), overnight=True).conditions == ()
