"""Preparing encounters."""

from gm_screen.domain import limits
from gm_screen.domain.creature import FOES, State
from gm_screen.domain.encounter import Encounter
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key, one_line
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.columns import storable
from gm_screen.services.working_copy import WorkingCopy


def prepare(work: WorkingCopy, encounter: Encounter, replacing: str = "") -> None:
    """Save an encounter. `replacing` names the encounter that this one is a new version of."""
    work.begin("prepare")
    name = one_line(encounter.name)
    if not name:
        raise Refusal("name-needed")
    if not encounter.bands:
        raise Refusal("encounter-empty")
    if any(key(other) == key(name) and other != replacing for other in work.encounters):
        raise Refusal("encounter-exists", text=name)
    for group in encounter.bands:
        within(group.count, 1, limits.COPIES)
        within(group.round, 1, limits.ROUNDS)
    # With no id a pattern counts as the bestiary's, whose copies defend themselves.
    bands = (
        replace(group, pattern=replace(group.pattern, id=0, side=FOES, state=State()))
        for group in encounter.bands
    )
    if replacing != name:
        work.encounters.pop(replacing, None)
    work.encounters[name] = replace(
        encounter, name=name, bands=tuple(bands), notes=storable(encounter.notes).strip()
    )
    work.roller.log("encounter-prepared", text=name)


def discard(work: WorkingCopy, name: str) -> None:
    work.begin("forget")
    work.encounters.pop(name, None)
    work.roller.log("forgotten", text=name)
