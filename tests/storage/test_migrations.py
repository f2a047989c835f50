import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from gm_screen.domain.messages import Refusal
from gm_screen.services.campaign import Campaign
from gm_screen.storage import backups, migrate
from gm_screen.storage.connection import connect
from gm_screen.storage.models import METADATA
from tests.storage.spoiling import DAMAGE

# Copying the table is what would delete its children.
_COPY_CREATURES = """
    with op.batch_alter_table("creature", recreate="always") as batch:
        batch.add_column(sa.Column("motto", sa.Text))
"""


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    """Makes the program one format newer, by a migration with the given body."""

    def install(actor):
        present, newer = migrate.HEAD, f"{int(migrate.HEAD) + 1:04}"
        folder = shutil.copytree(migrate.scripts(), tmp_path / "db 100%")
        (folder / "versions" / f"{newer}_trial.py").write_text(
            f"import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = {newer!r}, {present!r}\ndef upgrade():{actor}"
        )
        monkeypatch.setattr(migrate, "scripts", lambda: folder)
        monkeypatch.setattr(migrate, "HEAD", newer)

    return install


def test_the_migrations_build_exactly_the_models(grim):
    with connect(grim.path) as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_the_format_that_the_program_expects_is_the_last_migration():
    assert ScriptDirectory(str(migrate.scripts())).get_heads() == [migrate.HEAD]


def test_an_older_file_is_backed_up_then_upgraded_and_loses_only_its_undo_history(grim, next_format):
    grim.run("fight dobromir=9 sergeant=5", "hurt sergeant 3")
    state, log, older = grim.campaign.state, grim.campaign.log(99), migrate.HEAD
    next_format(_COPY_CREATURES)
    grim.reopen()
    assert (grim.campaign.state, grim.campaign.log(99)) == (state, log)
    assert query(grim.path, "SELECT DISTINCT motto FROM creature") == [(None,)]
    assert grim.refused("undo").code == "nothing-to-undo"
    [backup] = (each.file for each in backups.backups_of(grim.path) if each.occasion == "upgrade")
    assert query(backup, "SELECT version_num FROM alembic_version") == [(older,)]
    assert query(backup, "SELECT count(*) FROM undo_step") == [(3,)]


def test_nothing_is_upgraded_without_its_backup(grim, next_format, tmp_path):
    before = grim.path.read_bytes()
    (tmp_path / "home").write_text("a file where the folder should be")
    next_format(_COPY_CREATURES)
    with pytest.raises(Refusal, match="cannot-write"):
        Campaign(grim.path)
    assert grim.path.read_bytes() == before


def test_a_damaged_file_is_not_upgraded(grim, next_format):
    DAMAGE["a page zeroed"](grim.path)
    before = grim.path.read_bytes()
    next_format(_COPY_CREATURES)
    with pytest.raises(Refusal, match="campaign-damaged"):
        Campaign(grim.path)
    assert grim.path.read_bytes() == before


def test_a_migration_that_breaks_a_reference_is_rolled_back_whole(grim, next_format):
    grim.run("fight")
    grim.close()
    before = grim.path.read_bytes()
    next_format(_COPY_CREATURES + '    op.execute("DELETE FROM creature")')
    with pytest.raises(Refusal, match="campaign-damaged"):
        Campaign(grim.path)
    assert grim.path.read_bytes() == before
