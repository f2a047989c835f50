"""Creatures field for field: the bestiary file, and the `details` column of an exported roster."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

import msgspec

from gm_screen.domain import limits, upgrade
from gm_screen.domain.creature import ABILITIES, Creature, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Effect, Feature
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.numbers import within
from gm_screen.importers import lenient_json
from gm_screen.importers.external import json_values
from gm_screen.importers.notation import columns
from gm_screen.importers.result import ImportedCreature, ImportResult, Progress, each_entry
from gm_screen.srd import validation
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_FORMAT, _VERSION = "gm-screen-bestiary", 1
_EDITION, _AS_READ = "edition", "as read"
_PARTS = ("sheet", "state")
_WITH_HEALTH = ("state.fate", "state.death_successes", "state.death_failures", "state.hours_to_wake")


def bestiary_file(monsters: Iterable[Creature], edition: Edition) -> bytes:
    entries = [{"name": each.name, "notes": each.notes, "sheet": each.sheet} for each in monsters]
    document = {"format": _FORMAT, "version": _VERSION, _EDITION: edition.name, "monsters": entries}
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def is_bestiary(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == _FORMAT


def read_bestiary(text: str, file: str, edition: Edition, progress: Progress) -> ImportResult:
    # A null here is a missing ability score, not a field left out.
    document = lenient_json.parse(text, file, keep_nulls=True)
    if json_values.number(document.get("version")) != _VERSION:
        raise Refusal("file-too-new")
    if document.get(_EDITION) != edition.name:
        raise Refusal("other-edition", found=str(document.get(_EDITION))[:20], played=edition.name)
    entries = document.get("monsters")
    if not isinstance(entries, list) or not entries:
        raise Refusal("json-without-monsters")
    return each_entry(entries, lambda entry: ImportedCreature(_restored(entry, edition)), file, progress)


def details(creature: Creature, as_read: Creature, edition: Edition) -> str:
    """Encodes what the other columns lose, with their checksum, so that an edited cell still wins."""
    wanted, got = _flat(creature), _flat(as_read)
    lost = {path: value for path, value in wanted.items() if value != got[path]}
    if not lost:
        return ""
    sums = {path: _checksum(got, path) for path in lost}
    return json.dumps({_EDITION: edition.name, **lost, _AS_READ: sums})


def with_details(creature: Creature, text: str, edition: Edition, remarks: list[Message]) -> Creature:
    lost = lenient_json.parse(text, "", keep_nulls=True)
    if not isinstance(lost, dict) or not isinstance(sums := lost.pop(_AS_READ, {}), dict):
        raise Refusal("field-of-wrong-kind")
    if (found := lost.pop(_EDITION, edition.name)) != edition.name:
        remarks.append(message("details-of-other-edition", text=str(found)))
        return creature
    got = _flat(creature)
    whole = msgspec.to_builtins(creature)
    for path, value in lost.items():
        if path in got and (path not in sums or sums[path] == _checksum(got, path)):
            part, _dot, name = path.rpartition(".")
            (whole[part] if part else whole)[name] = value
        else:
            remarks.append(message("detail-outdated", text=path))
    return _restored(whole, edition)


def _flat(creature: Creature) -> dict[str, Any]:
    whole: dict[str, Any] = msgspec.to_builtins(creature)
    parts = {f"{part}.{name}": value for part in _PARTS for name, value in whole.pop(part).items()}
    return whole | parts


def _checksum(flat: dict[str, Any], path: str) -> int:
    value = flat["state.damage" if path in _WITH_HEALTH else path]
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())


def _restored(entry: Any, edition: Edition) -> Creature:
    """Restores a creature within the limits of typed input, since the file may have been edited."""
    try:
        creature = msgspec.convert(upgrade.converted(entry), Creature, strict=False)
        msgspec.json.encode(creature)  # a lone surrogate would pass until the file refused to store it
    except (msgspec.ValidationError, UnicodeError):
        raise Refusal("field-of-wrong-kind") from None
    within(creature.xp, 0, limits.EXPERIENCE)
    check_figures(creature, edition)
    if not (name := columns.one_line(creature.name)):
        raise Refusal("name-needed")
    return replace(creature, name=name)


def check_figures(whole: object, edition: Edition) -> None:
    """Checks the figures of a value and of all that it holds."""
    for value in _values(whole):
        if isinstance(value, Sheet):
            check_terms(value, edition)
            _check_sheet(value)
        elif isinstance(value, Feature | Effect):
            validation.check(value, value.name, edition.conditions)
        elif isinstance(value, Dice):
            Dice.parse(str(value))
        elif isinstance(value, int):
            within(value, -limits.EXPERIENCE, limits.EXPERIENCE)


def _values(value: Any) -> Iterator[Any]:
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, each.name) for each in fields(value))
    elif isinstance(value, dict):
        value = tuple(value.values())
    for inner in value if isinstance(value, tuple) else ():
        yield from _values(inner)


def check_terms(sheet: Sheet, edition: Edition) -> None:
    if sheet.size not in edition.sizes:
        raise Refusal("unknown-size", text=sheet.size)
    if not edition.open_types and sheet.type not in edition.types:
        raise Refusal("unknown-type", text=sheet.type)
    if sheet.armour and sheet.armour.id not in edition.armour:
        raise Refusal("unknown-armour", text=sheet.armour.id)
    if sheet.shield and sheet.shield.id not in edition.shields:
        raise Refusal("unknown-shield", text=sheet.shield.id)
    if set(sheet.abilities) != set(ABILITIES):
        raise Refusal("field-missing").at(message("in-field", field="abilities"))
    for attack in sheet.attacks:
        if attack.damage is None and attack.weapon not in edition.weapons:
            raise Refusal("unknown-weapon", text=attack.name)
        if attack.grip and attack.grip not in words("grips").entries:
            raise Refusal("field-of-wrong-kind").at(message("in-field", field="grip"))


def _check_sheet(sheet: Sheet) -> None:
    for score in sheet.abilities.values():
        within(score or 0, 0, limits.ABILITY)
    for level, die in ((sheet.hit_dice, sheet.hit_die), *((c.level, c.hit_die) for c in sheet.classes)):
        within(level, 0, limits.LEVEL)
        within(die, 1, limits.SIDES)
    within(len(sheet.routine), 0, limits.ATTACKS)
