"""A table of words, in the look of the tables of creatures."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gm_screen.gui.itemviews.base_table import BaseTable
from gm_screen.gui.itemviews.creature_model import Index
from gm_screen.gui.itemviews.text_model import TextModel, TextRow
from gm_screen.gui.theme import colour, px
from gm_screen.gui.widgets.health_bar import bold, draw_text, small

_INSET = 10


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "TextTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, cell = self._table.rows.rows[index.row()], index.column(), QRectF(option.rect)
        painter.save()
        painter.fillRect(cell.adjusted(0, cell.height() - 1, 0, 0), colour("line"))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, colour("selected"))
            if column == 0:
                # Selection is not told by colour alone.
                painter.fillRect(QRectF(cell.left() + 2, cell.center().y() - 7, 3, 14), colour("text"))
            for top in (cell.top(), cell.bottom() - 1) if self._table.hasFocus() else ():
                painter.fillRect(QRectF(cell.left(), top, cell.width(), 1), colour("muted"))
        font = bold(self._table.font()) if column == 0 else self._table.font()
        ink = "accent_text" if column in row.marked else "text"
        draw_text(painter, cell.adjusted(_INSET, 0, -4, 0), row.cells[column], ink, font=font)
        painter.restore()


class TextTable(BaseTable):
    def __init__(self, name: str, titles: Sequence[str], *, padding: int = 14) -> None:
        super().__init__(name)
        self.rows = TextModel(titles, self)
        self.widest = 180
        """A longer cell is cut short."""
        self._last_id = ""
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + padding)
        self.horizontalHeader().setStretchLastSection(True)
        self.selectionModel().selectionChanged.connect(self._emit_picked)

    def allow_sorting(self, first_by: int = 0) -> None:
        super().allow_sorting(first_by)
        self.horizontalHeader().sortIndicatorChanged.connect(self._select_again)

    @property
    def current(self) -> TextRow | None:
        chosen = self.selectionModel().selectedRows()
        return self.rows.rows[chosen[0].row()] if chosen else None

    def display(self, rows: Sequence[TextRow]) -> None:
        """The selection stays with its row or, where that is gone, about where it was."""
        before, was = self.current, self.currentIndex().row()
        self.rows.display(rows)
        self._fit_columns(rows)
        if before and not self.current:
            place = self.rows.place_of(before.id)
            self.go_to(min(was, len(self.rows.rows) - 1) if place is None else place)

    def _fit_columns(self, rows: Sequence[TextRow]) -> None:
        """To all the rows, so that a search does not move them."""
        heading = QFontMetrics(small(self.font()))
        for column, title in enumerate(self.rows.titles[:-1]):
            metrics = QFontMetrics(bold(self.font()) if column == 0 else self.font())
            widest = max((metrics.horizontalAdvance(row.cells[column]) for row in rows), default=0)
            self.setColumnWidth(
                column, max(min(widest, px(self.widest)), heading.horizontalAdvance(title)) + 28
            )

    def search(self, text: str) -> None:
        self.rows.search(text)
        self.go_to(self.rows.best_match())

    def go_to(self, place: int | None) -> None:
        if place is not None and 0 <= place < len(self.rows.rows):
            self.setCurrentIndex(self.rows.index(place, 0))
            self.scrollTo(self.currentIndex())
        else:
            self.clearSelection()
        self._emit_picked()

    def step(self, rows: int) -> None:
        self.go_to(min(max(0, self.currentIndex().row() + rows), len(self.rows.rows) - 1))

    def _emit_picked(self) -> None:
        self._last_id = self.current.id if self.current else ""
        self.picked.emit()

    def _select_again(self) -> None:
        self.go_to(self.rows.place_of(self._last_id))
