"""A whole campaign, less its undo history. Field names, down to the last, are the JSON export's format."""

from dataclasses import dataclass

from gm_screen.domain.creature import Creature
from gm_screen.domain.play import Entry
from gm_screen.domain.world import World


@dataclass(frozen=True, slots=True)
class Archive:
    world: World
    bestiary: tuple[Creature, ...]
    log: tuple[Entry, ...]
