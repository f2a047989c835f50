"""Filters a fight and a rest's log down to what the players may know."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gm_screen.domain.creature import PARTY
from gm_screen.domain.log import LogEntry
from gm_screen.rules.views import Health, Severity, StatusEntry
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView

_NOT_VISIBLE = ("charmed", "concentrating", "energy-drained")


@dataclass(frozen=True, slots=True)
class PlayerRow:
    name: str
    active: bool
    health: Health | None
    """None for a foe."""
    impression: str
    """`unhurt`, `hurt`, `badly-hurt`, `near-death`, `down` or `dead`."""
    severity: Severity
    status_entries: tuple[StatusEntry, ...]


def _impression(view: CreatureView) -> tuple[str, Severity]:
    health, actor = view.health, view.actor
    if not actor.is_conscious:
        return ("dead" if actor.is_dead else "down"), Severity.NEUTRAL
    if health.now >= health.maximum:
        return "unhurt", Severity.GOOD
    if 4 * health.now <= health.maximum:
        return "near-death", Severity.GRAVE
    return ("badly-hurt", Severity.BAD) if 2 * health.now <= health.maximum else ("hurt", Severity.MILD)


def _player_row(view: CreatureView, active: bool, hidden: set[int]) -> PlayerRow:
    statuses = view.status_entries
    if view.creature.side == PARTY:
        # A duration may name the creature on whose turn it ends.
        revealing = {each.id for each in view.creature.state.conditions if each.until_id in hidden}
        entries = tuple(replace(each, detail=None) if each.id in revealing else each for each in statuses)
        return PlayerRow(view.name, active, view.health, *_impression(view), entries)
    # Of a foe, only what anyone at the table could see, and with no duration.
    evident = (*view.actor.injuries, *(each for each in view.rules.conditions if each not in _NOT_VISIBLE))
    shown = tuple(StatusEntry(each.id, each.effect, each.severity) for each in statuses if each.id in evident)
    return PlayerRow(view.name, active, None, *_impression(view), shown)


def player_rows(campaign: Campaign) -> list[PlayerRow]:
    """List the visible creatures in the order of the fight or, between fights, the party."""
    combatants = queries.order(campaign) or [
        queries.CreatureListRow(each) for each in queries.party(campaign) if each.creature.present
    ]
    hidden = {each.id for each in campaign.state.creatures.values() if each.hidden}
    return [_player_row(each.view, each.active, hidden) for each in combatants if each.id not in hidden]


def public_entries(campaign: Campaign, entries: Iterable[LogEntry]) -> list[LogEntry]:
    """Keep the log entries about the party, less the events that name a hidden creature."""
    creatures = campaign.state.creatures.values()
    known = {None, *(each.id for each in creatures if each.side == PARTY and not each.hidden)}
    hidden = {each.name for each in creatures if each.hidden}
    return [
        replace(entry, events=tuple(each for each in entry.events if each.values.get("by") not in hidden))
        for entry in entries
        if entry.subject_id in known
    ]
