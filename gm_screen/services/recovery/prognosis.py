"""When the party is likely to be well under its regimen, found by playing the rest many times."""

from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import PARTY
from gm_screen.domain.rolls import TypedDice
from gm_screen.services.recovery import rest
from gm_screen.services.recovery.pre_rest import settle_down
from gm_screen.services.working_copy import WorkingCopy

_RUNS, _HORIZON = 40, 120


@dataclass(frozen=True, slots=True)
class Likely:
    """A range of days from now. Four runs in five fell between them."""

    soonest: int
    latest: int


def _one_run(state: CampaignState, random: Random) -> dict[int, int]:
    work = WorkingCopy(state, TypedDice(random))
    company = settle_down(work, "", "rest-until-well", 1)
    hurt = {each for each in company if work.actor(each).is_hurt}
    well_after: dict[int, int] = {}
    days = rest.days_passing(work, company, state.regimen, resting=True)
    for day, stirring in enumerate(islice(days, _HORIZON), 1):
        well_after |= {each: day for each in hurt if not work.creatures[each].state.damage}
        hurt -= well_after.keys()
        if hurt.isdisjoint(stirring):
            break
    return well_after


def likely_days(state: CampaignState) -> dict[int | None, Likely]:
    """The likely days until well: by patient, and under None for the whole party.

    Whoever often stays hurt is left out.
    """
    party = {each.id: each for each in state.creatures.values() if each.side == PARTY}
    state = replace(state, creatures=party, fight=None)
    work = WorkingCopy(state, TypedDice(Random(0)))
    patients = [each for each in work.present() if work.actor(each).unshaped().is_hurt]
    if not (patients and any(cures.count for cures in state.regimen.cures)):
        return {}
    random = Random(0)
    runs = [_one_run(state, random) for _run in range(_RUNS)]
    never = _HORIZON + 1
    days: dict[int | None, list[int]] = {each: [run.get(each, never) for run in runs] for each in patients}
    days[None] = [max(run.get(each, never) for each in patients) for run in runs]
    tenth = _RUNS // 10
    spans = {who: Likely(sorted(each)[tenth], sorted(each)[-1 - tenth]) for who, each in days.items()}
    return {who: span for who, span in spans.items() if span.latest < never}
