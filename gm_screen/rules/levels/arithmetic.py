"""The sums of Health Levels over plain integers, with no dice and no explanations."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from gm_screen.rules.common import damage_parts


def hits(die: int | None, total: int, ac: int) -> bool:
    """The die is None where only the total was called."""
    return die != 1 and (die == 20 or total >= ac)


def margin_dice(total: int, ac: int) -> int:
    return max(0, total - ac) // 3


def defence_dice_a_round(pool: int) -> int:
    return max(3, pool // 2)


def after_soak(parts: Sequence[int], successes: int) -> list[int]:
    return damage_parts.cancel(parts, min(successes, sum(parts) - 1))


def after_wards(amount: int, *, resistant: bool, vulnerable: bool) -> int:
    return (amount // 2 if resistant else amount) * (2 if vulnerable else 1)


def slowed(speed: int, pace: Fraction) -> int:
    return int(speed * pace) // 5 * 5


@cache
def chance_to_reach(needed: int, count: int, sides: int) -> Fraction:
    if needed <= count or needed > count * sides:
        return Fraction(needed <= count)
    return (
        sum((chance_to_reach(needed - face, count - 1, sides) for face in range(1, sides + 1)), Fraction(0))
        / sides
    )


@cache
def dice_worth_spending(needed: int, sides: int, most: int, *, desperate: bool) -> int:
    """The fewest for an even chance. Near its end a creature wants 3 in 4, and will try 1 in 4."""
    wanted, least = (Fraction(3, 4), Fraction(1, 4)) if desperate else (Fraction(1, 2), Fraction(1, 2))
    enough = (count for count in range(most + 1) if chance_to_reach(needed, count, sides) >= wanted)
    return next(enough, most if chance_to_reach(needed, most, sides) >= least else 0)
