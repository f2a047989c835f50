from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.breakdown import Breakdown, Term

terms = st.builds(
    Term, st.sampled_from(("base", "dex")), st.integers(-9, 9), st.sampled_from(("", "", "why"))
)
sums = st.lists(terms, max_size=5).map(lambda each: Breakdown.of(*each))


def test_a_term_that_is_off_is_listed_but_not_counted_and_a_zero_is_not_listed():
    breakdown = Breakdown.of(Term("base", 4), Term("dex", 2, "armour-cap"), Term("size", 0))
    assert (breakdown.total, [term.code for term in breakdown.terms]) == (4, ["base", "dex"])


@given(sums, st.integers(-50, 50))
def test_the_terms_still_add_up_after_an_override_or_a_floor(breakdown, number):
    assert sum(term.value for term in breakdown.becomes(number, "override").terms if not term.off) == number
    assert breakdown.at_least(number).total == max(number, breakdown.total)


def test_losing_a_bonus_keeps_a_penalty_of_the_same_name():
    breakdown = Breakdown.of(Term("base", 4), Term("dex", -2), Term("shield", 1))
    assert breakdown.without("flat-footed", "base", "dex").total == -1
