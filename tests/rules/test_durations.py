"""A count of rounds is a count of the bearer's whole turns."""

import pytest

from gm_screen.domain.play import Play
from gm_screen.rules import durations
from gm_screen.rules.chances import unheard
from tests.rules.bench import grim, rounds_of


def end(body):
    return durations.end_turn(body, body.creature.id, Play(None))


def begin(body):
    return durations.begin_turn(body, body.creature.id, Play(None))


def turn(body):
    return end(begin(body))


def test_each_of_the_bearers_turns_takes_one_round():
    body = grim().with_condition("stunned", 2).with_condition("prone")
    assert rounds_of(turn(body)) == {"stunned": 1, "prone": None}
    assert rounds_of(turn(turn(body))) == {"prone": None}


def test_a_condition_gained_in_ones_own_turn_still_costs_the_next():
    body = end(begin(grim()).with_condition("stunned", 1))
    assert (rounds_of(body), rounds_of(turn(body))) == ({"stunned": 1}, {})


@pytest.mark.parametrize(
    ("first", "second", "left"), [(3, 1, 3), (1, 3, 3), (None, 2, None), (2, None, None)]
)
def test_a_second_blow_never_shortens_a_condition(first, second, left):
    body = grim().with_condition("stunned", first).with_condition("stunned", second)
    assert [condition.rounds for condition in body.state.conditions] == [left]


def test_a_rest_outlasts_only_what_is_counted_in_rounds():
    body = grim().with_condition("stunned", 9999).with_condition("shaken")
    assert durations.begin_rest(body, unheard(), overnight=False).conditions == ("shaken",)
