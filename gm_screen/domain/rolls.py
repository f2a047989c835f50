"""Rolls as questions, and the sources that answer them with typed or random values."""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import Protocol

from msgspec import Struct, field

from gm_screen.domain import limits
from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal
from gm_screen.domain.numbers import within

SUCCESS = 4
SWITCH_OF = "switch:"
"""Begins the name of the roll that switches a feature; the feature's id follows."""
_ALSO_TYPED_AS = {"pool": ("damage",), "duration": ("rounds",)}
_NEVER_NONE = ("rounds", "hours", "stabilise")


class RollKind(StrEnum):
    CHECK = "check"
    """A d20 and its bonus."""
    SUM = "sum"
    POOL = "pool"
    """Six-sided dice whose successes are counted."""
    CHOICE = "choice"
    """How many of the dice on offer to spend."""
    SWITCH = "switch"
    """Whether a feature fires: 1 or 0."""


_CHOSEN = (RollKind.CHOICE, RollKind.SWITCH)


class Advantage(Struct, frozen=True):
    """The reasons for advantage and for disadvantage."""

    better: tuple[str, ...] = ()
    worse: tuple[str, ...] = ()

    @property
    def sign(self) -> int:
        return bool(self.better) - bool(self.worse)


class Roll(Struct, frozen=True):
    name: str
    who: str
    who_id: int
    kind: RollKind
    dice: Dice
    working: Breakdown = field(default_factory=Breakdown)
    """The bonus; for a pool, where its dice come from."""
    edge: Advantage = field(default_factory=Advantage)
    note: Message | None = None
    repeat: int = 0
    """How often this creature has already made this roll about the same target in the same action."""
    own_dice: bool = False
    about_id: int | None = None
    """The target that the roll concerns, in an action that has several."""
    also: tuple[tuple[str, Dice], ...] = ()
    """Dice that conditions add to a check. A called total includes them."""
    advice: int | None = None
    """For a choice, what a creature that defends itself would take."""
    offers: tuple[str, ...] = ()
    """Switches that belong beside a choice."""
    feature: str = ""
    """The name of the triggered feature that the roll belongs to."""

    @property
    def key(self) -> "RollKey":
        return (self.name, self.who_id, self.about_id, self.repeat, self.dice, self.feature)

    @property
    def counts_dice(self) -> bool:
        return self.kind in (RollKind.POOL, RollKind.CHOICE, RollKind.SWITCH)

    @property
    def bounds(self) -> tuple[int, int]:
        return (0, self.dice.count) if self.counts_dice else (self.dice.lowest, self.dice.highest)

    @property
    def bonus(self) -> int:
        return 0 if self.counts_dice else self.working.total

    def verify(self, die: int) -> None:
        low, high = self.bounds
        if low <= die <= high:
            return
        if self.kind is RollKind.POOL:
            raise Refusal("pool-cannot-show", roll=self.name, value=die, n=high)
        if self.kind is RollKind.CHOICE:
            raise Refusal("cannot-spend", who=self.who, value=die, n=high)
        raise Refusal("dice-cannot-show", roll=self.name, value=die, dice=str(self.dice), low=low, high=high)

    def verify_total(self, total: int) -> None:
        """Check a called total.

        It stands within reason: its margin may become a pool that has to be rolled.
        """
        if self.kind is RollKind.CHECK:
            within(total, -limits.BONUS, limits.BONUS)
        else:
            within(total, 1 if self.name in _NEVER_NONE else 0, limits.AMOUNT)

    def throw(self, random: Random) -> int:
        if self.kind in _CHOSEN:
            return self.advice or 0
        if self.kind is RollKind.POOL:
            return sum(face >= SUCCESS for face in self.dice.faces(random))
        throws = [sum(self.dice.faces(random)) for _ in range(2 if self.edge.sign else 1)]
        return (max(throws) if self.edge.sign > 0 else min(throws)) + self.dice.modifier


RollKey = tuple[str, int, int | None, int, Dice, str]


class Answer(Struct, frozen=True):
    """What the dice showed, the total that a player called, or both."""

    die: int | None = None
    total: int | None = None
    typed: bool = True


class RollResult(Struct, frozen=True):
    """A roll that was made, as the log and the dialogs show it."""

    roll: Roll
    die: int | None
    total: int
    typed: bool = False
    verdict: Message | None = None
    result: Message | None = None
    against: Breakdown | None = None
    """The working of the figure that the roll had to reach."""
    outcome: Breakdown | None = None
    """The arithmetic that led on from the roll."""


class DiceSource(Protocol):
    def answer(self, roll: Roll) -> Answer: ...


class TypedDice:
    """A dice source that answers by a roll's name, for one creature or for any, and rolls the rest."""

    def __init__(self, random: Random, typed: Mapping[tuple[str, int | None], Answer] | None = None) -> None:
        self._random = random
        self._typed = typed or {}

    def typed(self, roll: Roll) -> Answer | None:
        names = (roll.name, *_ALSO_TYPED_AS.get(roll.name, ()))
        addressed = (
            self._typed.get((name, each)) for name in names for each in (roll.who_id, roll.about_id, None)
        )
        return next(filter(None, addressed), None)

    def answer(self, roll: Roll) -> Answer:
        return self.typed(roll) or Answer(roll.throw(self._random), typed=False)


class RollPending(Exception):
    """Raised when the action cannot go on until someone at the table has rolled."""

    def __init__(self, roll: Roll) -> None:
        super().__init__(roll.name)
        self.roll = roll


class InteractiveDice:
    """Remembers its answers, so that a dialog can resolve one action again and again.

    An answer belongs to its dice: when they change, the roll is asked for anew.
    """

    def __init__(self, random: Random, *, waits: bool = True) -> None:
        self._random = random
        self._waits = waits
        self._released: set[RollKey] = set()
        self._thrown: dict[tuple[RollKey, int], int] = {}
        self.typed: dict[RollKey, Answer] = {}

    def release(self, roll: Roll) -> None:
        """Let the program make a roll that was waiting for a player."""
        self._released.add(roll.key)

    def keep_throws_of(self, other: "InteractiveDice") -> None:
        """Stand by what another source has thrown for the same action."""
        self._thrown |= other._thrown

    def answer(self, roll: Roll) -> Answer:
        if typed := self.typed.get(roll.key):
            return typed
        if self._waits and roll.own_dice and roll.key not in self._released:
            raise RollPending(roll)
        throw = (roll.key, roll.edge.sign)
        if throw not in self._thrown or roll.kind in _CHOSEN:
            self._thrown[throw] = roll.throw(self._random)
        return Answer(self._thrown[throw], typed=False)
