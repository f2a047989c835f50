"""The record of one action: rules ask it for dice and tell it what happened."""

from collections import Counter
from dataclasses import dataclass, replace

from gm_screen.domain.creature import Creature, State
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.phrase import Phrase, Value, phrase
from gm_screen.domain.rolls import DiceSource, Edge, Kind, Roll, Step
from gm_screen.domain.working import Sum, Term

_NO_BONUS = Sum()
_NO_EDGE = Edge()


@dataclass(frozen=True, slots=True)
class Change:
    """What an entry of damage or healing did to its subject, so that it can be reversed alone."""

    before: State
    after: State


@dataclass(frozen=True, slots=True)
class Entry:
    """One paragraph of the log."""

    events: tuple[Phrase, ...]
    steps: tuple[Step, ...] = ()
    day: int = 1
    subject_id: int | None = None
    actor_id: int | None = None
    id: int = 0
    change: Change | None = None
    reverses_id: int | None = None


class Play:
    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._made: Counter[tuple[str, int, int | None]] = Counter()
        self._events: list[Phrase] = []
        self._steps_taken = 0
        self._was_called = False
        self.steps: list[Step] = []
        self.reminders: list[Phrase] = []
        self.about_id: int | None = None
        self.last_total: int | None = None
        """What the latest check came to in the end; None for one that failed without a roll."""

    def check(
        self,
        name: str,
        who: Creature,
        bonus: Sum,
        edge: Edge = _NO_EDGE,
        note: Phrase | None = None,
        also: tuple[tuple[str, Dice], ...] = (),
    ) -> Step:
        """With `also`, the step given back has the d20 and the total of all the dice."""
        step = self._ask(who, Roll(name, who.name, who.id, Kind.CHECK, D20, bonus, edge, note, also=also))
        for code, dice in () if self._was_called else also:
            so_far = Sum.of(Term("as-before", step.total))
            # A die that is taken away is still read off the table as a positive number.
            sign = -1 if dice.highest < 0 else 1
            shown = self.roll(
                "boon", who, dice.times(sign), so_far if sign > 0 else _NO_BONUS, phrase("of-type", term=code)
            )
            if sign < 0:
                self.conclude(so_far.plus(Term(code, -shown.total)))
            step = replace(step, total=shown.total if sign > 0 else step.total - shown.total)
        self.last_total = step.total
        return step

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

    def choose(
        self,
        name: str,
        who: Creature,
        most: Dice,
        note: Phrase | None = None,
        advice: int | None = None,
        offers: tuple[str, ...] = (),
    ) -> int:
        roll = Roll(name, who.name, who.id, Kind.CHOICE, most, note=note, advice=advice, offers=offers)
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

    def tell_working(self, working: Sum) -> None:
        """The arithmetic of one target among several, which may have made no roll to hang it on."""
        roll = Roll("harm", "", 0, Kind.SUM, Dice(), about_id=self.about_id)
        self.steps.append(Step(roll, 0, working.total, outcome=working))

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
        if Phrase(code, values) not in self.reminders:
            self.reminders.append(Phrase(code, values))

    def take(self) -> tuple[tuple[Phrase, ...], tuple[Step, ...]]:
        """The events and rolls since the last call."""
        taken = tuple(self._events), tuple(self.steps[self._steps_taken :])
        self._events.clear()
        self._steps_taken = len(self.steps)
        return taken

    def _ask(self, who: Creature, roll: Roll) -> Step:
        # Nobody is kept waiting for a choice among no dice.
        own_dice = who.rolls_own_dice and roll.dice.count > 0 and roll.advice is None
        kind = (roll.name, who.id, self.about_id)
        roll = replace(roll, repeat=self._made[kind], own_dice=own_dice, about_id=self.about_id)
        self._made[kind] += 1
        answer = self._source.answer(roll)
        die, total = answer.die, answer.total
        if roll.counts_dice:
            die, total = die if total is None else total, None
        self._was_called = total is not None
        if die is not None:
            roll.verify(die)
        if total is not None:
            roll.verify_total(total)
        return self._record(roll, die, total, answer.typed)

    def _record(self, roll: Roll, die: int | None, total: int | None = None, typed: bool = False) -> Step:
        self.steps.append(Step(roll, die, (die or 0) + roll.bonus if total is None else total, typed))
        return self.steps[-1]
