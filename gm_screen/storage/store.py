"""An open campaign file, and the one path by which it is written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select
from sqlalchemy.exc import DBAPIError

from gm_screen.domain.archive import Archive
from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Entry
from gm_screen.domain.world import World
from gm_screen.storage import backups, codec, drafts, journal, migrate, seal, soundness, worlds
from gm_screen.storage.connection import connect, faults_refused, set_outside_transaction, transaction
from gm_screen.storage.lock import Lock
from gm_screen.storage.models import LogRow, MonsterRow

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
_REVERSED = select(LogRow.reverses_id).where(LogRow.reverses_id.is_not(None))
_FEW = 500
_CHECKED_AT_ONCE = 8 * 2**20
"""Bytes. A larger file would hold up the start, so it is checked before its first action."""


def create(path: Path, world: World) -> None:
    """Never overwrites, and leaves nothing behind if it fails."""
    with drafts.drafting(path, new=True) as draft, faults_refused(path):
        draft.touch()
        with connect(draft) as connection:
            migrate.upgrade(connection, path)
            with transaction(connection, writing=True):
                worlds.write(connection, None, world)
                seal.renew(connection)


def _stamp(path: Path) -> tuple[int, ...] | None:
    """It changes when the file is written or replaced. None while the file is away."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size
    return None


class Store:
    def __init__(self, path: Path) -> None:
        soundness.require_campaign(path)
        self.path = path
        self._lock = Lock(path)
        self._connection: Connection | None = None
        self._world: World | None = None
        self._labels: dict[bool, str | None] = {}
        self._version_read = -1
        self._stamp: tuple[int, ...] | None = None
        self._rules = ""
        self._is_checked = self._is_in_doubt = self._is_writing = self._is_closed = False
        try:
            self.world()
        except BaseException:
            self.close()
            raise

    # The connection

    def _connect(self) -> Connection:
        assert not self._is_closed
        if (stamp := _stamp(self.path)) is None:
            raise Refusal("campaign-unreachable", path=str(self.path))
        soundness.require_campaign(self.path)
        connection = connect(self.path)
        try:
            if migrate.format_of(connection, self.path) != migrate.HEAD:
                self.claim()
                backups.back_up(self.path, backups.UPGRADE)
                migrate.upgrade(connection, self.path)
            self._is_checked = stamp[-1] <= _CHECKED_AT_ONCE
            if self._is_checked:
                soundness.check(connection, self.path)
            for setting in _SETTINGS:
                set_outside_transaction(connection, setting)
            with transaction(connection, writing=False):
                journal.install(connection)
                seal.install(connection)
        except BaseException:
            connection.close()
            raise
        self._stamp = _stamp(self.path)
        return connection

    def _disconnect(self) -> None:
        """The next use connects afresh, and so finds a stick that has been put back."""
        connection, self._connection, self._world = self._connection, None, None
        if connection is not None:
            with suppress(DBAPIError):
                connection.close()

    def close(self) -> None:
        self._is_closed = True
        self._disconnect()
        self._lock.release()

    def claim(self) -> None:
        """Become the one program that may write it, until it is closed."""
        soundness.require_writable(self.path)
        self._lock.take()

    def doubt(self) -> None:
        """Have it checked through before it is written again. Any thread may ask."""
        self._is_in_doubt = True

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[Connection]:
        is_between = self._connection is not None and not self._connection.in_transaction()
        if is_between and (self._is_in_doubt or _stamp(self.path) not in (self._stamp, None)):
            # SQLite's cache would hide damage, and may hide a plain copy made over the file.
            self._is_in_doubt = False
            self._disconnect()
        with faults_refused(self.path):
            connection = self._connection = self._connection or self._connect()
            try:
                with transaction(connection, writing=writing):
                    yield connection
            except DBAPIError:
                # After a failed commit, only the file can tell what it holds.
                if not connection.in_transaction():
                    self._disconnect()
                raise

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """What is read inside is still true when it is written."""
        if self._is_writing and self._connection is not None:
            yield self._connection
            return
        self.claim()
        before = self._world
        try:
            with self._transaction(writing=True) as connection:
                if not self._is_checked:
                    soundness.check(connection, self.path)
                    self._is_checked = True
                self.world()
                self._is_writing = True
                yield connection
            self._stamp = _stamp(self.path)
        except BaseException:
            if self._world is not before:
                self._world = None
            raise
        finally:
            self._is_writing = False
            self._labels.clear()

    # What it holds

    def world(self) -> World:
        """Read again only if another program has written since, which none can while we write."""
        if self._is_writing and self._world is not None:
            return self._world
        with self._transaction(writing=False) as connection:
            version = connection.exec_driver_sql("PRAGMA data_version").scalar_one()
            if self._world is None or version != self._version_read:
                world = worlds.read(connection)
                if self._rules not in ("", world.rules):
                    raise Refusal("campaign-replaced", path=str(self.path))
                self._world, self._version_read, self._rules = world, version, world.rules
                self._labels.clear()
            return self._world

    def save(
        self,
        label: str,
        world: World,
        entries: Sequence[Entry],
        monsters: Sequence[Creature],
        gone: Sequence[str] = (),
        *,
        as_whole_log: bool = False,
    ) -> None:
        """One action: one undo step."""
        with self.writing() as connection, journal.recording(connection, label):
            worlds.write(connection, self.world(), world)
            if gone:
                connection.execute(delete(MonsterRow).where(MonsterRow.name_key.in_(map(key, gone))))
            worlds.put(connection, MonsterRow, "name_key", [codec.monster_columns(each) for each in monsters])
            if as_whole_log:
                connection.execute(delete(LogRow))
            if entries:
                ids = (each.id if as_whole_log else None for each in entries)
                rows = [
                    codec.entry_columns(each) | {"id": id_} for each, id_ in zip(entries, ids, strict=True)
                ]
                connection.execute(insert(LogRow), rows)
            self._world = world

    def step_label(self, *, undo: bool) -> str | None:
        """Remembered, since the menus ask at every change of selection."""
        if undo not in self._labels:
            with self._transaction(writing=False) as connection:
                steps = {way: journal.next_step(connection, undo=way) for way in (True, False)}
            self._labels = {way: step[1] if step else None for way, step in steps.items()}
        return self._labels[undo]

    def step(self, *, undo: bool) -> str:
        """Undo or redo one action, and give its label."""
        with self.writing() as connection:
            step = journal.next_step(connection, undo=undo)
            if step is None:
                raise Refusal("nothing-to-undo" if undo else "nothing-to-redo")
            before, touched = self.world(), journal.replay(connection, step[0], undo=undo)
            few = worlds.creatures_after(connection, before, touched) if len(touched) <= _FEW else None
            self._world = worlds.read(connection, few)
        return step[1]

    def forget_steps(self) -> None:
        with self.writing() as connection:
            journal.clear(connection)

    def log(
        self,
        count: int | None,
        subject_id: int | None = None,
        *,
        actor_too: bool = False,
        before: int | None = None,
    ) -> list[Entry]:
        """The latest entries, or the latest before an id, oldest first."""
        query = select(LogRow).order_by(LogRow.id.desc()).limit(count)
        if subject_id is not None:
            about = LogRow.subject_id == subject_id
            query = query.where(about | (LogRow.actor_id == subject_id) if actor_too else about)
        if before is not None:
            query = query.where(LogRow.id < before)
        with self._transaction(writing=False) as connection:
            return [codec.entry_from(row) for row in connection.execute(query)][::-1]

    def reversed_ids(self) -> set[int]:
        with self._transaction(writing=False) as connection:
            return set(filter(None, connection.scalars(_REVERSED)))

    def bestiary(self) -> list[Creature]:
        with self._transaction(writing=False) as connection:
            return [
                codec.monster_from(row)
                for row in connection.execute(select(MonsterRow).order_by(MonsterRow.id))
            ]

    def archive(self) -> Archive:
        with self._transaction(writing=False):
            return Archive(self.world(), tuple(self.bestiary()), tuple(self.log(None)))
