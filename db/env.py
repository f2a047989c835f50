"""Alembic's entry point. `gm_screen.storage.migrate` supplies the connection and owns the transaction."""

from alembic import context

from gm_screen.storage.models import Base

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
context.run_migrations()
