"""What time does to conditions and injuries. A count of rounds is a count of the bearer's whole turns."""

from collections.abc import Callable, Container
from typing import TypeVar

from gm_screen.domain.conditions import CONCENTRATING, GRAPPLED, Condition, Until
from gm_screen.domain.creature import Reset
from gm_screen.domain.features.model import DamageStep, Link, Targets, Trigger, parts_of
from gm_screen.domain.lasting_harm import Returns
from gm_screen.domain.roller import Roller
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import afflictions, drain, resources
from gm_screen.rules.features.active import names_of

B = TypeVar("B", bound=Actor)

# These mean nothing once the fight is over. What may be a rope, a curse or a poison is left to the GM.
_OF_THE_MOMENT = ("charging", "flat-footed", "grappled", "pain", "pinned", "surprised")
_ENDED_BY_SLEEP = ("fatigued", "exhausted")


def end_where(actor: B, is_over: Callable[[Condition], bool], roller: Roller) -> B:
    kept = tuple(each for each in actor.state.conditions if not is_over(each))
    if len(kept) == len(actor.state.conditions):
        return actor
    after = actor.with_state(conditions=kept)
    for name in dict.fromkeys(each.id for each in actor.state.conditions):
        if not (actor.is_dead or after.has(name)):
            roller.log("condition-ends", who=actor.name, term=name)
    return drain.after_cure(after if actor.is_dead else drain.with_new_scores(actor, after, roller), roller)


def leave_form(actor: B, roller: Roller) -> B:
    roller.log("leaves-form", who=actor.name)
    return drain.with_new_scores(actor, actor.unshaped(), roller)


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
        return overnight or condition.rounds <= afflictions.HOUR
    if condition.until is Until.NIGHT or (condition.id in _ENDED_BY_SLEEP and not condition.until):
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
    actor = leave_form(actor, roller) if actor.state.form else actor
    actor = resources.restored(actor, (Reset.TURN, Reset.ROLL))
    if afflictions.stopped(actor) == "rest":
        roller.log("gets-no-rest", who=actor.name)
    else:
        actor = resources.restored(actor, (Reset.SHORT, *[Reset.DAY] * overnight))
        actor = drain.give_back(actor, lambda each: each.returns is Returns.REST, roller)
    for each in actor.state.conditions:
        if _ends_with_rest(each, overnight=overnight) and _harms_each_turn(each):
            roller.log("rest-skips-damage", who=actor.name, term=each.id)
    actor = _less_tired(wear_off(actor, roller, overnight=overnight), roller)
    safe_from = () if overnight else actor.state.safe_from
    return end_fight(actor).with_state(suffered=(), safe_from=safe_from)


def wear_off(actor: B, roller: Roller, *, overnight: bool, counted: Container[Condition] = ()) -> B:
    """Let an hour or a night pass for each condition but those already `counted`."""
    actor = end_where(
        actor, lambda each: each not in counted and _ends_with_rest(each, overnight=overnight), roller
    )
    left = (
        replace(each, rounds=each.rounds - afflictions.HOUR) if each.rounds and each not in counted else each
        for each in actor.state.conditions
    )
    is_timed = any(each.rounds for each in actor.state.conditions)
    return actor.with_state(conditions=tuple(left)) if is_timed else actor


def _less_tired(actor: B, roller: Roller) -> B:
    """An hour's rest leaves the exhausted only fatigued."""
    rested = end_where(actor, lambda each: each.id == "exhausted" and not (each.rounds or each.until), roller)
    if rested is actor:
        return actor
    roller.log("gains-condition", who=actor.name, term="fatigued")
    return rested.add_condition(Condition("fatigued"))


def get_up(actor: B, roller: Roller) -> B:
    """Stand the creature up and return its dropped weapon, if it is able."""
    is_down = any(each.id in ("disarmed", "prone") for each in actor.state.conditions)
    if not (is_down and actor.is_conscious and actor.acts):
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
    state, stays_in_care = actor.state, afflictions.wants_carer(actor)
    counts = (state.days_rested, state.healing_carried[0], state.cure_successes)
    if not (state.injuries or state.dressed or any(counts)) and (
        stays_in_care or not (state.care or state.carer_id)
    ):
        return actor
    return actor.with_state(
        injuries=tuple(injury for injury in actor.state.injuries if injury.permanent),
        dressed=False,
        days_rested=0,
        care=actor.state.care if stays_in_care else "",
        carer_id=actor.state.carer_id if stays_in_care else None,
        healing_carried=(0, 1),
        cure_successes=0,
    )
