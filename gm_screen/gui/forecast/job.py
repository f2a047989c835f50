"""One view's forecast in the worker processes."""

from PySide6.QtCore import QObject, QTimer, Signal

from gm_screen.services.forecast.scenario import Scenario
from gm_screen.services.forecast.statistics import Forecast
from gm_screen.services.forecast.worker import Worker, is_finished

WORKER = Worker()
_TICK = 40
"""The polling interval in milliseconds. The first tick starts the work, so that quick changes ask once."""


class ForecastJob(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scenario: Scenario | None = None
        self.forecast: Forecast | None = None
        self.was_lost = False
        self._job = 0
        self._timer = QTimer(self, interval=_TICK)
        self._timer.timeout.connect(self._tick)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    @property
    def is_done(self) -> bool:
        return bool(self.forecast and self.scenario and is_finished(self.scenario, self.forecast))

    def reset(self, scenario: Scenario | None) -> None:
        """Take a new scenario, and drop the last one's results."""
        self.scenario, self.forecast, self.was_lost = scenario, None, False
        self.stop()

    def start(self) -> None:
        self.reset(self.scenario)
        if self.scenario:
            self._timer.start()
            self.changed.emit()

    def stop(self) -> None:
        """Stop the work, and keep the results so far."""
        WORKER.cancel(self._job)
        self._job = 0
        self._timer.stop()
        self.changed.emit()

    def _tick(self) -> None:
        if self._job:
            WORKER.deliver()
        elif self.scenario:
            self._job = WORKER.start(self.scenario, self._on_result)

    def _on_result(self, forecast: Forecast | None) -> None:
        self.forecast, self.was_lost = forecast or self.forecast, forecast is None
        if self.was_lost or self.is_done:
            self._timer.stop()
        self.changed.emit()
