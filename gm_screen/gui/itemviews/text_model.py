"""A table model for lists that are only words: it searches and sorts by itself."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont

from gm_screen.domain.names import fold
from gm_screen.gui.itemviews.creature_model import Index
from gm_screen.gui.theme import colour
from gm_screen.gui.widgets.labels import tip
from gm_screen.text.sorting import alphabetical

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class TextRow(Struct, frozen=True):
    id: str
    cells: tuple[str, ...]
    """The first is its name."""
    marked: tuple[int, ...] = ()
    """The cells that stand out."""
    also: str = ""
    """More words by which it is found."""


class TextModel(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.titles = titles
        self.rows: list[TextRow] = []
        self._all: Sequence[TextRow] = ()
        self._words: list[str] = []
        self._sorted_by, self._descending = -1, False
        self._bold = QFont()
        self._bold.setBold(True)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        titled = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.titles[section] if titled and 0 <= section < len(self.titles) else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], index.column()
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return row.cells[column]
        if role == _Role.ToolTipRole:
            return tip(row.cells[column])
        if role == _Role.ForegroundRole:
            return colour("accent_text" if column in row.marked else "text")
        return self._bold if role == _Role.FontRole and column == 0 else None

    def place_of(self, row_id: str) -> int | None:
        return next((place for place, row in enumerate(self.rows) if row.id == row_id), None)

    def best_match(self) -> int:
        """`fireball` means Fireball, though Delayed blast fireball stands above it."""
        wanted, names = " ".join(self._words), [fold(row.cells[0]) for row in self.rows]
        beginning = (place for place, name in enumerate(names) if wanted and name.startswith(wanted))
        return min(beginning, key=lambda place: len(names[place]), default=0)

    def display(self, rows: Sequence[TextRow]) -> None:
        self._all = rows
        self._sort_and_filter()

    def search(self, text: str) -> None:
        self._words = fold(text).split()
        self._sort_and_filter()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self._sort_and_filter()

    def _matches(self, row: TextRow) -> bool:
        text = fold(" ".join((*row.cells, row.also)))
        return all(word in text for word in self._words)

    def _sort_and_filter(self) -> None:
        rows = [row for row in self._all if not self._words or self._matches(row)]
        if self._sorted_by >= 0:
            rows.sort(key=lambda row: alphabetical(row.cells[0]))
            rows.sort(key=lambda row: alphabetical(row.cells[self._sorted_by]), reverse=self._descending)
        if [row.id for row in rows] != [row.id for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows != self.rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.titles) - 1))
