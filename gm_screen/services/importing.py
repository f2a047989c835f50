"""Reading files, and taking what they hold into the roster or the bestiary as one undo step."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gm_screen.domain.names import free_names, key
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.importers import read_file
from gm_screen.importers.findings import Findings, Found
from gm_screen.rules import Rules
from gm_screen.services.editing import edited
from gm_screen.services.table import Table


def read(paths: Sequence[Path], rules: Rules) -> Findings:
    """A file that cannot be read, or that holds no usable creature, refuses the whole import."""
    together = Findings(are_monsters=True)
    for path in paths:
        findings = read_file(path, rules.edition)
        usable = [each for found in findings.found if (each := _with_state(found, rules, findings.skipped))]
        if not usable:
            raise (
                findings.skipped[0]
                if findings.skipped
                else Refusal("nothing-to-import").at(phrase("in-file", file=path.name))
            )
        together.found += usable
        together.skipped += findings.skipped
        together.remarks += findings.remarks
        together.are_monsters &= findings.are_monsters
    return together


def _with_state(found: Found, rules: Rules, skipped: list[Refusal]) -> Found | None:
    creature = found.creature
    for field, (text, place) in found.state.items():
        try:
            creature = edited(creature, {field: text}, rules, [])
        except Refusal as refusal:
            skipped.append(refusal.at(place))
            return None
    return replace(found, creature=creature)


def take_in(table: Table, findings: Findings, *, bestiary: bool) -> None:
    """On the roster a taken name gets a number; in the bestiary the newer entry replaces the older."""
    table.begin("import")
    taken = [] if bestiary else table.names()
    keys = set(map(key, taken))
    for found in findings.found:
        creature = found.creature
        if key(creature.name) in keys:
            creature = replace(creature, name=free_names(creature.name, 1, taken)[0])
            table.play.remind("renamed", who=found.creature.name, text=creature.name)
        taken.append(creature.name)
        keys.add(key(creature.name))
        if bestiary:
            table.new_monsters.append(creature)
        else:
            table.admit(creature)
    table.play.tell("imported-to-bestiary" if bestiary else "imported-to-roster", n=len(findings.found))
