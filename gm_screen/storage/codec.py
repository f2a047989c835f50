"""Converts domain values to and from rows. Sheets, states and events are JSON documents inside them."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Row

from gm_screen.domain.creature import Creature, Sheet, State
from gm_screen.domain.log import Change, LogEntry
from gm_screen.domain.messages import Message
from gm_screen.domain.names import key
from gm_screen.domain.rolls import RollResult
from gm_screen.srd import stored_features
from gm_screen.storage.connection import UnreadableDocument

Columns = dict[str, Any]
T = TypeVar("T")

# The fields of a creature that are stored as they are, in a column of their own name.
_SAME_NAME = (
    "id", "name", "side", "player", "notes", "xp", "own_dice", "away", "retired", "hidden", "defends_itself",
)  # fmt: skip


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(document: str, kind: type[T]) -> T:
    """Decode a document that may hold features. The error tells which of them is at fault."""
    try:
        return msgspec.json.decode(document, type=kind)
    except (msgspec.ValidationError, RecursionError) as error:
        raise UnreadableDocument(stored_features.unreadable_json(document)) from error


# Copies of a monster share one sheet.
@lru_cache(maxsize=4096)
def _sheet(document: str) -> Sheet:
    return from_json(document, Sheet)


def creature_columns(creature: Creature) -> Columns:
    documents = {"sheet": to_json(creature.sheet), "state": to_json(creature.state)}
    return {name: getattr(creature, name) for name in _SAME_NAME} | {"group_name": creature.group} | documents


def creature_from(row: Row[Any]) -> Creature:
    plain = {name: getattr(row, name) for name in _SAME_NAME}
    state = from_json(row.state, State)
    return Creature(**plain, group=row.group_name, sheet=_sheet(row.sheet), state=state)


def monster_columns(monster: Creature) -> Columns:
    sheet = to_json(monster.sheet)
    return {"name": monster.name, "name_key": key(monster.name), "notes": monster.notes, "sheet": sheet}


def monster_from(row: Row[Any]) -> Creature:
    return Creature(row.name, notes=row.notes, sheet=_sheet(row.sheet))


def _unusual(state: State) -> Columns:
    """Return the fields that differ from the defaults, since the log keeps two states for every wound."""
    usual = msgspec.to_builtins(State())
    return {name: value for name, value in msgspec.to_builtins(state).items() if value != usual[name]}


def entry_columns(entry: LogEntry) -> Columns:
    return {
        "day": entry.day,
        "subject_id": entry.subject_id,
        "actor_id": entry.actor_id,
        "events": to_json(entry.events),
        "steps": to_json(entry.steps),
        "change": entry.change
        and to_json({"before": _unusual(entry.change.before), "after": _unusual(entry.change.after)}),
        "reverses_id": entry.reverses_id,
    }


# The log in view is read again after every action.
@lru_cache(maxsize=256)
def entry_from(row: Row[Any]) -> LogEntry:
    events = msgspec.json.decode(row.events, type=tuple[Message, ...])
    steps = msgspec.json.decode(row.steps, type=tuple[RollResult, ...])
    change = from_json(row.change, Change) if row.change else None
    return LogEntry(events, steps, row.day, row.subject_id, row.actor_id, row.id, change, row.reverses_id)
