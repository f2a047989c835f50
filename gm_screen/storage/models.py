"""The SQL tables. A change here needs a migration in `db/versions`."""

from functools import cache

from sqlalchemy import Delete, ForeignKey, MetaData, Text, bindparam, delete
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    # SQLite can only alter a table by copying it, and for that Alembic needs every constraint named.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {str: Text}  # noqa: RUF012

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


class CampaignRow(Base):
    __tablename__ = "campaign"

    name: Mapped[str]
    rules: Mapped[str]
    day: Mapped[int]
    supplies: Mapped[int]
    next_creature_id: Mapped[int]
    notes: Mapped[str]


class DocumentRow(Base):
    """What the GM has prepared and named, such as an encounter or a condition, as JSON."""

    __tablename__ = "document"

    key: Mapped[str] = mapped_column(unique=True)
    """The document's kind and name, with a colon between."""
    content: Mapped[str]


class RulingRow(Base):
    __tablename__ = "ruling"

    name: Mapped[str] = mapped_column(unique=True)
    value: Mapped[str]


class CreatureRow(Base):
    __tablename__ = "creature"

    name: Mapped[str]
    side: Mapped[str]
    group_name: Mapped[str]
    player: Mapped[str]
    notes: Mapped[str]
    xp: Mapped[int]
    own_dice: Mapped[bool | None]
    away: Mapped[bool]
    retired: Mapped[bool]
    hidden: Mapped[bool]
    defends_itself: Mapped[bool]
    sheet: Mapped[str]
    state: Mapped[str]


class MonsterRow(Base):
    __tablename__ = "monster"

    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    notes: Mapped[str]
    sheet: Mapped[str]


class FightRow(Base):
    __tablename__ = "fight"

    name: Mapped[str]
    round: Mapped[int]
    active_id: Mapped[int | None] = mapped_column(ForeignKey("creature.id"))
    parked: Mapped[bool]
    interrupted: Mapped[str]
    waves: Mapped[str]


class CombatantRow(Base):
    __tablename__ = "combatant"

    fight_id: Mapped[int] = mapped_column(ForeignKey("fight.id", ondelete="CASCADE"))
    creature_id: Mapped[int] = mapped_column(ForeignKey("creature.id", ondelete="CASCADE"), unique=True)
    place: Mapped[int]
    initiative: Mapped[int]
    done_in_round: Mapped[int]
    has_acted: Mapped[bool]
    waiting: Mapped[str]
    health_at_start: Mapped[int]


class LogRow(Base):
    """A log entry. Its creature ids are no foreign keys, since the log outlives the creatures."""

    __tablename__ = "log"

    day: Mapped[int]
    subject_id: Mapped[int | None] = mapped_column(index=True)
    actor_id: Mapped[int | None] = mapped_column(index=True)
    events: Mapped[str]
    steps: Mapped[str]
    change: Mapped[str | None]
    reverses_id: Mapped[int | None] = mapped_column(index=True)


class UndoStepRow(Base):
    __tablename__ = "undo_step"

    label: Mapped[str]
    undone: Mapped[bool]


class UndoImageRow(Base):
    __tablename__ = "undo_image"

    step_id: Mapped[int] = mapped_column(ForeignKey("undo_step.id", ondelete="CASCADE"), index=True)
    table_name: Mapped[str]
    row_id: Mapped[int]
    before: Mapped[str | None]
    after: Mapped[str | None]


class ChecksumRow(Base):
    __tablename__ = "seal"

    total: Mapped[int]


@cache
def upsert(table: str, unique: str, columns: tuple[str, ...]) -> Insert:
    """Build an insert-or-update statement. Cached, because building takes longer than running."""
    statement = insert(Base.metadata.tables[table])
    updates = {name: statement.excluded[name] for name in columns}
    return statement.on_conflict_do_update([unique], set_=updates)


@cache
def deletion(table: str, column: str) -> Delete:
    """Build a statement that deletes the rows whose column holds one of the `values`."""
    found = Base.metadata.tables[table]
    return delete(found).where(found.c[column].in_(bindparam("values", expanding=True)))
