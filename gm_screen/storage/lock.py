"""The right to write a campaign, which one program has at a time.

It is SQLite's lock on an empty file beside the campaign. The system frees that however the program
ends, so a file left behind means nothing. The campaign itself stays open to readers.
"""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from gm_screen.domain.messages import Refusal
from gm_screen.storage.atomic_write import write_refusal


def _is_same_file(path: Path, known: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), known)
    except OSError:
        return False


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        real = Path(os.path.realpath(campaign))
        self._file = real.with_name(f".{real.name}.lock")
        self._held: tuple[sqlite3.Connection, os.stat_result] | None = None

    def take(self) -> None:
        """Again if its file has gone, as when the last holder deleted it just as we opened it."""
        while self._held is None or not _is_same_file(self._file, self._held[1]):
            self.release()
            try:
                self._try()
            except (OSError, sqlite3.Error) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise Refusal("campaign-in-use", path=str(self._campaign)) from None
                raise write_refusal(error, self._campaign) from error

    def _try(self) -> None:
        with suppress(FileExistsError):
            self._file.touch(exist_ok=False)
        with suppress(FileNotFoundError):
            known = self._file.stat()
            if known.st_size:
                # Whatever wrote into it was not a holder, and SQLite would not lock it.
                os.truncate(self._file, 0)
            connection = sqlite3.connect(self._file, timeout=0, isolation_level=None)
            try:
                connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error:
                connection.close()
                raise
            self._held = connection, known

    def release(self) -> None:
        if self._held is None:
            return
        (connection, known), self._held = self._held, None
        is_ours = _is_same_file(self._file, known)
        if os.name == "nt":
            # There an open file cannot be deleted, which also protects the next holder's.
            connection.close()
        if is_ours:
            with suppress(OSError):
                self._file.unlink()
        connection.close()
