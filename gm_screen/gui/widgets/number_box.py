"""A box for one whole number, which may stay empty."""

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from gm_screen.gui.theme import px
from gm_screen.gui.widgets.labels import restyle
from gm_screen.text.numbers import number

BOX_WIDTH = 58


class NumberBox(QLineEdit):
    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "die")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[-+−]?[0-9]{0,9}"), self))
        self.setFixedWidth(px(BOX_WIDTH))
        self.textChanged.connect(self._restyle)
        self._restyle()

    @property
    def value(self) -> int | None:
        text = self.text().replace("−", "-")
        return int(text) if text.strip("+-") else None

    def suggest(self, value: int | None) -> None:
        """Show the program's own figure, which stands until something is typed."""
        self.setPlaceholderText("" if value is None else number(value))

    def _restyle(self) -> None:
        restyle(self, "typed", bool(self.text()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # Qt hides a centred placeholder under the focus, just when the GM wants to see the roll.
        if self.hasFocus() and not self.text() and self.placeholderText():
            with QPainter(self) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.placeholderText())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass letters on to the dialog, since they are of no use here."""
        if event.text().isalpha():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()
