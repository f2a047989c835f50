"""Lays text and boxes down a card, and on to another when it is full, so that nothing is ever clipped.

Lengths are tenths of a point, whatever the device.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTextLayout

from gm_screen.printing.typesetting import LARGE, NORMAL, SMALL, Text, layout_of
from gm_screen.text.render import Span

UNITS_AN_INCH = 720
MM = UNITS_AN_INCH / 25.4
CARD_WIDTH, CARD_HEIGHT = 63 * MM, 88 * MM
_MARGIN = 3.6 * MM
_LEFT, _RIGHT = _MARGIN, CARD_WIDTH - _MARGIN
_INNER = _RIGHT - _LEFT
_BOX, _BOX_GAP, _GROUP_GAP = 3.1 * MM, 0.55 * MM, 1.8 * MM
_INK = QColor("black")

Mark = Callable[[QPainter], None]


@dataclass
class Card:
    marks: list[Mark] = field(default_factory=list)
    bottom: float = 0
    """How far down the card's content reaches."""
    floor: float = 0
    """Where the card's footer begins."""

    def paint(self, painter: QPainter) -> None:
        for mark in self.marks:
            painter.setPen(QPen(_INK, 5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            mark(painter)


def _draw_line(layout: QTextLayout, number: int, painter: QPainter) -> None:
    layout.lineAt(number).draw(painter, QPointF())


def _draw_rule(y: float, weight: float, painter: QPainter) -> None:
    painter.setPen(QPen(_INK, weight, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(QLineF(_LEFT, y, _RIGHT, y))


def _draw_box(box: QRectF, struck: bool, painter: QPainter) -> None:
    painter.drawRect(box)
    if struck:
        painter.setPen(QPen(QColor("#666666"), 5))
        painter.drawLine(box.bottomLeft(), box.topRight())


class CardLayout:
    def __init__(self, title: str, subtitle: str, continued: str, footer: str) -> None:
        self._title, self._continued, self._footer = title, continued, footer
        self.cards: list[Card] = []
        self._y = 0.0
        self._picture = QRectF()
        self._open_card(subtitle)

    def _place(self, spans: Sequence[Span], size: int) -> None:
        text = Text(spans, size, _INNER)
        self.cards[-1].marks.append(partial(text.draw, _LEFT, self._y))
        self._y += text.height

    def _open_card(self, subtitle: str) -> None:
        card, self._picture = Card(), QRectF()
        self.cards.append(card)
        footer = [Span(self._footer)]
        self._y = CARD_HEIGHT - _MARGIN - Text(footer, SMALL, _INNER).height
        card.floor = self._y - 1.8 * MM
        card.marks.append(partial(_draw_rule, self._y - MM, 4))
        self._place(footer, SMALL)

        self._y, title = _MARGIN, [Span(self._title, strong=True)]
        fitting = (size for size in (LARGE, 110, 90) if len(Text(title, size, _INNER).line_tops) == 1)
        self._place(title, next(fitting, 90))
        self._place([Span(subtitle)], NORMAL)
        card.marks.append(partial(_draw_rule, self._y + MM, 12))
        self._y += 2.8 * MM

    def _make_room(self, height: float) -> None:
        if self._y + height > self.cards[-1].floor:
            self._open_card(self._continued)

    def _advance(self, height: float) -> None:
        self._y += height
        self.cards[-1].bottom = max(self.cards[-1].bottom, self._y)

    def gap(self, millimetres: float = 1.2) -> None:
        self._y += millimetres * MM

    def picture(self, width: float, height: float, draw: Callable[[QPainter, QRectF], None]) -> None:
        """Place a picture at the left, and the text that follows runs round it."""
        self._make_room(height)
        area = self._picture = QRectF(_LEFT, self._y, width, height)
        self.cards[-1].marks.append(lambda painter: draw(painter, area))
        self.cards[-1].bottom = area.bottom()

    def below_picture(self) -> None:
        self._y = max(self._y, self._picture.bottom())

    def _left_at(self, y: float) -> float:
        return self._picture.right() + 1.6 * MM if y < self._picture.bottom() else _LEFT

    def _height_here(self, spans: Sequence[Span], size: int) -> float:
        layout, height = layout_of(spans, size), 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(_RIGHT - self._left_at(self._y + height))
            height += line.height()
        layout.endLayout()
        return height

    def text(self, spans: Sequence[Span], size: int = NORMAL) -> None:
        """Add a paragraph. Only a long paragraph is split between cards."""
        if (height := self._height_here(spans, size)) < CARD_HEIGHT / 3:
            self._make_room(height)
        layout = layout_of(spans, size)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(_INNER)
            self._make_room(line.height())
            line.setLineWidth(_RIGHT - self._left_at(self._y))
            line.setPosition(QPointF(self._left_at(self._y), self._y))
            self.cards[-1].marks.append(partial(_draw_line, layout, line.lineNumber()))
            self._advance(line.height())
        layout.endLayout()

    def headline(self, text: str) -> None:
        """Add a headline, as large as fits one line."""
        spans, room = [Span(text, strong=True)], _RIGHT - self._left_at(self._y)
        self.text(spans, next((size for size in (260, 210, 170) if Text(spans, size).width < room), LARGE))

    def choices(self, names: Sequence[str]) -> None:
        """Add a box to tick for each choice, on one line."""
        share = _INNER / len(names)
        labels = [Text([Span(name)], NORMAL, share - _BOX - 2 * MM) for name in names]
        height = max(_BOX, *(each.height for each in labels))
        self._make_room(height)
        x = _LEFT
        for each in labels:
            self.cards[-1].marks += [
                partial(_draw_box, QRectF(x, self._y + (height - _BOX) / 2, _BOX, _BOX), False),
                partial(each.draw, x + _BOX + 1.2 * MM, self._y + (height - each.height) / 2),
            ]
            x += min(share, _BOX + each.width + 5 * MM)
        self._advance(height)

    def boxes(self, struck: Sequence[bool], caption: Sequence[Span], group: int = 0) -> None:
        """Add a caption and its boxes, kept on one card. A gap follows the first `group` of them."""
        corners, x, y = [], _LEFT, 0.0
        for place in range(len(struck)):
            x += _GROUP_GAP if group and place == group else 0
            if x + _BOX > _RIGHT:
                x, y = _LEFT, y + _BOX + _BOX_GAP
            corners.append((x, y))
            x += _BOX + _BOX_GAP
        self._make_room(Text(caption, SMALL, _INNER).height + 0.5 * MM + y + _BOX)
        self._place(caption, SMALL)
        self.gap(0.5)
        for (left, top), is_struck in zip(corners, struck, strict=True):
            box = QRectF(left, self._y + top, _BOX, _BOX)
            self.cards[-1].marks.append(partial(_draw_box, box, is_struck))
        self._advance(y + _BOX)
