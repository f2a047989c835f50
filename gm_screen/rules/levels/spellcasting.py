"""Spell slots by the 5e SRD."""

from gm_screen.domain.creature import Reset, Resource
from gm_screen.rules.common import counters
from gm_screen.rules.sheet_figures import SheetFigures
from gm_screen.srd.picks import character_options


def _levels(actor: SheetFigures, table: str) -> list[int]:
    known = ((actor.edition.classes.get(name), level) for name, level in actor.class_levels.items())
    return [level for each, level in known if each and each.slots == table]


def slots(actor: SheetFigures) -> list[Resource]:
    """List the slots that the classes share, and a warlock's, which a short rest restores."""
    tables = character_options(actor.edition.spell_file).slots
    full, halves = _levels(actor, "full"), [each for each in _levels(actor, "half") if each > 1]
    # Half of a single class rounds up; among several classes each rounds down.
    is_alone = len(full) + len(halves) == 1
    level = sum(full) + sum((each + is_alone) // 2 for each in halves)
    row = tables["full"][min(level, len(tables["full"])) - 1] if level else []
    found = [counters.slots(slot, count) for slot, count in enumerate(row, 1)]
    for pact_level in _levels(actor, counters.PACT):
        slot, count = tables[counters.PACT][min(pact_level, len(tables[counters.PACT])) - 1]
        found.append(counters.slots(slot, count, counters.PACT if found else "", Reset.SHORT))
    return found
