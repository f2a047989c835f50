"""Reads a whole `CampaignState`, and writes the difference between two."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Column, Connection, Row, Table, bindparam, select

from gm_screen.domain.calendar import Calendar
from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import Creature
from gm_screen.domain.encounter import Encounter, EncounterGroup
from gm_screen.domain.features.model import Effect
from gm_screen.domain.fight import Combatant, Fight
from gm_screen.domain.homebrew import Homebrew, HomebrewContent
from gm_screen.domain.rest_plan import RestPlan
from gm_screen.storage import codec
from gm_screen.storage.models import (
    CAMPAIGN,
    COMBATANT,
    CREATURE,
    DOCUMENT,
    FIGHT,
    RULING,
    deletion,
    upsert,
)

T = TypeVar("T")

_ONLY = 1
_EVERY = {
    table: select(table).order_by(table.c.id) for table in (CAMPAIGN, CREATURE, DOCUMENT, FIGHT, RULING)
}
_SOME_CREATURES = select(CREATURE).where(CREATURE.c.id.in_(bindparam("ids", expanding=True)))
_COMBATANTS = select(
    COMBATANT.c.fight_id, *(COMBATANT.c[each] for each in Combatant.__struct_fields__)
).order_by(COMBATANT.c.place)


def creatures_after(
    connection: Connection, known: CampaignState, touched: Collection[int]
) -> dict[int, Creature]:
    """Return the creatures after an undo or redo, reading only the touched ones of perhaps thousands."""
    rows = connection.execute(_SOME_CREATURES, {"ids": list(touched)})
    creatures = {place: each for place, each in known.creatures.items() if place not in touched}
    creatures |= {row.id: codec.creature_from(row) for row in rows}
    return {place: creatures[place] for place in sorted(creatures)}


def read(connection: Connection, creatures: Mapping[int, Creature] | None = None) -> CampaignState:
    """Read the campaign's state, with its creatures unless they are given."""
    campaign = connection.execute(_EVERY[CAMPAIGN]).one()
    if creatures is None:
        rows = connection.execute(_EVERY[CREATURE])
        creatures = {row.id: codec.creature_from(row) for row in rows}
    fights = list(_read_fights(connection))
    documents = connection.execute(_EVERY[DOCUMENT]).all()
    return CampaignState(
        name=campaign.name,
        rules=campaign.rules,
        day=campaign.day,
        supplies=campaign.supplies,
        notes=campaign.notes,
        creatures=creatures,
        rulings={row.name: row.value for row in connection.execute(_EVERY[RULING])},
        fight=next((fight for fight, parked in fights if not parked), None),
        parked=tuple(fight for fight, parked in fights if parked),
        next_id=campaign.next_creature_id,
        encounters=_of_kind(documents, "encounter", Encounter),
        boons=_of_kind(documents, "condition", Effect),
        calendar=_of_kind(documents, "calendar", Calendar).get("", Calendar()),
        regimen=_of_kind(documents, "regimen", RestPlan).get("", RestPlan()),
        house=HomebrewContent(
            _of_kind(documents, "homebrew", Homebrew), _of_kind(documents, "draft", tuple[float, ...])
        ),
    )


def _of_kind(documents: Sequence[Row[Any]], kind: str, type_: type[T]) -> dict[str, T]:
    mine = (row for row in documents if row.key.startswith(f"{kind}:"))
    return {row.key.partition(":")[2]: codec.from_json(row.content, type_) for row in mine}


def _documents(state: CampaignState) -> dict[str, object]:
    kinds: dict[str, Mapping[str, object]] = {"encounter": state.encounters, "condition": state.boons}
    kinds |= {"calendar": {"": state.calendar}, "regimen": {"": state.regimen}}
    kinds |= {"homebrew": state.house.items, "draft": state.house.drafts}
    return {f"{kind}:{name}": each for kind, named in kinds.items() for name, each in named.items()}


def _read_fights(connection: Connection) -> Iterator[tuple[Fight, bool]]:
    combatants = connection.execute(_COMBATANTS).all()
    for row in connection.execute(_EVERY[FIGHT]):
        order = tuple(Combatant(*each[1:]) for each in combatants if each[0] == row.id)
        interrupted = msgspec.json.decode(row.interrupted, type=tuple[int, ...])
        waves = codec.from_json(row.waves, tuple[EncounterGroup, ...])
        yield Fight(row.name, row.round, row.active_id, order, interrupted, waves, row.id), row.parked


def put(connection: Connection, table: Table, unique: str, rows: Sequence[codec.Columns]) -> None:
    """Insert the rows, or update those whose `unique` column is already there."""
    if rows:
        connection.execute(upsert(table.name, unique, tuple(rows[0])), rows)


def drop(connection: Connection, column: Column[T], values: Collection[T]) -> None:
    if values:
        connection.execute(deletion(column.table.name, column.name), {"values": list(values)})


def _campaign_columns(state: CampaignState) -> codec.Columns:
    named = {name: getattr(state, name) for name in ("name", "rules", "day", "supplies", "notes")}
    return {"id": _ONLY, "next_creature_id": state.next_id, **named}


def write(connection: Connection, old: CampaignState | None, new: CampaignState) -> None:
    if old is None or _campaign_columns(old) != _campaign_columns(new):
        put(connection, CAMPAIGN, "id", [_campaign_columns(new)])
    old = old or CampaignState(new.name, new.rules)
    rulings = new.rulings.items() - old.rulings.items()
    put(connection, RULING, "name", [{"name": name, "value": value} for name, value in sorted(rulings)])
    drop(connection, RULING.c.name, old.rulings.keys() - new.rulings.keys())
    _write_documents(connection, _documents(old), _documents(new))
    changed = [each for each in new.creatures.values() if old.creatures.get(each.id) is not each]
    put(connection, CREATURE, "id", [codec.creature_columns(each) for each in changed])
    if (new.fight, new.parked) != (old.fight, old.parked):
        _write_fights(connection, old, new)
    for creature_id in old.creatures.keys() - new.creatures.keys():
        connection.execute(deletion(CREATURE.name, "id"), {"values": [creature_id]})


def _write_documents(connection: Connection, old: dict[str, object], new: dict[str, object]) -> None:
    drop(connection, DOCUMENT.c.key, old.keys() - new.keys())
    changed = {key: codec.to_json(each) for key, each in new.items() if old.get(key) is not each}
    put(connection, DOCUMENT, "key", [{"key": key, "content": text} for key, text in changed.items()])


def _fights(state: CampaignState) -> list[Fight]:
    return [*filter(None, [state.fight]), *state.parked]


def _combatants(state: CampaignState) -> dict[int, tuple[int, int, Combatant]]:
    return {
        each.creature_id: (fight.id, place, each)
        for fight in _fights(state)
        for place, each in enumerate(fight.order)
    }


def _write_fights(connection: Connection, old: CampaignState, new: CampaignState) -> None:
    rows = [
        {
            "id": fight.id,
            "name": fight.name,
            "round": fight.round,
            "active_id": fight.active_id,
            "parked": fight is not new.fight,
            "interrupted": codec.to_json(fight.interrupted),
            "waves": codec.to_json(fight.waves),
        }
        for fight in _fights(new)
    ]
    put(connection, FIGHT, "id", rows)
    before, after = _combatants(old), _combatants(new)
    drop(connection, COMBATANT.c.creature_id, before.keys() - after.keys())
    moved = (each for creature_id, each in after.items() if before.get(creature_id) != each)
    combatants = [{"fight_id": fight_id, "place": place, **asdict(each)} for fight_id, place, each in moved]
    put(connection, COMBATANT, "creature_id", combatants)
    drop(connection, FIGHT.c.id, {each.id for each in _fights(old)} - {each.id for each in _fights(new)})
