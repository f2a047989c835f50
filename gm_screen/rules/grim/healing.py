"""First aid, long-term care, cure spells and the slow weeks of natural healing."""

from fractions import Fraction
from functools import partial
from math import ceil

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Fate, Status
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import afflictions, drain, durations, harm
from gm_screen.rules.grim import arithmetic, tables, wounds
from gm_screen.rules.grim.actor import WOUND_SEVERITY, GrimActor
from gm_screen.rules.grim.saves import saves
from gm_screen.rules.odds.distributions import silent_roller
from gm_screen.rules.requests import HealingRequest, SaveRequest
from gm_screen.rules.views import Need, RecoveryEstimate, Severity, Stage, StockCure

_HOURS_A_DAY = 24


def heal(actor: GrimActor, amount: int, roller: Roller) -> GrimActor:
    """Magical healing, which also stabilises and stops bleeding."""
    health = min(actor.max_health, actor.health + amount)
    fate = Fate.OPEN if health >= 0 else actor.state.fate or Fate.STABLE
    after = actor.at_health(health, fate=fate, nonlethal=max(0, actor.state.nonlethal - amount))
    roller.log("regains-hp", who=actor.name, n=health - actor.health, left=health)
    if actor.has("bleeding"):
        roller.log("condition-ends", who=actor.name, term="bleeding")
    harm.log_status(actor, after, roller)
    return durations.settle_if_well(after.without("bleeding"), roller)


def _regenerate(actor: GrimActor, amount: int, roller: Roller) -> GrimActor:
    after = actor.with_state(nonlethal=max(0, actor.state.nonlethal - amount))
    roller.log(
        "bruises-fade",
        who=actor.name,
        n=actor.state.nonlethal - after.state.nonlethal,
        left=after.state.nonlethal,
    )
    if after.is_conscious and not actor.is_conscious:
        roller.log("now-up", who=actor.name)
    return after


def _cure_dice(level: int, caster_level: int) -> Dice:
    return Dice.of(level, 8).plus(min(caster_level, 5 * level)) if level else Dice(modifier=1)


def stock_cure(slot: int, caster_level: int) -> StockCure:
    return StockCure(_cure_dice(slot, caster_level))


def cure(patient: GrimActor, healer: GrimActor, request: HealingRequest, roller: Roller) -> GrimActor:
    if request.kind == "hands":
        return (wounds.hurt if patient.harmed_by_cures else heal)(patient, request.amount, roller)
    if request.kind != "spell":
        dice, modifier = request.dice.split()
        bonus = Breakdown.of(Term("bonus", modifier))
    elif request.amount == 0:
        dice, bonus = _cure_dice(0, 0), Breakdown()
    else:
        # Someone who is no caster uses a wand or potion, made at the lowest level that can.
        caster_level = request.level or healer.curing_level or 2 * request.amount - 1
        dice, added = _cure_dice(request.amount, caster_level).split()
        bonus = Breakdown.of(Term("caster_level", added))
    amount = max(1, roller.roll(request.roll, healer.creature, dice, bonus).total)
    if request.kind == "nonlethal":
        return _regenerate(patient, amount, roller)
    if request.kind == "spell" and patient.harmed_by_cures:
        dc = healer.base_stat("spell_dc", Term("base", 10 + request.amount), healer.casting_ability()).total
        saved = saves(patient, SaveRequest("wis", dc), roller)
        return wounds.hurt(patient, amount // 2 if saved else amount, roller)
    return (harm.grant_temporary if request.kind == "temporary" else heal)(patient, amount, roller)


def _heal_check(patient: GrimActor, healer: GrimActor, dc: int, deed: str, roller: Roller) -> bool:
    success, figures = harm.medicine_check(patient, healer, dc, roller)
    roller.log(f"{deed}-{'succeeds' if success else 'fails'}", by=healer.name, who=patient.name, **figures)
    return success


def stabilise(patient: GrimActor, healer: GrimActor, roller: Roller) -> GrimActor:
    if patient.has("bleeding"):
        stanched = _heal_check(patient, healer, tables.STANCH_DC, "stanching", roller)
        return patient.without("bleeding") if stanched else patient
    stable = _heal_check(patient, healer, tables.STABILISE_DC, "first-aid", roller)
    return patient.with_state(fate=Fate.STABLE) if stable else patient


def dress(patient: GrimActor, healer: GrimActor, roller: Roller) -> GrimActor:
    raise Refusal("no-dressing-rule")


def _gains_by_care(actor: GrimActor) -> bool:
    return bool(actor.state.lasting.ability_damage) or (actor.is_hurt and not afflictions.stopped(actor))


def treat(patient: GrimActor, healer: GrimActor, other_patients: int, roller: Roller) -> GrimActor:
    """Give long-term care. The same check may stand in for the next save against a poison or a disease."""
    is_ill = any(map(afflictions.is_treatable, patient.state.conditions))
    if not afflictions.wants_carer(patient):
        harm.require_wound(patient)
    if healer.creature.id == patient.creature.id:
        raise Refusal("care-by-another", who=patient.name)
    if patient.is_failing:
        raise Refusal("first-aid-first", who=patient.name)
    refusal = (
        "already-in-care" if patient.state.care == "succeeded" else "tried-today" * patient.state.tried_today
    )
    if refusal and not is_ill:
        raise Refusal(refusal, who=patient.name)
    if other_patients >= tables.MOST_PATIENTS:
        raise Refusal("too-many-patients", who=healer.name, n=tables.MOST_PATIENTS)
    if is_ill and (refusal or not _gains_by_care(patient)):
        return harm.nurse(patient, healer, roller)
    if _heal_check(patient, healer, tables.CARE_DC, "care", roller):
        patient = patient.with_state(care="succeeded", carer_id=healer.creature.id)
    else:
        patient = patient.with_state(tried_today=True)
    is_known = any(
        afflictions.is_treatable(e) and not afflictions.is_hidden(e) for e in patient.state.conditions
    )
    return afflictions.nursed(patient, healer, roller.last_total or 0, roller) if is_known else patient


def without_carer(patient: GrimActor) -> GrimActor:
    return patient.with_state(care="", carer_id=None)


def weekly_healing(actor: GrimActor, *, cared_for: bool) -> Fraction:
    return actor.healing_rate.total * actor.size_factor * (2 if cared_for else 1)


def _daily_healing(actor: GrimActor, *, cared_for: bool) -> Fraction:
    return weekly_healing(actor, cared_for=cared_for) / 7


def _bruises_fade(actor: GrimActor, hours: int) -> GrimActor:
    return actor.with_state(nonlethal=max(0, actor.state.nonlethal - hours * actor.level))


def short_rest(actor: GrimActor, roller: Roller) -> GrimActor:
    return _bruises_fade(actor, 1)


def _sevenths(actor: GrimActor, *, resting: bool, cared_for: bool) -> int:
    """How fast ability damage heals in a day."""
    points = (2 if resting else 1) * (2 if cared_for else 1)
    return points * (drain.A_POINT if actor.rulings["ability-healing"] == "daily" else 1)


def pass_day(actor: GrimActor, carer: GrimActor | None, resting: bool, roller: Roller) -> GrimActor:
    after, stopped = actor, afflictions.stopped(actor)
    if actor.state.nonlethal or actor.state.tried_today or actor.state.hands_spent:
        after = _bruises_fade(actor, _HOURS_A_DAY).with_state(tried_today=False, hands_spent=0)
    in_care = actor.state.care == "succeeded"
    if actor.is_hurt and not stopped:
        after = _mend(after, roller, cared_for=resting and in_care)
    if actor.state.lasting and stopped != "rest":
        after = drain.pass_night(after, _sevenths(actor, resting=resting, cared_for=in_care), roller)
    return durations.settle_if_well(after, roller)


def _mend(actor: GrimActor, roller: Roller, *, cared_for: bool) -> GrimActor:
    """Heal one day's hit points."""
    daily = _daily_healing(actor, cared_for=cared_for)
    healed, carried = divmod(Fraction(*actor.state.healing_carried) + daily, 1)
    health = min(actor.max_health, actor.health + healed)
    fate = Fate.DISABLED if health < 0 else Fate.OPEN
    after = actor.at_health(health, fate=fate, healing_carried=carried.as_integer_ratio())
    if (actor.status, after.status) == (Status.STABLE, Status.DISABLED):
        roller.log("wakes-disabled", who=actor.name, left=health)
    else:
        harm.log_status(actor, after, roller)
    if not after.is_hurt:
        roller.log("is-well", who=actor.name)
    elif after.wound_penalty > actor.wound_penalty:
        eased = "wounds-ease" if after.wound_penalty else "wounds-stop-hindering"
        roller.log(eased, who=actor.name, left=health, term=tables.WOUND_NAMES.get(after.wound_penalty, ""))
    return after


def _days_until(actor: GrimActor, health: int, *, cared_for: bool) -> int:
    missing = health - actor.health - Fraction(*actor.state.healing_carried)
    return max(0, ceil(missing / _daily_healing(actor, cared_for=cared_for)))


def _stages(actor: GrimActor, *, cared_for: bool) -> tuple[Stage, ...]:
    most = actor.max_health
    # The lowest figure of each band of wounds, and then full health.
    steps = {1, ceil(most / 4), ceil(most / 2), 3 * most // 4 + 1, most}
    stages, health, day = [], actor.health, 0
    for step in sorted(step for step in steps if health < step <= most):
        reached = _days_until(actor, step, cared_for=cared_for)
        if reached > day:
            stages.append(Stage(health, reached - day, WOUND_SEVERITY[actor.wounds_at(health)]))
        health, day = step, reached
    return tuple(stages)


def _failing(actor: GrimActor) -> str:
    return "bleeding" if actor.has("bleeding") else "dying"


def need(actor: GrimActor) -> Need | None:
    if actor.is_failing:
        dc = tables.STANCH_DC if actor.has("bleeding") else tables.STABILISE_DC
        cause = _failing(actor)
        return Need("stabilise", message(f"need-{cause}", dc=dc), message(f"gain-{cause}"))
    nursing, state = afflictions.need(actor), actor.state
    gains = state.care != "succeeded" and _gains_by_care(actor) and actor.healing_rate.total
    if actor.is_dead or not gains or (nursing and state.tried_today):
        return nursing
    gain = message("gain-tomorrow" if state.tried_today else "gain-double-rate")
    if nursing:
        # One check serves both, and it is rolled against the DC of care.
        gain = message("gain-care-stands-in", dc=nursing.title.values["dc"])
    return Need("treat", message("need-long-term-care", dc=tables.CARE_DC), gain)


def _save_chance(actor: GrimActor, ability: str, dc: int) -> float:
    bonus = actor.save(tables.SAVE_FOR[ability], frozenset()).total
    return sum(arithmetic.saves(die, die + bonus, dc) for die in range(1, 21)) / 20


def recovery_estimate(actor: GrimActor) -> RecoveryEstimate:
    if not afflictions.lingers(actor.state):
        return _of_wounds(actor)
    in_care = actor.state.care == "succeeded"
    usual, best = (_sevenths(actor, resting=True, cared_for=each) for each in (in_care, True))
    night = partial(pass_day, carer=None, resting=True, roller=silent_roller())
    return afflictions.estimate(actor, _of_wounds, night, (usual, best), _save_chance)


def _of_wounds(actor: GrimActor) -> RecoveryEstimate:
    if actor.is_dead:
        return RecoveryEstimate(None, obstacle="dead")
    heals = actor.healing_rate.total > 0
    best = _days_until(actor, actor.max_health, cared_for=True) if heals else None
    if actor.is_failing:
        return RecoveryEstimate(None, best, obstacle=_failing(actor), need=need(actor))
    if not actor.is_hurt:
        return RecoveryEstimate(0, 0, need=need(actor))
    if not heals:
        return RecoveryEstimate(None, obstacle="no-con")
    cared_for = actor.state.care == "succeeded"
    mark = ("in-care", Severity.GOOD) if cared_for else ("no-care", Severity.MILD)
    days = _days_until(actor, actor.max_health, cared_for=cared_for)
    return RecoveryEstimate(days, best, _stages(actor, cared_for=cared_for), need=need(actor), marks=(mark,))
