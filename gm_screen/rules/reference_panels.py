"""A rule set's own summary of itself, for the printed screen and the Tables page."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from gm_screen.domain.creature import PAIRED_PARTS
from gm_screen.domain.messages import Message, message
from gm_screen.rules.panel_cells import plain
from gm_screen.rules.views import Track

WHOLE_BODY = "body"
ROUNDS = Track(message("track-rounds"), 14, 0)


class Handout(Struct, frozen=True):
    """A card of the deck."""

    title: Message
    kind: Message
    lines: tuple[Message, ...]
    big: tuple[Message, Message] | None = None
    """The card's chief penalty, and what that applies to."""
    part: str = ""
    """What is shaded on the body figure: a part without its side, or `WHOLE_BODY`."""
    tracks: tuple[Track, ...] = ()
    ends: Message | None = None

    @property
    def sided(self) -> bool:
        return self.part in PAIRED_PARTS


class Panel(Struct, frozen=True):
    """Some sentences, a table, or both."""

    id: str
    title: Message
    lines: tuple[Message, ...] = ()
    header: tuple[Message, ...] = ()
    rows: tuple[tuple[Message, ...], ...] = ()
    handouts: tuple[Handout, ...] = ()
    """The cards of the deck that go with the panel."""


def experience(xp_for: Callable[[int], int | None]) -> Panel:
    rows = tuple((plain(level), plain(xp)) for level in range(2, 21) if (xp := xp_for(level)) is not None)
    header = (message("head-level"), message("head-xp"))
    return Panel("experience", message("panel-experience"), (), header, rows)


def conditions(handouts: Iterable[Handout]) -> Panel:
    cards = tuple(handouts)
    header = (message("head-condition"), message("head-effect"))
    rows = tuple((card.title, card.lines[0]) for card in cards)
    return Panel("conditions", message("panel-conditions"), (), header, rows, cards)
