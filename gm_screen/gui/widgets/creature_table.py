"""A table of creatures, with its cells painted as in no stock view."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPolygonF
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_screen.gui.models.columns import chips, kind
from gm_screen.gui.models.rows import Column, Index, Look, RowsModel
from gm_screen.gui.theme import colour
from gm_screen.gui.widgets.painting import bold, draw_chips, draw_health, draw_text, small
from gm_screen.gui.widgets.row_table import RowTable
from gm_screen.services.queries import Seat

INSET = 10


class CellPainter(QStyledItemDelegate):
    def __init__(self, table: "CreatureTable") -> None:
        super().__init__(table)
        self.table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self.table.rows
        row, cell = model.rows[index.row()], QRectF(option.rect)
        column = model.columns[index.column()]
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setFont(self.table.font())
        if selected or row.active:
            painter.fillRect(cell, colour("selected" if selected else "active"))
        painter.fillRect(cell.adjusted(0, cell.height() - 1, 0, 0), colour("line"))
        if index.row() == self.table.currentIndex().row() and self.table.hasFocus():
            for top in (cell.top(), cell.bottom() - 1):
                painter.fillRect(QRectF(cell.left(), top, cell.width(), 1), colour("muted"))
        if selected and column.look is Look.NAME:
            # Selection is not told by colour alone.
            painter.fillRect(QRectF(cell.left() + 2, cell.center().y() - 7, 3, 14), colour("text"))
        if row.active and index.column() == 0:
            self._mark_turn(painter, cell)
        if row.portrait.body.is_dead or row.portrait.creature.retired:
            painter.setOpacity(0.45)
        self.draw(painter, cell.adjusted(INSET, 0, -4, 0), column, row)
        painter.restore()

    def _mark_turn(self, painter: QPainter, cell: QRectF) -> None:
        painter.fillRect(QRectF(cell.left(), cell.top(), 3, cell.height()), colour("accent"))
        arrow = QRectF(cell.right() - 10, cell.center().y() - 5, 8, 10)
        tip = (arrow.topRight() + arrow.bottomRight()) / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("accent_text"))
        painter.drawPolygon(QPolygonF([arrow.topLeft(), tip, arrow.bottomLeft()]))

    def draw(self, painter: QPainter, area: QRectF, column: Column, row: Seat) -> None:
        match column.look:
            case Look.NAME:
                taken = draw_text(painter, area, column.text(row), font=bold(painter.font()))
                draw_text(painter, area.adjusted(taken + 7, 0, 0, 0), kind(row), "muted")
            case Look.HEALTH:
                draw_health(painter, area, row.portrait.health)
            case Look.CHIPS:
                draw_chips(painter, area, chips(row))
            case Look.STRONG:
                draw_text(painter, area, column.text(row), font=bold(painter.font()))
            case _:
                draw_text(
                    painter,
                    area,
                    column.text(row),
                    "harm" if column.hampered and column.hampered(row) else "text",
                )


class CreatureTable(RowTable):
    def __init__(self, name: str, columns: Sequence[Column], header: QHeaderView | None = None) -> None:
        super().__init__(name, header)
        self.rows = RowsModel(columns, self)
        self._quiet = False
        self.setModel(self.rows)
        self.setItemDelegate(CellPainter(self))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 16)
        self._size_columns(columns)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.selectionModel().currentChanged.connect(self._announce)
        self.selectionModel().currentRowChanged.connect(self._repaint_rows)

    def _size_columns(self, columns: Sequence[Column]) -> None:
        header, metrics = self.horizontalHeader(), QFontMetrics(small(self.font()))
        for place, column in enumerate(columns):
            if column.width:
                header.resizeSection(place, max(column.width, metrics.horizontalAdvance(column.title) + 30))
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    def remember_widths(self, widths: dict[int, int]) -> None:
        """Takes up the widths kept there, and keeps there those that the GM drags."""
        header = self.horizontalHeader()

        def is_draggable(place: int) -> bool:
            return 0 <= place < header.count() and bool(self.rows.columns[place].width)

        def keep(place: int, _before: int, width: int) -> None:
            if width and is_draggable(place):
                widths[place] = width

        for place, width in widths.items():
            if is_draggable(place):
                header.resizeSection(place, width)
        header.sectionResized.connect(keep)

    @property
    def current(self) -> Seat | None:
        place = self.currentIndex().row()
        return self.rows.rows[place] if 0 <= place < len(self.rows.rows) else None

    @property
    def chosen_ids(self) -> list[int]:
        """With nothing selected, the row under the cursor counts."""
        places = sorted({index.row() for index in self.selectionModel().selectedIndexes()})
        return [self.rows.rows[place].id for place in places] or [row.id for row in [self.current] if row]

    def display(self, rows: Sequence[Seat], wanted_id: int | None, chosen: Sequence[int] = ()) -> None:
        """Selects the wanted creature or, where that is not listed, stays about where it was."""
        before, self._quiet = self.currentIndex().row(), True
        self.rows.display(rows)
        self.settle(wanted_id, chosen, before)

    def search(self, text: str) -> None:
        self._quiet = True
        self.rows.search(text)
        self.settle(None, (), self.rows.best_match() or 0)

    def settle(self, wanted_id: int | None, chosen: Sequence[int], otherwise: int = 0) -> None:
        self._quiet, wanted = True, self.rows.place_of(wanted_id)
        place = min(max(0, otherwise), len(self.rows.rows) - 1) if wanted is None else wanted
        places = [each for each, row in enumerate(self.rows.rows) if row.id in chosen and wanted is not None]
        ids = [self.rows.rows[each].id for each in places or [place] if each >= 0]
        if place >= 0 and (
            place != self.currentIndex().row() or ids != self.chosen_ids or not self.selectedIndexes()
        ):
            self.selectionModel().setCurrentIndex(
                self.rows.index(place, 1), QItemSelectionModel.SelectionFlag.NoUpdate
            )
            selection = QItemSelection()
            for each in places or [place]:
                selection.select(self.rows.index(each, 0), self.rows.index(each, len(self.rows.columns) - 1))
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._quiet = False
        self.picked.emit()

    def _repaint_rows(self, *indexes: Index) -> None:
        """The cursor is drawn along its whole row, but Qt repaints only its cell."""
        for row in (index.row() for index in indexes if index.isValid()):
            self.viewport().update(0, self.rowViewportPosition(row), self.width(), self.rowHeight(row))

    def _announce(self) -> None:
        if not self._quiet:
            self.viewport().update()
            self.picked.emit()

    def step(self, rows: int) -> None:
        if self.rows.rows:
            self.selectRow(min(max(0, self.currentIndex().row() + rows), len(self.rows.rows) - 1))
