"""What the players may see of a fight, and hear of a rest. Nothing else reaches them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gm_screen.domain.creature import PARTY
from gm_screen.domain.play import Entry
from gm_screen.rules.views import Health, Severity, Suffering
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.portrait import Portrait

_INWARD = ("charmed", "concentrating", "energy-drained")


@dataclass(frozen=True, slots=True)
class Glimpse:
    name: str
    active: bool
    health: Health | None
    """Only the party's."""
    impression: str
    """`unhurt`, `hurt`, `badly-hurt`, `near-death`, `down` or `dead`."""
    severity: Severity
    sufferings: tuple[Suffering, ...]


def _impression(portrait: Portrait) -> tuple[str, Severity]:
    health, body = portrait.health, portrait.body
    if not body.is_conscious:
        return ("dead" if body.is_dead else "down"), Severity.NEUTRAL
    if health.now >= health.maximum:
        return "unhurt", Severity.GOOD
    if 4 * health.now <= health.maximum:
        return "near-death", Severity.GRAVE
    return ("badly-hurt", Severity.BAD) if 2 * health.now <= health.maximum else ("hurt", Severity.MILD)


def _glimpse(portrait: Portrait, active: bool, hidden: set[int]) -> Glimpse:
    if portrait.creature.side == PARTY:
        # A duration may name the creature on whose turn it ends.
        telling = {each.id for each in portrait.creature.state.conditions if each.until_id in hidden}
        told = tuple(
            replace(each, detail=None) if each.id in telling else each for each in portrait.sufferings
        )
        return Glimpse(portrait.name, active, portrait.health, *_impression(portrait), told)
    # Of a foe, only what anyone at the table could see, and with no duration.
    evident = (*portrait.body.injuries, *(each for each in portrait.rules.conditions if each not in _INWARD))
    shown = tuple(
        Suffering(each.id, each.effect, each.severity) for each in portrait.sufferings if each.id in evident
    )
    return Glimpse(portrait.name, active, None, *_impression(portrait), shown)


def glimpses(campaign: Campaign) -> list[Glimpse]:
    """The order of the fight or, between fights, the party."""
    seats = queries.order(campaign) or [
        queries.Seat(each) for each in queries.party(campaign) if each.creature.present
    ]
    hidden = {each.id for each in campaign.world.creatures.values() if each.hidden}
    return [_glimpse(seat.portrait, seat.active, hidden) for seat in seats if seat.portrait.id not in hidden]


def overheard(campaign: Campaign, entries: Iterable[Entry]) -> list[Entry]:
    """What befell the party, less whatever names a hidden creature."""
    creatures = campaign.world.creatures.values()
    known = {None, *(each.id for each in creatures if each.side == PARTY and not each.hidden)}
    hidden = {each.name for each in creatures if each.hidden}
    return [
        replace(entry, events=tuple(each for each in entry.events if each.values.get("by") not in hidden))
        for entry in entries
        if entry.subject_id in known
    ]
