"""What the tables of creatures and of words share: whole rows, Enter to open, and advice when empty."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from gm_screen.gui.theme import colour
from gm_screen.gui.widgets.buttons import ENTER_KEYS


class BaseTable(QTableView):
    picked = Signal()
    """The selection has moved."""
    opened = Signal()
    """Enter or a double click."""

    def __init__(self, name: str, header: QHeaderView | None = None) -> None:
        super().__init__()
        self.empty_text = ""
        if header is not None:
            self.setHorizontalHeader(header)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        self.doubleClicked.connect(self.opened)

    @property
    def current(self) -> object | None:
        raise NotImplementedError

    def allow_sorting(self, first_by: int = -1) -> None:
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().setSortIndicator(first_by, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here; one that is not available must not move the selection."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.current is not None:
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(40, 0, -40, 0), centred, self.empty_text)
