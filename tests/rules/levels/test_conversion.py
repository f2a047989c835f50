"""Ordinary dice as pools."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.dice import Dice
from gm_screen.rules import convert_as_printed
from tests.rules.bench import levels

PRINTED = {
    1: "1",
    2: "1K4",
    3: "1K4+1 1K6",
    4: "2K4 1K8",
    5: "1K10",
    6: "2K4+2 3K4 2K6 1K12",
    7: "2K8",
    8: "3K4+3 4K4 3K6 1K20",
    9: "2K10",
    10: "4K4+4 4K6 3K8 2K12",
    11: "3K10",
    12: "5K4+5 5K6 4K8 3K12",
    13: "6K4+6 6K6 5K8 4K10",
    14: "7K4+7 7K6 6K8 5K10 4K12",
    15: "8K4+8 9K4+9 8K6 9K6 7K8 6K10",
    16: "10K4+10 11K4+11 10K6 11K6 8K8 7K10",
    17: "12K6 13K6 9K8 10K8 8K10",
    18: "14K6 16K6 11K8 12K8 13K8 9K10 10K10",
    19: "20K6 14K8 15K8 11K10 12K10",
    20: "21K6 22K6 23K6 24K6 16K8 13K10 14K10 15K10",
    21: "25K6 26K6 16K10",
    23: "40K6",
}
EXAMPLES = {text: pool for pool, texts in PRINTED.items() for text in texts.split()}
LIMITS = [
    1.5, 3, 4, 5, 6, 7.5, 9, 10.5, 12.5, 14.5, 17, 20, 23.5, 28, 33.5, 40.5, 49, 59, 71, 85, 102, 123.5, 150,
    183.5, 223.5,
]  # fmt: skip
ODD = {"8K6", "8K4+8", "9K8", "14K6"}

some_dice = st.builds(
    lambda count, sides, modifier: Dice.of(count, sides).plus(modifier),
    st.integers(1, 60),
    st.sampled_from((4, 6, 8, 10, 12, 20)),
    st.integers(-10, 20),
)


def with_average(average):
    return Dice(modifier=int(average)) if average == int(average) else Dice.of(1, 2).plus(int(average) - 1)


def test_all_seventy_six_printed_examples_convert_as_printed():
    assert len(EXAMPLES) == 76
    assert {text: levels().converted(Dice.parse(text)) for text in EXAMPLES} == EXAMPLES


def test_under_the_ruling_four_examples_stand_a_row_lower():
    actor = levels("conversion=average")
    by_average = {text: pool - (text in ODD) for text, pool in EXAMPLES.items()}
    assert {text: actor.converted(Dice.parse(text)) for text in EXAMPLES} == by_average


def test_just_those_four_carry_a_remark():
    assert {text for text in EXAMPLES if convert_as_printed(Dice.parse(text)).remark} == ODD


def test_the_printed_table_of_weapons():
    weapons = ("1", "1d4", "1d6", "1d8", "1d10", "1d12", "2d6")
    assert [levels().converted(Dice.parse(text)) for text in weapons] == [1, 2, 3, 4, 5, 6, 6]


def test_each_row_reaches_its_limit_and_no_further():
    assert [convert_as_printed(with_average(limit)).pool for limit in LIMITS] == list(range(1, 26))
    assert [convert_as_printed(with_average(limit + 0.5)).pool for limit in LIMITS[:-1]] == list(range(2, 26))


def test_above_the_table_is_its_last_row_with_a_note():
    conversion = convert_as_printed(Dice.parse("64d6"))
    assert (conversion.pool, conversion.remark) == (25, "above-table")


@pytest.mark.parametrize("text", ["0", "1d4-3", "1d3-2", "-1d6"])
def test_an_average_of_zero_or_less_is_no_dice(text):
    assert convert_as_printed(Dice.parse(text)).pool == 0


@given(some_dice, some_dice)
def test_a_higher_average_never_converts_to_fewer_dice(one, other):
    lower, higher = sorted((one, other), key=lambda dice: dice.average)
    actor = levels("conversion=average")
    assert actor.converted(lower) <= actor.converted(higher)
