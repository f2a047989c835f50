"""Reads a whole `World`, and writes the difference between two."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects.sqlite import insert

from gm_screen.domain.fight import Combatant, Fight
from gm_screen.domain.world import World
from gm_screen.storage import codec
from gm_screen.storage.models import Base, CampaignRow, CombatantRow, CreatureRow, FightRow, RulingRow

_ONLY = 1


def read(connection: Connection) -> World:
    campaign = connection.execute(select(CampaignRow)).one()
    creatures = connection.execute(select(CreatureRow).order_by(CreatureRow.id))
    return World(
        name=campaign.name,
        rules=campaign.rules,
        day=campaign.day,
        supplies=campaign.supplies,
        creatures={row.id: codec.creature_from(row) for row in creatures},
        rulings={row.name: row.value for row in connection.execute(select(RulingRow))},
        fight=_read_fight(connection),
        next_id=campaign.next_creature_id,
    )


def _read_fight(connection: Connection) -> Fight | None:
    fight = connection.execute(select(FightRow)).first()
    if fight is None:
        return None
    seats = connection.execute(select(CombatantRow).order_by(CombatantRow.place))
    order = tuple(
        Combatant(row.creature_id, row.initiative, row.done_in_round, row.has_acted) for row in seats
    )
    return Fight(fight.name, fight.round, fight.active_id, order)


def put(connection: Connection, model: type[Base], unique: str, rows: Sequence[codec.Columns]) -> None:
    """Insert the rows, or update those whose `unique` column is already there."""
    if rows:
        statement = insert(model)
        columns = {name: statement.excluded[name] for name in rows[0]}
        connection.execute(statement.on_conflict_do_update([unique], set_=columns), rows)


def write(connection: Connection, old: World | None, new: World) -> None:
    campaign = {"name": new.name, "rules": new.rules, "day": new.day, "supplies": new.supplies}
    put(connection, CampaignRow, "id", [{"id": _ONLY, "next_creature_id": new.next_id, **campaign}])
    old = old or World(new.name, new.rules)
    rulings = new.rulings.items() - old.rulings.items()
    put(connection, RulingRow, "name", [{"name": name, "value": value} for name, value in sorted(rulings)])
    changed = [each for each in new.creatures.values() if old.creatures.get(each.id) is not each]
    put(connection, CreatureRow, "id", [codec.creature_columns(each) for each in changed])
    if new.fight != old.fight:
        _write_fight(connection, old.fight, new.fight)
    for creature_id in old.creatures.keys() - new.creatures.keys():
        connection.execute(delete(CreatureRow).where(CreatureRow.id == creature_id))


def _write_fight(connection: Connection, old: Fight | None, new: Fight | None) -> None:
    if new is None:
        connection.execute(delete(FightRow))
        return
    put(
        connection,
        FightRow,
        "id",
        [{"id": _ONLY, "name": new.name, "round": new.round, "active_id": new.active_id}],
    )
    if left := set(old.ids if old else ()) - set(new.ids):
        connection.execute(delete(CombatantRow).where(CombatantRow.creature_id.in_(left)))
    unmoved = set(enumerate(old.order if old else ()))
    moved = [(place, seat) for place, seat in enumerate(new.order) if (place, seat) not in unmoved]
    seats = [{"fight_id": _ONLY, "place": place, **asdict(seat)} for place, seat in moved]
    put(connection, CombatantRow, "creature_id", seats)
