"""Opens a campaign that was double-clicked in the Finder. macOS sends an event for it, not an argument."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gm_screen.gui.main_window import MainWindow

_MILLISECONDS_A_TRY = 100


class FileOpener(QObject):
    """Handles file-open events. It filters every event of the program, so only macOS should have one."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._wanted = window, Path()
        self._timer = QTimer(self, interval=_MILLISECONDS_A_TRY)
        self._timer.timeout.connect(self._open)
        application = QApplication.instance()
        assert application is not None
        application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return False
        self._wanted = Path(event.file())
        self._timer.start()
        return True

    def _open(self) -> None:
        window = self._window
        # A dialog belongs to the open campaign, so the new one waits until it closes.
        if window.dialog is None and QApplication.activeModalWidget() is None:
            self._timer.stop()
            if window.app is None or window.app.campaign.path.resolve() != self._wanted.resolve():
                window.attempt(lambda: window.files.open(self._wanted))
