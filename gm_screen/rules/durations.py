"""What time does to conditions and injuries. A count of rounds is a count of the bearer's whole turns."""

from dataclasses import replace
from typing import TypeVar

from gm_screen.domain.play import Play
from gm_screen.rules.body import Body

B = TypeVar("B", bound=Body)


def begin_turn(body: B) -> B:
    conditions = tuple(replace(each, running=each.rounds is not None) for each in body.state.conditions)
    return body.but(conditions=conditions)


def end_turn(body: B, play: Play) -> B:
    kept = []
    for condition in body.state.conditions:
        if not condition.running or condition.rounds is None:
            kept.append(condition)
        elif condition.rounds > 1:
            kept.append(replace(condition, rounds=condition.rounds - 1, running=False))
        elif not body.is_dead:
            play.tell("condition-ends", who=body.name, term=condition.id)
    return body.but(conditions=tuple(kept))


def begin_round(body: B) -> B:
    return body.but(spent_this_round=0)


def outlast_rounds(body: B) -> B:
    return body.but(conditions=tuple(each for each in body.state.conditions if each.rounds is None))


def settle_if_well(body: B, play: Play) -> B:
    """At full health the injuries go, and so does every trace of the treatment."""
    if body.is_hurt:
        return body
    for injury in body.state.injuries:
        if not injury.permanent:
            play.tell("injury-heals", who=body.name, term=injury.part)
    return body.but(
        injuries=tuple(injury for injury in body.state.injuries if injury.permanent),
        dressed=False,
        days_rested=0,
        care="",
        carer_id=None,
        healing_carried=(0, 1),
        cure_successes=0,
    )
