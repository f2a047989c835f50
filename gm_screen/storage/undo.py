"""Undo and redo as row images kept in the file, so that they survive a restart and redo rolls nothing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from sqlalchemy import Connection, Table, bindparam, delete, insert, select, update

from gm_screen.storage.models import (
    Base,
    ChecksumRow,
    CreatureRow,
    UndoImageRow,
    UndoStepRow,
    deletion,
    upsert,
)

MOST_STEPS = 1000
_NOT_RECORDED = (UndoStepRow.__tablename__, UndoImageRow.__tablename__, ChecksumRow.__tablename__)
# Built once, because building a statement takes longer than running it.
_STEP = select(UndoStepRow.id, UndoStepRow.label).limit(1)
_NEXT_STEP = {
    True: _STEP.where(~UndoStepRow.undone).order_by(UndoStepRow.id.desc()),
    False: _STEP.where(UndoStepRow.undone).order_by(UndoStepRow.id),
}
_DROP_UNDONE = delete(UndoStepRow).where(UndoStepRow.undone)
_DROP_OLDEST = delete(UndoStepRow).where(UndoStepRow.id <= bindparam("last"))
_NEW_STEP = insert(UndoStepRow)
_IMAGES = select(UndoImageRow).where(UndoImageRow.step_id == bindparam("step")).order_by(UndoImageRow.id)
_MARK_STEP = update(UndoStepRow).where(UndoStepRow.id == bindparam("step"))


def _image(table: Table, row: str) -> str:
    pairs = ", ".join(f"'{each.name}', {row}.\"{each.name}\"" for each in table.columns)
    return f"json_object({pairs})"


@cache
def triggers() -> tuple[str, ...]:
    """List the statements that create the temporary triggers, which see cascades as ORM hooks do not."""
    statements = ["CREATE TEMP TABLE recording (step_id INTEGER)"]
    for table in Base.metadata.tables.values():
        if table.name in _NOT_RECORDED:
            continue
        old, new = _image(table, "OLD"), _image(table, "NEW")
        for change, row, before, after in (
            ("INSERT", "NEW", "NULL", new),
            ("UPDATE", "NEW", old, new),
            ("DELETE", "OLD", old, "NULL"),
        ):
            statements.append(
                f'CREATE TEMP TRIGGER "undo_{table.name}_{change}" AFTER {change} ON "{table.name}" BEGIN '
                'INSERT INTO undo_image (step_id, table_name, row_id, "before", "after") '
                f"SELECT step_id, '{table.name}', {row}.id, {before} AS _was, {after} AS _now FROM recording "
                "WHERE _was IS NOT _now; END"
            )
    return tuple(statements)


@contextmanager
def recording(connection: Connection, label: str) -> Iterator[None]:
    """Record everything written inside as one undo step. A failure rolls back with its transaction."""
    connection.execute(_DROP_UNDONE)
    step_id = connection.execute(_NEW_STEP, {"label": label, "undone": False}).lastrowid
    connection.exec_driver_sql("INSERT INTO recording VALUES (?)", (step_id,))
    yield
    connection.exec_driver_sql("DELETE FROM recording")
    connection.execute(_DROP_OLDEST, {"last": step_id - MOST_STEPS})


def clear(connection: Connection) -> None:
    connection.execute(delete(UndoImageRow))
    connection.execute(delete(UndoStepRow))


def next_step(connection: Connection, *, undo: bool) -> tuple[int, str] | None:
    """Return the id and label of the step that undo, or redo, would take."""
    step = connection.execute(_NEXT_STEP[undo]).first()
    return (step.id, step.label) if step else None


def replay(connection: Connection, step_id: int, *, undo: bool) -> set[int]:
    """Undo or redo a step, and return the ids of the creatures that it touched."""
    # A cascade is recorded child first or parent first as SQLite pleases.
    connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    images = connection.execute(_IMAGES, {"step": step_id}).all()
    for image in images[:: -1 if undo else 1]:
        table = Base.metadata.tables[image.table_name]
        wanted = image.before if undo else image.after
        if wanted is None:
            connection.execute(deletion(table.name, "id"), {"values": [image.row_id]})
        else:
            connection.execute(upsert(table.name, "id", tuple(table.columns.keys())), json.loads(wanted))
    connection.execute(_MARK_STEP, {"step": step_id, "undone": undo})
    return {image.row_id for image in images if image.table_name == CreatureRow.__tablename__}
