"""Short tables as labels in a grid, alone or on a card with a title."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from gm_screen.gui.widgets.labels import Label, clear_layout
from gm_screen.gui.widgets.layouts import pack

_LONGEST_UNWRAPPED = 16


class LabelGrid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(0)
        self._grid.setVerticalSpacing(3)

    def display(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], marked: Sequence[tuple[int, int]] = ()
    ) -> None:
        """Show a table. `marked` are the row and column of each cell that stands out."""
        clear_layout(self._grid)
        columns = max(map(len, (header, *rows)))
        for column, text in enumerate(header):
            self._put(Label(text, "small", wraps=len(text) > _LONGEST_UNWRAPPED), 0, column)
        for place, cells in enumerate(rows):
            if place or header:
                rule = QFrame()
                rule.setProperty("role", "roll")
                rule.setFixedHeight(1)
                self._grid.addWidget(rule, 2 * place + 1, 0, 1, columns)
            for column, text in enumerate(cells):
                role = "warning" if (place, column) in marked else ""
                self._put(Label(text, role, wraps=len(text) > _LONGEST_UNWRAPPED), 2 * place + 2, column)
        for column in range(self._grid.columnCount()):
            longest = max((len(cells[column]) for cells in rows if column < len(cells)), default=0)
            self._grid.setColumnStretch(column, max(longest, 10) if column < columns else 0)
        self.setVisible(bool(rows))

    def _put(self, label: Label, row: int, column: int) -> None:
        label.setContentsMargins(0, 0, 10, 0)
        label.setAlignment(Qt.AlignmentFlag.AlignTop if row else Qt.AlignmentFlag.AlignBottom)
        self._grid.addWidget(label, row, column)


class TableCard(QFrame):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("role", "sheet")
        self.setAccessibleName(title)
        self.grid = LabelGrid()
        heading = Label(title, "figure", wraps=True)
        self.column = pack(QVBoxLayout(self), heading, self.grid, margins=(16, 14, 16, 14), gap=8)
