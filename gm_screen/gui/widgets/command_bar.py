"""The line for text commands, with its history and the rest of the word in grey."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from gm_screen.commands import execute
from gm_screen.commands.completion import completed
from gm_screen.domain.names import fold
from gm_screen.domain.phrase import Refusal
from gm_screen.gui.desk import Desk
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.painting import draw_text, small
from gm_screen.text.catalogue import _
from gm_screen.text.sentences import explain


class CommandBar(QLineEdit):
    replied = Signal(str)
    failed = Signal(str)
    left = Signal()

    def __init__(self, desk: Desk, keys: str) -> None:
        super().__init__()
        self._desk, self._keys = desk, keys
        self._history: list[str] = []
        self._back = 0
        self._completion = ""
        self.setProperty("role", "command")
        self.setAccessibleName(_("Command"))
        self.setPlaceholderText(_("Type a command, such as “attack”, “hurt” or “help”"))
        self.setTextMargins(0, 0, 56, 0)
        self.textChanged.connect(self._suggest)

    def _suggest(self, line: str) -> None:
        whole = completed(self._desk.campaign, line)
        self._completion = "" if whole == line else whole
        self.failed.emit("")

    def _run(self) -> None:
        line = self.text()
        try:
            reply = execute(self._desk.campaign, line, self._desk.random)
        except Refusal as refusal:
            self.failed.emit(explain(refusal))
            return
        self.clear()
        if reply is not None:
            self._history, self._back = [*(each for each in self._history if each != line), line], 0
            self.replied.emit(reply.text if reply.aside is None else reply.aside)

    def _recall(self, steps: int) -> None:
        self._back = min(max(0, self._back + steps), len(self._history))
        self.setText(self._history[-self._back] if self._back else "")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            undoes = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            # With no text to take back, these keys mean the last action.
            if event.type() == QEvent.Type.ShortcutOverride and undoes and not self.text():
                event.ignore()
                return False
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab and self._completion:
                self.setText(f"{self._completion} ")
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._run()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line, whole = self.text(), self._completion
        with QPainter(self) as painter:
            keys = QRectF(self.width() - 56, 0, 54, self.height())
            draw_text(painter, keys, "Tab" if whole else self._keys, "muted", small(self.font()))
            if whole and self.cursorPosition() == len(line):
                goes_on = fold(whole).startswith(fold(line))
                rest = whole[len(line) :] if goes_on else f"   {whole[line.rfind(' ') + 1 :]}"
                left = self.cursorRect().center().x() + 1
                draw_text(painter, QRectF(left, 0, keys.left() - left, self.height()), rest, "muted")
