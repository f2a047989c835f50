"""Magical healing: successes buy levels, from the worst one up."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Status
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import durations, harm
from gm_screen.rules.levels import wounds
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import HealingRequest
from gm_screen.rules.views import StockCure

_CURE_DICE, _CURE_DICE_A_SLOT = 4, 3
_BEYOND_CURES = ("construct", "undead")


def heal(actor: LevelsActor, amount: int, roller: Roller) -> LevelsActor:
    health = min(actor.max_health, actor.health + amount)
    roller.log("regains-levels", who=actor.name, n=health - actor.health, left=health)
    after = wounds.moved_to(actor, health) if health != actor.health else actor
    harm.log_status(actor, after, roller)
    return durations.settle_if_well(after, roller)


def cost_of_next_level(actor: LevelsActor) -> int:
    if actor.health == 0:
        return int(actor.rulings["last-level-cost"])
    return actor.wound.cure_cost if actor.wound else 1


def stock_cure(slot: int, caster_level: int) -> StockCure:
    return StockCure(pool=_CURE_DICE + _CURE_DICE_A_SLOT * (slot - 1), ability="wis")


def cure_pool(healer: LevelsActor, request: HealingRequest) -> Breakdown:
    if request.kind == "spell":
        slot = Term("slot", _CURE_DICE_A_SLOT * (request.amount - 1))
        return Breakdown.of(Term("base", _CURE_DICE), healer.ability("wis"), slot).at_least(1)
    if request.kind == "hands":
        return Breakdown.of(Term("lay_on_hands", request.amount))
    return Breakdown.of(healer.pool_from(request.dice))


def cure(patient: LevelsActor, healer: LevelsActor, request: HealingRequest, roller: Roller) -> LevelsActor:
    if request.kind == "spell" and patient.sheet.type in _BEYOND_CURES:
        roller.log("is-unaffected", who=patient.name)
        return patient
    if request.kind == "converted":
        successes = request.dice.modifier
    elif request.kind == "fixed":
        successes = healer.converted(request.dice)
    elif request.kind != "temporary" and patient.flag(Flag.BEST_HEALING):
        successes = cure_pool(healer, request).total
    else:
        successes = roller.pool(request.roll, healer.creature, cure_pool(healer, request))
    if request.kind == "temporary":
        return harm.grant_temporary(patient, successes, roller)
    return _spend_successes(patient, successes, roller)


def _spend_successes(patient: LevelsActor, successes: int, roller: Roller) -> LevelsActor:
    left, reached = successes + patient.state.cure_successes, patient
    while reached.is_hurt and left >= cost_of_next_level(reached):
        left -= cost_of_next_level(reached)
        reached = reached.at_health(reached.health + 1)
    if reached.health > patient.health:
        patient = heal(patient, reached.health - patient.health, roller)
    elif successes and patient.status is Status.DYING:
        roller.log("now-stable", who=patient.name)
        patient = wounds.made_stable(patient)
    else:
        roller.log("no-level-regained", who=patient.name)
    kept = left if patient.is_hurt and patient.rulings["leftover"] == "kept" else 0
    if kept:
        roller.log("successes-kept", n=kept, cost=cost_of_next_level(patient))
    return patient.with_state(cure_successes=kept)
