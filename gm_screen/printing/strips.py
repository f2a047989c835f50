"""Strips: the pieces of a card or a column, which are never cut. Lengths are tenths of a point."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct, field
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

UNITS_AN_INCH = 720
MM = UNITS_AN_INCH / 25.4
INK, PALE, PAPER = QColor("black"), QColor("#dedede"), QColor("white")

Mark = Callable[[QPainter], None]


class Strip(Struct):
    """A piece of a column, drawn from its own top left corner."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    gap: float = 0
    """The space above it, unless it heads a column."""
    keeps_next: bool = False
    """No column ends with it."""


def paint(marks: Iterable[Mark], painter: QPainter) -> None:
    for mark in marks:
        painter.save()
        painter.setPen(QPen(INK, 5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        mark(painter)
        painter.restore()


def draw_rule(y: float, width: float, weight: float, painter: QPainter) -> None:
    painter.setPen(QPen(INK, weight, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(QLineF(0, y, width, y))


def draw_moved(x: float, y: float, marks: Sequence[Mark], painter: QPainter) -> None:
    painter.translate(x, y)
    paint(marks, painter)


def draw_in(colour: QColor, mark: Mark, painter: QPainter) -> None:
    painter.setPen(colour)
    mark(painter)


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips) + sum(strip.gap for strip in strips[1:])


def stacked(strips: Sequence[Strip]) -> Strip:
    """Join strips into one."""
    whole = Strip(0, [], strips[0].gap, strips[-1].keeps_next) if strips else Strip(0)
    for place, strip in enumerate(strips):
        whole.height += strip.gap * bool(place)
        whole.marks.append(partial(draw_moved, 0, whole.height, strip.marks))
        whole.height += strip.height
    return whole


def kept_together(strips: Iterable[Strip], tallest: float) -> list[Strip]:
    """Join each strip to those that it keeps with, as long as they stay within `tallest`."""
    runs: list[list[Strip]] = []
    for strip in strips:
        if runs and runs[-1][-1].keeps_next and height_of([*runs[-1], strip]) <= tallest:
            runs[-1].append(strip)
        else:
            runs.append([strip])
    return [stacked(run) for run in runs]


def beside(left: Strip, strips: Sequence[Strip]) -> list[Strip]:
    """Join `left` to the strips that stand next to it, so that no break falls through it."""
    count = next((n for n in range(len(strips)) if height_of(strips[:n]) >= left.height), len(strips))
    right = stacked(strips[:count])
    return [Strip(max(left.height, right.height), [*left.marks, *right.marks], left.gap), *strips[count:]]
