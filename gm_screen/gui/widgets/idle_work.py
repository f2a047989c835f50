"""Work that is done in slices between events, so that a key never waits for the whole of it."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

# Long enough for what the key changed to be painted first.
_PAUSE = 16


class IdleWork(QObject):
    def __init__(self, parent: QObject, pause: int = _PAUSE) -> None:
        super().__init__(parent)
        self._pause = pause
        self._slices: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_a_slice)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def start(self, slices: Iterator[None]) -> None:
        """Start new work, and drop whatever is left of the earlier."""
        self._slices = slices
        self._timer.start(self._pause)

    def stop(self) -> None:
        self._timer.stop()

    def _do_a_slice(self) -> None:
        if next(self._slices, False) is None:
            self._timer.start(0)
