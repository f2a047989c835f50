"""A sheet reads the same however it was saved."""

import csv
import io
import unicodedata

import pytest

from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.importers.detect import read_file
from gm_screen.rules import rule_set
from gm_screen.text.render import explain

EDITION = rule_set("levels").edition
ROWS = [
    ["Postać", "klasy", "PD", "SIŁ", "rozmiar", "ataki"],
    ["Żółć Łęcka", "Łowca 5", "1100", "12", "średni", "Długi miecz; Sztylet"],
    ["Mścisław", "Mnich 7", "880", "10", "mały", "Ugryzienie +4 wręcz 1k6+2 kłute"],
]


def sheet(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(rows)
    return out.getvalue()


CLEAN = sheet()
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)
FORMS = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in (
            "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "iso8859-2", "cp852",
            "mac-latin2",
        )
    },
    "a row added in another encoding": (HEADER + FIRST).encode() + SECOND.encode("cp1250"),
    "decomposed letters": unicodedata.normalize("NFD", CLEAN),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": sheet(delimiter=";"),
    "tabs": sheet(delimiter="\t"),
    "everything quoted": sheet(quoting=csv.QUOTE_ALL),
    "Excel's separator line": "sep=;\n" + sheet(delimiter=";"),
    "spaces round cells": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "an empty first column": sheet([["", *row] for row in ROWS]),
    "a title and empty rows": f"Drużyna, wiosna\n,,,\n\n{HEADER}{FIRST},,,,,\n  \n{SECOND}\n\n",
    "the header repeated": HEADER + FIRST + HEADER + SECOND,
    "a row of dashes": HEADER + ",,-,-,,\n" + FIRST + SECOND,
    "comments": HEADER + "# since May\n" + FIRST + "// left in June\n" + SECOND,
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a Markdown table": "".join(f"| {' | '.join(row)} |\n" for row in (ROWS[0], [":--"] * 6, *ROWS[1:])),
    "colour codes": CLEAN.replace("Mścisław", "\x1b[32mMścisław\x1b[0m"),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace("1100", "1\xa0100"),
    "decimal points": CLEAN.replace(",12,", ",12.0,"),
    "exponents": CLEAN.replace("1100", "1.10E+03").replace(",10,", ",1.0E+01,"),
}  # fmt: skip


def read(tmp_path, content, name="party.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_file(path, EDITION)


def without_cells(imported):
    return replace(imported, found=[replace(each, cells={}) for each in imported.found])


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_as_people_save_it_reads_like_the_clean_one(tmp_path, form):
    imported = read(tmp_path, FORMS[form])
    assert [each.creature.name for each in imported.found] == ["Żółć Łęcka", "Mścisław"]
    assert without_cells(imported) == without_cells(read(tmp_path, CLEAN))


@pytest.mark.parametrize(("name", "encoding"), [("Zoë Müller-Ærø", "cp1252"), ("RÓŻA\nŁucja", "cp1250")])
def test_a_code_page_is_told_by_its_letters(tmp_path, name, encoding):
    imported = read(tmp_path, f"name\n{name}".encode(encoding))
    assert [each.creature.name for each in imported.found] == name.split("\n")


def test_the_format_is_found_from_the_content_and_not_the_name(tmp_path):
    assert len(read(tmp_path, CLEAN, "party.json").found) == 2


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "file-empty"),
        (b"PK\x03\x04....", "broken-workbook"),
        (b"\xd0\xcf\x11\xe0....", "broken-workbook"),
        (b"%PDF-1.7", "pdf-not-text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR and so on", "not-text"),
        (CLEAN.encode("utf-16")[:-1], "not-text"),
    ],
)
def test_what_is_not_a_sheet_is_refused_by_name(tmp_path, content, code):
    with pytest.raises(Refusal) as caught:
        read(tmp_path, content)
    assert caught.value.code == code
    assert explain(caught.value).startswith("party.csv: ")


@pytest.mark.parametrize(("name", "code"), [("absent.csv", "no-such-file"), ("", "cannot-read")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, code):
    with pytest.raises(Refusal) as caught:
        read_file(tmp_path / name, EDITION)
    assert caught.value.code == code
