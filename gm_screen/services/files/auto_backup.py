"""Backs up a campaign on opening, during play, and on closing."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic

from gm_screen.domain.messages import Refusal, message
from gm_screen.storage import backups

INTERVAL = 15 * 60


class AutoBackup:
    """Makes backups in a thread of its own, which also calls `on_failure`. A failure stops nothing."""

    def __init__(self, campaign: Path, on_failure: Callable[[Refusal], None]) -> None:
        self._campaign, self._on_failure = campaign, on_failure
        self._thread = ThreadPoolExecutor(1)
        self._last_error = ""
        self._start(backups.OPENING)

    def _start(self, occasion: str) -> None:
        self._latest, self._future = monotonic(), self._thread.submit(self._back_up, occasion)

    def _back_up(self, occasion: str) -> None:
        try:
            backups.back_up(self._campaign, occasion)
        except Refusal as refusal:
            if refusal.code != self._last_error:
                self._last_error = refusal.code
                self._on_failure(refusal.at(message("no-backup-made")))
        else:
            self._last_error = ""
            # A campaign is closed to be restored, and the backup chosen for that must stay.
            if occasion != backups.CLOSING:
                backups.prune(self._campaign)

    def note_action(self) -> None:
        if monotonic() - self._latest >= INTERVAL:
            self._start(backups.PLAYING)

    def wait(self) -> None:
        self._future.result()

    def close(self) -> None:
        self._thread.shutdown()
        self.wait()
        self._back_up(backups.CLOSING)
