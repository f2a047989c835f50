"""The passing of time: an hour, a night, days of rest and days on the road."""

from gm_screen.domain import limits
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.rules import durations
from gm_screen.services.medicine import ranked_healers
from gm_screen.services.table import Table

_MOST_TOLD = 12


def short_rest(table: Table, group: str = "") -> None:
    table.begin("rest")
    for creature_id in _settle_down(table, group, "short-rest-begins", 0):
        table.put(table.rules.short_rest(table.body(creature_id), table.play))
        table.log(creature_id)


def long_rest(table: Table, group: str = "") -> None:
    """A night: the end of an active day."""
    table.begin("rest")
    _pass_days(table, _settle_down(table, group, "long-rest-begins", 1), 1, resting=False)


def pass_days(table: Table, days: int, *, resting: bool, group: str = "") -> None:
    table.begin("rest" if resting else "travel")
    within(days, 1, limits.DAYS)
    company = _settle_down(table, group, "rest-begins" if resting else "travel-begins", days)
    _pass_days(table, company, days, resting=resting)


def _settle_down(table: Table, group: str, event: str, days: int) -> list[int]:
    """What comes before any rest. Gives those who live to take it."""
    if table.fight is not None:
        raise Refusal("fight-under-way")
    table.play.tell(event, n=days)
    table.log()
    company = table.present(group)
    table.put(*(durations.begin_rest(table.body(creature_id), overnight=days > 0) for creature_id in company))
    _play_out(table, company)
    return table.present(group)


def _play_out(table: Table, company: list[int]) -> None:
    """Round by round until nobody is dying or bleeding. Each helper tends one patient a round."""
    first_entry = len(table.entries)
    failing = company
    while failing := [each for each in failing if table.body(each).is_failing]:
        busy: set[int] = set()
        for patient_id in sorted(failing, key=lambda each: table.body(each).health):
            _give_first_aid(table, patient_id, company, busy)
            table.put(table.rules.start_turn(table.body(patient_id), table.play))
            table.log(patient_id)
    _abridge(table, first_entry)


def _give_first_aid(table: Table, patient_id: int, company: list[int], busy: set[int]) -> None:
    patient = table.body(patient_id)
    allies = [
        each for each in company if table.creatures[each].side == patient.creature.side and each not in busy
    ]
    if healers := ranked_healers(patient, [table.body(each) for each in allies]):
        table.put(table.rules.stabilise(patient, healers[0], table.play))
        busy.add(healers[0].creature.id)


def _abridge(table: Table, first_entry: int) -> None:
    """A dragon bleeds for hundreds of rounds: the log keeps only each patient's last few."""
    told: dict[int | None, int] = {}
    kept = []
    for entry in reversed(table.entries[first_entry:]):
        told[entry.subject_id] = told.get(entry.subject_id, 0) + 1
        if told[entry.subject_id] <= _MOST_TOLD:
            kept.append(entry)
    table.entries[first_entry:] = reversed(kept)


def _pass_days(table: Table, company: list[int], days: int, *, resting: bool) -> None:
    health_before = {each: table.body(each).health for each in company}
    together, changing = set(company), company
    for _ in range(days):
        table.day += 1
        changing = [each for each in changing if _pass_day(table, each, together, resting=resting)]
    for creature_id, before in health_before.items():
        body = table.body(creature_id)
        if body.is_hurt:
            outcome = f"mended-{body.unit}" if body.health > before else "not-mended"
            table.play.tell(outcome, who=body.name, before=before, left=body.health, n=body.max_health)
            table.log(creature_id)
    table.play.tell("day-dawns", n=table.day)


def _pass_day(table: Table, creature_id: int, together: set[int], *, resting: bool) -> bool:
    """Whether further days can change anything."""
    body = table.body(creature_id)
    carer = table.body(body.state.carer_id) if body.state.carer_id in together else None
    after = table.rules.pass_day(body, carer, resting, table.play)
    table.put(after)
    table.log(creature_id)
    return after.state != body.state or carer is not None
