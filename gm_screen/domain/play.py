"""The record of one action: rules ask it for dice and tell it what happened."""

from collections import Counter
from dataclasses import dataclass, replace

from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.phrase import Phrase, Value
from gm_screen.domain.rolls import DiceSource, Edge, Kind, Roll, Step
from gm_screen.domain.working import Sum

_NO_BONUS = Sum()
_NO_EDGE = Edge()


@dataclass(frozen=True, slots=True)
class Entry:
    """One paragraph of the log."""

    events: tuple[Phrase, ...]
    steps: tuple[Step, ...] = ()
    day: int = 1
    subject_id: int | None = None
    actor_id: int | None = None
    id: int = 0


class Play:
    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._made: Counter[tuple[str, int]] = Counter()
        self._events: list[Phrase] = []
        self._steps_taken = 0
        self.steps: list[Step] = []
        self.reminders: list[Phrase] = []

    def check(
        self, name: str, who: Creature, bonus: Sum, edge: Edge = _NO_EDGE, note: Phrase | None = None
    ) -> Step:
        return self._ask(who, Roll(name, who.name, who.id, Kind.CHECK, D20, bonus, edge, note))

    def roll(
        self, name: str, who: Creature, dice: Dice, bonus: Sum = _NO_BONUS, note: Phrase | None = None
    ) -> Step:
        if not dice.groups:
            return self._record(Roll(name, who.name, who.id, Kind.SUM, dice, bonus, note=note), dice.modifier)
        return self._ask(who, Roll(name, who.name, who.id, Kind.SUM, dice, bonus, note=note))

    def pool(self, name: str, who: Creature, size: Sum, note: Phrase | None = None) -> int:
        if size.total <= 0:
            return 0
        dice = Dice.of(size.total, 6)
        return self._ask(who, Roll(name, who.name, who.id, Kind.POOL, dice, size, note=note)).total

    def choose(self, name: str, who: Creature, most: Dice, note: Phrase | None = None) -> int:
        roll = Roll(name, who.name, who.id, Kind.CHOICE, most, note=note)
        return self._ask(who, roll).total

    def verdict(self, code: str, /) -> None:
        """Mark the last roll with one word: hit, fails…"""
        self.steps[-1] = replace(self.steps[-1], verdict=Phrase(code))

    def result(self, code: str, /, **values: Value) -> None:
        """Say what the last roll left."""
        self.steps[-1] = replace(self.steps[-1], result=Phrase(code, values))

    def explain(self, figure: Sum) -> None:
        self.steps[-1] = replace(self.steps[-1], against=figure)

    def conclude(self, outcome: Sum) -> None:
        self.steps[-1] = replace(self.steps[-1], outcome=outcome)

    def judge(self, success: bool) -> bool:
        self.verdict("succeeds" if success else "fails")
        return success

    def tell(self, code: str, /, **values: Value) -> None:
        self._events.append(Phrase(code, values))

    def headline(self, code: str, /, **values: Value) -> None:
        """Tell something ahead of the events that decided it."""
        self._events.insert(0, Phrase(code, values))

    def remind(self, code: str, /, **values: Value) -> None:
        """A limit that the GM should hear of, and may pass over."""
        self.reminders.append(Phrase(code, values))

    def take(self) -> tuple[tuple[Phrase, ...], tuple[Step, ...]]:
        """The events and rolls since the last call."""
        taken = tuple(self._events), tuple(self.steps[self._steps_taken :])
        self._events.clear()
        self._steps_taken = len(self.steps)
        return taken

    def _ask(self, who: Creature, roll: Roll) -> Step:
        # Nobody is kept waiting for a choice among no dice.
        own_dice = who.rolls_own_dice and roll.dice.count > 0
        roll = replace(roll, repeat=self._made[roll.name, who.id], own_dice=own_dice)
        self._made[roll.name, who.id] += 1
        answer = self._source.answer(roll)
        die, total = answer.die, answer.total
        if roll.counts_dice:
            die, total = die if total is None else total, None
        if die is not None:
            roll.verify(die)
        if total is not None:
            roll.verify_total(total)
        return self._record(roll, die, total, answer.typed)

    def _record(self, roll: Roll, die: int | None, total: int | None = None, typed: bool = False) -> Step:
        self.steps.append(Step(roll, die, (die or 0) + roll.bonus if total is None else total, typed))
        return self.steps[-1]
