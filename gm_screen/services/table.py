"""The working copy on which one action is played. Nothing reaches the file until the action is over."""

from collections.abc import Callable
from dataclasses import replace

from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Entry, Play
from gm_screen.domain.rolls import DiceSource
from gm_screen.domain.world import World
from gm_screen.rules import rule_set
from gm_screen.rules.body import Body


class Table:
    def __init__(self, world: World, dice: DiceSource) -> None:
        self._start = world
        self.rules = rule_set(world.rules, world.rulings)
        self.play = Play(dice)
        self.name, self.day, self.supplies = world.name, world.day, world.supplies
        self.rulings = dict(world.rulings)
        self.creatures = dict(world.creatures)
        self.fight = world.fight
        self._next_id = world.next_id
        self.label = ""
        self.entries: list[Entry] = []
        self.new_monsters: list[Creature] = []

    def begin(self, label: str) -> None:
        """Name the undo step. An action that calls another keeps its own name."""
        self.label = self.label or label

    def body(self, creature_id: int) -> Body:
        if creature_id not in self.creatures:
            raise Refusal("creature-gone")
        body: Body = self.rules.body(self.creatures[creature_id])
        return body

    def living(self, creature_id: int) -> Body:
        body = self.body(creature_id)
        if body.is_dead:
            raise Refusal("is-dead", who=body.name)
        return body

    def put(self, *bodies: Body) -> None:
        for body in bodies:
            self.keep(body.creature)

    def keep(self, creature: Creature) -> None:
        if creature != self.creatures.get(creature.id):
            self.creatures[creature.id] = creature

    def admit(self, creature: Creature) -> Creature:
        admitted = replace(creature, id=self._next_id)
        self._next_id += 1
        self.keep(admitted)
        return admitted

    def names(self) -> list[str]:
        return [creature.name for creature in self.creatures.values()]

    def present(self, group: str = "") -> list[int]:
        """The living who are neither away nor retired."""
        chosen = (
            each for each in self.creatures.values() if each.present and key(group) in ("", key(each.group))
        )
        return [each.id for each in chosen if not self.rules.body(each).is_dead]

    def log(self, subject_id: int | None = None, actor_id: int | None = None) -> None:
        """Close a paragraph of the log, if anything was told."""
        events, steps = self.play.take()
        if events:
            self.entries.append(Entry(events, steps, self.day, subject_id, actor_id))

    def finish(self) -> World:
        self._release_patients()
        self.log()
        return replace(
            self._start,
            name=self.name,
            day=self.day,
            supplies=self.supplies,
            rulings=self.rulings,
            creatures=self.creatures,
            fight=self.fight,
            next_id=self._next_id,
        )

    def _release_patients(self) -> None:
        """However a carer was lost, the care ends."""
        for patient in [each for each in self.creatures.values() if each.state.carer_id is not None]:
            carer = self.creatures.get(patient.state.carer_id or 0)
            if carer is None or carer.retired or self.rules.body(carer).is_dead:
                self.put(self.rules.without_carer(self.body(patient.id)))


Action = Callable[[Table], object]
