"""First aid, dressing, a physician's care, and what each day of rest does."""

from functools import partial

from gm_screen.domain.creature import Status
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Selector
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import afflictions, drain, durations, harm
from gm_screen.rules.features.situation import about
from gm_screen.rules.levels import tables, wounds
from gm_screen.rules.levels.actor import ROW_SEVERITY, LevelsActor
from gm_screen.rules.odds.distributions import silent_roller
from gm_screen.rules.views import Need, RecoveryEstimate, Severity, Stage

UNDRESSED_A_DAY = 2


def _check(patient: LevelsActor, healer: LevelsActor, dc: int, deed: str, roller: Roller) -> bool:
    own = healer.creature.id == patient.creature.id
    success, figures = harm.medicine_check(patient, healer, dc + tables.SELF_TREATMENT * own, roller)
    roller.log(f"{deed}-{'succeeds' if success else 'fails'}", by=healer.name, who=patient.name, **figures)
    return success


def stabilise(patient: LevelsActor, healer: LevelsActor, roller: Roller) -> LevelsActor:
    stable = _check(patient, healer, tables.FIRST_AID_DC, "first-aid", roller)
    return wounds.made_stable(patient) if stable else patient


def dress(patient: LevelsActor, healer: LevelsActor, roller: Roller) -> LevelsActor:
    harm.require_wound(patient)
    if patient.state.dressed:
        raise Refusal("already-dressed", who=patient.name)
    if patient.state.tried_today:
        raise Refusal("tried-today", who=patient.name)
    dressed = _check(patient, healer, tables.DRESSING_DC, "dressing", roller)
    return patient.with_state(dressed=dressed, tried_today=True)


def treat(patient: LevelsActor, healer: LevelsActor, other_patients: int, roller: Roller) -> LevelsActor:
    is_due = patient.row_at(patient.health) is not None and patient.state.dressed and not patient.state.care
    if not is_due and afflictions.wants_carer(patient):
        if healer.creature.id == patient.creature.id:
            raise Refusal("care-by-another", who=patient.name)
        if any(map(afflictions.is_treatable, patient.state.conditions)):
            return harm.nurse(patient, healer, roller)
        roller.log("will-nurse", by=healer.name, who=patient.name)
        return patient.with_state(carer_id=healer.creature.id)
    harm.require_wound(patient)
    if patient.row_at(patient.health) is None:
        raise Refusal("care-needs-serious-wound", who=patient.name)
    if not patient.state.dressed:
        raise Refusal("care-needs-dressing", who=patient.name)
    if patient.state.care:
        raise Refusal("care-already-checked", who=patient.name)
    patient = patient.with_state(carer_id=healer.creature.id)
    if patient.wound is None:
        roller.log("care-assigned", by=healer.name, who=patient.name)
    return _cared_for(patient, healer, roller)


def _cared_for(patient: LevelsActor, carer: LevelsActor, roller: Roller) -> LevelsActor:
    """Make this level's one check, if it is due."""
    if patient.wound is None or not patient.state.dressed or patient.state.care:
        return patient
    succeeded = _check(patient, carer, patient.wound.care_dc, "care", roller)
    return patient.with_state(care="succeeded" if succeeded else "failed")


def without_carer(patient: LevelsActor) -> LevelsActor:
    return patient.with_state(carer_id=None)


def _rested(actor: LevelsActor) -> LevelsActor:
    is_fresh = not (actor.state.defence_dice_spent or actor.state.spent_this_round)
    if is_fresh or afflictions.stopped(actor) == "rest":
        return actor
    return actor.with_state(defence_dice_spent=0, spent_this_round=0)


def short_rest(actor: LevelsActor, roller: Roller) -> LevelsActor:
    actor = _rested(actor)
    if actor.status is not Status.STABLE:
        return actor
    hours = actor.state.hours_to_wake or roller.roll("hours", actor.creature, Dice.of(1, 4)).total
    if hours > 1:
        roller.log("wakes-in", who=actor.name, n=hours - 1)
        return actor.with_state(hours_to_wake=hours - 1)
    roller.log("wakes-with-a-level", who=actor.name)
    return wounds.moved_to(actor, 1)


def days_for_this_level(actor: LevelsActor) -> int:
    wound = actor.wound
    return 0 if wound is None else wound.cared_days if actor.state.care == "succeeded" else wound.rest_days


def _days_step(actor: LevelsActor, *, resting: bool) -> LevelsActor:
    """The one step that a day brings. The forecast takes the very same steps."""
    if afflictions.stopped(actor):
        return actor
    if actor.status is Status.STABLE:
        return wounds.moved_to(actor, 1)
    if actor.status is not Status.UP or not actor.is_hurt:
        return actor
    if actor.wound is None:
        mended = actor.max_health if actor.state.dressed else actor.health + UNDRESSED_A_DAY
        return wounds.moved_to(actor, min(actor.max_health, mended))
    if not actor.state.dressed:
        return actor
    rested = actor.state.days_rested + resting
    if rested >= days_for_this_level(actor):
        return wounds.moved_to(actor, actor.health + 1)
    return actor.with_state(days_rested=rested)


def _sevenths(*, resting: bool, cared_for: bool) -> int:
    """How fast ability damage heals in a day, where its source does not say."""
    return drain.A_POINT * (2 if resting else 1) * (2 if cared_for else 1)


def pass_day(actor: LevelsActor, carer: LevelsActor | None, resting: bool, roller: Roller) -> LevelsActor:
    if carer is not None and carer.is_conscious:
        actor = _cared_for(actor, carer, roller)
    after = _days_step(actor, resting=resting)
    if actor.status is Status.STABLE and after is not actor:
        roller.log("wakes-with-a-level", who=actor.name)
    elif actor.is_hurt and not after.is_hurt:
        roller.log("is-well", who=actor.name)
    elif after.health > actor.health:
        roller.log("regains-levels", who=actor.name, n=after.health - actor.health, left=after.health)
    after = _rested(after)
    if after.state.tried_today or after.state.hands_spent or after.state.temporary:
        after = after.with_state(tried_today=False, hands_spent=0, temporary=0)
    if after.state.lasting and afflictions.stopped(after) != "rest":
        sevenths = _sevenths(resting=resting, cared_for=actor.state.carer_id is not None)
        after = drain.pass_night(after, sevenths, roller)
    return durations.settle_if_well(after, roller)


def _course(actor: LevelsActor, *, with_care: bool) -> tuple[Stage, ...] | None:
    """The stages of full rest until the patient is well, or None if healing gets stuck."""
    stages: list[Stage] = []
    while actor.is_hurt:
        if with_care and not actor.state.care:
            actor = actor.with_state(care="succeeded")
        after = _days_step(actor, resting=True)
        if after is actor:
            return None
        same = bool(stages) and (stages[-1].health == actor.health or stages[-1].severity is Severity.GOOD)
        earlier = stages.pop() if same else Stage(actor.health, 0, ROW_SEVERITY[actor.row_at(actor.health)])
        stages.append(Stage(earlier.health, earlier.days + 1, earlier.severity))
        actor = after
    return tuple(stages)


def _days(stages: tuple[Stage, ...] | None) -> int | None:
    return None if stages is None else sum(stage.days for stage in stages)


def need(actor: LevelsActor) -> Need | None:
    if found := _wounds_need(actor) or afflictions.need(actor):
        return found
    if actor.state.lasting.ability_damage and actor.state.carer_id is None and not actor.is_dead:
        return Need("treat", message("need-carer"), message("gain-abilities-double"))
    return None


def _wounds_need(actor: LevelsActor) -> Need | None:
    if actor.is_dead or not actor.is_hurt or actor.state.form:
        return None
    if actor.status is Status.DYING:
        return Need("stabilise", message("need-dying", dc=tables.FIRST_AID_DC), message("gain-dying"))
    if afflictions.stopped(actor):
        return None
    if not actor.state.dressed:
        gain = "gain-one-night" if actor.row_at(actor.health) is None else "gain-healing-starts"
        gain = "gain-tomorrow" if actor.state.tried_today else gain
        return Need("dress", message("need-dressing", dc=tables.DRESSING_DC), message(gain))
    if actor.wound is None or actor.state.care:
        return None
    wound = actor.wound
    gain = "gain-fewer-days" if wound.cared_days else "gain-next-night"
    title = message("need-physician", dc=wound.care_dc)
    return Need("treat", title, message(gain, before=wound.rest_days, n=wound.cared_days))


def _save_chance(actor: LevelsActor, ability: str, dc: int) -> float:
    chance = max(0, min(20, 21 + actor.standing_save(ability).total - dc)) / 20
    return (chance, 1 - (1 - chance) ** 2, chance**2)[actor.advantage(Selector.SAVE, about(ability)).sign]


def recovery_estimate(actor: LevelsActor) -> RecoveryEstimate:
    if not afflictions.lingers(actor.state):
        return _of_wounds(actor)
    usual, best = (
        _sevenths(resting=True, cared_for=each) for each in (actor.state.carer_id is not None, True)
    )
    night = partial(pass_day, carer=None, resting=True, roller=silent_roller())
    return afflictions.estimate(actor, _of_wounds, night, (usual, best), _save_chance)


def _of_wounds(actor: LevelsActor) -> RecoveryEstimate:
    if actor.is_dead:
        return RecoveryEstimate(None, obstacle="dead")
    if not actor.is_hurt:
        return RecoveryEstimate(0, 0, need=need(actor))
    stages = _course(actor, with_care=False)
    saved = wounds.made_stable(actor) if actor.status is Status.DYING else actor
    best = _course(saved.with_state(dressed=True), with_care=True)
    marks = [("dressed", Severity.GOOD) if actor.state.dressed else ("not-dressed", Severity.MILD)]
    if actor.state.dressed and actor.wound:
        cares = {"succeeded": ("in-care", Severity.GOOD), "failed": ("care-failed", Severity.NEUTRAL)}
        marks.append(cares.get(actor.state.care, ("no-care", Severity.MILD)))
    obstacle = "" if stages else "dying" if actor.status is Status.DYING else "not-dressed"
    return RecoveryEstimate(_days(stages), _days(best), stages or (), obstacle, need(actor), tuple(marks))
