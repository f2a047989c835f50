"""The treatments that a rest plan's carers give, day after day."""

from collections import Counter
from collections.abc import Mapping

from gm_screen.domain.creature import Fate
from gm_screen.services.recovery import medicine
from gm_screen.services.working_copy import WorkingCopy


class DailyCare:
    """Remembers who needs nothing and who was turned away, so as not to ask them all every day."""

    def __init__(self, work: WorkingCopy, carers: Mapping[int, int]) -> None:
        self._work, self._carers = work, carers
        self._in_need: dict[int, str] = {}
        """Each patient's next treatment."""
        self._turned_away: dict[int, tuple[object, ...]] = {}

    def tend(self, together: set[int], changed: set[int]) -> set[int]:
        """Give the day's treatments, the worst wounded first, since supplies may run out. Return to whom."""
        work = self._work
        for each in changed & self._carers.keys():
            self._in_need.pop(each, None)
            if need := work.rules.need(work.actor(each)):
                self._in_need[each] = need.treatment
        waiting = [e for e, carer in self._carers.items() if e in self._in_need and {e, carer} <= together]
        due = [
            each for each, how in self._circumstances(waiting).items() if self._turned_away.get(each) != how
        ]
        due.sort(key=lambda each: medicine.share_left(work.actor(each)))
        tended = {each for each in due if medicine.tend(work, each, self._carers[each], ("dress", "treat"))}
        for each in tended:
            self._turned_away.pop(each, None)
        self._turned_away |= self._circumstances([each for each in due if each not in tended])
        return tended

    def _circumstances(self, patients: list[int]) -> dict[int, tuple[object, ...]]:
        """For each patient, all that a carer's refusal can hang on."""
        if not patients:
            return {}
        work, carers = self._work, self._carers
        states = {each.id: each.state for each in work.creatures.values()}
        load = Counter(each.carer_id for each in states.values() if each.fate is not Fate.DEAD)
        of_carer = {each: (load[each], work.actor(each).incapacity) for each in {carers[e] for e in patients}}
        return {
            each: (of_carer[carers[each]], work.supplies > 0, self._in_need[each], states[each].tried_today)
            for each in patients
        }
