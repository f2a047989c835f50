"""The passing of time: an hour, a night, days of rest and days on the road."""

from collections.abc import Container, Iterator
from functools import partial

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY, Fate
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.domain.rest_plan import Cures, RestPlan
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import afflictions, durations
from gm_screen.rules.common.afflictions import DAY, HOUR
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.afflictions import course, danger, draining
from gm_screen.services.recovery import medicine
from gm_screen.services.recovery.daily_care import DailyCare
from gm_screen.services.recovery.pre_rest import play_out, require_no_fight, settle_down
from gm_screen.services.working_copy import WorkingCopy

_LEFT_ALONE = RestPlan()


def short_rest(work: WorkingCopy, group: str = "") -> None:
    work.begin("rest")
    require_no_fight(work)
    together = set(work.present(group))
    if danger.announce(work, work.present(group), HOUR, partial(_pass_hour, together=together)):
        return
    company = settle_down(work, group, "short-rest-begins", 0)
    for creature_id in company:
        _pass_hour(work, creature_id, together)
    play_out(work, company)


def _pass_hour(work: WorkingCopy, creature_id: int, together: set[int]) -> None:
    before = work.creatures[creature_id].state.conditions
    course.pass_time(work, creature_id, HOUR, _carer_of(work, creature_id, together, _LEFT_ALONE))
    actor = durations.wear_off(work.actor(creature_id), work.roller, overnight=False, counted=before)
    work.put(durations.get_up(work.rules.short_rest(actor, work.roller), work.roller))
    work.end_entry(creature_id)


def long_rest(work: WorkingCopy, group: str = "") -> None:
    """Pass a night, which ends an active day."""
    work.begin("rest")
    _spend(work, group, "long-rest-begins", 1, "", _LEFT_ALONE, resting=False)


def pass_days(
    work: WorkingCopy, days: int, *, resting: bool, group: str = "", plan: RestPlan = _LEFT_ALONE
) -> None:
    work.begin("rest" if resting else "travel")
    within(days, 1, limits.DAYS)
    _spend(work, group, "rest-begins" if resting else "travel-begins", days, "", plan, resting=resting)


def rest_until(work: WorkingCopy, goal: str, *, group: str = "", plan: RestPlan = _LEFT_ALONE) -> None:
    """Rest until the party is `well`, or to the next `change` in one of them, or until rest does no more."""
    work.begin("rest")
    party = [work.actor(each) for each in _party(work, work.present(group))]
    if not any(
        each.unshaped().is_hurt or each.is_failing or afflictions.lingers(each.state) for each in party
    ):
        if not party:
            work.require_nobody_parked()
        raise Refusal("nobody-to-mend")
    _spend(work, group, f"rest-until-{goal}", limits.DAYS, goal, plan, resting=True)


def save_rest_plan(work: WorkingCopy, plan: RestPlan) -> None:
    """Store the rest plan, which the timeline reckons with and the next rest offers."""
    work.begin("plan")
    _check(work, plan)
    work.regimen = plan


def _check(work: WorkingCopy, plan: RestPlan) -> None:
    for cures in plan.cures:
        within(cures.count, 0, limits.CURES)
        within(cures.slot, work.rules.cure_slots[0], work.rules.cure_slots[-1])


def _party(work: WorkingCopy, company: list[int]) -> list[int]:
    return [each for each in company if work.creatures[each].side == PARTY]


def _stage(actor: Actor) -> tuple[object, ...]:
    """What counts as a change: every health level, but hit points only band by band.

    So does an affliction's onset, failed save or end, and the first or last point of any lasting harm.
    """
    health = actor.health_view()
    courses = [(each.id, its.incubating, its.failures) for each, its in afflictions.borne(actor.state)]
    wounds = health.state, health.severity, actor.is_hurt, health.now if health.serious else None
    return wounds, courses, actor.state.lasting.amounts.keys()


def _spend(
    work: WorkingCopy, group: str, event: str, most: int, goal: str, plan: RestPlan, *, resting: bool
) -> None:
    _check(work, plan)
    require_no_fight(work)
    day = partial(_try_day, together=set(work.present(group)), plan=plan, resting=resting)
    if danger.announce(work, work.present(group), DAY, day):
        work.roller.log("day-dawns", n=work.day)
        return
    company = settle_down(work, group, event, 1 if goal else most)
    before = {each: work.actor(each) for each in company}
    party = _party(work, company)
    watched = [each for each in party if before[each].is_hurt or afflictions.lingers(before[each].state)]
    last_day = work.day + most
    for stirring in days_passing(work, company, plan, resting=resting):
        changes = (_stage(work.actor(each)) != _stage(before[each]) for each in watched)
        mending = (each in stirring and afflictions.rest_may_help(work.actor(each)) for each in watched)
        is_over = work.day >= last_day or (goal == "change" and any(changes)) or (goal and not any(mending))
        if is_over or danger.announce(work, stirring, DAY, day):
            break
    for creature_id, was in before.items():
        actor = work.actor(creature_id)
        if actor.is_hurt and not actor.is_dead:
            outcome = f"mended-{actor.unit}" if actor.health > was.health else "not-mended"
            if actor.health < was.health:
                outcome = "has-declined"
            work.roller.log(outcome, who=actor.name, before=was.health, left=actor.health, n=actor.max_health)
            work.end_entry(creature_id)
    work.roller.log("day-dawns", n=work.day)


def days_passing(
    work: WorkingCopy, company: list[int], plan: RestPlan, *, resting: bool
) -> Iterator[list[int]]:
    """Pass one day after another, without end.

    Each gives those for whom a further day can change anything.
    """
    together, stirring, care = set(company), set(company), DailyCare(work, plan.carers)
    while True:
        helped = _cast_cures(work, company, plan)
        helped |= care.tend(together, stirring | helped)
        due = {each: work.creatures[each].state for each in company if each in stirring or each in helped}
        ill = [each for each, state in due.items() if afflictions.borne(state)]
        begun = [each for each in ill if _begin_day(work, each, together, plan)]
        play_out(work, company, begun)
        work.day += 1
        waiting = {
            each for each in due if _pass_day(work, each, together, plan, each in begun, resting=resting)
        }
        moved = waiting | {each for each, state in due.items() if work.creatures[each].state != state}
        if ill:
            play_out(work, company, ill)
            together -= {each for each in ill if work.actor(each).is_dead}
            company = [each for each in company if each in together]
        stirring = moved | helped | _awaiting_cures(work, company, plan)
        yield [each for each in company if each in stirring]


def _daily_cures(work: WorkingCopy, company: list[int], plan: RestPlan) -> Iterator[Cures]:
    planned = (each for each in plan.cures if each.count and each.healer_id in company)
    return (each for each in planned if not work.actor(each.healer_id).incapacity)


def _hurt_allies(work: WorkingCopy, company: list[int], healer_id: int) -> list[Actor]:
    side = work.creatures[healer_id].side
    hurt = (each for each in company if work.creatures[each].state.damage)
    return [work.actor(each) for each in hurt if work.creatures[each].side == side]


def _awaiting_cures(work: WorkingCopy, company: list[int], plan: RestPlan) -> set[int]:
    healers = (each.healer_id for each in _daily_cures(work, company, plan))
    return {actor.creature.id for each in healers for actor in _hurt_allies(work, company, each)}


def _cast_cures(work: WorkingCopy, company: list[int], plan: RestPlan) -> set[int]:
    """Cast the day's cures, on the worst wounded first.

    The slots come back each night, so no counter is touched.
    """
    cured = set()
    for cures in _daily_cures(work, company, plan):
        spell = HealingRequest("spell", cures.slot)
        for _cast in range(cures.count):
            if hurt := _hurt_allies(work, company, cures.healer_id):
                patient_id = min(hurt, key=medicine.share_left).creature.id
                medicine.cure(work, patient_id, cures.healer_id, spell, paid=True)
                cured.add(patient_id)
    return cured


def _carer_of(work: WorkingCopy, creature_id: int, together: Container[int], plan: RestPlan) -> int | None:
    """Whose check may stand in for the patient's saves."""
    named = (work.creatures[creature_id].state.carer_id, plan.carers.get(creature_id))
    return next((each for each in named if each in together), None)


def _begin_day(work: WorkingCopy, creature_id: int, together: set[int], plan: RestPlan) -> bool:
    """Pass the first hour if anything is due in it, so that a poison acts before the night's healing."""
    if is_due := course.is_due_within_the_hour(work.creatures[creature_id].state):
        course.pass_time(work, creature_id, HOUR, _carer_of(work, creature_id, together, plan))
    return is_due


def _pass_day(
    work: WorkingCopy, creature_id: int, together: set[int], plan: RestPlan, begun: bool, *, resting: bool
) -> bool:
    """Pass one creature's day, or the rest of one `begun`. Return whether it waits for a carer to wake."""
    actor, roller = work.actor(creature_id), work.roller
    is_ill, carer_id = afflictions.lingers(actor.state), actor.state.carer_id
    if actor.state.fate is Fate.DEAD:
        return False
    carer = work.actor(carer_id) if carer_id in together else None
    rests = resting and creature_id not in plan.active
    work.put(durations.get_up(work.rules.pass_day(actor, carer, rests, roller), roller))
    work.end_entry(creature_id)
    if is_ill or actor.state.conditions:
        draining.save_against_levels(work, creature_id)
        course.pass_time(work, creature_id, DAY - HOUR * begun, _carer_of(work, creature_id, together, plan))
        actor = durations.wear_off(work.actor(creature_id), roller, overnight=True)
        work.put(durations.settle_if_well(durations.get_up(actor, roller), roller))
        work.end_entry(creature_id)
    return carer is not None and not carer.is_conscious


def _try_day(
    work: WorkingCopy, creature_id: int, together: set[int], plan: RestPlan, *, resting: bool
) -> None:
    """Pass one creature's whole day, or only its first hour if that brings it down."""
    begun = _begin_day(work, creature_id, together, plan)
    if not work.actor(creature_id).is_failing:
        _pass_day(work, creature_id, together, plan, begun, resting=resting)


def suggested(work: WorkingCopy, plan: RestPlan, group: str = "") -> RestPlan:
    """The rest plan with the best healer for each of the party's patients who has no carer in it."""
    company = work.present(group)
    actors, carers = [work.actor(each).unshaped() for each in _party(work, company)], dict(plan.carers)
    # A short list, which holds the best for any patient, saves ranking everyone for each.
    best = [*actors[:1], *medicine.ranked_healers(actors[0], actors[1:])[:2]] if actors else []
    for patient in actors:
        is_patient = patient.is_hurt or afflictions.wants_carer(patient)
        if is_patient and carers.get(patient.creature.id) not in company:
            for healer in medicine.ranked_healers(patient, best)[:1]:
                carers[patient.creature.id] = healer.creature.id
    return replace(plan, carers=carers)
