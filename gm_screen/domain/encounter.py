"""A fight prepared beforehand. Field names are part of the file format."""

from dataclasses import dataclass

from gm_screen.domain.creature import Creature


@dataclass(frozen=True, slots=True)
class EncounterGroup:
    """Copies of one creature. It keeps its own pattern, so a later change to the bestiary cannot break it."""

    pattern: Creature
    count: int = 1
    hidden: bool = False
    round: int = 1
    """The round in which the group arrives; later than 1 for reinforcements."""


@dataclass(frozen=True, slots=True)
class Encounter:
    name: str
    bands: tuple[EncounterGroup, ...] = ()
    surprised: str = ""
    """The side that loses its first turn, if any."""
    together: bool = True
    """Each group shares one initiative."""
    notes: str = ""
