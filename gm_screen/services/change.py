"""What an action, an undo or another program changed in a campaign."""

from enum import Flag, auto

from msgspec import Struct

from gm_screen.domain.campaign_state import CampaignState


class Topic(Flag):
    CREATURES = auto()
    FIGHT = auto()
    RULES = auto()
    CALENDAR = auto()
    NOTES = auto()
    ENCOUNTERS = auto()
    OTHER = auto()
    """Any field of the state that `_TOPICS` does not name, such as the supplies and the rest plan."""
    LOG = auto()
    BESTIARY = auto()


_TOPICS = {
    **dict.fromkeys(("creatures", "next_id"), Topic.CREATURES),
    **dict.fromkeys(("fight", "parked"), Topic.FIGHT),
    **dict.fromkeys(("rulings", "house", "boons"), Topic.RULES),
    **dict.fromkeys(("day", "calendar"), Topic.CALENDAR),
    "notes": Topic.NOTES,
    "encounters": Topic.ENCOUNTERS,
}


class CampaignChange(Struct, frozen=True):
    topics: Topic
    creature_ids: frozenset[int] = frozenset()
    """The creatures that were added, altered or removed."""

    @classmethod
    def between(cls, before: CampaignState, after: CampaignState, topics: Topic) -> "CampaignChange":
        """Compare two states. `topics` adds the log and the bestiary, which no state holds."""
        for name in after.__struct_fields__:
            if getattr(before, name) != getattr(after, name):
                topics |= _TOPICS.get(name, Topic.OTHER)
        old, new = before.creatures, after.creatures
        pairs = ((each, old.get(each), new.get(each)) for each in {*old, *new})
        return cls(topics, frozenset(each for each, was, now in pairs if was is not now and was != now))
