"""What time does to conditions and injuries. A count of rounds is a count of the bearer's whole turns."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from gm_screen.domain.conditions import Condition
from gm_screen.domain.play import Play
from gm_screen.rules import counters
from gm_screen.rules.body import Body

B = TypeVar("B", bound=Body)

# These mean nothing once the fight is over. What may be a rope, a curse or a poison is left to the GM.
_OF_THE_MOMENT = ("charging", "flat-footed", "grappled", "pain", "pinned", "surprised")


def end_where(body: B, is_over: Callable[[Condition], bool], play: Play) -> B:
    for condition in body.state.conditions if not body.is_dead else ():
        if is_over(condition):
            play.tell("condition-ends", who=body.name, term=condition.id)
    return body.but(conditions=tuple(each for each in body.state.conditions if not is_over(each)))


def _counts_turns_of(condition: Condition, bearer: Body, creature_id: int) -> bool:
    own_rounds = condition.rounds is not None and bearer.creature.id == creature_id
    return own_rounds or condition.until_id == creature_id


def begin_turn(body: B, active_id: int, play: Play) -> B:
    """For the active creature, and for any whose condition waits on it."""
    body = end_where(body, lambda each: (each.until, each.until_id) == ("start", active_id), play)
    conditions = (
        replace(each, running=True) if _counts_turns_of(each, body, active_id) else each
        for each in body.state.conditions
    )
    return body.but(conditions=tuple(conditions))


def end_turn(body: B, active_id: int, play: Play) -> B:
    def counted(condition: Condition) -> bool:
        return condition.running and _counts_turns_of(condition, body, active_id)

    body = end_where(body, lambda each: counted(each) and (each.rounds or 1) == 1, play)
    conditions = (
        replace(each, rounds=(each.rounds or 1) - 1, running=False) if counted(each) else each
        for each in body.state.conditions
    )
    return body.but(conditions=tuple(conditions))


def begin_round(body: B) -> B:
    return body.but(spent_this_round=0)


def _ends_with_rest(condition: Condition) -> bool:
    return condition.rounds is not None or bool(condition.until) or condition.id in _OF_THE_MOMENT


def begin_rest(body: B, play: Play, *, overnight: bool) -> B:
    """Whatever belongs to a fight is over, as is a borrowed shape, and uses come back."""
    if body.state.form:
        play.tell("leaves-form", who=body.name)
    body = counters.restored(body.unshaped(), ("turn", "roll", "short", *(["day"] * overnight)))
    return end_where(body, _ends_with_rest, play).but(reacted=False, scorched=False)


def get_up(body: B, play: Play) -> B:
    """With time to spare, whoever can picks up a dropped weapon and stands."""
    if not (body.state.conditions and body.is_conscious and body.acts):
        return body
    over = ("disarmed",) if body.both_injured("leg") else ("disarmed", "prone")
    return end_where(body, lambda each: each.id in over, play)


def settle_if_well(body: B, play: Play) -> B:
    """At full health the injuries go, and so does every trace of the treatment."""
    if body.unshaped().is_hurt or body.is_hurt:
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
