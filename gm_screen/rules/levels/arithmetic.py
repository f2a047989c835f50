"""The sums of Health Levels over plain integers, with no dice and no explanations."""

from collections.abc import Sequence
from fractions import Fraction

from gm_screen.rules.common import damage_parts


def hits(die: int | None, total: int, ac: int) -> bool:
    """Whether an attack roll hits. The die is None where only the total was called."""
    return die != 1 and (die == 20 or total >= ac)


def margin_dice(total: int, ac: int) -> int:
    return max(0, total - ac) // 3


def defence_dice_a_round(pool: int) -> int:
    return max(3, pool // 2)


def after_soak(parts: Sequence[int], successes: int) -> list[int]:
    return damage_parts.cancel(parts, min(successes, sum(parts) - 1))


def after_resistance(amount: int, *, resistant: bool, vulnerable: bool) -> int:
    return (amount // 2 if resistant else amount) * (2 if vulnerable else 1)


def slowed(speed: int, pace: Fraction) -> int:
    return int(speed * pace) // 5 * 5
