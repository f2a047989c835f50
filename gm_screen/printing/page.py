"""A sheet of paper with its drawing, and cards set out on such sheets."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct, field
from PySide6.QtCore import QLineF, QPointF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPen

from gm_screen.printing.card_layout import CARD_HEIGHT, CARD_WIDTH, Card
from gm_screen.printing.strips import MM, UNITS_AN_INCH, Mark, paint

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_ACROSS = 3
_CARDS_A_PAGE = _ACROSS * _ACROSS
_CUT_MARK = 4 * MM


class PrintedPage(Struct):
    size: QSizeF
    title: str
    """The title of the document that the page belongs to."""
    marks: list[Mark] = field(default_factory=list)

    def paint(self, painter: QPainter) -> None:
        paint(self.marks, painter)


def paper_size(paper: str, *, landscape: bool = False) -> QSizeF:
    size = QSizeF(QPageSize(PAPERS[paper]).sizePoints()) * (UNITS_AN_INCH / 72)
    return size.transposed() if landscape else size


def _paint_cards(page: QSizeF, cards: Sequence[Card], painter: QPainter) -> None:
    left, top = (page.width() - _ACROSS * CARD_WIDTH) / 2, (page.height() - _ACROSS * CARD_HEIGHT) / 2
    columns, rows = min(_ACROSS, len(cards)), -(-len(cards) // _ACROSS)
    right, bottom = left + columns * CARD_WIDTH, top + rows * CARD_HEIGHT
    painter.setPen(QPen(QColor("#808080"), 3, Qt.PenStyle.DashLine))
    for x in (left + column * CARD_WIDTH for column in range(columns + 1)):
        painter.drawLine(QLineF(x, top - _CUT_MARK, x, bottom + _CUT_MARK))
    for y in (top + row * CARD_HEIGHT for row in range(rows + 1)):
        painter.drawLine(QLineF(left - _CUT_MARK, y, right + _CUT_MARK, y))
    for place, card in enumerate(cards):
        painter.save()
        painter.translate(QPointF(left + place % _ACROSS * CARD_WIDTH, top + place // _ACROSS * CARD_HEIGHT))
        paint(card, painter)
        painter.restore()


def card_pages(cards: Sequence[Card], paper: str, title: str) -> list[PrintedPage]:
    """Set cards out nine to a page, with marks to cut along."""
    size = paper_size(paper)
    return [
        PrintedPage(size, title, [partial(_paint_cards, size, cards[first : first + _CARDS_A_PAGE])])
        for first in range(0, len(cards), _CARDS_A_PAGE)
    ]
