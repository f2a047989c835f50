"""The reference panels, three columns to a sheet, for a physical screen."""

import re
from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from gm_screen.printing.page import PrintedPage
from gm_screen.printing.sheets import Sheets
from gm_screen.printing.strips import MM, Mark, Strip, draw_rule
from gm_screen.printing.typesetting import SMALL, Text, bound
from gm_screen.rules.reference_panels import Panel
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, say
from gm_screen.text.sorting import panel_rows

_TITLE, _BODY_SIZES = 105, (SMALL, 74, 78, 82)
_PAD, _LEADING, _BETWEEN = 0.9 * MM, 0.35 * MM, 3.5 * MM
_MOST_FOLDS, _FEWEST_FOLDED = 4, 7
_WORD = re.compile(r"[^\W\d]{4}")
_STRIPE = QColor("#ececec")

Row = Sequence[str]


def _cell_width(text: str, size: int, *, strong: bool = False) -> float:
    return Text([Span(text, strong=strong)], size).width + 2 * _PAD + 2


def _widths(header: Row, rows: Sequence[Row], size: int) -> tuple[list[float], list[float]]:
    """For each column, what keeps its words whole, and what keeps its cells on one line."""
    least, most = [], []
    for head, *cells in zip(header, *rows, strict=True):
        heading = max((_cell_width(word, SMALL, strong=True) for word in bound(head).split(" ")), default=0)
        words = {word for cell in cells for word in bound(cell).split(" ")}
        least.append(max([heading, *(_cell_width(word, size) for word in words)]))
        most.append(max([heading, *(_cell_width(cell, size) for cell in cells)]))
    return least, most


def _shared_out(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    if sum(least) >= room:
        return [each * room / sum(least) for each in least]
    if sum(most) <= room:
        return [each + (room - sum(most)) / len(most) for each in most]
    # The root keeps one wordy column from starving the rest.
    widths = list(least)
    for _pass in least:
        wants = [max(0, full - now) ** 0.5 for now, full in zip(widths, most, strict=True)]
        share = (room - sum(widths)) / sum(wants)
        widths = [min(full, now + want * share) for now, want, full in zip(widths, wants, most, strict=True)]
    return widths


def _fill(area: QRectF, painter: QPainter) -> None:
    painter.fillRect(area, _STRIPE)


def _divide(x: float, height: float, painter: QPainter) -> None:
    painter.setPen(QPen(QColor("black"), 4))
    painter.drawLine(QLineF(x, 0, x, height))


def _row(
    cells: Row, widths: Sequence[float], centred: Sequence[bool], across: int, size: int, number: int
) -> Strip:
    """Lay out a table's row of that number, where 0 is the head."""
    head, striped = number == 0, number > 0 and number % 2 == 0
    texts = [
        Text([Span(cell, strong=head)], SMALL if head else size, width - 2 * _PAD, centred=centre)
        for cell, width, centre in zip(cells, widths, centred, strict=True)
    ]
    height = max(text.height for text in texts) + 2 * _LEADING
    marks: list[Mark] = [partial(_fill, QRectF(0, 0, sum(widths), height))] if striped else []
    for place, text in enumerate(texts):
        x = sum(widths[:place])
        marks.append(partial(text.draw, x + _PAD, height - _LEADING - text.height if head else _LEADING))
        if place and place % across == 0:
            marks.append(partial(_divide, x, height))
    if head:
        marks.append(partial(draw_rule, height - 2, sum(widths), 4))
    return Strip(height, marks)


def _table(panel: Panel, width: float, size: int) -> list[Strip]:
    """Lay out a table. A narrow one is folded, so that its parts stand side by side."""
    header, rows = [say(cell) for cell in panel.header], panel_rows(panel)
    if not rows:
        return []
    least, most = _widths(header, rows, size)
    folds = max(1, min(_MOST_FOLDS, int(width / sum(most)))) if len(rows) >= _FEWEST_FOLDED else 1
    depth = ceil(len(rows) / folds)
    folds = ceil(len(rows) / depth)
    widths = _shared_out(least, most, width / folds) * folds
    centred = [not any(map(_WORD.search, cells)) for cells in zip(*rows, strict=True)] * folds
    rows += [[""] * len(header)] * (depth * folds - len(rows))
    body = ([cell for row in rows[first::depth] for cell in row] for first in range(depth))
    folded = enumerate([header * folds, *body])
    return [_row(cells, widths, centred, len(header), size, number) for number, cells in folded]


def _heading(spans: Sequence[Span], width: float) -> Strip:
    text = Text(spans, _TITLE, width)
    rule = partial(draw_rule, text.height + 0.4 * MM, width, 12)
    return Strip(text.height + MM, [partial(text.draw, 0, 0), rule])


def _laid_out(panels: Sequence[Panel], paper: str, subtitle: str, size: int) -> list[PrintedPage]:
    sheets = Sheets(paper, _("GM screen"), subtitle, across=3)
    for panel in panels:
        title, table = Span(say(panel.title), strong=True), _table(panel, sheets.width, size)
        texts = [Text([Span(say(line))], size, sheets.width - 2 * _PAD) for line in panel.lines]
        lines = [Strip(text.height + 0.8 * MM, [partial(text.draw, _PAD, 0.8 * MM)]) for text in texts]
        again = [_heading([title, Span(" · " + _("continued"))], sheets.width), *table[:1]]
        sheets.add([_heading([title], sheets.width), *table, *lines], _BETWEEN, again, anywhere=True)
    return sheets.pages()


def reference_pages(panels: Sequence[Panel], paper: str, subtitle: str) -> list[PrintedPage]:
    """Lay out the panels in the largest type that costs no further sheet.

    A screen is read at arm's length.
    """
    return min((_laid_out(panels, paper, subtitle, size) for size in reversed(_BODY_SIZES)), key=len)
