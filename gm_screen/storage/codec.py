"""Converts domain values to and from rows. Sheets, states and events are JSON documents inside them."""

from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Row

from gm_screen.domain.creature import Creature, Sheet, State
from gm_screen.domain.messages import Message
from gm_screen.domain.names import key
from gm_screen.domain.roller import Change, LogEntry
from gm_screen.domain.rolls import RollResult

Columns = dict[str, Any]


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


# Copies of a monster share one sheet.
@lru_cache(maxsize=4096)
def _sheet(document: str) -> Sheet:
    return msgspec.json.decode(document, type=Sheet)


def creature_columns(creature: Creature) -> Columns:
    return {
        "id": creature.id,
        "name": creature.name,
        "side": creature.side,
        "group_name": creature.group,
        "player": creature.player,
        "notes": creature.notes,
        "xp": creature.xp,
        "own_dice": creature.own_dice,
        "away": creature.away,
        "retired": creature.retired,
        "hidden": creature.hidden,
        "defends_itself": creature.defends_itself,
        "sheet": to_json(creature.sheet),
        "state": to_json(creature.state),
    }


def creature_from(row: Row[Any]) -> Creature:
    return Creature(
        name=row.name,
        id=row.id,
        side=row.side,
        group=row.group_name,
        player=row.player,
        notes=row.notes,
        xp=row.xp,
        own_dice=row.own_dice,
        away=row.away,
        retired=row.retired,
        hidden=row.hidden,
        defends_itself=row.defends_itself,
        sheet=_sheet(row.sheet),
        state=msgspec.json.decode(row.state, type=State),
    )


def monster_columns(monster: Creature) -> Columns:
    return {
        "name": monster.name,
        "name_key": key(monster.name),
        "notes": monster.notes,
        "sheet": to_json(monster.sheet),
    }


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
    change = msgspec.json.decode(row.change, type=Change) if row.change else None
    return LogEntry(events, steps, row.day, row.subject_id, row.actor_id, row.id, change, row.reverses_id)
