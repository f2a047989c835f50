"""What comes before any rest: the dying and the bleeding are played out, round by round."""

from collections import Counter

from gm_screen.domain import limits
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import Refusal
from gm_screen.rules.common import durations
from gm_screen.services.combat import turns
from gm_screen.services.features import upkeep
from gm_screen.services.recovery.medicine import ranked_healers
from gm_screen.services.working_copy import WorkingCopy

_MOST_LOGGED = 12


def require_no_fight(work: WorkingCopy) -> None:
    if work.fight is not None:
        raise Refusal("fight-under-way")


def settle_down(work: WorkingCopy, group: str, event: str, days: int) -> list[int]:
    """Begin a rest, play out dying and bleeding, and return those who live to take it."""
    require_no_fight(work)
    if not work.present(group):
        work.require_nobody_parked()
    work.roller.log(event, n=days)
    work.end_entry()
    company = work.present(group)
    for creature_id in company:
        actor = durations.begin_rest(work.actor(creature_id), work.roller, overnight=days > 0)
        if actor.flag(Flag.WHOLE_AFTER_REST) and actor.needs_healing and actor.recovers_on_turn:
            actor = work.rules.heal(actor, actor.state.damage + actor.state.nonlethal, work.roller)
        work.put(durations.get_up(actor, work.roller))
        work.end_entry(creature_id, reversible=False)
    # What an ending gives, such as the fatigue of a rage, comes before the night that takes it away.
    upkeep.play_consequences(work)
    play_out(work, work.present(group))
    return work.present(group)


def play_out(work: WorkingCopy, company: list[int], patients: list[int] | None = None) -> None:
    """Play rounds until nobody is dying or bleeding. Each helper tends one patient a round."""
    first_entry = len(work.entries)
    failing = company if patients is None else patients
    for _round in range(limits.ROUNDS):
        if not (failing := [each for each in failing if work.actor(each).is_failing]):
            break
        busy: set[int] = set()
        for patient_id in sorted(failing, key=lambda each: work.actor(each).health):
            _give_first_aid(work, patient_id, company, busy)
            turns.start_turn(work, patient_id)
            work.put(durations.get_up(work.actor(patient_id), work.roller))
            work.end_entry(patient_id)
    _abridge(work, first_entry)


def _give_first_aid(work: WorkingCopy, patient_id: int, company: list[int], busy: set[int]) -> None:
    patient = work.actor(patient_id)
    free = (work.actor(each) for each in company if each not in busy)
    if healers := ranked_healers(
        patient, [each for each in free if each.creature.side == patient.creature.side]
    ):
        work.put(work.rules.stabilise(patient, healers[0], work.roller))
        busy.add(healers[0].creature.id)


def _abridge(work: WorkingCopy, first_entry: int) -> None:
    """Shorten the log to each patient's last few rounds, since a dragon bleeds for hundreds."""
    seen = Counter[int | None]()
    kept = []
    for entry in reversed(work.entries[first_entry:]):
        seen[entry.subject_id] += 1
        if seen[entry.subject_id] <= _MOST_LOGGED:
            kept.append(entry)
    work.entries[first_entry:] = reversed(kept)
