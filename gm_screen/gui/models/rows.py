"""One table model for every list of creatures. It sorts and filters by itself, far faster than a proxy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QCollator,
    QLocale,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)

from gm_screen.domain.names import fold
from gm_screen.gui.widgets.labels import tip
from gm_screen.services.queries import Seat
from gm_screen.text.catalogue import language

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Look(Enum):
    TEXT = auto()
    STRONG = auto()
    NAME = auto()
    HEALTH = auto()
    CHIPS = auto()
    PATIENT = auto()
    TIMELINE = auto()


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    text: Callable[[Seat], str]
    width: int
    """0 shares out what the others leave."""
    look: Look = Look.TEXT
    rank: Callable[[Seat], float] | None = None
    """What it sorts by, where that is not its text."""
    explanation: Callable[[Seat], str] | None = None
    hampered: Callable[[Seat], bool] | None = None
    searched: Callable[[Seat], str] | None = None


class RowsModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: list[Seat] = []
        self.rows_say_all = False
        """Its cells depend on nothing but their row, so an unchanged row need not be painted again."""
        self._all: Sequence[Seat] = ()
        self._sorted: list[Seat] = []
        self._searched: dict[int, tuple[str, str]] = {}
        """Each row's name and all its searchable text, folded."""
        self._words: list[str] = []
        self._sorted_by, self._descending = -1, False
        self._collator = QCollator(QLocale(language()))
        self._collator.setNumericMode(True)
        self._collator.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        titled = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.columns[section].title if titled and 0 <= section < len(self.columns) else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        column, row = self.columns[index.column()], self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return column.text(row)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip((column.explanation or column.text)(row))
        return None

    def place_of(self, creature_id: int | None) -> int | None:
        return next((place for place, row in enumerate(self.rows) if row.id == creature_id), None)

    def best_match(self) -> int | None:
        """`wolf` means the Wolf, though the Dire Wolf stands above it."""
        if not self._words:
            return None
        wanted, names = " ".join(self._words), [self._searched[row.id][0] for row in self.rows]
        beginning = (place for place, name in enumerate(names) if name.startswith(wanted))
        return min(beginning, key=lambda place: len(names[place]), default=None)

    def display(self, rows: Sequence[Seat]) -> None:
        self._all, self._searched = rows, {}
        self._arrange()

    def search(self, text: str) -> None:
        self._words = fold(text).split()
        self._sift()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def _arrange(self) -> None:
        self._sorted = list(self._all)
        if self._sorted_by >= 0:
            column = self.columns[self._sorted_by]
            key: Callable[[Seat], Any] = column.rank or (lambda row: self._collator.sortKey(column.text(row)))
            self._sorted.sort(key=key, reverse=self._descending)
        self._sift()

    def _folded(self, row: Seat) -> tuple[str, str]:
        searched = " ".join(column.searched(row) for column in self.columns if column.searched)
        return fold(row.portrait.name), fold(searched)

    def _sift(self) -> None:
        rows = self._sorted
        if self._words and not self._searched:
            self._searched = {row.id: self._folded(row) for row in rows}
        for word in self._words:
            rows = [row for row in rows if word in self._searched[row.id][1]]
        self._become(list(rows))

    def _become(self, rows: list[Seat]) -> None:
        """By the difference in ids, so that selection and scroll stay where they are."""
        if self.rows_say_all and [row.id for row in rows] == [row.id for row in self.rows]:
            self._update(rows)
            return
        if len(rows) > len(self.rows):
            self._grow(rows)
        places = {row.id: place for place, row in enumerate(rows)}
        # Rows that are leaving go to the end first, so that one removal takes them all.
        leaving = [row for row in self.rows if row.id not in places]
        self._reorder([*rows, *leaving][: len(self.rows)])
        if len(rows) < len(self.rows):
            self.beginRemoveRows(_ROOT, len(rows), len(self.rows) - 1)
            self.rows = rows
            self.endRemoveRows()
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.columns) - 1))

    def _update(self, rows: list[Seat]) -> None:
        before, self.rows = self.rows, rows
        for place, (was, now) in enumerate(zip(before, rows, strict=True)):
            if was != now:
                self.dataChanged.emit(self.index(place, 0), self.index(place, len(self.columns) - 1))

    def _grow(self, rows: list[Seat]) -> None:
        known = {row.id for row in self.rows}
        self.beginInsertRows(_ROOT, len(self.rows), len(rows) - 1)
        self.rows = [*self.rows, *(row for row in rows if row.id not in known)][: len(rows)]
        self.endInsertRows()

    def _reorder(self, rows: list[Seat]) -> None:
        if [row.id for row in rows] == [row.id for row in self.rows]:
            self.rows = rows
            return
        self.layoutAboutToBeChanged.emit()
        places = {row.id: place for place, row in enumerate(rows)}
        before = self.persistentIndexList()
        moved = [(places.get(self.rows[each.row()].id, -1), each.column()) for each in before]
        self.rows = rows
        self.changePersistentIndexList(before, [self.index(row, column) for row, column in moved])
        self.layoutChanged.emit()
