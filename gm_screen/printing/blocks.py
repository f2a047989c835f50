"""The blocks of which cards and stat blocks are made. Each sets itself out in strips, at any width."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from math import ceil, inf
from typing import Protocol

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gm_screen.printing import icons
from gm_screen.printing.icons import Icon
from gm_screen.printing.strips import INK, MM, PALE, PAPER, Mark, Strip, beside, draw_in, draw_rule
from gm_screen.printing.typesetting import LARGE, NORMAL, SMALL, Text
from gm_screen.text.render import Span, flat

_ICON, _PAD = 6.6 * MM, 1.5 * MM
_TILE_GAP = 0.6 * MM
_SHORT_PARAGRAPH = 6
"""The most lines that are never parted."""


class Block(Protocol):
    @property
    def texts(self) -> Sequence[str]:
        """All that it says."""

    def strips(self, width: float, size: int) -> list[Strip]:
        """Set it out. `size` is that of the body type."""


def strips_of(blocks: Iterable[Block], width: float, size: int) -> list[Strip]:
    return [strip for block in blocks for strip in block.strips(width, size)]


def draw_panel(area: QRectF, colour: QColor, radius: float, painter: QPainter) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(area, radius, radius)


def line_strips(text: Text, x: float = 0) -> list[Strip]:
    """Break a text into strips of one line. A break leaves at least two on each side."""
    edges = list(pairwise((*text.line_tops, text.height)))
    last = len(edges) - 1
    return [
        Strip(
            bottom - top,
            [partial(text.draw_line, number, x)],
            keeps_next=number < last and (last < _SHORT_PARAGRAPH or number in (0, last - 1)),
        )
        for number, (top, bottom) in enumerate(edges)
    ]


class Paragraph(Struct, frozen=True):
    spans: Sequence[Span]
    indented: bool = False
    keeps_next: bool = False
    headline: bool = False
    """It is set as large as fits one line."""
    small: bool = False
    """It is set in the smallest type, whatever the body's."""

    @property
    def texts(self) -> Sequence[str]:
        return [flat(self.spans)]

    def strips(self, width: float, size: int, around: tuple[float, float] = (0, 0)) -> list[Strip]:
        size = SMALL if self.small else size
        if self.headline:
            fitting = (
                each for each in (260, 210, 170, LARGE) if Text(self.spans, each).width < width - around[0]
            )
            size = next(fitting, min(size, 100))
        indent = 2.2 * MM * self.indented
        strips = line_strips(Text(self.spans, size, width - indent, around=around), indent)
        strips[0].gap = size * (0.1 if self.indented else 0.33)
        strips[-1].keeps_next = self.keeps_next
        return strips


def lead_in(lead: str, text: str) -> Paragraph:
    """A paragraph that opens in bold."""
    return Paragraph([Span(f"{lead} ", strong=True), Span(text)])


class Heading(Struct, frozen=True):
    text: str

    @property
    def texts(self) -> Sequence[str]:
        return [self.text]

    def strips(self, width: float, size: int) -> list[Strip]:
        text = Text([Span(self.text, strong=True)], min(size, NORMAL), width - 2 * MM)
        height = text.height + 0.5 * MM
        panel = partial(draw_panel, QRectF(0, 0, width, height), PALE, 0.5 * MM)
        return [Strip(height, [panel, partial(text.draw, MM, 0.25 * MM)], 1.5 * MM, keeps_next=True)]


class Rule(Struct, frozen=True):
    """A thin line across."""

    texts: Sequence[str] = ()

    def strips(self, width: float, size: int) -> list[Strip]:
        return [Strip(2, [partial(draw_rule, 1, width, 2)], 1.2 * MM, keeps_next=True)]


class TitleBand(Struct, frozen=True):
    icon: Icon
    title: str
    subtitle: str
    is_continued: bool = False
    """The band is then pale and low."""

    @property
    def texts(self) -> Sequence[str]:
        return [self.title, self.subtitle]

    def strips(self, width: float, size: int) -> list[Strip]:
        ground, ink, side = (PALE, INK, 4 * MM) if self.is_continued else (INK, PAPER, _ICON)
        left, name = side + 2 * _PAD, Span(self.title, strong=True)
        room = width - left - _PAD
        if self.is_continued:
            texts = [Text([name, Span(f" · {self.subtitle}")], NORMAL, room)]
        else:
            title_size = next((each for each in (120, 105) if Text([name], each).width < room), 90)
            texts = [Text([name], title_size, room), Text([Span(self.subtitle)], SMALL, room)]
        written = sum(each.height for each in texts)
        height = max(side, written) + 1.8 * MM
        marks: list[Mark] = [
            partial(draw_panel, QRectF(0, 0, width, height), ground, 1.2 * MM),
            partial(icons.draw, self.icon, ink, QRectF(_PAD, (height - side) / 2, side, side)),
        ]
        y = (height - written) / 2
        for text in texts:
            marks.append(partial(draw_in, ink, partial(text.draw, left, y)))
            y += text.height
        return [Strip(height + 0.4 * MM, marks, keeps_next=True)]


def _draw_frame(area: QRectF, painter: QPainter) -> None:
    painter.drawRoundedRect(area, 0.7 * MM, 0.7 * MM)


class Tiles(Struct, frozen=True):
    """Figures in frames, each over its name, in as few rows as hold them."""

    figures: Sequence[tuple[str, str]]
    """Each name with its value."""

    @property
    def texts(self) -> Sequence[str]:
        return [f"{value} {name}" for name, value in self.figures]

    def strips(self, width: float, size: int) -> list[Strip]:
        tiles = [
            (Text([Span(value, strong=True)], size + 12, width - MM), Text([Span(name)], SMALL, width - MM))
            for name, value in self.figures
        ]
        for count in range(1, len(tiles) + 1):
            across = ceil(len(tiles) / count)
            rows = [tiles[first : first + across] for first in range(0, len(tiles), across)]
            if across == 1 or all(_spare(row, width) >= 0.7 * MM * len(row) for row in rows):
                return [
                    _tile_row(row, width, _TILE_GAP if place else 1.2 * MM) for place, row in enumerate(rows)
                ]
        return []


def _spare(row: Sequence[tuple[Text, Text]], width: float) -> float:
    return width - sum(max(value.width, name.width) for value, name in row) - _TILE_GAP * (len(row) - 1)


def _tile_row(row: Sequence[tuple[Text, Text]], width: float, gap: float) -> Strip:
    strip, x = Strip(max(value.height + name.height for value, name in row) + 0.5 * MM, gap=gap), 0.0
    needs = [max(value.width, name.width) for value, name in row]
    even = (width - _TILE_GAP * (len(row) - 1)) / len(row)
    for (value, name), need in zip(row, needs, strict=True):
        wide = even if max(needs) + MM <= even else need + _spare(row, width) / len(row)
        strip.marks += [
            partial(_draw_frame, QRectF(x, 0, wide, strip.height)),
            partial(value.draw, x + (wide - value.width) / 2, 0.3 * MM),
            partial(name.draw, x + (wide - name.width) / 2, value.height + 0.1 * MM),
        ]
        x += wide + _TILE_GAP
    return strip


class Picture(Struct, frozen=True):
    """A picture at the left, with paragraphs beside it and below. It shrinks with the type."""

    draw: Callable[[QRectF, QPainter], None]
    heights: tuple[float, float]
    """Its height beside the smallest type, and the most that it grows to."""
    aspect: float
    paragraphs: Sequence[Paragraph]
    runs_round: bool = False
    """A paragraph that begins beside the picture widens below it."""

    @property
    def texts(self) -> Sequence[str]:
        return [text for each in self.paragraphs for text in each.texts]

    def strips(self, width: float, size: int) -> list[Strip]:
        height = min(self.heights[1], self.heights[0] + (size - SMALL) * 0.6 * MM)
        area = QRectF(0, 0, height * self.aspect, height)
        lines: list[Strip] = []
        for paragraph in self.paragraphs:
            used = sum(each.height + each.gap for each in lines[1:]) + sum(each.height for each in lines[:1])
            depth = height - used if self.runs_round or used >= height else inf
            lines += paragraph.strips(width, size, (area.width() + 2 * MM, depth))
        return beside(Strip(height, [partial(self.draw, area)], 1.6 * MM), lines)
