"""Alembic's entry point. `gm_screen.storage.migrate` supplies the connection and owns the transaction."""

from alembic import context

from gm_screen.storage.models import METADATA

context.configure(
    connection=context.config.attributes["connection"], target_metadata=METADATA, render_as_batch=True
)
context.run_migrations()
