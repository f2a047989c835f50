"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table(name: str, *items: sa.schema.SchemaItem) -> None:
    key = sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    op.create_table(name, sa.Column("id", sa.Integer, nullable=False), *items, key)


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]


def _integers(*names: str, nullable: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=nullable) for name in names]


def _flags(*names: str, nullable: bool = False) -> list[sa.Column[bool]]:
    return [sa.Column(name, sa.Boolean, nullable=nullable) for name in names]


def _refers(
    table: str, column: str, parent: str, on_delete: str | None = "CASCADE"
) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete=on_delete
    )


def upgrade() -> None:
    _table("campaign", *_texts("name", "rules", "notes"), *_integers("day", "supplies", "next_creature_id"))
    _table("document", *_texts("key", "content"), sa.UniqueConstraint("key", name="uq_document_key"))
    _table("ruling", *_texts("name", "value"), sa.UniqueConstraint("name", name="uq_ruling_name"))
    _table(
        "creature",
        *_texts("name", "side", "group_name", "player", "notes"),
        *_integers("xp"),
        *_flags("own_dice", nullable=True),
        *_flags("away", "retired", "hidden", "defends_itself"),
        *_texts("sheet", "state"),
    )
    _table(
        "monster",
        *_texts("name", "name_key", "notes", "sheet"),
        sa.UniqueConstraint("name_key", name="uq_monster_name_key"),
    )
    _table(
        "fight",
        *_texts("name", "interrupted", "waves"),
        *_integers("round"),
        *_flags("parked"),
        *_integers("active_id", nullable=True),
        _refers("fight", "active_id", "creature", None),
    )
    _table(
        "combatant",
        *_integers("fight_id", "creature_id", "place", "initiative", "done_in_round", "health_at_start"),
        *_texts("waiting"),
        *_flags("has_acted"),
        _refers("combatant", "fight_id", "fight"),
        _refers("combatant", "creature_id", "creature"),
        sa.UniqueConstraint("creature_id", name="uq_combatant_creature_id"),
    )
    _table(
        "log",
        *_integers("day"),
        *_integers("subject_id", "actor_id", "reverses_id", nullable=True),
        *_texts("events", "steps"),
        *_texts("change", nullable=True),
    )
    op.create_index("ix_log_subject_id", "log", ["subject_id"])
    op.create_index("ix_log_actor_id", "log", ["actor_id"])
    op.create_index("ix_log_reverses_id", "log", ["reverses_id"])
    _table("undo_step", *_texts("label"), *_flags("undone"))
    _table(
        "undo_image",
        *_integers("step_id"),
        *_texts("table_name"),
        *_integers("row_id"),
        *_texts("before", "after", nullable=True),
        _refers("undo_image", "step_id", "undo_step"),
    )
    op.create_index("ix_undo_image_step_id", "undo_image", ["step_id"])
    _table("seal", *_integers("total"))
