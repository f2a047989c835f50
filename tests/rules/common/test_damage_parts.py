"""The damage of one hit, in several parts."""

from hypothesis import example, given
from hypothesis import strategies as st

from gm_screen.rules.common import damage_parts

some_parts = st.lists(st.integers(0, 30), min_size=1, max_size=5)


def test_cancelling_starts_at_the_first_part():
    assert damage_parts.cancel([3, 4, 5], 5) == [0, 2, 5]


@given(some_parts, st.integers(-5, 200))
def test_cancelling_takes_the_amount_and_no_more_than_there_is(parts, amount):
    assert sum(damage_parts.cancel(parts, amount)) == max(0, sum(parts) - max(0, amount))


@given(some_parts)
@example([1, 1, 1, 1])
@example([2, 1, 1])
def test_halving_rounds_the_total_once_and_leaves_each_part_about_half(parts):
    halves = damage_parts.halve(parts)
    assert sum(halves) == sum(parts) // 2
    assert all(part // 2 <= half <= (part + 1) // 2 for part, half in zip(parts, halves, strict=True))


def test_a_floor_keeps_the_only_point_but_makes_none():
    assert (damage_parts.halve([0, 1], least=1), damage_parts.halve([0, 0], least=1)) == ([0, 1], [0, 0])
