"""Powers, regeneration and boons become features. The tables stay; their JSON changes."""

import json

import sqlalchemy as sa
from alembic import op

from gm_screen.domain.upgrade import effect_of, upgraded

revision = "0002"
down_revision = "0001"

_DOCUMENTS = {
    "creature": ("sheet", "state"),
    "monster": ("sheet",),
    "fight": ("waves",),
    "log": ("events", "change"),
    "document": ("content",),
}


def upgrade() -> None:
    connection = op.get_bind()
    for name, columns in _DOCUMENTS.items():
        table = sa.Table(name, sa.MetaData(), autoload_with=connection)
        for row in connection.execute(sa.select(table)).all():
            kind = row.key.partition(":")[0] if name == "document" else ""
            convert = {"": upgraded, "encounter": upgraded, "condition": effect_of}.get(kind)
            changes = {}
            for column in columns:
                if (
                    convert
                    and (text := getattr(row, column))
                    and (new := convert(json.loads(text))) != json.loads(text)
                ):
                    changes[column] = json.dumps(new, ensure_ascii=False, separators=(",", ":"))
            if changes:
                connection.execute(sa.update(table).where(table.c.id == row.id).values(changes))
