"""Rows of boxes for a pencil, with their labels."""

from collections.abc import Sequence
from functools import partial
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from gm_screen.printing.blocks import draw_panel
from gm_screen.printing.strips import INK, MM, PALE, PAPER, Mark, Strip, draw_in, draw_moved, draw_rule
from gm_screen.printing.typesetting import SMALL, Text
from gm_screen.rules.views import Track
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say

_SIDE, _GAP, _GROUP_GAP = 3.5 * MM, 0.9 * MM, 1.4 * MM
_NUMBERS = QColor("#555555")


class Box(Struct, frozen=True):
    struck: bool = False
    text: str = ""
    """The number in it."""


class Label(Struct, frozen=True):
    text: str
    strong: bool = True


class Tag(Struct, frozen=True):
    """A word in white on black, which marks where something begins."""

    text: str


class Blank(Struct, frozen=True):
    """A line to write on."""

    millimetres: float
    text: str = ""


Cell = Box | Label | Tag | Blank


def _draw_box(area: QRectF, struck: bool, painter: QPainter) -> None:
    if struck:
        painter.fillRect(area, PALE)
        painter.setPen(QPen(_NUMBERS, 4))
        painter.drawLine(area.bottomLeft(), area.topRight())
    painter.setPen(QPen(INK, 4))
    painter.drawRect(area)


class _Drawn(NamedTuple):
    width: float
    """With the space that follows it."""
    height: float
    marks: list[Mark]


def _drawn(cell: Cell, room: float, *, is_after_box: bool) -> _Drawn:
    if isinstance(cell, Blank):
        width = cell.millimetres * MM
        return _Drawn(width + _GAP, _SIDE, [partial(draw_rule, _SIDE, width, 3)])
    if not cell.text:
        return _Drawn(
            _SIDE, _SIDE, [partial(_draw_box, QRectF(0, 0, _SIDE, _SIDE), cell == Box(struck=True))]
        )
    strong = cell.strong if isinstance(cell, Label) else isinstance(cell, Tag)
    text = Text([Span(cell.text, strong=strong)], SMALL, room - 2 * MM)
    if isinstance(cell, Label):
        lead = _GAP * is_after_box
        return _Drawn(text.width + _GAP + lead, text.height, [partial(text.draw, lead, 0)])
    padding = 1.3 * MM if isinstance(cell, Tag) else 0.5 * MM
    area = QRectF(0, 0, max(_SIDE, text.width + padding), max(_SIDE, text.height))
    written = partial(text.draw, (area.width() - text.width) / 2, (area.height() - text.height) / 2)
    if isinstance(cell, Tag):
        marks: list[Mark] = [partial(draw_panel, area, INK, 0), partial(draw_in, PAPER, written)]
    else:
        marks = [partial(_draw_box, area, cell.struck), partial(draw_in, _NUMBERS, written)]
    return _Drawn(area.width(), area.height(), marks)


def _rows(
    groups: Sequence[Sequence[_Drawn]], width: float, gap: float, *, whole: bool
) -> list[list[tuple[float, _Drawn]]]:
    """Place cells in rows. With `whole`, a group that does not fit begins a row, and so do its boxes."""
    rows: list[list[tuple[float, _Drawn]]] = [[]]
    x = 0.0
    for cells in groups:
        x += gap * bool(x)
        for place, cell in enumerate(cells):
            kept = [cell] if place > 1 else cells[place:] if whole else cells[place:2]
            if x and x + sum(each.width for each in kept) > width + 1:
                rows.append([])
                x = 0
            rows[-1].append((x, cell))
            x += cell.width
    return [row for row in rows if row]


class Boxes(Struct, frozen=True):
    """Groups of cells that flow like words."""

    groups: Sequence[Sequence[Cell]]
    runs_on: bool = False
    """The groups stand closer, and are parted if that saves a row."""

    @property
    def texts(self) -> Sequence[str]:
        return [" ".join(cell.text for cell in group if cell.text) for group in self.groups]

    def strips(self, width: float, size: int) -> list[Strip]:
        groups = [
            [
                _drawn(cell, width, is_after_box=isinstance(before, Box))
                for before, cell in pairwise((None, *group))
                if cell
            ]
            for group in self.groups
        ]
        gap, ways = (_GAP, (True, False)) if self.runs_on else (_GROUP_GAP, (True,))
        if self.runs_on and any(sum(cell.width for cell in group) > width for group in groups):
            ways = (False,)
        rows, strips = min((_rows(groups, width, gap, whole=each) for each in ways), key=len), []
        for place, row in enumerate(rows):
            height = max(cell.height for _x, cell in row)
            marks: list[Mark] = [
                partial(draw_moved, x, (height - cell.height) / 2, cell.marks) for x, cell in row
            ]
            strips.append(Strip(height, marks, 0.7 * MM if place else 1.3 * MM, place < len(rows) - 1))
        return strips


def box_worth(amount: int, most_boxes: int = 45) -> int:
    """The points to a box: the smallest round number that keeps within so many boxes."""
    steps = (int(step * 10**power) for power in count() for step in (1, 2, 5))
    return next(step for step in steps if ceil(amount / step) <= most_boxes)


def scale_note(worth: int) -> str:
    return _("{n} to a box").format(n=worth) if worth > 1 else ""


def tally(label: str, boxes: int, struck: int = 0) -> list[Cell]:
    """A label and its boxes, of which the first are struck."""
    worth = box_worth(boxes)
    caption = Label(" · ".join(filter(None, (label, scale_note(worth)))))
    return [caption, *(Box(place < struck // worth) for place in range(ceil(boxes / worth)))]


def track_tally(track: Track) -> list[Cell]:
    return tally(say(track.label), track.boxes, track.struck)
