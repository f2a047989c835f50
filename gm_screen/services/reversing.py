"""Reversing one entry of damage or healing, and leaving what came after it."""

from dataclasses import fields, replace
from typing import Any

from gm_screen.domain.creature import State
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Change, Entry
from gm_screen.rules.body import Body
from gm_screen.services.campaign import Campaign
from gm_screen.services.table import Table

_ADDED_UP = ("temporary", "nonlethal", "defence_dice_spent")
# They were spent by the creature's own choice, and are no part of the harm or the healing.
_STAY_SPENT = ("uses_spent", "hands_spent", "reacted")
_SEARCHED = 500


def reversible(campaign: Campaign, entries: list[Entry]) -> list[Entry]:
    done, creatures = campaign.reversed_ids(), campaign.world.creatures
    return [each for each in entries if each.change and each.id not in done and each.subject_id in creatures]


def recent(campaign: Campaign, subject_id: int | None = None) -> list[Entry]:
    """The latest first."""
    return reversible(campaign, campaign.log(_SEARCHED, subject_id))[::-1]


def reverse(table: Table, entry: Entry) -> None:
    table.begin("reverse")
    assert entry.change is not None
    assert entry.subject_id is not None
    body, change = table.body(entry.subject_id), entry.change
    if body.state == change.after:
        after = body.of(replace(body.creature, state=change.before))
    elif change.before.form == change.after.form == body.state.form:
        after = _taken_out(table, body, change)
    else:
        raise Refusal("shape-changed-since", who=body.name)
    table.put(after.but(**{name: getattr(body.state, name) for name in _STAY_SPENT}))
    table.play.tell("entry-reversed", who=body.name, before=body.health, left=after.health)
    table.log(entry.subject_id, reverses_id=entry.id)


def _taken_out(table: Table, body: Body, change: Change) -> Body:
    """Amounts go back by their difference; anything else, only if nothing has touched it since."""
    before, after, now = change.before, change.after, body.state
    untouched = (each.name for each in fields(State) if getattr(now, each.name) == getattr(after, each.name))
    restored: dict[str, Any] = {name: getattr(before, name) for name in untouched}
    for name in _ADDED_UP:
        restored[name] = max(0, getattr(now, name) + getattr(before, name) - getattr(after, name))
    gained = {each.id for each in after.conditions} - {each.id for each in before.conditions}
    kept = {each.id for each in (*after.conditions, *now.conditions)}
    restored["conditions"] = (
        *(each for each in now.conditions if each.id not in gained),
        *(each for each in before.conditions if each.id not in kept),
    )
    restored["injuries"] = (
        *(each for each in now.injuries if each in before.injuries or each not in after.injuries),
        *(each for each in before.injuries if each not in (*after.injuries, *now.injuries)),
    )
    if now.damage != after.damage:
        # Later harm has undone the treatment too, and decided its own fate.
        restored |= {name: getattr(now, name) for name in ("dressed", "days_rested", "care", "fate")}
    reverted = body.but(**restored | {"damage": now.damage})
    if before.damage == after.damage:
        return reverted
    dial = next(each for each in table.rules.dials(body) if each.key == "health")
    health = min(dial.high, max(dial.low, body.health + after.damage - before.damage))
    corrected: Body = table.rules.corrected(reverted, "health", health)
    return corrected
