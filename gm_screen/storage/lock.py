"""The lock that lets one program at a time write a campaign. The campaign itself stays open to readers.

The system frees the lock however the program ends, so a lock file left behind means nothing.
"""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gm_screen.domain.messages import Refusal
from gm_screen.storage.atomic_write import write_refusal


class CampaignLock:
    def __init__(self, campaign: Path) -> None:
        real = Path(os.path.realpath(campaign))
        self._campaign, self._file = campaign, real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._file, blocking=False, thread_local=False)
        self._locked_file: os.stat_result | None = None

    def _is_held(self) -> bool:
        """Tell whether the file that we locked is still there. It is not after a USB drive was pulled."""
        with suppress(OSError):
            return self._locked_file is not None and os.path.samestat(self._file.stat(), self._locked_file)
        return False

    def acquire(self) -> None:
        if self._is_held():
            return
        self.release()
        try:
            self._file.parent.stat()  # filelock would create a missing folder
            self._lock.acquire()
            self._locked_file = self._file.stat()
        except Timeout:
            raise Refusal("campaign-in-use", path=str(self._campaign)) from None
        except OSError as error:
            raise write_refusal(error, self._campaign) from error

    def release(self) -> None:
        with suppress(OSError):
            if self._is_held():
                self._file.unlink()  # On Windows this fails, and filelock deletes the file.
        with suppress(OSError):
            self._lock.release()
        self._locked_file = None
