"""The line for text commands, with its history, the rest of the word in grey, and what the line will do."""

from collections.abc import Mapping
from random import Random

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold
from gm_screen.gui import lazy
from gm_screen.gui.context import AppContext
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import ENTER_KEYS, keys_of
from gm_screen.gui.widgets.health_bar import draw_text, small
from gm_screen.text.i18n import _
from gm_screen.text.render import Span, explain

_MOST_NAMED = 4
_LINES_IN_THE_LOG = 16


def _spans(line: str) -> list[Span]:
    """An indented line explains the one above it."""
    return [Span(line.strip(), "muted" * line.startswith(" "))]


class CommandBar(QLineEdit):
    replied = Signal(str)
    previewed = Signal(str, str)
    """What the line would do, or why not; and the role in which to show that."""
    left = Signal()

    def __init__(self, app: AppContext, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._app, self._actions, self._keys = app, actions, keys_of(actions["command"])
        self._history = app.history
        self._back = 0
        self._completion = ""
        self.setProperty("role", "command")
        self.setAccessibleName(_("Command"))
        self.setPlaceholderText(_("Type a command such as “help”, or anything in the menus"))
        self.setTextMargins(0, 0, px(56), 0)
        self.textChanged.connect(self._suggest)

    def _menu_actions(self, line: str) -> list[QAction]:
        """Those whose words begin as the line's do. A command of the same name goes first."""
        typed = fold(line).split()
        if not typed or typed[0] in lazy.commands.COMMANDS:
            return []

        def fits(action: QAction) -> bool:
            return all(any(word.startswith(start) for word in fold(action.text()).split()) for start in typed)

        found = (action for action in self._actions.values() if action.isEnabled() and fits(action))
        return sorted(
            found, key=lambda action: (not fold(action.text()).startswith(typed[0]), len(action.text()))
        )

    def _suggest(self, line: str) -> None:
        whole = lazy.completion.completed(self._app.campaign, line)
        self._completion = "" if whole == line else whole
        self.previewed.emit(self._preview_text(line), "muted")

    def _preview_text(self, line: str) -> str:
        if found := self._menu_actions(line):
            first, *others = (
                " ".join(filter(None, (each.text(), keys_of(each) and f"({keys_of(each)})")))
                for each in found[:_MOST_NAMED]
            )
            return "   ·   ".join([_("Enter: {action}").format(action=first), *others])
        try:
            reply = lazy.commands.execute(self._app.campaign, line, Random(), previewing=True)
        except Refusal as refusal:
            return explain(refusal)
        return reply.text if reply else ""

    def _run(self) -> None:
        line = self.text()
        if found := self._menu_actions(line):
            self.clear()
            self.left.emit()
            found[0].trigger()
            return
        try:
            # A forecast takes many seconds, so its dialog plays it in another process.
            scenario = lazy.commands.forecast.asked_for(self._app.campaign, line, self._app.random)
            reply = None if scenario else lazy.commands.execute(self._app.campaign, line, self._app.random)
        except Refusal as refusal:
            self.previewed.emit(explain(refusal), "error")
            return
        self.clear()
        if reply is not None or scenario:
            self._history[:], self._back = [*(each for each in self._history if each != line), line], 0
        if scenario:
            self._app.dialog_wanted.emit(lazy.forecast_dialog.ForecastDialog(self._app, scenario))
        elif reply is not None:
            self._answer(line, reply.text if reply.aside is None else reply.aside)

    def _answer(self, line: str, text: str) -> None:
        if len(lines := text.splitlines()) > _LINES_IN_THE_LOG:
            self._app.dialog_wanted.emit(lazy.info_dialog.text_dialog(line[:40], map(_spans, lines)))
        else:
            self.replied.emit(text)

    def _browse_history(self, steps: int) -> None:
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
            self._browse_history(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line, whole = self.text(), self._completion
        with QPainter(self) as painter:
            keys = QRectF(self.width() - px(56), 0, px(54), self.height())
            draw_text(painter, keys, "Tab" if whole else self._keys, "muted", small(self.font()))
            if whole and self.cursorPosition() == len(line):
                goes_on = fold(whole).startswith(fold(line))
                rest = whole[len(line) :] if goes_on else f"   {whole[line.rfind(' ') + 1 :]}"
                left = self.cursorRect().center().x() + 1
                draw_text(painter, QRectF(left, 0, keys.left() - left, self.height()), rest, "muted")
