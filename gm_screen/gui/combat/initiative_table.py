"""The order of the fight, in which a row can be dragged to a new place."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from gm_screen.gui.itemviews.columns import order_columns
from gm_screen.gui.itemviews.creature_table import CreatureTable
from gm_screen.gui.itemviews.row_painter import CachingRowPainter
from gm_screen.gui.theme import colour
from gm_screen.rules import Rules
from gm_screen.text.i18n import _


class InitiativeTable(CreatureTable):
    dragged = Signal(int, int)
    """A creature's id, and its new place."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(_("Order of the fight"), order_columns(rules))
        self.rows.rows_are_self_contained = True
        self.row_painter = CachingRowPainter()
        self._held: int | None = None
        self._over: int | None = None
        self.rows.rowsInserted.connect(self.fit_rows)
        self.rows.rowsRemoved.connect(self.fit_rows)

    def fit_rows(self) -> None:
        """Rows close up before the table scrolls, so that a large fight is seen whole."""
        text = self.fontMetrics().height()
        fitting = self.viewport().height() // max(1, len(self.rows.rows))
        self.verticalHeader().setMinimumSectionSize(text + 8)
        self.verticalHeader().setDefaultSectionSize(min(text + 20, max(text + 8, fitting)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        place = self.rowAt(round(event.position().y()))
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._held = place if plain and place >= 0 and self.rows.rows[place].initiative is not None else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            super().mouseMoveEvent(event)
            return
        y = round(event.position().y())
        place = self.rowAt(y)
        self._over = place if place >= 0 else 0 if y < 0 else len(self.rows.rows) - 1
        self.scrollTo(self.rows.index(self._over, 1))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, over, self._held, self._over = self._held, self._over, None, None
        super().mouseReleaseEvent(event)
        self.viewport().update()
        if held is not None and over not in (None, held):
            self.dragged.emit(self.rows.rows[held].id, over)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._held is not None and self._over is not None and self._over != self._held:
            y = self.rowViewportPosition(self._over) + self.rowHeight(self._over) * (self._over > self._held)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(QRect(0, y - 1, self.viewport().width(), 3), colour("accent"))
