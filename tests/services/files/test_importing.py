import pytest

from gm_screen.domain.messages import Refusal
from gm_screen.importers.result import Cancelled
from gm_screen.services.files import importing
from gm_screen.text.render import explain


@pytest.fixture
def sheet(tmp_path):
    def write(text, name="more.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_health_is_present_health_and_full_if_empty(levels, sheet):
    imported = levels.take_in(sheet("name,health\nAda,4\nEwa,\nIga,2/9\nOla,10"))
    assert [levels.show(name)["health"] for name in ("Ada", "Ewa", "Iga")] == [4, 9, 2]
    assert explain(imported.skipped[0]).startswith(
        "more.csv, row 5 (Ola), column “health”: 10 is out of range"
    )


def test_a_taken_name_is_numbered_and_its_bearer_is_left_alone(grim, sheet):
    before = grim.show("jagna")
    grim.take_in(sheet("name,str\nJagna,3\nJagna,4"))
    assert grim.show("jagna") == before
    assert [grim.show(f"jagna {n}")["abilities"]["str"] for n in (2, 3)] == [3, 4]


def test_in_the_bestiary_a_newer_entry_replaces_the_older_until_it_is_undone(grim, sheet):
    grim.take_in(sheet("name,speed\nWolf,40"), bestiary=True)
    grim.take_in(sheet("name,speed\nWOLF,50"), bestiary=True)
    assert [each.sheet.speed for each in grim.campaign.own_monsters()] == [50]
    grim.run("undo")
    assert [each.sheet.speed for each in grim.campaign.own_monsters()] == [40]


@pytest.mark.parametrize(
    ("text", "code"), [("name,str\n", "nothing-to-import"), ("name,str\nA,x", "not-a-number")]
)
def test_a_file_with_nothing_usable_refuses_the_whole_import(grim, sheet, text, code):
    with pytest.raises(Refusal, match=code) as caught:
        importing.read([sheet("name\nOla", "good.csv"), sheet(text, "bad.csv")], grim.campaign.rules)
    assert explain(caught.value).startswith("bad.csv")


def test_polish_letters_survive_a_restart_and_are_found_without_them(grim, sheet):
    grim.take_in(sheet("name\nŻółć Łęcka"))
    grim.reopen()
    assert [grim.show(typed)["name"] for typed in ("zolc", "ZOLC LECKA", "żÓŁ")] == ["Żółć Łęcka"] * 3


def test_progress_rises_through_all_the_files_and_can_stop_the_reading(grim, sheet):
    paths, told = [sheet("name\nOla\nAda", "a.csv"), sheet("name\nIga\nEwa", "b.csv")], []
    importing.read(paths, grim.campaign.rules, lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert {0, 0.5, 1} < set(told)

    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        importing.read(paths, grim.campaign.rules, cancel)


def test_namesakes_are_numbered_past_every_name_that_is_taken(grim, tmp_path):
    (sheet := tmp_path / "orcs.csv").write_text("name\nOrc\nOrc\nOrc 3\nOrc\nOrc\n")
    grim.take_in(sheet)
    names = [each.name for each in grim.campaign.state.creatures.values()]
    assert names[-5:] == ["Orc", "Orc 2", "Orc 3", "Orc 4", "Orc 5"]
