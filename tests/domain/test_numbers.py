import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import whole_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+3", 3),
        ("−2", -2),
        ("– 2", -2),
        ("1 100", 1100),
        ("1\u00a0100", 1100),
        ("1\u202f100", 1100),
        ("1,100", 1100),
        ("14.0", 14),
        ("14,00", 14),
        ("'+5", 5),
        ("１２", 12),
    ],
)
def test_numbers_are_read_as_people_and_spreadsheets_write_them(text, number):
    assert whole_number(text, -9999, 9999) == number


@pytest.mark.parametrize(
    "text", ["", "1.5", "1 10", "1e3", "1_000", "ten", "--1", "1½", "14²", "7₁", "9" * 5000]
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="not-a-number"):
        whole_number(text, -9999, 9999)


def test_both_bounds_are_included():
    assert [whole_number(text, 1, 20) for text in ("1", "20")] == [1, 20]
    for text in ("0", "21"):
        with pytest.raises(Refusal, match="out-of-range"):
            whole_number(text, 1, 20)


@given(st.text() | st.text("0123456789+- ,.", max_size=8))
def test_any_text_gives_a_refusal_or_a_number_in_range(text):
    try:
        number = whole_number(text, -50, 50)
    except Refusal:
        return
    assert -50 <= number <= 50
