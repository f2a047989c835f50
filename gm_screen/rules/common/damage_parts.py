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
    """Halve the total, rounding once: as many odd parts round up as that takes, the first ones first."""
    halves = [part // 2 for part in parts]
    odd = [place for place, part in enumerate(parts) if part % 2]
    for place in odd[: max(least, sum(parts) // 2) - sum(halves)]:
        halves[place] += 1
    return halves


def by_type(parts: Sequence[int], types: Sequence[str]) -> dict[str, int]:
    """Total the parts by damage type.

    Resistance meets all of one damage type at once, so that it subtracts or rounds only once.
    """
    totals = dict.fromkeys(types, 0)
    for part, kind in zip(parts, types, strict=True):
        totals[kind] += part
    return totals


def share(amount: int, weights: Sequence[int]) -> list[int]:
    """Share an amount among the parts in proportion. What rounding leaves over goes to the first."""
    shares = [amount * weight // max(1, sum(weights)) for weight in weights]
    return [shares[0] + amount - sum(shares), *shares[1:]]
