"""A whole campaign, less its undo history. Field names, down to the last, are the JSON export's format."""

from dataclasses import dataclass

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import Creature
from gm_screen.domain.log import LogEntry


@dataclass(frozen=True, slots=True)
class Archive:
    world: CampaignState
    bestiary: tuple[Creature, ...]
    log: tuple[LogEntry, ...]
