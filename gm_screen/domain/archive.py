"""A whole campaign, less its undo history. Field names, down to the last, are the JSON export's format."""

from msgspec import Struct

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import Creature
from gm_screen.domain.log import LogEntry


class Archive(Struct, frozen=True):
    world: CampaignState
    bestiary: tuple[Creature, ...]
    log: tuple[LogEntry, ...]
