"""Reversing one entry of damage or healing, and leaving what came after it."""

from typing import Any

from gm_screen.domain.creature import State
from gm_screen.domain.log import Change, LogEntry
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import drain
from gm_screen.services.campaign import Campaign
from gm_screen.services.working_copy import WorkingCopy

_ADDED_UP = ("temporary", "nonlethal", "defence_dice_spent")
# They were spent by the creature's own choice, and are no part of the harm or the healing.
_STAY_SPENT = ("uses_spent", "hands_spent", "reacted", "colour", "reach", "due")
_SEARCHED = 500


def reversible(campaign: Campaign, entries: list[LogEntry], *, gaps: bool = False) -> list[LogEntry]:
    """Pick from the latest entries. Unless a search has left `gaps`, their reversals are among them."""
    done = campaign.reversed_ids() if gaps else {each.reverses_id for each in entries}
    creatures = campaign.state.creatures
    return [each for each in entries if each.change and each.id not in done and each.subject_id in creatures]


def recent(campaign: Campaign, subject_id: int | None = None) -> list[LogEntry]:
    """The recent entries that can be reversed, the latest first."""
    return reversible(campaign, campaign.log(_SEARCHED, subject_id))[::-1]


def reverse(work: WorkingCopy, entry: LogEntry) -> None:
    work.begin("reverse")
    assert entry.change is not None
    assert entry.subject_id is not None
    actor, change = work.actor(entry.subject_id), entry.change
    if actor.state == change.after:
        after = actor.of(replace(actor.creature, state=change.before))
    elif change.before.form == change.after.form == actor.state.form:
        after = _taken_out(work, actor, change)
    else:
        raise Refusal("shape-changed-since", who=actor.name)
    work.put(after.with_state(**{name: getattr(actor.state, name) for name in _STAY_SPENT}))
    work.roller.log("entry-reversed", who=actor.name, before=actor.health, left=after.health)
    work.end_entry(entry.subject_id, reverses_id=entry.id)


def _taken_out(work: WorkingCopy, actor: Actor, change: Change) -> Actor:
    """Reverse one change to a state.

    Amounts go back by their difference; anything else, only if nothing has touched it since.
    """
    before, after, now = change.before, change.after, actor.state
    untouched = (each for each in State.__struct_fields__ if getattr(now, each) == getattr(after, each))
    restored: dict[str, Any] = {name: getattr(before, name) for name in untouched}
    for name in _ADDED_UP:
        restored[name] = max(0, getattr(now, name) + getattr(before, name) - getattr(after, name))
    restored["lasting"] = drain.taken_back(now.lasting, before.lasting, after.lasting)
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
    reverted = actor.with_state(**restored | {"damage": now.damage})
    if before.damage == after.damage:
        return reverted
    editable = next(each for each in work.rules.editable_fields(reverted) if each.key == "health")
    health = min(editable.high, max(editable.low, reverted.health + after.damage - before.damage))
    corrected: Actor = work.rules.corrected(reverted, "health", health)
    return corrected
