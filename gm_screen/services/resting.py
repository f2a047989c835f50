"""The passing of time: an hour, a night, days of rest and days on the road."""

from collections.abc import Iterator
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.regimen import Regimen
from gm_screen.rules import durations
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Remedy
from gm_screen.services import medicine
from gm_screen.services.settling import settle_down
from gm_screen.services.table import Table

_LEFT_ALONE = Regimen()


def short_rest(table: Table, group: str = "") -> None:
    table.begin("rest")
    for creature_id in settle_down(table, group, "short-rest-begins", 0):
        rested = table.rules.short_rest(table.body(creature_id), table.play)
        table.put(durations.get_up(rested, table.play))
        table.log(creature_id)


def long_rest(table: Table, group: str = "") -> None:
    """A night: the end of an active day."""
    table.begin("rest")
    _spend(table, settle_down(table, group, "long-rest-begins", 1), 1, "", _LEFT_ALONE, resting=False)


def pass_days(
    table: Table, days: int, *, resting: bool, group: str = "", regimen: Regimen = _LEFT_ALONE
) -> None:
    table.begin("rest" if resting else "travel")
    within(days, 1, limits.DAYS)
    company = settle_down(table, group, "rest-begins" if resting else "travel-begins", days)
    _spend(table, company, days, "", regimen, resting=resting)


def rest_until(table: Table, goal: str, *, group: str = "", regimen: Regimen = _LEFT_ALONE) -> None:
    """Until the party is `well`, or until the next `change` in one of them; or until rest can do no more."""
    table.begin("rest")
    if not any(
        table.body(each).unshaped().is_hurt or table.body(each).is_failing
        for each in _party(table, table.present(group))
    ):
        raise Refusal("nobody-to-mend")
    company = settle_down(table, group, f"rest-until-{goal}", 1)
    _spend(table, company, limits.DAYS, goal, regimen, resting=True)


def keep_regimen(table: Table, regimen: Regimen) -> None:
    """The timeline reckons with it, and the next rest offers it."""
    table.begin("plan")
    _check(table, regimen)
    table.regimen = regimen


def _check(table: Table, regimen: Regimen) -> None:
    for cures in regimen.cures:
        within(cures.count, 0, limits.CURES)
        within(cures.slot, table.rules.cure_slots[0], table.rules.cure_slots[-1])


def _party(table: Table, company: list[int]) -> list[int]:
    return [each for each in company if table.creatures[each].side == PARTY]


def _stage(body: Body) -> tuple[object, ...]:
    """What counts as a change: every health level, but hit points only band by band."""
    health = body.health_view()
    return health.state, health.severity, body.is_hurt, health.now if health.serious else None


def _spend(
    table: Table, company: list[int], most: int, goal: str, regimen: Regimen, *, resting: bool
) -> None:
    _check(table, regimen)
    before = {each: table.body(each) for each in company}
    watched = [each for each in _party(table, company) if before[each].is_hurt]
    first_day = table.day
    for stirring in days_passing(table, company, regimen, resting=resting):
        changed = goal == "change" and any(
            _stage(table.body(each)) != _stage(before[each]) for each in watched
        )
        hopeless = bool(goal) and not any(each in stirring and table.body(each).is_hurt for each in watched)
        if table.day - first_day >= most or changed or hopeless:
            break
    for creature_id, was in before.items():
        body = table.body(creature_id)
        if body.is_hurt:
            outcome = f"mended-{body.unit}" if body.health > was.health else "not-mended"
            table.play.tell(outcome, who=body.name, before=was.health, left=body.health, n=body.max_health)
            table.log(creature_id)
    table.play.tell("day-dawns", n=table.day)


def days_passing(table: Table, company: list[int], regimen: Regimen, *, resting: bool) -> Iterator[list[int]]:
    """One day after another, without end. Each gives those for whom a further day can change anything."""
    together, stirring = set(company), company
    while True:
        helped = _cast_cures(table, company, regimen) | _tend(table, together, regimen)
        table.day += 1
        due = [each for each in company if each in stirring or each in helped]
        moved = [
            each
            for each in due
            if _pass_day(table, each, together, resting=resting and each not in regimen.active)
        ]
        waiting = _awaiting_cures(table, company, regimen)
        stirring = [each for each in company if each in moved or each in helped or each in waiting]
        yield stirring


def _healers(table: Table, company: list[int], regimen: Regimen) -> Iterator[tuple[int, int, int]]:
    able = (each for each in regimen.cures if each.count and each.healer_id in company)
    return (
        (each.healer_id, each.count, each.slot) for each in able if not table.body(each.healer_id).incapacity
    )


def _hurt_allies(table: Table, company: list[int], healer_id: int) -> list[Body]:
    side = table.creatures[healer_id].side
    return [
        table.body(each)
        for each in company
        if table.creatures[each].side == side and table.creatures[each].state.damage
    ]


def _awaiting_cures(table: Table, company: list[int], regimen: Regimen) -> set[int]:
    healers = _healers(table, company, regimen)
    return {
        body.creature.id
        for healer_id, _count, _slot in healers
        for body in _hurt_allies(table, company, healer_id)
    }


def _cast_cures(table: Table, company: list[int], regimen: Regimen) -> set[int]:
    """On the worst wounded first. The slots come back each night, so no counter is touched."""
    cured = set()
    for healer_id, count, slot in _healers(table, company, regimen):
        for _spell in range(count):
            if hurt := _hurt_allies(table, company, healer_id):
                patient_id = min(hurt, key=medicine.share_left).creature.id
                medicine.cure(table, patient_id, healer_id, Remedy("spell", slot), paid=True)
                cured.add(patient_id)
    return cured


def _tend(table: Table, together: set[int], regimen: Regimen) -> set[int]:
    """The worst wounded first, since supplies may run out."""
    pairs = [(patient, carer) for patient, carer in regimen.carers.items() if {patient, carer} <= together]
    pairs.sort(key=lambda pair: medicine.share_left(table.body(pair[0])))
    return {patient for patient, carer in pairs if medicine.tend(table, patient, carer, ("dress", "treat"))}


def _pass_day(table: Table, creature_id: int, together: set[int], *, resting: bool) -> bool:
    body = table.body(creature_id)
    carer = table.body(body.state.carer_id) if body.state.carer_id in together else None
    after = durations.get_up(table.rules.pass_day(body, carer, resting, table.play), table.play)
    table.put(after)
    table.log(creature_id)
    return after.state != body.state or (carer is not None and not carer.is_conscious)


def suggested(table: Table, regimen: Regimen, group: str = "") -> Regimen:
    """With the best healer for each of the party's wounded who has no carer in it."""
    company = table.present(group)
    bodies, carers = [table.body(each).unshaped() for each in _party(table, company)], dict(regimen.carers)
    for patient in bodies:
        healers = medicine.ranked_healers(patient, bodies)
        if patient.is_hurt and healers and carers.get(patient.creature.id) not in company:
            carers[patient.creature.id] = healers[0].creature.id
    return replace(regimen, carers=carers)
