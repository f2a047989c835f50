"""A working copy with no log, reset between simulated fights."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.features.model import Feature, Trigger
from gm_screen.domain.fight import Fight
from gm_screen.domain.messages import Message
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage, Roll, RollKind, RollResult, TypedDice
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import ai_defaults
from gm_screen.rules.memoize import ActorCache
from gm_screen.rules.requests import AttackRequest
from gm_screen.rules.views import Outcome
from gm_screen.services.combat import attacks, turns
from gm_screen.services.features import upkeep
from gm_screen.services.forecast import shortcuts, switches
from gm_screen.services.forecast.clock import Clock
from gm_screen.services.forecast.tables import BlowTables
from gm_screen.services.working_copy import WorkingCopy

_ANY_ROLL = Roll("", "", 0, RollKind.CHECK, D20)
_NO_BONUS, _NO_ADVANTAGE = Breakdown(), Advantage()


@cache
def _step(die: int, total: int) -> RollResult:
    return RollResult(_ANY_ROLL, die, total)


class SilentRoller(Roller):
    """The same dice as `Roller` throws, with no record of them."""

    def __init__(self, random: Random) -> None:
        super().__init__(TypedDice(random))
        self._uniform, self._bits = random.random, random.getrandbits

    def check(
        self,
        name: str,
        who: Creature,
        bonus: Breakdown,
        edge: Advantage = _NO_ADVANTAGE,
        note: Message | None = None,
        also: tuple[tuple[str, Dice], ...] = (),
    ) -> RollResult:
        die = int(self._uniform() * 20) + 1
        if edge is not _NO_ADVANTAGE and (sign := edge.sign):
            die = (max if sign > 0 else min)(die, int(self._uniform() * 20) + 1)
        total = die + bonus.total
        for _code, dice in also:
            total += self._throw(dice)
        self.last_total = total
        return _step(die, total)

    def roll(
        self, name: str, who: Creature, dice: Dice, bonus: Breakdown = _NO_BONUS, note: Message | None = None
    ) -> RollResult:
        shown = self._throw(dice)
        return _step(shown, shown + bonus.total)

    def _throw(self, dice: Dice) -> int:
        total = dice.modifier
        for count, sides in dice.groups:
            for _ in range(abs(count)):
                face = int(self._uniform() * sides) + 1
                total += face if count > 0 else -face
        return total

    def pool(self, name: str, who: Creature, size: Breakdown, note: Message | None = None) -> int:
        # Half of a die's faces are successes, so a bit stands for a die.
        return self._bits(max(0, size.total)).bit_count()

    def choose(
        self,
        name: str,
        who: Creature,
        most: Dice,
        note: Message | None = None,
        advice: int | None = None,
        offers: tuple[str, ...] = (),
    ) -> int:
        return advice or 0

    def switch(self, feature: Feature, who: Creature, *, on: bool) -> bool:
        return on

    def conclude(self, outcome: Breakdown) -> None:
        self.last_outcome = outcome

    def log_breakdown(self, breakdown: Breakdown) -> None:
        self.last_outcome = breakdown

    def _unsaid(self, /, *what: object, **values: object) -> None:
        """Nobody is listening."""

    verdict = result = explain = log = log_first = remind = _unsaid


class _ChoosingRoller(SilentRoller):
    def __init__(self, random: Random, work: WorkingCopy) -> None:
        super().__init__(random)
        self._work = work

    def switch(self, feature: Feature, who: Creature, *, on: bool) -> bool:
        return on or (feature.optional and switches.is_taken(self._work.actor(who.id), feature))


class _Ties(NamedTuple):
    """All of a state that can set something off for another creature, or once an action is over."""

    is_out: bool
    has_aura: bool
    is_waiting: bool
    """It has a condition that waits for a turn."""
    linked: tuple[object, ...]
    """The conditions that hang on a source or have an aftermath, and whatever else upkeep looks at."""
    standing: tuple[bool, ...]


def _ties(actor: Actor) -> _Ties:
    state = actor.state
    has_aura = bool(actor.triggered(Trigger.AURA) or actor.triggered(Trigger.AURA_END))
    linked: list[object] = [
        (each.id, each.source_id)
        for each in state.conditions
        if each.effect or each.source_id is not None or each.id == CONCENTRATING
    ]
    if state.form or actor.creature.away or actor.triggered(Trigger.DIES):
        linked.append((state.form is None, actor.creature.away))
    return _Ties(
        ai_defaults.is_out(actor),
        has_aura and not actor.is_dead,
        any(each.until_id is not None for each in state.conditions),
        tuple(linked),
        (actor.is_dead, actor.is_conscious, actor.acts),
    )


class SilentCopy(WorkingCopy):
    def __init__(self, state: CampaignState, random: Random, tables: BlowTables | None = None) -> None:
        self.tables, self._throw = tables, random.random
        self._as_begun = dict(state.creatures)
        """The creatures before the present action, filled in only when something asks."""
        super().__init__(replace(state, creatures=self._as_begun), TypedDice(random))
        self.roller = _ChoosingRoller(random, self)
        self.actors: dict[int, Actor] = {}
        self.memory = ActorCache(self.rules)
        self._at_start = [self.memory.of(each) for each in state.creatures.values()]
        self._before: dict[int, Actor] = {}
        """Those whom the present action has changed, as they were."""
        self._asking: set[int] = set()
        self._linked: set[int] = set()
        self._waiting: set[int] = set()
        self._with_auras: set[int] = set()
        self._has_delayed = bool(state.fight and any(each.waiting for each in state.fight.order))
        self._clock = Clock(self)
        self.lineup = 0
        """It changes when anyone falls, rises, joins the fight, leaves it or changes sides."""

    def reset(self) -> None:
        self.memory.tidy()
        self.stage(self._at_start, self._start.fight)
        self._next_id = self._start.next_id

    def stage(self, actors: Iterable[Actor], fight: Fight | None) -> None:
        """Begin again with only these creatures."""
        self.actors = {each.creature.id: each for each in actors}
        self.creatures = {each: actor.creature for each, actor in self.actors.items()}
        self.fight, self._next_id = fight, max(self.actors, default=0) + 1
        self._asking = {each.id for each in self.creatures.values() if each.state.due}
        self._linked, self._waiting, self._with_auras = set(), set(), set()
        for each, actor in self.actors.items():
            self._note(each, actor.memoized(_ties))
        self.lineup += 1
        self._before.clear()
        self.began_concentrating.clear()
        self.label, self.depth = "", 0

    def actor(self, creature_id: int) -> Actor:
        return self.actors[creature_id]

    def put(self, *actors: Actor) -> None:
        for actor in actors:
            creature = actor.creature
            if (old := self.actors.get(creature.id)) is not actor:
                self.actors[creature.id], self.creatures[creature.id] = actor, creature
                self._before.setdefault(creature.id, old or actor)
                if creature.state.due:
                    self._asking.add(creature.id)
                if old is None or old.creature.side != creature.side:
                    self.lineup += 1
                    self._note(creature.id, actor.memoized(_ties))

    def _note(self, creature_id: int, ties: _Ties) -> None:
        (self._linked.add if ties.linked else self._linked.discard)(creature_id)
        (self._waiting.add if ties.is_waiting else self._waiting.discard)(creature_id)
        (self._with_auras.add if ties.has_aura else self._with_auras.discard)(creature_id)

    def _take_note(self) -> bool:
        """Note what the present action has changed. Return whether upkeep may find anything to do."""
        is_due = False
        for each, actor in self._before.items():
            old, new = actor.memoized(_ties), self.actors[each].memoized(_ties)
            if old is not new and old != new:
                is_due |= old.linked != new.linked or (bool(self._linked) and old.standing != new.standing)
                self.lineup += old.is_out != new.is_out
            self._note(each, new)
        return is_due

    def update(self, creature: Creature) -> None:
        self.put(self.memory.of(creature))

    def settle(self) -> None:
        """End an action as the campaign does. Most set nothing off, and are spared the search."""
        if self._before:
            if self._take_note():
                self._as_begun.clear()
                self._as_begun.update(self.creatures)
                self._as_begun.update({each: old.creature for each, old in self._before.items()})
                fighters = len(self.fight.order) if self.fight else 0
                upkeep.after_action(self)
                self._take_note()
                self.lineup += fighters != (len(self.fight.order) if self.fight else 0)
            self._before.clear()
            self.began_concentrating.clear()
        self.label = ""

    def next_turn(self) -> None:
        if self._waiting or self._has_delayed:
            turns.next_turn(self)
        else:
            self._clock.next_turn(has_auras=bool(self._with_auras))

    def strike(self, attacker: Actor, target: Actor, request: AttackRequest, key: object) -> Outcome:
        """Make a plain attack: by the tables, if they hold it under a key."""
        where = attacks.context_for(self.fight, target.creature.id)
        if key and self.tables:
            struck = self.tables.strike(
                (key, where.target_unready), attacker, target, request, where, self._throw
            )
            if struck:
                self.put(struck[0])
                return struck[1]
        return shortcuts.attack(self, attacker, target, request)

    def with_questions(self) -> list[Actor]:
        """Take the creatures that have a feature waiting for the GM."""
        if not self._asking:
            return []
        asking, self._asking = sorted(self._asking & self.creatures.keys()), set()
        return [actor for each in asking if (actor := self.actors[each]).state.due]

    def present(self, group: str = "") -> list[int]:
        return [each for each in self.creatures if not self.actors[each].is_dead]

    def end_entry(self, *ids: int | None, **named: int | None) -> None:
        """Keep no log."""
