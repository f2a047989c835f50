"""A search box whose arrow keys move through the list that it filters."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from gm_screen.gui.theme import icon

STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}


class SearchBox(QLineEdit):
    def __init__(self, name: str, step: Callable[[int], None], *, escape_clears: bool = False) -> None:
        """Build the box. In a dialog, Esc is left to cancel the dialog."""
        super().__init__()
        self._step, self._escape_clears = step, escape_clears
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)

    def start_search(self) -> None:
        """Take the focus, so that the next letter replaces the old search."""
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self._step(STEPS[event.key()])
        elif event.key() == Qt.Key.Key_Escape and self._escape_clears:
            self.clear()
        else:
            super().keyPressEvent(event)
