"""A rule set's own summary of itself, for the printed screen and the Tables page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from gm_screen.domain.creature import PAIRED_PARTS
from gm_screen.domain.phrase import Phrase, phrase
from gm_screen.reference.words import Named
from gm_screen.rules.views import Track

T = TypeVar("T")

WHOLE_BODY = "body"
NOTHING = phrase("cell-nothing")
ROUNDS = Track(phrase("track-rounds"), 14, 0)


@dataclass(frozen=True, slots=True)
class Handout:
    """A card of the deck."""

    title: Phrase
    kind: Phrase
    lines: tuple[Phrase, ...]
    big: tuple[Phrase, Phrase] | None = None
    """Its chief penalty, and what that applies to."""
    part: str = ""
    """What is shaded on the body figure: a part without its side, or `WHOLE_BODY`."""
    tracks: tuple[Track, ...] = ()
    ends: Phrase | None = None

    @property
    def sided(self) -> bool:
        return self.part in PAIRED_PARTS


@dataclass(frozen=True, slots=True)
class Panel:
    """Some sentences, a table, or both."""

    id: str
    title: Phrase
    lines: tuple[Phrase, ...] = ()
    header: tuple[Phrase, ...] = ()
    rows: tuple[tuple[Phrase, ...], ...] = ()
    handouts: tuple[Handout, ...] = ()
    """The cards of the deck that go with it."""


def plain(number: int) -> Phrase:
    return phrase("amount", n=number)


def modifier(number: int) -> Phrase:
    return phrase("penalty", penalty=number) if number else plain(0)


def times(factor: Fraction) -> Phrase:
    return phrase("cell-times", factor=str(factor))


def named(term: str) -> Phrase:
    return phrase("cell-term", field=term)


def gear(item: Named, translated: Phrase) -> Phrase:
    """A campaign's own item has one name in every language."""
    return phrase("named", text=item.names[0]) if len(set(item.names)) == 1 else translated


def span(low: int, high: int | None) -> Phrase:
    """None leaves it open upwards."""
    if high is None:
        return phrase("cell-from", low=low)
    return plain(low) if low == high else phrase("cell-span", low=low, high=high)


def bands(numbers: Iterable[int], value_of: Callable[[int], T]) -> list[tuple[int, int, T]]:
    """A formula read back as a table: the first and last number of each run with one value."""
    runs = ((list(run), value) for value, run in groupby(numbers, value_of))
    return [(run[0], run[-1], value) for run, value in runs]


def experience(xp_for: Callable[[int], int | None]) -> Panel:
    rows = tuple((plain(level), plain(xp)) for level in range(2, 21) if (xp := xp_for(level)) is not None)
    return Panel(
        "experience", phrase("panel-experience"), (), (phrase("head-level"), phrase("head-xp")), rows
    )


def conditions(handouts: Iterable[Handout]) -> Panel:
    cards = tuple(handouts)
    header = (phrase("head-condition"), phrase("head-effect"))
    rows = tuple((card.title, card.lines[0]) for card in cards)
    return Panel("conditions", phrase("panel-conditions"), (), header, rows, cards)
