"""The working copy on which one action is played. Nothing reaches the file until the action is over."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gm_screen.domain.conditions import CONCENTRATING, Condition
from gm_screen.domain.creature import Creature, State
from gm_screen.domain.fight import Fight
from gm_screen.domain.house import House, own_gear
from gm_screen.domain.names import key
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Change, Entry, Play
from gm_screen.domain.rolls import DiceSource
from gm_screen.domain.world import World
from gm_screen.rules import durations, rule_set
from gm_screen.rules.body import Body


def _health_of(state: State) -> tuple[int, ...]:
    return state.damage, state.temporary, state.nonlethal, state.death_failures, bool(state.form)


class Table:
    def __init__(
        self, world: World, dice: DiceSource, own_monsters: Callable[[], Sequence[Creature]] = tuple
    ) -> None:
        self._start = world
        self.own_monsters = own_monsters
        self.house = world.house
        self.rules = rule_set(world.rules, world.rulings, world.house)
        self.play = Play(dice)
        self.name, self.day, self.supplies, self.notes = world.name, world.day, world.supplies, world.notes
        self.rulings = dict(world.rulings)
        self.creatures = dict(world.creatures)
        self.encounters, self.boons = dict(world.encounters), dict(world.boons)
        self.fight, self.parked = world.fight, world.parked
        self.calendar, self.regimen = world.calendar, world.regimen
        self._next_id = world.next_id
        self._before_paragraph: dict[int, State] = {}
        self._bodies: dict[int, Body] = {}
        """A body works each figure out once, so it is kept for as long as its creature is unchanged."""
        self.label = ""
        self.entries: list[Entry] = []
        self.new_monsters: list[Creature] = []
        self.gone_monsters: list[str] = []

    def begin(self, label: str) -> None:
        """Name the undo step. An action that calls another keeps its own name."""
        self.label = self.label or label

    def amend(self, house: House) -> None:
        self.house = house
        self._bodies.clear()
        self.rules = rule_set(self._start.rules, self.rulings, house)

    def _require_known_gear(self, creature: Creature) -> None:
        """It may come from another campaign, or from a log entry older than a deletion."""
        if not own_gear(creature) <= self.house.items.keys():
            raise Refusal("own-gear-unknown", who=creature.name)

    def fights(self) -> list[Fight]:
        """The one under way, then the parked."""
        return [*filter(None, [self.fight]), *self.parked]

    def body(self, creature_id: int) -> Body:
        if creature_id not in self.creatures:
            raise Refusal("creature-gone")
        creature, body = self.creatures[creature_id], self._bodies.get(creature_id)
        if body is None or body.creature is not creature:
            body = self._bodies[creature_id] = self.rules.body(creature)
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
        known = self.creatures.get(creature.id)
        if creature != known:
            self._require_known_gear(creature)
            self._before_paragraph.setdefault(creature.id, (known or creature).state)
            self.creatures[creature.id] = creature

    def admit(self, creature: Creature) -> Creature:
        admitted = replace(creature, id=self._next_id)
        self._next_id += 1
        self.keep(admitted)
        return admitted

    def names(self) -> list[str]:
        return [creature.name for creature in self.creatures.values()]

    def present(self, group: str = "") -> list[int]:
        """The living who are neither away, retired, nor held in a parked fight."""
        held = {creature_id for fight in self.parked for creature_id in fight.ids}
        chosen = (
            each for each in self.creatures.values() if each.present and key(group) in ("", key(each.group))
        )
        return [each.id for each in chosen if each.id not in held and not self.body(each.id).is_dead]

    def log(
        self, subject_id: int | None = None, actor_id: int | None = None, reverses_id: int | None = None
    ) -> None:
        """Close a paragraph of the log, if anything was told."""
        events, steps = self.play.take()
        if events:
            # A change of shape swaps one health for another, and is neither harm nor healing.
            is_final = reverses_id or events[0].code in ("takes-form", "leaves-form")
            change = None if subject_id is None or is_final else self._change_of(subject_id)
            self.entries.append(Entry(events, steps, self.day, subject_id, actor_id, 0, change, reverses_id))
        self._before_paragraph.clear()

    def _change_of(self, creature_id: int) -> Change | None:
        if creature_id not in self.creatures or creature_id not in self._before_paragraph:
            return None
        before, after = self._before_paragraph[creature_id], self.creatures[creature_id].state
        return Change(before, after) if _health_of(before) != _health_of(after) else None

    def end_conditions(self, is_over: Callable[[Condition], bool]) -> None:
        """Whoever bears them."""
        for bearer in [each for each in self.creatures.values() if any(map(is_over, each.state.conditions))]:
            self.put(durations.end_where(self.body(bearer.id), is_over, self.play))
            self.log(bearer.id)

    def finish(self) -> World:
        self.log()
        self._release_patients()
        self.break_concentration()
        patterns = (band.pattern for each in self.encounters.values() for band in each.bands)
        for pattern in (*self.new_monsters, *patterns):
            self._require_known_gear(pattern)
        return replace(
            self._start,
            name=self.name,
            day=self.day,
            supplies=self.supplies,
            notes=self.notes,
            rulings=self.rulings,
            creatures=self.creatures,
            encounters=self.encounters,
            boons=self.boons,
            fight=self.fight,
            parked=self.parked,
            calendar=self.calendar,
            regimen=self.regimen,
            house=self.house,
            next_id=self._next_id,
        )

    def _release_patients(self) -> None:
        """However a carer was lost, the care ends."""
        for patient in [each for each in self.creatures.values() if each.state.carer_id is not None]:
            carer = self.creatures.get(patient.state.carer_id or 0)
            if carer is None or carer.retired or self.rules.body(carer).is_dead:
                self.put(self.rules.without_carer(self.body(patient.id)))

    def break_concentration(self) -> None:
        """However it was lost, what it kept up ends with it."""
        holding = set()
        for creature in [each for each in self.creatures.values() if each.state.conditions]:
            body = self.body(creature.id)
            if body.has(CONCENTRATING) and body.acts:
                holding.add(creature.id)
            elif body.has(CONCENTRATING):
                self.put(durations.end_where(body, lambda each: each.id == CONCENTRATING, self.play))
                self.log(creature.id)
        self.end_conditions(lambda each: each.source_id is not None and each.source_id not in holding)


Action = Callable[[Table], object]
