import sqlite3
from contextlib import closing
from random import Random

import pytest

from gm_screen.commands import execute
from gm_screen.domain.phrase import Refusal
from gm_screen.services import roster
from gm_screen.services.campaign import Campaign
from gm_screen.storage import worlds
from gm_screen.text.sentences import explain


def altered(sql):
    def alter(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(sql)

    return alter


def cut_to(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


SPOILED = {
    "empty": (cut_to(0), "not-a-campaign"),
    "a sheet": (lambda path: path.write_text("name\nOla\n" * 50), "not-a-campaign"),
    "another program's": (altered("PRAGMA application_id = 7"), "not-a-campaign"),
    "cut in its first page": (cut_to(2000), "campaign-damaged"),
    "cut in its last page": (cut_to(-1000), "campaign-damaged"),
    "cut in half": (cut_to(32768), "campaign-damaged"),
    "a table gone": (altered("DROP TABLE ruling"), "campaign-damaged"),
    "its own row gone": (altered("DELETE FROM campaign"), "campaign-damaged"),
    "its format gone": (altered("DELETE FROM alembic_version"), "campaign-damaged"),
    "a sheet garbled": (altered("UPDATE creature SET sheet = '{\"size\": 3'"), "campaign-damaged"),
    "a name garbled": (altered("UPDATE creature SET name = CAST(x'ff' AS TEXT)"), "campaign-damaged"),
    "a newer format": (altered("UPDATE alembic_version SET version_num = '9999'"), "campaign-too-new"),
    "newer rules": (altered("UPDATE campaign SET rules = 'fate'"), "campaign-too-new"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_as_it_is(grim, how):
    spoil, code = SPOILED[how]
    grim.close()
    spoil(grim.path)
    before, folder = grim.path.read_bytes(), set(grim.path.parent.iterdir())
    with pytest.raises(Refusal, match=code) as caught:
        Campaign(grim.path)
    assert grim.path.name in explain(caught.value)
    assert (grim.path.read_bytes(), set(grim.path.parent.iterdir())) == (before, folder)


@pytest.mark.parametrize("name", ["absent.gmscreen", "", "x" * 300], ids=["absent", "a folder", "too long"])
def test_opening_never_creates_a_file(tmp_path, name):
    with pytest.raises(Refusal, match=r"no-such-campaign|campaign-unreachable"):
        Campaign(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_garbled_undo_history_refuses_undo_and_nothing_else(grim):
    grim.run("hurt jagna 1")
    altered("UPDATE undo_image SET before = '{'")(grim.path)
    grim.reopen()
    assert grim.refused("undo").code == "campaign-damaged"
    assert grim.show("jagna")["health"] == 17


def test_creating_never_overwrites(tmp_path):
    path = tmp_path / "mine.gmscreen"
    path.write_text("dear to me")
    with pytest.raises(Refusal, match="file-exists"):
        Campaign.create(path, "grim")
    assert path.read_text() == "dear to me"


def test_a_closed_campaign_is_one_file_whatever_its_name(tmp_path):
    path = tmp_path / "Żółć 100% #1 & co.gmscreen"
    with Campaign.create(path, "levels") as campaign:
        execute(campaign, "supplies 3", Random())
    assert list(tmp_path.iterdir()) == [path]
    with Campaign(path) as campaign:
        assert campaign.world.supplies == 3


@pytest.mark.parametrize(
    "text", ["Robert'); DROP TABLE creature;--", '{"a": [1]}', "007", "%s :id ? {who} 🐉"]
)
def test_text_that_looks_like_code_stays_text_through_undo_and_a_restart(grim, text):
    grim.create(text, notes=text, group=text)
    grim.run("undo", "redo")
    grim.reopen()
    creature = list(grim.campaign.world.creatures.values())[-1]
    assert (creature.name, creature.notes, creature.group) == (text, text, text)
    assert text in grim.run("show").text


def test_pasted_half_characters_do_not_stop_a_save(grim):
    grim.create("Ola\ud83d", notes="a\ud83d\0b")
    grim.reopen()
    assert grim.show("Ola")["notes"] == "a\ufffd\ufffdb"


def test_two_programs_on_one_file_see_each_others_actions(grim):
    with Campaign(grim.path) as other:
        execute(other, "hurt dobromir 2", Random())
        grim.run("hurt dobromir 3")
        assert execute(other, "show dobromir", Random()).data["health"] == 16


def test_an_action_that_fails_while_it_is_written_leaves_no_trace(grim, monkeypatch):
    before, write = grim.campaign.world, worlds.write

    def write_then_fail(*arguments):
        write(*arguments)
        raise Refusal("disk-full", path="")

    with monkeypatch.context() as patch:
        patch.setattr(worlds, "write", write_then_fail)
        with pytest.raises(Refusal, match="disk-full"):
            grim.perform(lambda table: roster.set_supplies(table, 1))
    grim.run("hurt jagna 1", "undo")
    assert grim.campaign.step_label(undo=True) == "import"
    grim.reopen()
    assert grim.campaign.world == before
