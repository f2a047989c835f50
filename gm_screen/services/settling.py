"""What comes before any rest: the dying and the bleeding are played out, round by round."""

from gm_screen.domain.phrase import Refusal
from gm_screen.rules import durations
from gm_screen.services.medicine import ranked_healers
from gm_screen.services.table import Table

_MOST_TOLD = 12


def settle_down(table: Table, group: str, event: str, days: int) -> list[int]:
    """What comes before any rest. Gives those who live to take it."""
    if table.fight is not None:
        raise Refusal("fight-under-way")
    table.play.tell(event, n=days)
    table.log()
    company = table.present(group)
    for creature_id in company:
        body = durations.begin_rest(table.body(creature_id), table.play, overnight=days > 0)
        table.put(durations.get_up(body, table.play))
        table.log(creature_id)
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
            after = table.rules.start_turn(table.body(patient_id), table.play)
            table.put(durations.get_up(after, table.play))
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
