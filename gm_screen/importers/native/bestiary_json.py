"""Creatures field for field: the bestiary file, and the checks on all that is read so."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from gm_screen.domain import limits, upgrade
from gm_screen.domain.creature import Creature, Sheet, State
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Data
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import one_line
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.importers import lenient_json
from gm_screen.importers.external import json_values
from gm_screen.importers.result import ImportedCreature, ImportResult, Progress, each_entry
from gm_screen.srd import stored_features
from gm_screen.srd.edition import Edition

_FORMAT, _VERSION = "gm-screen-bestiary", 2
_EDITION = "edition"


def bestiary_file(monsters: Iterable[Creature], edition: Edition) -> bytes:
    entries = [{"name": each.name, "notes": each.notes, "sheet": each.sheet} for each in monsters]
    document = {"format": _FORMAT, "version": _VERSION, _EDITION: edition.name, "monsters": entries}
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def is_bestiary(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == _FORMAT


def read_bestiary(text: str, file: str, edition: Edition, progress: Progress) -> ImportResult:
    # A null here is a missing ability score, not a field left out.
    document = lenient_json.parse(text, file, keep_nulls=True)
    if json_values.number(document.get("version")) not in range(1, _VERSION + 1):
        raise Refusal("file-too-new")
    if document.get(_EDITION) != edition.name:
        raise Refusal("other-edition", found=str(document.get(_EDITION))[:20], played=edition.name)
    entries = document.get("monsters")
    if not isinstance(entries, list) or not entries:
        raise Refusal("json-without-creatures")
    return each_entry(entries, lambda entry: ImportedCreature(restored(entry, edition)), file, progress)


def restored(entry: Any, edition: Edition) -> Creature:
    """Restores a creature within the limits of typed input, since the file may have been edited."""
    entry = upgrade.converted(entry, edition.name)
    try:
        creature = msgspec.convert(entry, Creature, strict=False)
        msgspec.json.encode(creature)  # a lone surrogate would pass until the file refused to store it
    except (msgspec.ValidationError, UnicodeError):
        raise stored_features.unreadable(entry) or Refusal("field-of-wrong-kind") from None
    within(creature.xp, 0, limits.EXPERIENCE)
    check_figures(creature, edition)
    if not (name := one_line(creature.name)):
        raise Refusal("name-needed")
    return replace(creature, name=name)


def check_figures(whole: object, edition: Edition) -> None:
    """Checks the figures of a value and of all that it holds."""
    for value in _values(whole):
        if isinstance(value, Sheet):
            stored_features.check_terms(value, edition)
            _check_sheet(value)
            stored_features.check_sheet(value, edition)
        elif isinstance(value, State):
            stored_features.check_state(value, edition)
        elif isinstance(value, Dice):
            Dice.parse(str(value))
        elif isinstance(value, int):
            within(value, -limits.EXPERIENCE, limits.EXPERIENCE)


def _values(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, msgspec.Struct) and not isinstance(value, Data):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    for inner in value if isinstance(value, tuple) else ():
        yield from _values(inner)


def _check_sheet(sheet: Sheet) -> None:
    for score in sheet.abilities.values():
        within(score or 0, 0, limits.ABILITY)
    for level, die in ((sheet.hit_dice, sheet.hit_die), *((c.level, c.hit_die) for c in sheet.classes)):
        within(level, 0, limits.LEVEL)
        within(die, 1, limits.SIDES)
    within(len(sheet.routine), 0, limits.ATTACKS)
