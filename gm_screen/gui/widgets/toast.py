"""A line that floats over the page: news that fades, or a refusal that stays until the GM goes on."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gm_screen.gui.widgets.labels import Label, restyle

_NEWS_MS = 4500
_WIDEST, _ABOVE_BOTTOM = 720, 72


class Toast(Label):
    def __init__(self, window: QWidget) -> None:
        super().__init__(role="notice", wraps=True)
        self.setParent(window)
        self._window = window
        self._timer = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._timer.timeout.connect(self.hide)
        window.installEventFilter(self)
        self.hide()

    def info(self, text: str) -> None:
        self._show(text, "notice")
        self._timer.start()

    def warn(self, text: str) -> None:
        self._show(text, "alarm")
        self._timer.stop()

    def _show(self, text: str, role: str) -> None:
        restyle(self, "role", role)
        self.display(text)
        self._place()
        self.raise_()

    def _place(self) -> None:
        self.ensurePolished()
        width = min(_WIDEST, self.fontMetrics().size(0, self.text()).width() + 48)
        self.resize(width, self.heightForWidth(width))
        self.move((self._window.width() - width) // 2, self._window.height() - self.height() - _ABOVE_BOTTOM)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
