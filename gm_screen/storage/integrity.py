"""Checks that a file is a campaign, undamaged and writable. Only a copy is ever altered here."""

import os
from pathlib import Path

from sqlalchemy import Connection, delete, select

from gm_screen.domain.messages import Refusal
from gm_screen.storage import checksum, codec, migrate, paths, state_io, undo
from gm_screen.storage.atomic_write import is_read_only
from gm_screen.storage.connection import APPLICATION_ID, connect, errors_as_refusals, transaction
from gm_screen.storage.models import LOG

_MAGIC = b"SQLite format 3\0"
_ID = slice(68, 72)


def require_campaign(path: Path) -> None:
    """Refuse a file whose first bytes are not a campaign's. SQLite would alter a foreign one on opening.

    Never call this during a write: closing any handle on a file frees SQLite's locks on it too.
    """
    try:
        if not path.is_file():
            raise Refusal("no-such-campaign", path=str(path))
        with path.open("rb") as file:
            head = file.read(_ID.stop)
    except OSError as error:
        raise Refusal("campaign-unreachable", path=str(path)) from error
    is_database, is_marked = head.startswith(_MAGIC), head[_ID] == APPLICATION_ID.to_bytes(4)
    if not (is_database and is_marked):
        is_damaged = is_marked or (is_database and len(head) < _ID.stop)
        raise Refusal("campaign-damaged" if is_damaged else "not-a-campaign", path=str(path))


def require_writable(path: Path) -> None:
    """Refuse a backup, or a campaign whose file or folder is read-only. SQLite writes to both."""
    try:
        real = Path(os.path.realpath(path, strict=True))
        is_allowed = not is_read_only(real) and os.access(real.parent, os.W_OK)
    except OSError as error:
        raise Refusal("campaign-unreachable", path=str(path)) from error
    if real.parent.parent == paths.backups_folder().resolve():
        raise Refusal("campaign-is-a-backup", path=str(path))
    if not is_allowed:
        raise Refusal("campaign-read-only", path=str(path))


def check(connection: Connection, path: Path) -> None:
    with transaction(connection, writing=False):
        migrate.format_of(connection, path)
        is_intact = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
        if not (is_intact and checksum.is_intact(connection)):
            raise Refusal("campaign-damaged", path=str(path))


def check_copy(copy: Path, original: Path) -> None:
    """Check a copy for damage. A refusal names the original."""
    with errors_as_refusals(original), connect(copy) as connection:
        check(connection, original)


def salvage(copy: Path, original: Path) -> None:
    """Drop a copy's undo history and unreadable log entries, and accept the rest as it stands."""
    with errors_as_refusals(original), connect(copy) as connection, transaction(connection, writing=True):
        if migrate.format_of(connection, original) == migrate.HEAD:
            undo.clear(connection)
            for line in connection.scalars(select(LOG.c.id)).all():
                try:
                    with errors_as_refusals(original):
                        codec.entry_from(connection.execute(select(LOG).where(LOG.c.id == line)).one())
                except Refusal:
                    connection.execute(delete(LOG).where(LOG.c.id == line))
            state_io.read(connection)
        checksum.renew(connection)
