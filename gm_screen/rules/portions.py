"""Arithmetic on the damage of one hit, which may come in several parts."""

from collections.abc import Sequence


def cancel(parts: Sequence[int], amount: int) -> list[int]:
    """Take `amount` away, from the first part on."""
    left = []
    for part in parts:
        taken = min(part, max(0, amount))
        left.append(part - taken)
        amount -= taken
    return left


def halve(parts: Sequence[int], least: int = 0) -> list[int]:
    """Halve the total, rounding once; what the parts lose by their own rounding returns to the first."""
    halves = [part // 2 for part in parts]
    total = min(sum(parts), max(least, sum(parts) // 2))
    if owed := total - sum(halves):
        halves[next(place for place, part in enumerate(parts) if part)] += owed
    return halves


def after_save(amount: int, *, half: bool) -> int:
    return amount // 2 if half else 0
