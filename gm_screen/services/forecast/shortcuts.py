"""Passes a turn or makes an attack where nothing but the rule set has a say, without asking the features.

Each throws the same dice as the service that it stands for, and leaves the same state.
"""

from operator import attrgetter

from gm_screen.domain.features.model import Trigger
from gm_screen.domain.features.modifiers import Selector
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import durations, resources
from gm_screen.rules.requests import AttackRequest
from gm_screen.rules.views import Outcome
from gm_screen.services.combat import attacks, turns
from gm_screen.services.working_copy import WorkingCopy

_OUTSIDE_AN_ATTACK = frozenset(
    (
        Trigger.ALWAYS, Trigger.USE, Trigger.CASTS, Trigger.CASTING, Trigger.SEES_CASTING, Trigger.CHECKS,
        Trigger.TURN_START, Trigger.TURN_END, Trigger.AURA, Trigger.AURA_END, Trigger.ENDS, Trigger.EXPIRES,
        Trigger.DIES, Trigger.SAVES, Trigger.FAILED_SAVE,
    )
)  # fmt: skip
_OF_THE_ATTACKER = frozenset((Trigger.HIT, Trigger.ATTACKS))
_is_waiting = attrgetter("waiting")


class _Living:
    def __init__(self, work: WorkingCopy) -> None:
        self._actor = work.actor

    def __contains__(self, creature_id: object) -> bool:
        return isinstance(creature_id, int) and not self._actor(creature_id).is_dead


def _ends_plainly(actor: Actor) -> bool:
    return not (actor.loses_turn_unready or actor.triggered(Trigger.TURN_END) or actor.is_dead)


def _starts_idle(actor: Actor) -> bool:
    state = actor.state
    has_clock = any(each.course for each in state.conditions) or actor.triggered(Trigger.TURN_START)
    return not (has_clock or actor.is_failing or state.uses_spent or state.reacted or state.suffered)


def next_turn(work: WorkingCopy) -> bool:
    """Stand for `turns.next_turn`, in a fight with no aura and no condition that waits for a turn.

    Return False, with nothing done, if that is needed after all.
    """
    fight = work.fight
    if fight is None or fight.active_id is None or fight.interrupted:
        return False
    ending = work.actor(fight.active_id)
    if not ending.memoized(_ends_plainly):
        return False
    work.label = "next"
    if ending.state.conditions:
        work.put(durations.end_turn(ending, fight.active_id, work.roller))
    after = fight.advanced(_Living(work))
    if after.round > fight.round or after.active_id is None or any(map(_is_waiting, fight.order)):
        turns.advance_turn(work)
        return True
    work.fight, starting = after, work.actor(after.active_id)
    if starting.state.conditions:
        work.put(starting := durations.begin_turn(starting, after.active_id, work.roller))
    if not starting.memoized(_starts_idle):
        turns.start_turn(work, after.active_id)
    return True


def strikes_plainly(actor: Actor, place: int, on: tuple[str, ...]) -> bool:
    """Whether an attack with these switches spends nothing, and sets off no feature of its maker's."""
    attack = actor.attacks[place]
    waiting = (each for each in (*attack.features, *actor.features) if each.trigger in _OF_THE_ATTACKER)
    is_counted = resources.counter(actor, attack.name) is not None
    return not is_counted and all(each.optional and each.id not in on for each in waiting)


def is_struck_plainly(actor: Actor) -> bool:
    """Whether no feature of the creature's answers an attack or its harm."""
    is_quiet = (_OUTSIDE_AN_ATTACK | _OF_THE_ATTACKER).issuperset(actor.active.triggered)
    is_warded = Selector.TAKEN in actor.active.modifiers or any(
        each.uncharged for each in actor.state.conditions
    )
    return is_quiet and not is_warded


def attack(work: WorkingCopy, attacker: Actor, target: Actor, request: AttackRequest) -> Outcome:
    """Stand for `attacks.attack` in a fight, between one who strikes plainly and one who is struck so."""
    work.begin("attack")
    where, roller = attacks.context_for(work.fight, target.creature.id), work.roller
    result = work.rules.attack(attacker, target, request, where, roller)
    if result.attacker is not attacker:
        work.put(result.attacker)
    if result.target is not target:
        work.put(work.rules.after_harm(target, result.target, where, roller))
    roller.last_outcome = None
    return result.outcome
