"""The passing of time: an hour, a night, days of rest and days on the road."""

from collections.abc import Iterator
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.domain.rest_plan import Cures, RestPlan
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import durations
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.recovery import medicine
from gm_screen.services.recovery.pre_rest import settle_down
from gm_screen.services.working_copy import WorkingCopy

_LEFT_ALONE = RestPlan()


def short_rest(work: WorkingCopy, group: str = "") -> None:
    work.begin("rest")
    for creature_id in settle_down(work, group, "short-rest-begins", 0):
        rested = work.rules.short_rest(work.actor(creature_id), work.roller)
        work.put(durations.get_up(rested, work.roller))
        work.end_entry(creature_id)


def long_rest(work: WorkingCopy, group: str = "") -> None:
    """Pass a night, which ends an active day."""
    work.begin("rest")
    _spend(work, settle_down(work, group, "long-rest-begins", 1), 1, "", _LEFT_ALONE, resting=False)


def pass_days(
    work: WorkingCopy, days: int, *, resting: bool, group: str = "", plan: RestPlan = _LEFT_ALONE
) -> None:
    work.begin("rest" if resting else "travel")
    within(days, 1, limits.DAYS)
    company = settle_down(work, group, "rest-begins" if resting else "travel-begins", days)
    _spend(work, company, days, "", plan, resting=resting)


def rest_until(work: WorkingCopy, goal: str, *, group: str = "", plan: RestPlan = _LEFT_ALONE) -> None:
    """Rest until the party is `well`, or to the next `change` in one of them, or until rest does no more."""
    work.begin("rest")
    party = [work.actor(each) for each in _party(work, work.present(group))]
    if not any(each.unshaped().is_hurt or each.is_failing for each in party):
        if not party:
            work.require_nobody_parked()
        raise Refusal("nobody-to-mend")
    company = settle_down(work, group, f"rest-until-{goal}", 1)
    _spend(work, company, limits.DAYS, goal, plan, resting=True)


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
    """What counts as a change: every health level, but hit points only band by band."""
    health = actor.health_view()
    return health.state, health.severity, actor.is_hurt, health.now if health.serious else None


def _spend(
    work: WorkingCopy, company: list[int], most: int, goal: str, plan: RestPlan, *, resting: bool
) -> None:
    _check(work, plan)
    before = {each: work.actor(each) for each in company}
    watched = [each for each in _party(work, company) if before[each].is_hurt]
    first_day = work.day
    for stirring in days_passing(work, company, plan, resting=resting):
        changes = (_stage(work.actor(each)) != _stage(before[each]) for each in watched)
        changed = goal == "change" and any(changes)
        hopeless = bool(goal) and not any(each in stirring and work.actor(each).is_hurt for each in watched)
        if work.day - first_day >= most or changed or hopeless:
            break
    for creature_id, was in before.items():
        actor = work.actor(creature_id)
        if actor.is_hurt:
            outcome = f"mended-{actor.unit}" if actor.health > was.health else "not-mended"
            work.roller.log(outcome, who=actor.name, before=was.health, left=actor.health, n=actor.max_health)
            work.end_entry(creature_id)
    work.roller.log("day-dawns", n=work.day)


def days_passing(
    work: WorkingCopy, company: list[int], plan: RestPlan, *, resting: bool
) -> Iterator[list[int]]:
    """Pass one day after another, without end.

    Each gives those for whom a further day can change anything.
    """
    together, stirring = set(company), company
    while True:
        helped = _cast_cures(work, company, plan) | _tend(work, together, plan)
        work.day += 1
        due = [each for each in company if each in stirring or each in helped]
        rests = {each: resting and each not in plan.active for each in due}
        moved = [each for each in due if _pass_day(work, each, together, resting=rests[each])]
        waiting = _awaiting_cures(work, company, plan)
        stirring = [each for each in company if each in moved or each in helped or each in waiting]
        yield stirring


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


def _tend(work: WorkingCopy, together: set[int], plan: RestPlan) -> set[int]:
    """Give the day's treatments, the worst wounded first, since supplies may run out."""
    pairs = [(patient, carer) for patient, carer in plan.carers.items() if {patient, carer} <= together]
    pairs.sort(key=lambda pair: medicine.share_left(work.actor(pair[0])))
    return {patient for patient, carer in pairs if medicine.tend(work, patient, carer, ("dress", "treat"))}


def _pass_day(work: WorkingCopy, creature_id: int, together: set[int], *, resting: bool) -> bool:
    actor = work.actor(creature_id)
    carer = work.actor(actor.state.carer_id) if actor.state.carer_id in together else None
    after = durations.get_up(work.rules.pass_day(actor, carer, resting, work.roller), work.roller)
    work.put(after)
    work.end_entry(creature_id)
    return after.state != actor.state or (carer is not None and not carer.is_conscious)


def suggested(work: WorkingCopy, plan: RestPlan, group: str = "") -> RestPlan:
    """The rest plan with the best healer for each of the party's wounded who has no carer in it."""
    company = work.present(group)
    actors, carers = [work.actor(each).unshaped() for each in _party(work, company)], dict(plan.carers)
    for patient in actors:
        healers = medicine.ranked_healers(patient, actors)
        if patient.is_hurt and healers and carers.get(patient.creature.id) not in company:
            carers[patient.creature.id] = healers[0].creature.id
    return replace(plan, carers=carers)
