"""Magical healing: successes buy levels, from the worst one up."""

from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import durations, effects
from gm_screen.rules.levels import harm
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.requests import Remedy
from gm_screen.rules.views import StockCure

_CURE_DICE, _CURE_DICE_A_SLOT = 4, 3


def heal(body: LevelsBody, amount: int, play: Play) -> LevelsBody:
    health = min(body.max_health, body.health + amount)
    play.tell("regains-levels", who=body.name, n=health - body.health, left=health)
    after = harm.moved_to(body, health) if health != body.health else body
    effects.tell_status(body, after, play)
    return durations.settle_if_well(after, play)


def cost_of_next_level(body: LevelsBody) -> int:
    if body.health == 0:
        return int(body.rulings["last-level-cost"])
    return body.wound.cure_cost if body.wound else 1


def pay_for(healer: LevelsBody, remedy: Remedy) -> LevelsBody:
    if remedy.kind != "hands":
        return healer
    left = max(0, healer.hands_pool.total - healer.state.hands_spent)
    if remedy.amount > left:
        raise Refusal("too-few-hands", who=healer.name, n=left)
    return healer.but(hands_spent=healer.state.hands_spent + remedy.amount)


def stock_cure(slot: int, caster_level: int) -> StockCure:
    return StockCure(pool=_CURE_DICE + _CURE_DICE_A_SLOT * (slot - 1), ability="wis")


def cure_pool(healer: LevelsBody, remedy: Remedy) -> Sum:
    if remedy.kind == "spell":
        slot = Term("slot", _CURE_DICE_A_SLOT * (remedy.amount - 1))
        return Sum.of(Term("base", _CURE_DICE), healer.ability("wis"), slot).at_least(1)
    if remedy.kind == "hands":
        return Sum.of(Term("lay_on_hands", remedy.amount))
    return Sum.of(healer.pool_from(remedy.dice))


def cure(patient: LevelsBody, healer: LevelsBody, remedy: Remedy, play: Play) -> LevelsBody:
    successes = play.pool("dice", healer.creature, cure_pool(healer, remedy))
    if remedy.kind == "temporary":
        return effects.grant_temporary(patient, successes, play)
    return _spend_successes(patient, successes, play)


def start_turn(body: LevelsBody, play: Play) -> LevelsBody:
    regeneration = body.sheet.regeneration
    if regeneration is None or (body.health == 0 and not regeneration.revives):
        return harm.death_save(body, play)
    if effects.regenerates(body, play):
        pool = Sum.of(body.pool_from(Dice(modifier=regeneration.hit_points)))
        return _spend_successes(body, play.pool("regeneration", body.creature, pool), play)
    return harm.die(body, play) if body.health == 0 and not body.is_dead else body


def _spend_successes(patient: LevelsBody, successes: int, play: Play) -> LevelsBody:
    left, reached = successes + patient.state.cure_successes, patient
    while reached.is_hurt and left >= cost_of_next_level(reached):
        left -= cost_of_next_level(reached)
        reached = reached.at_health(reached.health + 1)
    if reached.health > patient.health:
        patient = heal(patient, reached.health - patient.health, play)
    elif successes and patient.status == "dying":
        play.tell("now-stable", who=patient.name)
        patient = harm.made_stable(patient)
    else:
        play.tell("no-level-regained", who=patient.name)
    kept = left if patient.is_hurt and patient.rulings["leftover"] == "kept" else 0
    if kept:
        play.tell("successes-kept", n=kept, cost=cost_of_next_level(patient))
    return patient.but(cure_successes=kept)
