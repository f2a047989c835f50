"""A fight prepared beforehand. Field names are part of the file format."""

from msgspec import Struct

from gm_screen.domain.creature import Creature


class EncounterGroup(Struct, frozen=True):
    """Copies of one creature. It keeps its own pattern, so a later change to the bestiary cannot break it."""

    pattern: Creature
    count: int = 1
    hidden: bool = False
    round: int = 1
    """The round in which the group arrives; later than 1 for reinforcements."""


class Encounter(Struct, frozen=True):
    name: str
    bands: tuple[EncounterGroup, ...] = ()
    surprised: str = ""
    """The side that loses its first turn, if any."""
    together: bool = True
    """Each group shares one initiative."""
    notes: str = ""
