"""What an open campaign file holds, and the one path by which it is written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from gm_screen.domain.archive import Archive
from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Entry
from gm_screen.domain.world import World
from gm_screen.storage import codec, drafts, journal, migrate, seal, worlds
from gm_screen.storage.connection import connect, faults_refused, transaction
from gm_screen.storage.models import LogRow, MonsterRow
from gm_screen.storage.open_file import OpenFile

_REVERSED = select(LogRow.reverses_id).where(LogRow.reverses_id.is_not(None))
_FEW = 500
"""Creatures. An undo that touches more reads them all."""


def create(path: Path, world: World) -> None:
    """Never overwrites, and leaves nothing behind if it fails."""
    with drafts.drafting(path, new=True) as draft, faults_refused(path):
        draft.touch()
        with connect(draft) as connection:
            migrate.upgrade(connection, path)
            with transaction(connection, writing=True):
                worlds.write(connection, None, world)
                seal.renew(connection)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = OpenFile(path)
        self._writing: Connection | None = None
        self._world: World | None = None
        self._read_as: tuple[Connection, int] | None = None
        self._rules = ""
        self._labels: dict[bool, str | None] = {}

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """What is read inside is still true when it is written. An inner use joins the outer."""
        if self._writing is not None:
            yield self._writing
            return
        before = self._world
        try:
            with self.file.writing() as connection:
                self.world()
                self._writing = connection
                yield connection
        except BaseException:
            if self._world is not before:
                self._world = None
            raise
        finally:
            self._writing = None
            self._labels.clear()

    def world(self) -> World:
        """Read again only if another program has written since, which none can while we write."""
        if self._writing is not None and self._world is not None:
            return self._world
        with self.file.reading() as connection:
            version = connection, connection.exec_driver_sql("PRAGMA data_version").scalar_one()
            if self._world is None or version != self._read_as:
                world = worlds.read(connection)
                if self._rules not in ("", world.rules):
                    raise Refusal("campaign-replaced", path=str(self.path))
                self._world, self._read_as, self._rules = world, version, world.rules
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
            with self.file.reading() as connection:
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
        with self.file.reading() as connection:
            return [codec.entry_from(row) for row in connection.execute(query)][::-1]

    def reversed_ids(self) -> set[int]:
        with self.file.reading() as connection:
            return set(filter(None, connection.scalars(_REVERSED)))

    def bestiary(self) -> list[Creature]:
        with self.file.reading() as connection:
            return [
                codec.monster_from(row)
                for row in connection.execute(select(MonsterRow).order_by(MonsterRow.id))
            ]

    def archive(self) -> Archive:
        with self.file.reading():
            return Archive(self.world(), tuple(self.bestiary()), tuple(self.log(None)))
