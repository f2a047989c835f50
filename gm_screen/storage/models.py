"""The SQL tables. A change here needs a migration in `db/versions`.

They are Core's tables: rows become frozen values, never mapped objects, and the ORM would slow the start.
"""

from functools import cache
from typing import Any

from sqlalchemy import Boolean, Column, Delete, ForeignKey, Integer, MetaData, Table, Text, bindparam, delete
from sqlalchemy.dialects.sqlite import Insert, insert

# SQLite can only alter a table by copying it, and for that Alembic needs every constraint named.
METADATA = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _table(name: str, *columns: Column[Any]) -> Table:
    return Table(name, METADATA, Column("id", Integer, primary_key=True), *columns)


CAMPAIGN = _table(
    "campaign",
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("day", Integer, nullable=False),
    Column("supplies", Integer, nullable=False),
    Column("next_creature_id", Integer, nullable=False),
    Column("notes", Text, nullable=False),
)

DOCUMENT = _table(
    "document",
    # The document's kind and name, with a colon between.
    Column("key", Text, unique=True, nullable=False),
    Column("content", Text, nullable=False),
)
"""What the GM has prepared and named, such as an encounter or a condition, as JSON."""

RULING = _table(
    "ruling",
    Column("name", Text, unique=True, nullable=False),
    Column("value", Text, nullable=False),
)

CREATURE = _table(
    "creature",
    Column("name", Text, nullable=False),
    Column("side", Text, nullable=False),
    Column("group_name", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("notes", Text, nullable=False),
    Column("xp", Integer, nullable=False),
    Column("own_dice", Boolean),
    Column("away", Boolean, nullable=False),
    Column("retired", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("defends_itself", Boolean, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("state", Text, nullable=False),
)

MONSTER = _table(
    "monster",
    Column("name", Text, nullable=False),
    Column("name_key", Text, unique=True, nullable=False),
    Column("notes", Text, nullable=False),
    Column("sheet", Text, nullable=False),
)

FIGHT = _table(
    "fight",
    Column("name", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("active_id", Integer, ForeignKey("creature.id")),
    Column("parked", Boolean, nullable=False),
    Column("interrupted", Text, nullable=False),
    Column("waves", Text, nullable=False),
)

COMBATANT = _table(
    "combatant",
    Column("fight_id", Integer, ForeignKey("fight.id", ondelete="CASCADE"), nullable=False),
    Column(
        "creature_id", Integer, ForeignKey("creature.id", ondelete="CASCADE"), unique=True, nullable=False
    ),
    Column("place", Integer, nullable=False),
    Column("initiative", Integer, nullable=False),
    Column("done_in_round", Integer, nullable=False),
    Column("has_acted", Boolean, nullable=False),
    Column("waiting", Text, nullable=False),
    Column("health_at_start", Integer, nullable=False),
)

LOG = _table(
    "log",
    Column("day", Integer, nullable=False),
    Column("subject_id", Integer, index=True),
    Column("actor_id", Integer, index=True),
    Column("events", Text, nullable=False),
    Column("steps", Text, nullable=False),
    Column("change", Text),
    Column("reverses_id", Integer, index=True),
)
"""A log entry. Its creature ids are no foreign keys, since the log outlives the creatures."""

UNDO_STEP = _table(
    "undo_step",
    Column("label", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
)

UNDO_IMAGE = _table(
    "undo_image",
    Column("step_id", Integer, ForeignKey("undo_step.id", ondelete="CASCADE"), index=True, nullable=False),
    Column("table_name", Text, nullable=False),
    Column("row_id", Integer, nullable=False),
    Column("before", Text),
    Column("after", Text),
)

CHECKSUM = _table(
    "seal",
    Column("total", Integer, nullable=False),
)


@cache
def upsert(table: str, unique: str, columns: tuple[str, ...]) -> Insert:
    """Build an insert-or-update statement. Cached, because building takes longer than running."""
    statement = insert(METADATA.tables[table])
    updates = {name: statement.excluded[name] for name in columns}
    return statement.on_conflict_do_update([unique], set_=updates)


@cache
def deletion(table: str, column: str) -> Delete:
    """Build a statement that deletes the rows whose column holds one of the `values`."""
    found = METADATA.tables[table]
    return delete(found).where(found.c[column].in_(bindparam("values", expanding=True)))
