"""Cards on pages, nine to a page, with marks to cut along."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QSizeF, Qt, qInstallMessageHandler
from PySide6.QtGui import QColor, QGuiApplication, QPageSize, QPainter, QPdfWriter, QPen

from gm_screen.domain.calendar import Date
from gm_screen.domain.phrase import Refusal
from gm_screen.printing.cards import personal_cards
from gm_screen.printing.flow import CARD_HEIGHT, CARD_WIDTH, MM, UNITS_AN_INCH, Card
from gm_screen.services.portrait import Portrait
from gm_screen.services.shelf import write_whole
from gm_screen.text.catalogue import _

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_ACROSS = 3
CARDS_A_PAGE = _ACROSS * _ACROSS
_CUT_MARK = 4 * MM


def start_without_display() -> None:
    """Fonts need an application. Windows and macOS always have a screen, and no fonts without it."""
    if QGuiApplication.instance() is None:
        # Qt grumbles about an ASCII locale, and standard error is kept for failures.
        qInstallMessageHandler(lambda *_message: None)
        QGuiApplication(
            ["gm-screen", *([] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"])]
        )


def _paint_page(painter: QPainter, page: QSizeF, cards: Sequence[Card]) -> None:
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
        card.paint(painter)
        painter.restore()


def _rendered(cards: Sequence[Card], paper: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(_("Condition cards"))
    writer.setCreator("GM Screen")
    writer.setResolution(UNITS_AN_INCH)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for first in range(0, len(cards), CARDS_A_PAGE):
            if first:
                writer.newPage()
            _paint_page(painter, QSizeF(writer.width(), writer.height()), cards[first : first + CARDS_A_PAGE])
    return bytes(buffer.data().data())


def write_cards(file: Path, portraits: Sequence[Portrait], today: Date, paper: str) -> None:
    # The name is checked so that a slip cannot put a PDF in place of a campaign.
    if file.suffix.lower() != ".pdf":
        raise Refusal("not-a-pdf-name", path=str(file))
    if not portraits:
        raise Refusal("nobody-to-print")
    write_whole(file, _rendered([card for each in portraits for card in personal_cards(each, today)], paper))
