"""Monsters in JSON. Each entry's own fields tell which program wrote it."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from gm_screen.domain.creature import PARTY
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.importers import lenient_json
from gm_screen.importers.encoding import read_text
from gm_screen.importers.external import (
    common,
    critter_db,
    dnd_beyond,
    fivee_bits,
    fivee_tools,
    foundry,
    improved_initiative,
    open5e,
    unread_formats,
)
from gm_screen.importers.external.json_values import at, first, listed
from gm_screen.importers.native import bestiary_json, campaign_json
from gm_screen.importers.result import ImportedCreature, ImportResult, Progress, each_entry, no_progress
from gm_screen.srd.edition import Edition

_ENTRIES_SEARCHED = 20_000
_LISTS = (
    "results",
    "monsters",
    "creatures",
    "actors",
    "entries",
    "Creatures",
    "Combatants",
    "items",
    "data",
    "character",
)


def read(
    text: str, file: str, edition: Edition, progress: Progress = no_progress, folder: Path | None = None
) -> ImportResult:
    document = lenient_json.parse(text, file)
    if bestiary_json.is_bestiary(document):
        return bestiary_json.read_bestiary(text, file, edition, progress)
    if campaign_json.is_archive(document):
        return campaign_json.read_lenient(text, file)
    entries = _entries(document)
    sample = list(islice((each for each in entries if isinstance(each, dict)), _ENTRIES_SEARCHED))
    if not any(map(_reader, sample)):
        is_companion = any(map(open5e.is_companion, sample))
        unknown = Refusal("open5e-companion" if is_companion else "json-without-creatures")
        raise unread_formats.recognised(text, is_json=True) or unknown
    if all(map(foundry.is_of_another_system, sample)):
        raise Refusal("other-foundry-actor")
    common.require_fifth(edition)
    remarks = _with_companions(entries, file, folder) if any(map(open5e.lacks_actions, sample)) else []
    if at(document, "next"):
        remarks.append(message("one-page-only", file=file))
    if isinstance(document, dict) and improved_initiative.library(document):
        others = len(document) - len(entries)
        remarks += [message("others-passed-over", file=file, n=others)] if others else []

    def read_entry(entry: Any) -> ImportedCreature:
        if (reader := _reader(entry)) is None:
            raise Refusal("not-a-creature")
        return reader(entry, edition)

    named = [_with_name(each) for each in entries]
    imported = each_entry(named, read_entry, file, progress)
    are_monsters = any(each.creature.side != PARTY for each in imported.found)
    return replace(imported, remarks=remarks, are_monsters=are_monsters)


def _reader(entry: Any) -> Callable[[Any, Edition], ImportedCreature] | None:
    for module in (foundry, dnd_beyond, improved_initiative, critter_db, fivee_tools, open5e, fivee_bits):
        if module.recognises(entry):
            reader: Callable[[Any, Edition], ImportedCreature] = module.read_entry
            return reader
    return None


def _with_name(entry: Any) -> Any:
    """Copies a database row's name to the top level, so that a skipped row is named too."""
    name = at(entry, "fields", "name")
    return entry | {"name": name} if name else entry


def _entries(document: Any) -> list[Any]:
    if isinstance(document, list):
        # Several pages of an API may be saved one after another.
        if not document or not (at(document[0], "results") or at(document[0], "success")):
            return document
        return [each for page in document for each in _entries(page)]
    if not isinstance(document, dict) or _reader(document):
        return [document]
    if library := improved_initiative.library(document):
        return library
    if isinstance(document.get("monster"), list):
        return fivee_tools.completed(document)
    wrapped = first(document, *_LISTS)
    return list(document.values()) if wrapped is None else _entries(wrapped)


def _with_companions(entries: list[Any], file: str, folder: Path | None) -> list[Message]:
    remarks = []
    for name, section in open5e.COMPANIONS.items():
        if folder is not None and (folder / name).is_file():
            open5e.attach(entries, listed(lenient_json.parse(read_text(folder / name), name)), section)
            remarks.append(message("companion-read", file=file, text=name))
        else:
            remarks.append(message("companion-missing", file=file, text=name))
    return remarks
