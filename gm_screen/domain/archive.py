"""A whole campaign, less its undo history. Field names, down to the last, are the JSON export's format."""

from dataclasses import dataclass

from gm_screen.domain.creature import Creature
from gm_screen.domain.play import LogEntry
from gm_screen.domain.world import CampaignState


@dataclass(frozen=True, slots=True)
class Archive:
    world: CampaignState
    bestiary: tuple[Creature, ...]
    log: tuple[LogEntry, ...]
