from itertools import cycle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.dice_formula import roll_formula
from gm_screen.domain.messages import Refusal

TYPES = {"fire": "fire", "kwas": "acid"}


def rolled(text):
    """Roll with dice that fall 3, 6, 1, 5, and so on again."""
    random, faces = Random(), cycle([3, 6, 1, 5])
    random.randint = lambda _low, _high: next(faces)
    return roll_formula(text, random, TYPES.get)


@pytest.mark.parametrize(
    ("typed", "notation", "faces", "dropped", "total"),
    [
        ("4d6kh3", "4d6kh3", [3, 6, 5], [1], 14),
        ("4K6KH3", "4d6kh3", [3, 6, 5], [1], 14),
        ("4k6k3", "4d6kh3", [3, 6, 5], [1], 14),
        ("4d6dl1", "4d6kh3", [3, 6, 5], [1], 14),
        ("4d6dh", "4d6kl3", [3, 1, 5], [6], 9),
        ("2d20kl1+5", "2d20kl1 + 5", [3], [6], 8),
        ("2k20kh − 1k4", "2d20kh1 - 1d4", [6, -1], [3], 5),
        ("1d6x10", "1d6 x10", [3], [], 30),
        ("1+k6 × 10", "1 + 1d6 x10", [3], [], 31),
        ("2d6/2", "2d6 /2", [3, 6], [], 4),
        ("10-2d6/2", "10 - 2d6 /2", [-3, -6], [], 6),
        ("(2d6+3)*2", "( 2d6 + 3 ) x2", [3, 6], [], 24),
        ("9-(d6-d6)", "9 - ( 1d6 - 1d6 )", [-3, 6], [], 12),
        ("1d8+1d6 fire", "1d8 + 1d6 fire", [3, 6], [], 9),
        ("1k8kwas + 2 fire", "1d8 acid + 2 fire", [3], [], 5),
        ("d00", "1d100", [3], [], 3),
        ("2k%kl", "2d100kl1", [3], [6], 3),
        ("3+d6", "1d6+3", [3], [], 6),
    ],
)
def test_a_formula_is_rolled_as_written(typed, notation, faces, dropped, total):
    roll = rolled(typed)
    assert (" ".join(roll.notation), roll.faces, roll.dropped, roll.total) == (
        notation,
        faces,
        dropped,
        total,
    )


@pytest.mark.parametrize(
    ("code", "formulas"),
    [
        (
            "not-dice",
            ["", "4d6kh5", "4d6kh0", "1d6dl1", "0d6x2", "d0", "d6x", "d6xd6", "d6+", "d6+d6 cheese"],
        ),
        ("not-dice", ["(d6", "d6)", "()", "d6 d6", "d6!", "2 6", "(" * 500 + "d6" + ")" * 500]),
        ("too-many-dice", ["1001d6kh1", "600d6kh1+600d6kh1", "2d1001kh1", "1001d6"]),
        ("out-of-range", ["d6/0", "d6x0", "d6x100000", "(d6x1000)x1000", "d6x2+100000"]),
    ],
)
def test_nonsense_and_excess_are_refused(code, formulas):
    for formula in formulas:
        with pytest.raises(Refusal, match=code):
            rolled(formula)


@given(st.lists(st.sampled_from([*"dk0126%x/+-() ²", "kh", "dl", "fire", "2d6"]), max_size=8).map("".join))
def test_any_text_is_refused_or_has_a_notation_that_rolls_the_same(text):
    try:
        roll = rolled(text)
    except Refusal:
        return
    assert rolled(" ".join(roll.notation)).total == roll.total
