"""A rule set's own summary of itself, for the printed screen and the Tables page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from gm_screen.domain.creature import PAIRED_PARTS
from gm_screen.domain.messages import Message, message
from gm_screen.rules.views import Track
from gm_screen.srd.glossary import Named

T = TypeVar("T")

WHOLE_BODY = "body"
NOTHING = message("cell-nothing")
ROUNDS = Track(message("track-rounds"), 14, 0)


@dataclass(frozen=True, slots=True)
class Handout:
    """A card of the deck."""

    title: Message
    kind: Message
    lines: tuple[Message, ...]
    big: tuple[Message, Message] | None = None
    """Its chief penalty, and what that applies to."""
    part: str = ""
    """What is shaded on the body figure: a part without its side, or `WHOLE_BODY`."""
    tracks: tuple[Track, ...] = ()
    ends: Message | None = None

    @property
    def sided(self) -> bool:
        return self.part in PAIRED_PARTS


@dataclass(frozen=True, slots=True)
class Panel:
    """Some sentences, a table, or both."""

    id: str
    title: Message
    lines: tuple[Message, ...] = ()
    header: tuple[Message, ...] = ()
    rows: tuple[tuple[Message, ...], ...] = ()
    handouts: tuple[Handout, ...] = ()
    """The cards of the deck that go with it."""


def plain(number: int) -> Message:
    return message("amount", n=number)


def modifier(number: int) -> Message:
    return message("penalty", penalty=number) if number else plain(0)


def times(factor: Fraction) -> Message:
    return message("cell-times", factor=str(factor))


def named(term: str) -> Message:
    return message("cell-term", field=term)


def gear(item: Named, translated: Message) -> Message:
    """A campaign's own item has one name in every language."""
    return message("named", text=item.names[0]) if len(set(item.names)) == 1 else translated


def span(low: int, high: int | None) -> Message:
    """None leaves it open upwards."""
    if high is None:
        return message("cell-from", low=low)
    return plain(low) if low == high else message("cell-span", low=low, high=high)


def bands(numbers: Iterable[int], value_of: Callable[[int], T]) -> list[tuple[int, int, T]]:
    """A formula read back as a table: the first and last number of each run with one value."""
    runs = ((list(run), value) for value, run in groupby(numbers, value_of))
    return [(run[0], run[-1], value) for run, value in runs]


def experience(xp_for: Callable[[int], int | None]) -> Panel:
    rows = tuple((plain(level), plain(xp)) for level in range(2, 21) if (xp := xp_for(level)) is not None)
    header = (message("head-level"), message("head-xp"))
    return Panel("experience", message("panel-experience"), (), header, rows)


def conditions(handouts: Iterable[Handout]) -> Panel:
    cards = tuple(handouts)
    header = (message("head-condition"), message("head-effect"))
    rows = tuple((card.title, card.lines[0]) for card in cards)
    return Panel("conditions", message("panel-conditions"), (), header, rows, cards)
