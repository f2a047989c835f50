"""First aid, dressing, a physician's care, and what each day of rest does."""

from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.rules import durations, effects
from gm_screen.rules.levels import harm, tables
from gm_screen.rules.levels.body import ROW_SEVERITY, LevelsBody
from gm_screen.rules.views import Need, Outlook, Severity, Stage

UNDRESSED_A_DAY = 2


def _check(patient: LevelsBody, healer: LevelsBody, dc: int, deed: str, play: Play) -> bool:
    own = healer.creature.id == patient.creature.id
    success, figures = effects.medicine_check(patient, healer, dc + tables.SELF_TREATMENT * own, play)
    play.tell(f"{deed}-{'succeeds' if success else 'fails'}", by=healer.name, who=patient.name, **figures)
    return success


def stabilise(patient: LevelsBody, healer: LevelsBody, play: Play) -> LevelsBody:
    return (
        harm.made_stable(patient)
        if _check(patient, healer, tables.FIRST_AID_DC, "first-aid", play)
        else patient
    )


def dress(patient: LevelsBody, healer: LevelsBody, play: Play) -> LevelsBody:
    effects.require_wound(patient)
    if patient.state.dressed:
        raise Refusal("already-dressed", who=patient.name)
    if patient.state.tried_today:
        raise Refusal("tried-today", who=patient.name)
    return patient.but(
        dressed=_check(patient, healer, tables.DRESSING_DC, "dressing", play), tried_today=True
    )


def treat(patient: LevelsBody, healer: LevelsBody, other_patients: int, play: Play) -> LevelsBody:
    effects.require_wound(patient)
    if patient.row_at(patient.health) is None:
        raise Refusal("care-needs-serious-wound", who=patient.name)
    if not patient.state.dressed:
        raise Refusal("care-needs-dressing", who=patient.name)
    if patient.state.care:
        raise Refusal("care-already-checked", who=patient.name)
    patient = patient.but(carer_id=healer.creature.id)
    if patient.wound is None:
        play.tell("care-assigned", by=healer.name, who=patient.name)
    return _cared_for(patient, healer, play)


def _cared_for(patient: LevelsBody, carer: LevelsBody, play: Play) -> LevelsBody:
    """Make this level's one check, if it is due."""
    if patient.wound is None or not patient.state.dressed or patient.state.care:
        return patient
    return patient.but(
        care="succeeded" if _check(patient, carer, patient.wound.care_dc, "care", play) else "failed"
    )


def without_carer(patient: LevelsBody) -> LevelsBody:
    return patient.but(carer_id=None)


def _rested(body: LevelsBody) -> LevelsBody:
    return body.but(defence_dice_spent=0, spent_this_round=0)


def short_rest(body: LevelsBody, play: Play) -> LevelsBody:
    body = _rested(body)
    if body.status != "stable":
        return body
    hours = body.state.hours_to_wake or play.roll("hours", body.creature, Dice.of(1, 4)).total
    if hours > 1:
        play.tell("wakes-in", who=body.name, n=hours - 1)
        return body.but(hours_to_wake=hours - 1)
    play.tell("wakes-with-a-level", who=body.name)
    return harm.moved_to(body, 1)


def days_for_this_level(body: LevelsBody) -> int:
    wound = body.wound
    return 0 if wound is None else wound.cared_days if body.state.care == "succeeded" else wound.rest_days


def _days_step(body: LevelsBody, *, resting: bool) -> LevelsBody:
    """The one step that a day brings. The forecast takes the very same steps."""
    if body.status == "stable":
        return harm.moved_to(body, 1)
    if body.status != "up" or not body.is_hurt:
        return body
    if body.wound is None:
        mended = body.max_health if body.state.dressed else body.health + UNDRESSED_A_DAY
        return harm.moved_to(body, min(body.max_health, mended))
    if not body.state.dressed:
        return body
    rested = body.state.days_rested + resting
    return (
        harm.moved_to(body, body.health + 1)
        if rested >= days_for_this_level(body)
        else body.but(days_rested=rested)
    )


def pass_day(body: LevelsBody, carer: LevelsBody | None, resting: bool, play: Play) -> LevelsBody:
    if carer is not None and carer.is_conscious:
        body = _cared_for(body, carer, play)
    after = _days_step(body, resting=resting)
    if body.status == "stable":
        play.tell("wakes-with-a-level", who=body.name)
    elif body.is_hurt and not after.is_hurt:
        play.tell("is-well", who=body.name)
    elif after.health > body.health:
        play.tell("regains-levels", who=body.name, n=after.health - body.health, left=after.health)
    return durations.settle_if_well(_rested(after).but(tried_today=False, hands_spent=0, temporary=0), play)


def _course(body: LevelsBody, *, with_care: bool) -> tuple[Stage, ...] | None:
    """The stages of full rest until it is well, or None if it gets stuck."""
    stages: list[Stage] = []
    while body.is_hurt:
        if with_care and not body.state.care:
            body = body.but(care="succeeded")
        after = _days_step(body, resting=True)
        if after is body:
            return None
        same = bool(stages) and (stages[-1].health == body.health or stages[-1].severity is Severity.GOOD)
        earlier = stages.pop() if same else Stage(body.health, 0, ROW_SEVERITY[body.row_at(body.health)])
        stages.append(Stage(earlier.health, earlier.days + 1, earlier.severity))
        body = after
    return tuple(stages)


def _days(stages: tuple[Stage, ...] | None) -> int | None:
    return None if stages is None else sum(stage.days for stage in stages)


def need(body: LevelsBody) -> Need | None:
    if body.is_dead or not body.is_hurt or body.state.form:
        return None
    if body.status == "dying":
        return Need("stabilise", phrase("need-dying", dc=tables.FIRST_AID_DC), phrase("gain-dying"))
    if not body.state.dressed:
        serious = body.row_at(body.health) is not None
        gain = (
            "gain-tomorrow"
            if body.state.tried_today
            else "gain-healing-starts"
            if serious
            else "gain-one-night"
        )
        return Need("dress", phrase("need-dressing", dc=tables.DRESSING_DC), phrase(gain))
    if body.wound is None or body.state.care:
        return None
    wound = body.wound
    gain = "gain-fewer-days" if wound.cared_days else "gain-next-night"
    return Need(
        "treat",
        phrase("need-physician", dc=wound.care_dc),
        phrase(gain, before=wound.rest_days, n=wound.cared_days),
    )


def outlook(body: LevelsBody) -> Outlook:
    if body.is_dead:
        return Outlook(None, obstacle="dead")
    if not body.is_hurt:
        return Outlook(0, 0)
    stages = _course(body, with_care=False)
    saved = harm.made_stable(body) if body.status == "dying" else body
    best = _course(saved.but(dressed=True), with_care=True)
    marks = [("dressed", Severity.GOOD) if body.state.dressed else ("not-dressed", Severity.MILD)]
    if body.state.dressed and body.wound:
        cares = {"succeeded": ("in-care", Severity.GOOD), "failed": ("care-failed", Severity.NEUTRAL)}
        marks.append(cares.get(body.state.care, ("no-care", Severity.MILD)))
    obstacle = "" if stages else "dying" if body.status == "dying" else "not-dressed"
    return Outlook(_days(stages), _days(best), stages or (), obstacle, need(body), tuple(marks))
