"""Lays blocks down a card, and on to further cards when it is full, so that nothing is clipped or dropped."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from gm_screen.domain.structs import replace
from gm_screen.printing.blocks import Block, TitleBand, strips_of
from gm_screen.printing.strips import (
    MM,
    Mark,
    Strip,
    draw_moved,
    draw_rule,
    height_of,
    kept_together,
    stacked,
)
from gm_screen.printing.typesetting import NORMAL, ROOMY, SMALL, Text
from gm_screen.text.i18n import _
from gm_screen.text.render import Span

CARD_WIDTH, CARD_HEIGHT = 63 * MM, 88 * MM
MARGIN = 3 * MM
INNER_WIDTH = CARD_WIDTH - 2 * MARGIN
_INNER_HEIGHT = CARD_HEIGHT - 2 * MARGIN
GENEROUS_SIZES = (108, 100, 92, ROOMY, NORMAL, SMALL)

Card = list[Mark]


class CardContent(Struct, frozen=True):
    """What one card says, however many it takes to say it."""

    band: TitleBand
    blocks: Sequence[Block]
    footer: str
    sizes: Sequence[int] = (88, ROOMY, NORMAL, SMALL)
    """The sizes that its type may have, from the largest."""

    @property
    def texts(self) -> list[str]:
        return [*(text for block in (self.band, *self.blocks) for text in block.texts), self.footer]


def _footer(text: str) -> Strip:
    written = Text([Span(text)], SMALL, INNER_WIDTH)
    marks: list[Mark] = [partial(draw_rule, MM, INNER_WIDTH, 4), partial(written.draw, 0, 1.5 * MM)]
    return Strip(written.height + 1.5 * MM, marks)


def _numbered(footer: str, number: int, count: int) -> str:
    return f"{footer} · {number}/{count}" if count > 1 else footer


def _columns(content: CardContent, size: int, footer: str) -> list[list[Strip]]:
    room = _INNER_HEIGHT - _footer(footer).height
    again = replace(content.band, subtitle=_("continued"), is_continued=True).strips(INNER_WIDTH, size)
    columns = [content.band.strips(INNER_WIDTH, size)]
    for strip in kept_together(strips_of(content.blocks, INNER_WIDTH, size), room / 2):
        if height_of([*columns[-1], strip]) > room:
            columns.append(list(again))
        columns[-1].append(strip)
    return columns


def lay_out(content: CardContent) -> list[Card]:
    """Lay content out on one card in the largest type that fits, or else on as few cards as hold it."""
    for size in content.sizes:
        if len(columns := _columns(content, size, content.footer)) == 1:
            break
    else:
        longest = _numbered(content.footer, 888, 888)
        columns = min((_columns(content, size, longest) for size in (NORMAL, SMALL)), key=len)
    cards: list[Card] = []
    for number, column in enumerate(columns, 1):
        footer = _footer(_numbered(content.footer, number, len(columns)))
        body = partial(draw_moved, MARGIN, MARGIN, stacked(column).marks)
        cards.append([body, partial(draw_moved, MARGIN, CARD_HEIGHT - MARGIN - footer.height, footer.marks)])
    return cards
