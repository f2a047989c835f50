"""Workbooks, other scripts, and the files that are refused before they can do harm."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal
from gm_screen.importers.detect import read_file
from gm_screen.text.render import explain
from tests.importers.test_saved_files import CLEAN, EDITION, ROWS, read


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "secret" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def zipped(name, data):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return out.getvalue()


def test_a_workbook_reads_like_its_csv(tmp_path):
    typed = [[None, *(float(cell) if cell.isdigit() else cell for cell in row)] for row in ROWS]
    assert read(tmp_path, workbook(party=[["Spring"], [], *typed])) == read(tmp_path, CLEAN)


def test_every_sheet_of_a_workbook_is_read_or_named(tmp_path):
    foes = [["name", "str"], ["Imp", 6], [], ["Orc", "=8*2"]]
    imported = read(tmp_path, workbook(loot=[["gold", 5]], party=ROWS, foes=foes, secret=foes), "all.xlsx")
    assert [each.creature.name for each in imported.found] == ["Żółć Łęcka", "Mścisław", "Imp"]
    places = [explain(each).partition(":")[0] for each in imported.skipped]
    assert places == ["all.xlsx [foes], row 4 (Orc), column “str”", "all.xlsx [loot]", "all.xlsx [secret]"]


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r"])
def test_another_script_is_detected(tmp_path, encoding):
    names = ["Василиса Премудрая", "Старый болотный колдун", "Серый волк из тёмного леса"]
    imported = read(tmp_path, "\n".join(["name", *names]).encode(encoding))
    assert [each.creature.name for each in imported.found] == names


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: zipped("[Content_Types].xml", bytes(limits.FILE_BYTES + 1)), "workbook-too-large"),
        (lambda: zipped("content.xml", "<a/>"), "other-archive"),
        (lambda: zipped("[Content_Types].xml", "<a"), "broken-workbook"),
        (lambda: "[" * 200 + "]" * 200, "nested-too-deeply"),
        (lambda: "<compendium>" + "<a>" * 100_000, "nested-too-deeply"),
        (lambda: '<!DOCTYPE compendium [<!ENTITY a "aa">]><compendium>&a;</compendium>', "xml-with-entities"),
        (lambda: "<compendium><monster>", "broken-xml"),
        (lambda: '<?xml version="1.0"?><recipes/>', "xml-without-monsters"),
    ],
)
def test_an_absurd_file_is_refused_by_name(tmp_path, make, code):
    with pytest.raises(Refusal, match=code) as caught:
        read(tmp_path, make())
    assert explain(caught.value).startswith("party.csv")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(Refusal, match="file-too-large"):
        read_file(tmp_path / "huge", EDITION)
