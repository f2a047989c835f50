"""First aid, long-term care, cure spells and the slow weeks of natural healing."""

from fractions import Fraction
from math import ceil

from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import durations, effects
from gm_screen.rules.grim import harm, tables
from gm_screen.rules.grim.body import WOUND_SEVERITY, GrimBody
from gm_screen.rules.requests import Remedy
from gm_screen.rules.views import Need, Outlook, Severity, Stage, StockCure

_HOURS_A_DAY = 24


def heal(body: GrimBody, amount: int, play: Play) -> GrimBody:
    """Magical healing, which also stabilises and stops bleeding."""
    health = min(body.max_health, body.health + amount)
    fate = "" if health >= 0 else body.state.fate or "stable"
    after = body.at_health(health, fate=fate, nonlethal=max(0, body.state.nonlethal - amount))
    play.tell("regains-hp", who=body.name, n=health - body.health, left=health)
    if body.has("bleeding"):
        play.tell("condition-ends", who=body.name, term="bleeding")
    effects.tell_status(body, after, play)
    return durations.settle_if_well(after.without("bleeding"), play)


def start_turn(body: GrimBody, play: Play) -> GrimBody:
    if body.sheet.regeneration and effects.regenerates(body, play):
        body = heal(body, body.sheet.regeneration.hit_points, play)
    return harm.worsen(body, play)


def _cure_dice(level: int, caster_level: int) -> Dice:
    return Dice.of(level, 8).plus(min(caster_level, 5 * level)) if level else Dice(modifier=1)


def stock_cure(slot: int, caster_level: int) -> StockCure:
    return StockCure(_cure_dice(slot, caster_level))


def cure(patient: GrimBody, healer: GrimBody, remedy: Remedy, play: Play) -> GrimBody:
    if remedy.kind != "spell":
        dice, modifier = remedy.dice.split()
        bonus = Sum.of(Term("bonus", modifier))
    elif remedy.amount == 0:
        dice, bonus = _cure_dice(0, 0), Sum()
    else:
        # Someone who is no caster uses a wand or potion, made at the lowest level that can.
        caster_level = remedy.level or healer.curing_level or 2 * remedy.amount - 1
        dice, added = _cure_dice(remedy.amount, caster_level).split()
        bonus = Sum.of(Term("caster_level", added))
    amount = max(1, play.roll("dice", healer.creature, dice, bonus).total)
    return (effects.grant_temporary if remedy.kind == "temporary" else heal)(patient, amount, play)


def pay_for(healer: GrimBody, remedy: Remedy) -> GrimBody:
    """Potions are the players' to count."""
    return healer


def _heal_check(patient: GrimBody, healer: GrimBody, dc: int, deed: str, play: Play) -> bool:
    success, figures = effects.medicine_check(patient, healer, dc, play)
    play.tell(f"{deed}-{'succeeds' if success else 'fails'}", by=healer.name, who=patient.name, **figures)
    return success


def stabilise(patient: GrimBody, healer: GrimBody, play: Play) -> GrimBody:
    if patient.has("bleeding"):
        stanched = _heal_check(patient, healer, tables.STANCH_DC, "stanching", play)
        return patient.without("bleeding") if stanched else patient
    stable = _heal_check(patient, healer, tables.STABILISE_DC, "first-aid", play)
    return patient.but(fate="stable") if stable else patient


def dress(patient: GrimBody, healer: GrimBody, play: Play) -> GrimBody:
    raise Refusal("no-dressing-rule")


def treat(patient: GrimBody, healer: GrimBody, other_patients: int, play: Play) -> GrimBody:
    effects.require_wound(patient)
    if healer.creature.id == patient.creature.id:
        raise Refusal("care-by-another", who=patient.name)
    if patient.is_failing:
        raise Refusal("first-aid-first", who=patient.name)
    if patient.state.care == "succeeded":
        raise Refusal("already-in-care", who=patient.name)
    if patient.state.tried_today:
        raise Refusal("tried-today", who=patient.name)
    if other_patients >= tables.MOST_PATIENTS:
        raise Refusal("too-many-patients", who=healer.name, n=tables.MOST_PATIENTS)
    if _heal_check(patient, healer, tables.CARE_DC, "care", play):
        return patient.but(care="succeeded", carer_id=healer.creature.id)
    return patient.but(tried_today=True)


def without_carer(patient: GrimBody) -> GrimBody:
    return patient.but(care="", carer_id=None)


def weekly_healing(body: GrimBody, *, cared_for: bool) -> Fraction:
    return body.healing_rate.total * body.size_factor * (2 if cared_for else 1)


def _daily_healing(body: GrimBody, *, cared_for: bool) -> Fraction:
    return weekly_healing(body, cared_for=cared_for) / 7


def _bruises_fade(body: GrimBody, hours: int) -> GrimBody:
    return body.but(nonlethal=max(0, body.state.nonlethal - hours * body.level))


def short_rest(body: GrimBody, play: Play) -> GrimBody:
    return _bruises_fade(body, 1)


def pass_day(body: GrimBody, carer: GrimBody | None, resting: bool, play: Play) -> GrimBody:
    after = _bruises_fade(body, _HOURS_A_DAY).but(tried_today=False)
    if body.is_hurt:
        cared_for = resting and body.state.care == "succeeded"
        healed, carried = divmod(
            Fraction(*body.state.healing_carried) + _daily_healing(body, cared_for=cared_for), 1
        )
        health = min(body.max_health, body.health + healed)
        fate = "disabled" if health < 0 else ""
        after = after.at_health(health, fate=fate, healing_carried=carried.as_integer_ratio())
        if (body.status, after.status) == ("stable", "disabled"):
            play.tell("wakes-disabled", who=body.name, left=health)
        else:
            effects.tell_status(body, after, play)
        if not after.is_hurt:
            play.tell("is-well", who=body.name)
        elif after.wound_penalty > body.wound_penalty:
            eased = "wounds-ease" if after.wound_penalty else "wounds-stop-hindering"
            play.tell(eased, who=body.name, left=health, term=tables.WOUND_NAMES.get(after.wound_penalty, ""))
    return durations.settle_if_well(after, play)


def _days_until(body: GrimBody, health: int, *, cared_for: bool) -> int:
    missing = health - body.health - Fraction(*body.state.healing_carried)
    return max(0, ceil(missing / _daily_healing(body, cared_for=cared_for)))


def _stages(body: GrimBody, *, cared_for: bool) -> tuple[Stage, ...]:
    most = body.max_health
    # The lowest figure of each band of wounds, and then full health.
    steps = {1, ceil(most / 4), ceil(most / 2), 3 * most // 4 + 1, most}
    stages, health, day = [], body.health, 0
    for step in sorted(step for step in steps if health < step <= most):
        reached = _days_until(body, step, cared_for=cared_for)
        if reached > day:
            stages.append(Stage(health, reached - day, WOUND_SEVERITY[body.wounds_at(health)]))
        health, day = step, reached
    return tuple(stages)


def _failing(body: GrimBody) -> str:
    return "bleeding" if body.has("bleeding") else "dying"


def need(body: GrimBody) -> Need | None:
    if body.is_failing:
        dc = tables.STANCH_DC if body.has("bleeding") else tables.STABILISE_DC
        return Need("stabilise", phrase(f"need-{_failing(body)}", dc=dc), phrase(f"gain-{_failing(body)}"))
    if body.is_dead or not body.is_hurt or not body.healing_rate.total or body.state.care == "succeeded":
        return None
    gain = phrase("gain-tomorrow" if body.state.tried_today else "gain-double-rate")
    return Need("treat", phrase("need-long-term-care", dc=tables.CARE_DC), gain)


def outlook(body: GrimBody) -> Outlook:
    if body.is_dead:
        return Outlook(None, obstacle="dead")
    heals = body.healing_rate.total > 0
    best = _days_until(body, body.max_health, cared_for=True) if heals else None
    if body.is_failing:
        return Outlook(None, best, obstacle=_failing(body), need=need(body))
    if not body.is_hurt:
        return Outlook(0, 0)
    if not heals:
        return Outlook(None, obstacle="no-con")
    cared_for = body.state.care == "succeeded"
    mark = ("in-care", Severity.GOOD) if cared_for else ("no-care", Severity.MILD)
    days = _days_until(body, body.max_health, cared_for=cared_for)
    return Outlook(days, best, _stages(body, cared_for=cared_for), need=need(body), marks=(mark,))
