from fractions import Fraction

import pytest

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.text.breakdowns import sum_text

BASE = Breakdown.of(Term("base", 10))
TWO = BASE.plus(Term("armour", 2))


@pytest.mark.parametrize(
    ("breakdown", "start", "text"),
    [
        (BASE.becomes(20, "size", 2), "", "10 base × 2 size"),
        (TWO.becomes(24, "size", 2), "", "(10 base + 2 armour) × 2 size"),
        (
            TWO.becomes(24, "size", 2).plus(Term("cover", -1)),
            "d8",
            "d8 + (10 base + 2 armour) × 2 size − 1 cover",
        ),
        (Breakdown.of(Term("base", -1)).becomes(-2, "size", 2), "d8", "d8 − 1 base × 2 size"),
        (
            BASE.becomes(20, "size", 2).becomes(10, "armour", Fraction(1, 2)),
            "",
            "10 base × 2 size × 1/2 armour",
        ),
    ],
)
def test_a_factor_reads_as_a_multiplication_of_the_terms_before_it(breakdown, start, text):
    assert sum_text(breakdown, start) == text


def test_a_factor_that_an_older_log_stored_as_a_difference_reads_as_before():
    assert sum_text(BASE.plus(Term("size", 10))) == "10 base + 10 size"


@pytest.mark.parametrize(("rules", "condition"), [("grim", "exhausted"), ("levels", "exhaustion-2")])
def test_a_halved_speed_reads_as_a_factor(new_game, rules, condition):
    game = new_game(rules)
    game.create("Ola")
    game.run(f"condition ola {condition}")
    assert sum_text(game.view("ola").stats["speed"].breakdown).startswith("30 base × 1/2 ")
