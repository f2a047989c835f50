"""A creature's history of wounds, read from the log."""

from msgspec import Struct, field

from gm_screen.domain.log import LogEntry
from gm_screen.domain.messages import Message
from gm_screen.services.campaign import Campaign

_EVERYTHING = 1_000_000


class Wound(Struct):
    day: int
    lost: int
    source: str
    """Who dealt the wound, if anyone did."""
    means: str
    parts: tuple[str, ...]
    """Where the attack was aimed, or what it injured."""
    treatments: list[tuple[int, Message]] = field(default_factory=list)
    healed_on: int | None = None
    scars: tuple[str, ...] = ()


def _wound(campaign: Campaign, entry: LogEntry) -> Wound | None:
    """The wound that an entry records, if it is new harm to the creature's own shape."""
    first, change = entry.events[0], entry.change
    injured, lost = entry.parts_injured, entry.health_lost
    only_a_form = change is not None and change.after.form is not None and campaign.rules.forms_have_health
    if only_a_form or not (lost or injured):
        return None
    dealer = campaign.state.creatures.get(entry.actor_id or 0)
    source = str(first.values["who"]) if "target" in first.values else dealer.name if dealer else ""
    aims = [each for each in str(first.values.get("aims", "")).split("+") if each]
    parts = tuple(dict.fromkeys((*aims, *injured)))
    return Wound(entry.day, lost, source, str(first.values.get("attack", "")), parts)


def history_of(campaign: Campaign, creature_id: int) -> list[Wound]:
    """A creature's wounds, the oldest first.

    A treatment counts for every wound that was open, and all close at full health.
    """
    wounds: list[Wound] = []
    reversed_ids = campaign.reversed_ids()
    for entry in campaign.log(_EVERYTHING, creature_id):
        if entry.id in reversed_ids:
            continue
        if wound := _wound(campaign, entry):
            wounds.append(wound)
        is_whole = entry.change and not (entry.change.after.damage or entry.change.after.form)
        for open_wound in (each for each in wounds if each.healed_on is None):
            open_wound.treatments += [(entry.day, each) for each in entry.treatments]
            cleared = any(part in open_wound.parts for part in entry.parts_healed)
            open_wound.healed_on = entry.day if is_whole or (cleared and not open_wound.lost) else None
    injuries = campaign.state.creatures[creature_id].state.injuries
    _mark_scars(wounds, [each.part for each in injuries if each.permanent])
    return wounds


def _mark_scars(wounds: list[Wound], permanent: list[str]) -> None:
    """Attach each scar to the latest wound to its part. One that the creature came with stands alone."""
    for part in permanent:
        wound = next((each for each in reversed(wounds) if part in each.parts), None)
        if wound is None:
            wounds.insert(0, wound := Wound(0, 0, "", "", (part,)))
        wound.scars += (part,)
