"""The connection to a campaign file, which is made afresh whenever the file fails or is replaced."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gm_screen.domain.messages import Refusal
from gm_screen.storage import backups, checksum, integrity, migrate, undo
from gm_screen.storage.connection import (
    connect,
    errors_as_refusals,
    run_script,
    set_outside_transaction,
    transaction,
)
from gm_screen.storage.lock import CampaignLock

_SETTINGS = (
    "foreign_keys = ON",
    # With less, a power cut can take back the last action. The second is for macOS.
    "synchronous = EXTRA",
    "fullfsync = ON",
    "temp_store = MEMORY",
    # Changing back has SQLite delete the empty journal of a writer that was killed as it began.
    "journal_mode = PERSIST",
    "journal_mode = DELETE",
)
_CHECKED_AT_ONCE = 8 * 2**20
"""Bytes up to which a file is checked on opening. A larger one is checked before its first action."""


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes when the file is written or replaced, or None if it is missing."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size
    return None


class CampaignFile:
    def __init__(self, path: Path) -> None:
        integrity.require_campaign(path)
        self._path = path
        self._lock = CampaignLock(path)
        self._connection: Connection | None = None
        self._stamp: tuple[int, ...] | None = None
        self._is_checked = self._has_triggers = self._needs_check = self._is_closed = False

    def _connect(self) -> Connection:
        assert not self._is_closed
        if (stamp := _stamp(self._path)) is None:
            raise Refusal("campaign-unreachable", path=str(self._path))
        integrity.require_campaign(self._path)
        connection = connect(self._path)
        try:
            if migrate.format_of(connection, self._path) != migrate.HEAD:
                self.claim()
                backups.back_up(self._path, backups.UPGRADE)
                migrate.upgrade(connection, self._path)
            self._is_checked = stamp[-1] <= _CHECKED_AT_ONCE
            if self._is_checked:
                integrity.check(connection, self._path)
            for setting in _SETTINGS:
                set_outside_transaction(connection, setting)
        except BaseException:
            connection.close()
            raise
        self._stamp, self._has_triggers = _stamp(self._path), False
        return connection

    def _install_triggers(self, connection: Connection) -> None:
        """Prepare a connection for its first write. Opening and reading do not wait for this."""
        try:
            with transaction(connection, writing=False):
                statements = [*undo.triggers(), *checksum.triggers(connection)]
            run_script(connection, statements)
        except BaseException:
            self._disconnect()
            raise
        self._has_triggers = True

    def _disconnect(self) -> None:
        """Drop the connection; the next use reconnects, as after a USB drive is reinserted."""
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(DBAPIError):
                connection.close()

    def close(self) -> None:
        self._is_closed = True
        self._disconnect()
        self._lock.release()

    def claim(self) -> None:
        """Take the campaign's lock, and hold it until closing."""
        integrity.require_writable(self._path)
        self._lock.acquire()

    def request_integrity_check(self) -> None:
        """Have the file checked before it is written again. Any thread may ask."""
        self._needs_check = True

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[Connection]:
        is_between = self._connection is not None and not self._connection.in_transaction()
        if is_between and (self._needs_check or _stamp(self._path) not in (self._stamp, None)):
            # SQLite's cache would hide damage, and may hide a plain copy made over the file.
            self._needs_check = False
            self._disconnect()
        with errors_as_refusals(self._path):
            connection = self._connection = self._connection or self._connect()
            if writing and not self._has_triggers:
                self._install_triggers(connection)
            try:
                with transaction(connection, writing=writing):
                    yield connection
            except DBAPIError:
                # After a failed commit, only the file can tell what it holds.
                if not connection.in_transaction():
                    self._disconnect()
                raise

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction(writing=False)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self.claim()
        with self._transaction(writing=True) as connection:
            if not self._is_checked:
                integrity.check(connection, self._path)
                self._is_checked = True
            yield connection
        self._stamp = _stamp(self._path)
