"""Preparing encounters."""

from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import FOES, State
from gm_screen.domain.encounter import Encounter
from gm_screen.domain.names import key
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.importers.columns import one_line
from gm_screen.services.table import Table


def prepare(table: Table, encounter: Encounter, replacing: str = "") -> None:
    """`replacing` names the encounter that this one is a new version of."""
    table.begin("prepare")
    name = one_line(encounter.name)
    if not name:
        raise Refusal("name-needed")
    if not encounter.bands:
        raise Refusal("encounter-empty")
    if any(key(other) == key(name) and other != replacing for other in table.encounters):
        raise Refusal("encounter-exists", text=name)
    for band in encounter.bands:
        within(band.count, 1, limits.COPIES)
        within(band.round, 1, limits.ROUNDS)
    # With no id a pattern counts as the bestiary's, whose copies defend themselves.
    bands = (
        replace(band, pattern=replace(band.pattern, id=0, side=FOES, state=State()))
        for band in encounter.bands
    )
    if replacing != name:
        table.encounters.pop(replacing, None)
    table.encounters[name] = replace(encounter, name=name, bands=tuple(bands))
    table.play.tell("encounter-prepared", text=name)


def discard(table: Table, name: str) -> None:
    table.begin("forget")
    table.encounters.pop(name, None)
    table.play.tell("forgotten", text=name)
