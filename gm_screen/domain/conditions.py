"""Conditions and how long they last. Field names are part of the file format."""

from enum import StrEnum

from msgspec import Struct

from gm_screen.domain.features.model import AfflictStep, Effect, Link, Trigger

OWN = "own:"
"""Begins the id of a condition that the GM named, so that no such name is taken for a term of the rules."""
CONCENTRATING, GRAPPLED, SUMMONED = "concentrating", "grappled", "summoned"


class Until(StrEnum):
    """What ends a condition that has no count of rounds."""

    CLEARED = ""
    START = "start"
    """The start of the next turn of the creature `until_id`."""
    END = "end"
    REST = "rest"
    NIGHT = "night"


class Course(Struct, frozen=True):
    """How far a poison, a disease or a curse has got."""

    step: AfflictStep
    """The step that gave it, with its amounts fixed."""
    wait: int | None = None
    """The rounds until it next acts; None if it never does."""
    dose: int = 1
    """Tells two doses of one poison apart."""
    incubating: bool = False
    intervals: int = 0
    successes: int = 0
    failures: int = 0
    carers_total: int | None = None
    """A carer's check, made already, that may stand in for the next save."""
    warned: bool = False
    """A rest has stopped to say that its next turn may kill."""


class Condition(Struct, frozen=True):
    id: str
    rounds: int | None = None
    """Whole turns of its bearer still to run."""
    running: bool = False
    """The condition was there when the present turn began, so this turn counts."""
    until: Until = Until.CLEARED
    until_id: int | None = None
    until_name: str = ""
    effect: Effect | None = None
    """What the condition does, with amounts fixed; None for one of the edition's that has none to fix."""
    source_id: int | None = None
    spell: str = ""
    """What is concentrated on."""
    link: Link = Link.CONCENTRATION
    origin: str = ""
    """The feature or spell that gave the condition."""
    slot: int | None = None
    """The slot of the spell that gave the condition; None where no spell did."""
    caster_level: int = 0
    also: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    """The tags of the feature or spell that gave the condition."""
    dc: int = 0
    """The DC of the repeated save and of the escape. An escape with none is a contest."""
    save: str = ""
    """The ability of the save that is repeated at the moments `save_ends`."""
    save_ends: tuple[Trigger, ...] = ()
    ends_on: tuple[Trigger, ...] = ()
    escape: tuple[str, ...] = ()
    course: Course | None = None
    safe_after: bool = False
    """Once it ends, the bearer is safe for a day from the feature that gave it."""
    charges: int | None = None
    fades: bool = False
    """It loses a charge each night."""
    uncharged: Effect | None = None
    """The effect as it was written, where its amounts go by the charges."""
    successes: int = 0
    failures: int = 0
    """The results so far of a save that is counted."""
    suppressed: "Condition | None" = None
    """The condition whose place and duration this one keeps for a while."""


def size_change(conditions: tuple[Condition, ...]) -> int:
    """The sizes by which conditions have grown their bearer. Two changes of one direction do not add."""
    changes = [0, *(each.effect.size for each in conditions if each.effect)]
    return max(changes) + min(changes)
