"""An open campaign: one action is one transaction and one undo step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Self

from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key
from gm_screen.domain.phrase import Phrase, Refusal
from gm_screen.domain.play import Entry
from gm_screen.domain.rolls import DiceSource, Roll, Step, Waiting
from gm_screen.domain.world import World
from gm_screen.importers.columns import one_line
from gm_screen.reference.bestiary import built_in
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.services.portrait import Portrait
from gm_screen.services.table import Action, Table
from gm_screen.storage import store

SUFFIX = ".gmscreen"


@dataclass(frozen=True, slots=True)
class Report:
    """What an action did, or would do."""

    steps: tuple[Step, ...] = ()
    reminders: tuple[Phrase, ...] = ()
    entries: tuple[Entry, ...] = ()
    after: World | None = None
    waiting: Roll | None = None
    refusal: Refusal | None = None


class Campaign:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._store = store.Store(path)
        self._portraits: dict[int, Portrait] = {}
        self.on_change: Callable[[], None] = lambda: None
        self.world = self._store.world()
        if self.world.rules not in RULE_SET_IDS:
            self.close()
            raise Refusal("campaign-too-new", path=str(path))
        self.rules = rule_set(self.world.rules, self.world.rulings, self.world.house)

    @classmethod
    def create(cls, path: Path, rules_id: str, name: str = "") -> Self:
        store.create(path, World(one_line(name or path.stem[:40]), rules_id))
        return cls(path)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    # Acting

    def perform(self, action: Action, dice: DiceSource) -> Report:
        with self._store.writing():
            before = self._store.world()
            table = Table(before, dice, self.own_monsters)
            report = _played(table, action)
            assert report.after is not None
            if report.after != before or table.entries or table.new_monsters or table.gone_monsters:
                self._store.save(
                    table.label, report.after, table.entries, table.new_monsters, table.gone_monsters
                )
        self.refresh()
        return report

    def preview(self, action: Action, dice: DiceSource) -> Report:
        """Play as far as the dice allow, and store nothing."""
        table = Table(self.world, dice, self.own_monsters)
        try:
            return _played(table, action)
        except Waiting as waiting:
            return Report(
                tuple(table.play.steps),
                tuple(table.play.reminders),
                tuple(table.entries),
                waiting=waiting.roll,
            )
        except Refusal as refusal:
            return Report(tuple(table.play.steps), refusal=refusal)

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Actions that make up a new campaign's starting point: one transaction, and nothing to undo."""
        with self._store.writing():
            yield
            self._store.forget_steps()

    def step(self, *, undo: bool) -> str:
        """Undo or redo, and give the action's label."""
        label = self._store.step(undo=undo)
        self.refresh()
        return label

    def refresh(self) -> None:
        """Catch up with the file, which another program may have written too."""
        world = self._store.world()
        if world is self.world:
            return
        if (world.rulings, world.house) != (self.world.rulings, self.world.house):
            self.rules = rule_set(world.rules, world.rulings, world.house)
            self._portraits.clear()
        self.world = world
        self.on_change()

    # Asking

    def step_label(self, *, undo: bool) -> str | None:
        return self._store.step_label(undo=undo)

    def portrait(self, creature_id: int) -> Portrait:
        """The same object for as long as the creature is the same, so that views can tell what changed."""
        creature = self.world.creatures[creature_id]
        known = self._portraits.get(creature_id)
        if known is None or (known.creature is not creature and known.creature != creature):
            known = self._portraits[creature_id] = Portrait(creature, self.rules)
        return known

    def portraits(self) -> list[Portrait]:
        return [self.portrait(creature_id) for creature_id in self.world.creatures]

    def log(
        self, count: int, subject_id: int | None = None, *, actor_too: bool = False, before: int | None = None
    ) -> list[Entry]:
        return self._store.log(count, subject_id, actor_too=actor_too, before=before)

    def reversed_ids(self) -> set[int]:
        return self._store.reversed_ids()

    def own_monsters(self) -> list[Creature]:
        return self._store.bestiary()

    def bestiary(self) -> list[Creature]:
        """The GM's own entries, and the built-in ones that they do not replace by name."""
        own = self.own_monsters()
        taken = {key(each.name) for each in own}
        return [*own, *(each for each in built_in(self.rules.edition.name) if key(each.name) not in taken)]


def _played(table: Table, action: Action) -> Report:
    action(table)
    after = table.finish()
    return Report(tuple(table.play.steps), tuple(table.play.reminders), tuple(table.entries), after)
