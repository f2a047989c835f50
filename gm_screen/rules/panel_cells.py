"""The cells of a reference panel's table."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from gm_screen.domain.messages import Message, message
from gm_screen.srd.glossary import Named

T = TypeVar("T")
NOTHING = message("cell-nothing")


def plain(number: int) -> Message:
    return message("amount", n=number)


def modifier(number: int) -> Message:
    return message("penalty", penalty=number) if number else plain(0)


def times(factor: Fraction) -> Message:
    return message("cell-times", factor=str(factor))


def named(term: str) -> Message:
    return message("cell-term", field=term)


def gear(item: Named, translated: Message) -> Message:
    """A cell that names an item. A campaign's own item has one name in every language."""
    return message("named", text=item.names[0]) if len(set(item.names)) == 1 else translated


def span(low: int, high: int | None) -> Message:
    """A cell with a range of numbers; None leaves it open upwards."""
    if high is None:
        return message("cell-from", low=low)
    return plain(low) if low == high else message("cell-span", low=low, high=high)


def bands(numbers: Iterable[int], value_of: Callable[[int], T]) -> list[tuple[int, int, T]]:
    """A formula read back as a table: the first and last number of each run with one value."""
    runs = ((list(run), value) for value, run in groupby(numbers, value_of))
    return [(run[0], run[-1], value) for run, value in runs]
