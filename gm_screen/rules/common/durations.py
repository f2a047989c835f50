"""What time does to conditions and injuries. A count of rounds is a count of the bearer's whole turns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from gm_screen.domain.conditions import CONCENTRATING, GRAPPLED, Condition, Until
from gm_screen.domain.creature import Reset
from gm_screen.domain.features.model import DamageStep, Link, Targets, Trigger, parts_of
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import resources
from gm_screen.rules.features.active import names_of

B = TypeVar("B", bound=Actor)

# These mean nothing once the fight is over. What may be a rope, a curse or a poison is left to the GM.
_OF_THE_MOMENT = ("charging", "flat-footed", "grappled", "pain", "pinned", "surprised")
_ROUNDS_AN_HOUR = 600


def end_where(actor: B, is_over: Callable[[Condition], bool], roller: Roller) -> B:
    kept = tuple(each for each in actor.state.conditions if not is_over(each))
    after = actor.with_state(conditions=kept)
    for name in dict.fromkeys(each.id for each in actor.state.conditions):
        if not (actor.is_dead or after.has(name)):
            roller.log("condition-ends", who=actor.name, term=name)
    return after


def sustains(source: Actor, condition: Condition) -> bool:
    """Whether a source still keeps up a condition. Only a grapple needs it to act."""
    if condition.link is Link.CONCENTRATION:
        return source.has(CONCENTRATING)
    if condition.link is Link.HOLD and GRAPPLED in names_of(condition) and not source.acts:
        return False
    is_awake = source.is_conscious or condition.link is not Link.AWAKE
    return is_awake and source.creature.present and not source.is_dead


def _counts_turns_of(condition: Condition, bearer: Actor, creature_id: int) -> bool:
    own_rounds = condition.rounds is not None and bearer.creature.id == creature_id
    return own_rounds or condition.until_id == creature_id


def begin_turn(actor: B, active_id: int, roller: Roller) -> B:
    """Apply the start of a turn to the active creature, or to any whose condition waits on it."""
    actor = end_where(actor, lambda each: (each.until, each.until_id) == (Until.START, active_id), roller)
    conditions = (
        replace(each, running=True) if _counts_turns_of(each, actor, active_id) else each
        for each in actor.state.conditions
    )
    return actor.with_state(conditions=tuple(conditions))


def end_turn(actor: B, active_id: int, roller: Roller) -> B:
    def counted(condition: Condition) -> bool:
        return condition.running and _counts_turns_of(condition, actor, active_id)

    actor = end_where(actor, lambda each: counted(each) and (each.rounds or 1) == 1, roller)
    conditions = (
        replace(each, rounds=(each.rounds or 1) - 1, running=False) if counted(each) else each
        for each in actor.state.conditions
    )
    return actor.with_state(conditions=tuple(conditions))


def begin_round(actor: B) -> B:
    return actor.with_state(spent_this_round=0)


def begin_fight(actor: B) -> B:
    return resources.restored(actor, (Reset.TURN,))


def end_fight(actor: B) -> B:
    return actor.with_state(spent_this_round=0, reacted=False, reach=(), due=())


def _ends_with_rest(condition: Condition, *, overnight: bool) -> bool:
    if condition.rounds is not None:
        return overnight or condition.rounds <= _ROUNDS_AN_HOUR
    if condition.until is Until.NIGHT or (condition.id == "fatigued" and not condition.until):
        return overnight
    return bool(condition.until) or condition.id in _OF_THE_MOMENT


def _harms_each_turn(condition: Condition) -> bool:
    granted = condition.effect.features if condition.effect else ()
    of_turns = (
        each
        for each in granted
        if each.trigger in (Trigger.TURN_START, Trigger.TURN_END)
        and each.targets in (Targets.ONE, Targets.SELF)
    )
    return any(isinstance(part, DamageStep) for each in of_turns for part in parts_of(each))


def begin_rest(actor: B, roller: Roller, *, overnight: bool) -> B:
    """Start a rest: end what belongs to a fight and any borrowed shape, and restore uses."""
    if actor.state.form:
        roller.log("leaves-form", who=actor.name)
    actor = resources.restored(
        actor.unshaped(), (Reset.TURN, Reset.ROLL, Reset.SHORT, *[Reset.DAY] * overnight)
    )
    for each in actor.state.conditions:
        if _ends_with_rest(each, overnight=overnight) and _harms_each_turn(each):
            roller.log("rest-skips-damage", who=actor.name, term=each.id)
    actor = end_where(actor, partial(_ends_with_rest, overnight=overnight), roller)
    left = tuple(
        replace(each, rounds=each.rounds and each.rounds - _ROUNDS_AN_HOUR) for each in actor.state.conditions
    )
    safe_from = () if overnight else actor.state.safe_from
    return end_fight(actor).with_state(conditions=left, suffered=(), safe_from=safe_from)


def get_up(actor: B, roller: Roller) -> B:
    """Stand the creature up and return its dropped weapon, if it is able."""
    if not (actor.state.conditions and actor.is_conscious and actor.acts):
        return actor
    over = ("disarmed",) if actor.both_injured("leg") else ("disarmed", "prone")
    return end_where(actor, lambda each: each.id in over, roller)


def settle_if_well(actor: B, roller: Roller) -> B:
    """Clear the injuries and every trace of treatment, if the creature is at full health."""
    if actor.unshaped().is_hurt or actor.is_hurt:
        return actor
    for injury in actor.state.injuries:
        if not injury.permanent:
            roller.log("injury-heals", who=actor.name, term=injury.part)
    return actor.with_state(
        injuries=tuple(injury for injury in actor.state.injuries if injury.permanent),
        dressed=False,
        days_rested=0,
        care="",
        carer_id=None,
        healing_carried=(0, 1),
        cure_successes=0,
    )
