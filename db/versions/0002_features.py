"""Powers, regeneration and boons become features. The tables stay; their JSON changes."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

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
    convert = partial(upgraded, played=connection.scalar(sa.text("SELECT rules FROM campaign")))
    converters: dict[str, Callable[[Any], Any]] = {"": convert, "encounter": convert, "condition": effect_of}
    for name, columns in _DOCUMENTS.items():
        table = sa.Table(name, sa.MetaData(), autoload_with=connection)
        for row in connection.execute(sa.select(table)).all():
            if converter := converters.get(row.key.partition(":")[0] if name == "document" else ""):
                old = {each: json.loads(text) for each in columns if (text := getattr(row, each))}
                changes = {
                    column: json.dumps(new, ensure_ascii=False, separators=(",", ":"))
                    for column, document in old.items()
                    if (new := converter(document)) != document
                }
                if changes:
                    connection.execute(sa.update(table).where(table.c.id == row.id).values(changes))
