"""The stretches of a creature's health over which its wounds do the same, for health boxes on paper."""

from bisect import bisect_left

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.creature import Fate, Status
from gm_screen.rules.actor import Actor
from gm_screen.rules.views import StatusEntry, Track
from gm_screen.services.creature_view import CreatureView


class HealthBand(Struct, frozen=True):
    highest: int
    lowest: int | None
    """None for the last band, below which health is not counted."""
    entry: StatusEntry | None
    """The worst that such health does to the creature."""


def _at(view: CreatureView, health: int) -> Actor:
    return view.actor.at_health(health, fate=Fate.OPEN, nonlethal=0, death_successes=0, death_failures=0)


def health_bands(view: CreatureView) -> list[HealthBand]:
    """List the bands from full health down, by asking the rule set what each health would do."""
    top = view.health.maximum
    regardless = view.rules.status_entries(_at(view, top))

    def entry_at(health: int) -> StatusEntry | None:
        entries = view.rules.status_entries(_at(view, health))
        return next((each for each in entries if each not in regardless), None)

    def band_from(highest: int) -> HealthBand:
        entry, below = entry_at(highest), range(highest, -limits.AMOUNT - 1, -1)
        count = bisect_left(below, True, key=lambda health: entry_at(health) != entry)
        return HealthBand(highest, below[count - 1] if count < len(below) else None, entry)

    bands = [band_from(top)]
    while (lowest := bands[-1].lowest) is not None:
        bands.append(band_from(lowest - 1))
    return bands


def death_save_tracks(view: CreatureView) -> list[Track]:
    """The tracks that dying at no health would bring, where the creature is not yet dying."""
    fallen = _at(view, 0)
    if fallen.status is not Status.DYING or view.actor.status in (Status.DYING, Status.DEAD):
        return []
    standing = [each.label.code for each in view.rules.tracks(_at(view, 1))]
    return [each for each in view.rules.tracks(fallen) if each.label.code not in standing]
