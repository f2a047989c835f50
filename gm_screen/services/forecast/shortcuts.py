"""Makes an attack in which nothing but the rule set has a say, without asking the features.

It throws the same dice as the service that it stands for, and leaves the same state.
"""

from gm_screen.domain.features.model import Trigger
from gm_screen.domain.features.modifiers import Selector
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import resources
from gm_screen.rules.requests import AttackRequest
from gm_screen.rules.views import Outcome
from gm_screen.services.combat import attacks
from gm_screen.services.working_copy import WorkingCopy

_OUTSIDE_AN_ATTACK = frozenset(
    (
        Trigger.ALWAYS, Trigger.USE, Trigger.CASTS, Trigger.CASTING, Trigger.SEES_CASTING, Trigger.CHECKS,
        Trigger.TURN_START, Trigger.TURN_END, Trigger.AURA, Trigger.AURA_END, Trigger.ENDS, Trigger.EXPIRES,
        Trigger.DIES, Trigger.SAVES, Trigger.FAILED_SAVE,
    )
)  # fmt: skip
_OF_THE_ATTACKER = frozenset((Trigger.HIT, Trigger.ATTACKS))


def strikes_plainly(actor: Actor, place: int, on: tuple[str, ...]) -> bool:
    """Whether an attack with these switches spends nothing, and sets off no feature of its maker's."""
    attack = actor.attacks[place]
    own = (held.feature for trigger in _OF_THE_ATTACKER for held in actor.triggered(trigger))
    waiting = (each for each in (*attack.features, *own) if each.trigger in _OF_THE_ATTACKER)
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
