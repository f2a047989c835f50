"""What a reader made of a file. Nothing is dropped or guessed without a line here."""

from dataclasses import dataclass, field

from gm_screen.domain.creature import Creature
from gm_screen.domain.phrase import Phrase, Refusal


@dataclass(frozen=True, slots=True)
class Found:
    creature: Creature
    remarks: tuple[Phrase, ...] = ()
    state: dict[str, tuple[str, Phrase]] = field(default_factory=dict)
    """Cells that only the rules can judge, such as present health: the text of each, and where it stands."""


@dataclass(slots=True)
class Findings:
    found: list[Found] = field(default_factory=list)
    skipped: list[Refusal] = field(default_factory=list)
    remarks: list[Phrase] = field(default_factory=list)
    are_monsters: bool = False
    """A book of monsters rather than a roster, which suggests where they belong."""
