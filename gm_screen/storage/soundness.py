"""Whether a file is a campaign, whole, and ours to write. Nothing here alters it."""

import os
import stat
from pathlib import Path

from sqlalchemy import Connection, func, select

from gm_screen.domain.phrase import Refusal
from gm_screen.storage import codec, migrate, places, worlds
from gm_screen.storage.connection import APPLICATION_ID, connect, faults_refused, transaction
from gm_screen.storage.models import LogRow, MonsterRow

_MAGIC = b"SQLite format 3\0"
_ID = slice(68, 72)


def require_campaign(path: Path) -> None:
    """By its first bytes, because SQLite would tidy another program's database on opening it."""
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
    """SQLite needs the folder too. The mode counts even for an administrator, whom nothing stops."""
    try:
        real = path.resolve(strict=True)
        is_allowed = real.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    except OSError as error:
        raise Refusal("campaign-unreachable", path=str(path)) from error
    if real.parent.parent == places.backups_folder().resolve():
        raise Refusal("campaign-is-a-backup", path=str(path))
    if not (is_allowed and os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)):
        raise Refusal("campaign-read-only", path=str(path))


def check(connection: Connection, path: Path, *, thorough: bool) -> None:
    """SQLite's own structure; and if thorough its indexes, and that what it holds can be read."""
    with transaction(connection, writing=False):
        pragma = "integrity_check" if thorough else "quick_check"
        is_whole = connection.exec_driver_sql(f"PRAGMA {pragma}(1)").scalar() == "ok"
        if not is_whole or connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Refusal("campaign-damaged", path=str(path))
        if thorough and migrate.format_of(connection, path) == migrate.HEAD:
            _check_content(connection, path)


def _check_content(connection: Connection, path: Path) -> None:
    worlds.read(connection)
    for row in connection.execute(select(MonsterRow)):
        codec.monster_from(row)
    # In SQL, so that a long log does not hold up the window from another thread.
    documents = (LogRow.events, LogRow.steps, func.coalesce(LogRow.change, "0"))
    if connection.scalar(select(LogRow.id).where(func.min(*map(func.json_valid, documents)) == 0)):
        raise Refusal("campaign-damaged", path=str(path))


def check_copy(copy: Path, original: Path) -> None:
    """A refusal names the original."""
    with faults_refused(original), connect(copy) as connection:
        check(connection, original, thorough=True)
