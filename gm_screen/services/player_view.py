"""Filters a fight and a rest's log down to what the players may know."""

from collections.abc import Iterable

from msgspec import Struct

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import PARTY, Creature
from gm_screen.domain.features.model import NAMED
from gm_screen.domain.log import LogEntry
from gm_screen.domain.messages import Message
from gm_screen.domain.structs import replace
from gm_screen.rules.common import afflictions
from gm_screen.rules.views import Health, Severity, Stat, StatusEntry
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView

_NOT_VISIBLE = ("charmed", "concentrating", "energy-drained")
_OF_INCUBATION = ("incubates-", "may-die-unknowing")
_OF_A_FAILED_SAVE = ("feature-fires", "fails-save", "save-figures")


class PlayerRow(Struct, frozen=True):
    name: str
    active: bool
    health: Health | None
    """None for a foe."""
    impression: str
    """`unhurt`, `hurt`, `badly-hurt`, `near-death`, `down` or `dead`."""
    severity: Severity
    status_entries: tuple[StatusEntry, ...]
    defence_dice: Stat | None = None
    """Of the party, under rules that have them."""


def _without_hidden(creature: Creature) -> Creature:
    shown = tuple(each for each in creature.state.conditions if not afflictions.is_hidden(each))
    if len(shown) == len(creature.state.conditions):
        return creature
    return replace(creature, state=replace(creature.state, conditions=shown))


def known(view: CreatureView) -> CreatureView:
    """The creature as its player knows it: without what is still incubating."""
    creature = _without_hidden(view.creature)
    return view if creature is view.creature else CreatureView(creature, view.rules)


def known_state(state: CampaignState) -> CampaignState:
    """The campaign without any affliction that is still incubating."""
    return replace(state, creatures={each.id: _without_hidden(each) for each in state.creatures.values()})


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
    statuses = known(view).status_entries
    if view.creature.side == PARTY:
        borne = view.creature.state.conditions
        # A duration may name the creature on whose turn it ends, and a DC or a feature's name gives it away.
        revealing = {each.id for each in borne if hidden & {each.until_id, each.source_id}}
        told = (each for each in statuses if not (each.id in revealing and each.id.startswith(NAMED)))
        entries = tuple(replace(each, detail=None) if each.id in revealing else each for each in told)
        dice = view.stats.get("defence_dice")
        return PlayerRow(view.name, active, view.health, *_impression(view), entries, dice)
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
    """Keep the log entries about the party, less the events that give a hidden creature away."""
    creatures = campaign.state.creatures.values()
    subjects = {None, *(each.id for each in creatures if each.side == PARTY and not each.hidden)}
    hidden = {each.id: each.name for each in creatures if each.hidden}
    names = set(hidden.values())
    return [
        replace(
            entry,
            events=tuple(
                each
                for each in _without_infection(entry.events)
                if not _reveals(each, names, entry.actor_id in hidden)
            ),
        )
        for entry in entries
        if entry.subject_id in subjects
    ]


def _without_infection(events: tuple[Message, ...]) -> list[Message]:
    """Drop each word of an incubating affliction, together with the failed save that let it in."""
    kept: list[Message] = []
    for event in events:
        if not event.code.startswith(_OF_INCUBATION):
            kept.append(event)
            continue
        while kept and kept[-1].code in _OF_A_FAILED_SAVE:
            kept.pop()
    return kept


def _reveals(event: Message, hidden: set[str], is_by_hidden: bool) -> bool:
    """Whether it names a hidden creature or, in the deed of one, its feature."""
    values = event.values
    names_feature = "attack" in values or "gist" in values or str(values.get("term")).startswith(NAMED)
    return any(values.get(each) in hidden for each in ("who", "target", "by")) or (
        is_by_hidden and names_feature
    )
