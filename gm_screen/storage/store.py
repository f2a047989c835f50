"""An open campaign file, and the one path by which it is written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Entry
from gm_screen.domain.world import World
from gm_screen.storage import codec, journal, migrate, worlds
from gm_screen.storage.connection import connect, faults_refused, set_outside_transaction, transaction
from gm_screen.storage.models import LogRow, MonsterRow


def create(path: Path, world: World) -> None:
    """Never overwrites, and leaves nothing behind if it fails."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise Refusal("file-exists", path=str(path)) from None
    except OSError as error:
        raise Refusal("cannot-write", path=str(path)) from error
    try:
        with faults_refused(path), connect(path) as connection:
            migrate.upgrade(connection, path)
            with transaction(connection, writing=True):
                worlds.write(connection, None, world)
    except BaseException:
        path.unlink()
        raise


class Store:
    def __init__(self, path: Path) -> None:
        try:
            if not path.is_file():
                raise Refusal("no-such-campaign", path=str(path))
        except OSError as error:
            raise Refusal("campaign-unreachable", path=str(path)) from error
        self.path = path
        self._world: World | None = None
        self._version_read = -1
        with faults_refused(path):
            self._connection = connect(path)
            try:
                migrate.ensure_current(self._connection, path)
                set_outside_transaction(self._connection, "foreign_keys = ON")
                with self._reading() as connection:
                    journal.install(connection)
                    self.world()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with faults_refused(self.path), transaction(self._connection, writing=False):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds off other programs, so that what is read inside is still true when it is written."""
        before = self._world
        try:
            with faults_refused(self.path), transaction(self._connection, writing=True):
                yield
        except BaseException:
            if self._world is not before:
                self._world = None
            raise

    def world(self) -> World:
        """Read again only if another program has written since."""
        with self._reading() as connection:
            version = connection.exec_driver_sql("PRAGMA data_version").scalar_one()
            if self._world is None or version != self._version_read:
                self._world, self._version_read = worlds.read(connection), version
            return self._world

    def save(
        self,
        label: str,
        world: World,
        entries: Sequence[Entry],
        monsters: Sequence[Creature],
        gone: Sequence[str] = (),
    ) -> None:
        """One action: one undo step."""
        connection = self._connection
        with self.writing(), journal.recording(connection, label):
            worlds.write(connection, self.world(), world)
            if gone:
                connection.execute(delete(MonsterRow).where(MonsterRow.name_key.in_(map(key, gone))))
            worlds.put(connection, MonsterRow, "name_key", [codec.monster_columns(each) for each in monsters])
            if entries:
                connection.execute(insert(LogRow), [codec.entry_columns(entry) for entry in entries])
            self._world = world

    def step_label(self, *, undo: bool) -> str | None:
        with self._reading() as connection:
            step = journal.next_step(connection, undo=undo)
        return step[1] if step else None

    def step(self, *, undo: bool) -> str:
        """Undo or redo one action, and give its label."""
        with self.writing():
            step = journal.next_step(self._connection, undo=undo)
            if step is None:
                raise Refusal("nothing-to-undo" if undo else "nothing-to-redo")
            journal.replay(self._connection, step[0], undo=undo)
            self._world = None
        return step[1]

    def forget_steps(self) -> None:
        with self.writing():
            journal.clear(self._connection)

    def log(
        self, count: int, subject_id: int | None = None, *, actor_too: bool = False, before: int | None = None
    ) -> list[Entry]:
        """The latest entries, or the latest before an id, oldest first."""
        query = select(LogRow).order_by(LogRow.id.desc()).limit(count)
        if subject_id is not None:
            about = LogRow.subject_id == subject_id
            query = query.where(about | (LogRow.actor_id == subject_id) if actor_too else about)
        if before is not None:
            query = query.where(LogRow.id < before)
        with self._reading() as connection:
            return [codec.entry_from(row) for row in connection.execute(query)][::-1]

    def reversed_ids(self) -> set[int]:
        with self._reading() as connection:
            listed = connection.scalars(select(LogRow.reverses_id).where(LogRow.reverses_id.is_not(None)))
            return set(filter(None, listed))

    def bestiary(self) -> list[Creature]:
        with self._reading() as connection:
            return [
                codec.monster_from(row)
                for row in connection.execute(select(MonsterRow).order_by(MonsterRow.id))
            ]
