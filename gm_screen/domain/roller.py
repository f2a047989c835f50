"""The record of one action: rules ask it for dice and log what happened."""

from collections import Counter

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Message, Value, message
from gm_screen.domain.rolls import SWITCH_OF, Advantage, DiceSource, Roll, RollKey, RollKind, RollResult
from gm_screen.domain.structs import replace

_NO_BONUS = Breakdown()
_NO_ADVANTAGE = Advantage()


def _is_worth_logging(step: RollResult) -> bool:
    """Whether a step is neither a switch nor a lone fixed figure, which has no working to show."""
    roll = step.roll
    parts = bool(roll.dice.modifier) + len(roll.working.terms)
    is_a_figure = roll.kind is RollKind.SUM and not (roll.dice.groups or step.outcome) and parts < 2
    return roll.kind is not RollKind.SWITCH and not is_a_figure


class Roller:
    def __init__(self, source: DiceSource) -> None:
        self.source = source
        self._made: Counter[tuple[str, int, int | None, str]] = Counter()
        self._events: list[Message] = []
        self._steps_taken = 0
        self._was_called = False
        self.steps: list[RollResult] = []
        self.reminders: list[Message] = []
        self.about_id: int | None = None
        self.feature = ""
        """The triggered feature that is being played."""
        self.switched: dict[RollKey, tuple[Feature, Creature]] = {}
        """The feature of each switch, and its owner."""
        self.last_harm = 0
        """What the latest damage came to, whatever health there was to take it from."""
        self.last_outcome: Breakdown | None = None
        """The latest arithmetic that led on from a roll."""
        self.last_total: int | None = None
        """What the latest check came to in the end; None for one that failed without a roll."""

    def check(
        self,
        name: str,
        who: Creature,
        bonus: Breakdown,
        edge: Advantage = _NO_ADVANTAGE,
        note: Message | None = None,
        also: tuple[tuple[str, Dice], ...] = (),
    ) -> RollResult:
        """Roll a d20 check. With `also`, the step given back has the d20 and the total of all the dice."""
        step = self._ask(who, Roll(name, who.name, who.id, RollKind.CHECK, D20, bonus, edge, note, also=also))
        for code, dice in () if self._was_called else also:
            so_far = Breakdown.of(Term("as-before", step.total))
            # A die that is taken away is still read off the table as a positive number.
            sign = -1 if dice.highest < 0 else 1
            shown = self.roll(
                "boon",
                who,
                dice.times(sign),
                so_far if sign > 0 else _NO_BONUS,
                message("of-type", term=code),
            )
            if sign < 0:
                self.conclude(so_far.plus(Term(code, -shown.total)))
            step = replace(step, total=shown.total if sign > 0 else step.total - shown.total)
        self.last_total = step.total
        return step

    def roll(
        self, name: str, who: Creature, dice: Dice, bonus: Breakdown = _NO_BONUS, note: Message | None = None
    ) -> RollResult:
        if not dice.groups:
            return self._record(
                Roll(name, who.name, who.id, RollKind.SUM, dice, bonus, note=note), dice.modifier
            )
        return self._ask(who, Roll(name, who.name, who.id, RollKind.SUM, dice, bonus, note=note))

    def pool(self, name: str, who: Creature, size: Breakdown, note: Message | None = None) -> int:
        if size.total <= 0:
            return 0
        dice = Dice.of(size.total, 6)
        return self._ask(who, Roll(name, who.name, who.id, RollKind.POOL, dice, size, note=note)).total

    def choose(
        self,
        name: str,
        who: Creature,
        most: Dice,
        note: Message | None = None,
        advice: int | None = None,
        offers: tuple[str, ...] = (),
    ) -> int:
        roll = Roll(name, who.name, who.id, RollKind.CHOICE, most, note=note, advice=advice, offers=offers)
        return self._ask(who, roll).total

    def switch(self, feature: Feature, who: Creature, *, on: bool) -> bool:
        """Ask whether a feature fires. Unless the GM says otherwise, the answer is `on`."""
        roll = Roll(SWITCH_OF + feature.id, who.name, who.id, RollKind.SWITCH, Dice.of(1, 1), advice=int(on))
        step = self._ask(who, roll)
        self.switched[step.roll.key] = feature, who
        return bool(step.total)

    def verdict(self, code: str, /) -> None:
        """Mark the last roll with one word: hit, fails…"""
        self.steps[-1] = replace(self.steps[-1], verdict=Message(code))

    def result(self, code: str, /, **values: Value) -> None:
        """Say what the last roll left."""
        self.steps[-1] = replace(self.steps[-1], result=Message(code, values))

    def explain(self, figure: Breakdown) -> None:
        self.steps[-1] = replace(self.steps[-1], against=figure)

    def conclude(self, outcome: Breakdown) -> None:
        self.last_outcome = outcome
        self.steps[-1] = replace(self.steps[-1], outcome=outcome)

    def log_breakdown(self, breakdown: Breakdown) -> None:
        """Log the arithmetic of one target among several, which may have made no roll to hang it on."""
        self.last_outcome = breakdown
        roll = Roll("harm", "", 0, RollKind.SUM, Dice(), about_id=self.about_id)
        self.steps.append(RollResult(roll, 0, breakdown.total, outcome=breakdown))

    def mark_result(self, success: bool) -> bool:
        self.verdict("succeeds" if success else "fails")
        return success

    def log(self, code: str, /, **values: Value) -> None:
        self._events.append(Message(code, values))

    def log_first(self, code: str, /, **values: Value) -> None:
        """Log an event ahead of the events that decided it."""
        self._events.insert(0, Message(code, values))

    def remind(self, code: str, /, **values: Value) -> None:
        """Log a limit that the GM should hear of, and may pass over."""
        if Message(code, values) not in self.reminders:
            self.reminders.append(Message(code, values))

    @property
    def has_events(self) -> bool:
        return bool(self._events)

    def take(self) -> tuple[tuple[Message, ...], tuple[RollResult, ...]]:
        """Remove and return the events and rolls since the last call."""
        rolled = (each for each in self.steps[self._steps_taken :] if _is_worth_logging(each))
        taken = tuple(self._events), tuple(rolled)
        self._events.clear()
        self._steps_taken = len(self.steps)
        return taken

    def _ask(self, who: Creature, roll: Roll) -> RollResult:
        # Nobody is kept waiting for a choice among no dice.
        own_dice = who.rolls_own_dice and roll.dice.count > 0 and roll.advice is None
        kind = (roll.name, who.id, self.about_id, self.feature)
        roll = replace(
            roll, repeat=self._made[kind], own_dice=own_dice, about_id=self.about_id, feature=self.feature
        )
        self._made[kind] += 1
        answer = self.source.answer(roll)
        die, total = answer.die, answer.total
        if roll.counts_dice:
            die, total = die if total is None else total, None
        self._was_called = total is not None
        if die is not None:
            roll.verify(die)
        if total is not None:
            roll.verify_total(total)
        return self._record(roll, die, total, answer.typed)

    def _record(
        self, roll: Roll, die: int | None, total: int | None = None, typed: bool = False
    ) -> RollResult:
        self.steps.append(RollResult(roll, die, (die or 0) + roll.bonus if total is None else total, typed))
        return self.steps[-1]
