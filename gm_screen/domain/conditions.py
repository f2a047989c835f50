"""Conditions and how long they last. Field names are part of the file format."""

from dataclasses import dataclass, field
from enum import StrEnum

from gm_screen.domain.dice import Dice

OWN = "own:"
"""Begins the id of a condition that the GM named, so that no such name is taken for a term of the rules."""
BOON_TARGETS = ("attack", "save", "damage", "guard", "armour")
"""What the GM's own conditions can add to. `guard` is AC or Defence."""
CONCENTRATING = "concentrating"


class Until(StrEnum):
    """What ends a condition that has no count of rounds."""

    CLEARED = ""
    START = "start"
    """The start of the next turn of the creature `until_id`."""
    END = "end"
    REST = "rest"


@dataclass(frozen=True, slots=True)
class Boon:
    """What a condition outside the SRD's list adds to rolls and figures. It may as well be a bane."""

    adds: dict[str, Dice] = field(default_factory=dict)
    perks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Condition:
    id: str
    rounds: int | None = None
    """Whole turns of its bearer still to run."""
    running: bool = False
    """It was there when the present turn began, so this turn counts."""
    until: Until = Until.CLEARED
    until_id: int | None = None
    until_name: str = ""
    boon: Boon | None = None
    source_id: int | None = None
    """It ends with this creature's concentration."""
    spell: str = ""
    """What is concentrated on."""
