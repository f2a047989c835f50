"""How a rule set describes a creature, so that nothing else needs to know which rule set it is."""

from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.creature import DamagePart, Save, Status
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Message

A = TypeVar("A")


class Style(StrEnum):
    PLAIN = "plain"
    SIGNED = "signed"
    DICE = "dice"
    DIE = "die"
    FEET = "feet"


class Severity(StrEnum):
    NEUTRAL = "neutral"
    GOOD = "good"
    MILD = "mild"
    BAD = "bad"
    GRAVE = "grave"


class Stat(Struct, frozen=True):
    key: str
    breakdown: Breakdown
    style: Style = Style.PLAIN
    sides: int = 0
    """The die, where the figure is a number of dice other than a pool."""
    out_of: int | None = None
    hampered: bool = False
    lowest: int | None = None
    """The least that the GM may set the figure to; None for a count that has no override."""

    @property
    def value(self) -> int:
        return self.breakdown.total


class Health(Struct, frozen=True):
    now: int
    maximum: int
    state: Status
    unit: str
    severity: Severity
    serious: int = 0
    """How many of the pips are serious wounds; 0 where health is a bar."""
    temporary: int = 0


class ResolvedAttack(Struct, frozen=True):
    """An attack with every figure worked out."""

    name: str
    bonus: Breakdown
    dice: Dice
    modifier: Breakdown
    damage_type: str
    ranged: bool
    grip: str
    qualities: frozenset[str]
    tags: frozenset[str]
    extras: tuple[DamagePart, ...]
    threat: int = 20
    multiplier: int = 0
    """The critical multiplier; 0 where criticals have none."""
    penetration: int = 0
    pool: Breakdown | None = None
    save: Save | None = None
    """The save against the attack's own damage, as some touch spells allow."""
    features: tuple[Feature, ...] = ()
    halvings: int = 0
    blocked_by: tuple[tuple[str, Dice], ...] = ()
    """What the target's reactions add to its armour, as published."""
    slot: int = 0
    """The slot of a spell attack."""
    weapon: str = ""
    facts: frozenset[str] = frozenset()
    """What tests can ask of the weapon and its use: `with=longsword`, `ability=str`."""
    weapon_threat: int = 20
    threat_width: int = 1
    """The faces that threaten, as the weapon and whatever multiplies its range leave them."""
    critical_dice: int = 0
    """How many more of the weapon's dice a critical rolls."""

    @property
    def more_on_critical(self) -> Dice:
        return (
            Dice.of(self.critical_dice, self.dice.groups[0][1])
            if self.critical_dice and self.dice.groups
            else Dice()
        )

    @property
    def damage(self) -> Dice:
        return self.dice.plus(self.modifier.total)


class StatusEntry(Struct, frozen=True):
    """A wound, injury or condition, with what it does."""

    id: str
    effect: Message
    severity: Severity
    detail: Message | None = None
    removable: bool = False


class Outcome(StrEnum):
    """How an attack went. The value begins the code of its event."""

    MISS = "misses"
    HIT = "hits"
    CRITICAL = "hits-critically"


class AttackResult(Struct, Generic[A], frozen=True):
    attacker: A
    target: A
    outcome: Outcome
    """How the attack went. A manoeuvre that deals no damage counts as a miss."""
    facts: frozenset[str] = frozenset()
    """The facts of the attack as it was made, for the features that it sets off."""
    reactions: tuple[Feature, ...] = ()
    """The target's reactions that counted against the attack, and are yet to be paid for."""


class Track(Struct, frozen=True):
    """A row of boxes on a printed card."""

    label: Message
    boxes: int
    struck: int


class EditableField(Struct, frozen=True):
    """A part of the present state that the GM can correct: a number, a yes or no, or one of the options."""

    key: str
    value: int | bool | str
    low: int = 0
    high: int = 0
    options: tuple[str, ...] = ()


class Conversion(Struct, frozen=True):
    source: Dice
    pool: int
    remark: str = ""
    """`printed-higher` or `above-table`."""


class StockCure(Struct, frozen=True):
    """What a rule set's own cure spell rolls: dice, or a pool to which an ability adds."""

    dice: Dice | None = None
    pool: int = 0
    ability: str = ""


class Stage(Struct, frozen=True):
    health: int
    days: int
    severity: Severity


class Need(Struct, frozen=True):
    """The next thing that someone should do for a patient."""

    treatment: str
    title: Message
    gain: Message


class RecoveryEstimate(Struct, frozen=True):
    days: int | None
    """Days of full rest until well, as things stand and with no further checks; None for never."""
    best_days: int | None = None
    """As `days`, if every check from now on succeeds."""
    stages: tuple[Stage, ...] = ()
    obstacle: str = ""
    need: Need | None = None
    marks: tuple[tuple[str, Severity], ...] = ()
    """How far the treatment has got: dressed, in care…"""
