from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal

groups = st.tuples(st.integers(-9, 20).filter(bool), st.integers(1, 100))
some_dice = st.builds(Dice, st.lists(groups, max_size=3).map(tuple), st.integers(-99, 99))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2d6+3", "2d6+3"),
        ("2k6+3", "2d6+3"),
        (" 2K6 + 3 ", "2d6+3"),
        ("2d6\u00a0+\u00a03", "2d6+3"),
        ("d20", "1d20"),
        ("d%", "1d100"),
        ("1d8+1d6-1", "1d8+1d6-1"),
        ("1d8−1", "1d8-1"),
        ("1d8 – 1d4", "1d8-1d4"),
        ("1d8—1", "1d8-1"),
        ("2+1d4+3", "1d4+5"),
        ("7", "7"),
        ("0", "0"),
    ],
)
def test_dice_are_read_as_people_write_them(text, meaning):
    assert str(Dice.parse(text)) == meaning


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "2d6+", "2d6 3", "2d6+3 fire", "0d6", "2d0", "1.5d6", "2d6++3", "2d6*2", "1d6²"]
)
def test_the_whole_text_is_read_or_refused(text):
    with pytest.raises(Refusal, match="not-dice"):
        Dice.parse(text)


@pytest.mark.parametrize("text", ["1001d6", "600d6+600d6", "1d1001", "1d6+999999", "99999+99999"])
def test_absurd_amounts_are_refused(text):
    with pytest.raises(Refusal, match=r"too-many-dice|out-of-range"):
        Dice.parse(text)


@given(st.text() | st.text("0123456789dkDK+-− %", max_size=12))
@example("999999+999999")
def test_any_text_gives_a_refusal_or_dice_that_can_be_read_again(text):
    try:
        dice = Dice.parse(text)
    except Refusal:
        return
    assert Dice.parse(str(dice)) == dice


@given(some_dice)
def test_dice_survive_being_written(dice):
    assert Dice.parse(str(dice)) == dice


@given(some_dice, st.integers(0, 1000))
def test_a_throw_lies_within_the_bounds(dice, seed):
    faces = dice.faces(Random(seed))
    assert len(faces) == dice.count
    assert dice.lowest <= sum(faces) + dice.modifier <= dice.highest


def test_subtracted_dice_count_against_the_bounds_and_the_average():
    dice = Dice.parse("2d6-1d4+1")
    assert (dice.lowest, dice.highest, dice.average) == (-1, 12, 5.5)


def test_flat_damage_counts_as_the_dice_and_not_as_their_modifier():
    assert Dice.parse("2d6+4").split() == (Dice.of(2, 6), 4)
    assert Dice.parse("1").split() == (Dice(modifier=1), 0)
