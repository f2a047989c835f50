"""What the GM sees of an error that nothing expected."""

import sys
import threading
import traceback
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from gm_screen.domain.messages import Refusal
from gm_screen.text.i18n import _
from gm_screen.text.messages.files import fault_text
from gm_screen.text.render import explain


class ErrorReporter(QObject):
    """Reports uncaught errors in a separate window, so that a dialog beneath keeps what was typed."""

    caught = Signal(object)

    def __init__(self, window: QWidget, warn: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._warn = window, warn
        self._seen: set[str] = set()
        self.box: QMessageBox | None = None
        # Queued: the error may come from another thread, or from the middle of painting.
        self.caught.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = lambda _kind, error, _trace: self.caught.emit(error)
        threading.excepthook = lambda arguments: self.caught.emit(arguments.exc_value)

    def _report(self, error: BaseException) -> None:
        from gm_screen.services import error_log

        if isinstance(error, Refusal):
            # A page that reads the log has found the file gone.
            self._warn(explain(error))
            return
        details = "".join(traceback.format_exception(error))
        if details in self._seen:
            # One that comes with every repaint must not keep the GM from the game.
            self._warn(_("The same error has happened again. All that was done before it is saved."))
            return
        self._seen.add(details)
        text = fault_text(error, error_log.record(error))
        if self.box is None or not self.box.isVisible():
            self.box = QMessageBox(QMessageBox.Icon.Warning, "GM Screen", "", parent=self._window)
            self.box.setTextFormat(Qt.TextFormat.PlainText)
            self.box.setText(text)
            self.box.setStandardButtons(QMessageBox.StandardButton.Ok)
            self.box.setDetailedText(details)
            self.box.open()
