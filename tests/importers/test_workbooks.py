"""One invented workbook, saved as XLSX, and by Gnumeric as XLS and ODS."""

import io
import zipfile

import pytest

from gm_screen.domain.messages import Refusal
from gm_screen.importers.detect import read_file
from gm_screen.text.render import explain
from tests.importers.test_saved_files import EDITION, read
from tests.support import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "imports"


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_merged_cells_count_for_each_row_and_what_is_hidden_is_named(kind):
    imported = read_file(FOLDER / f"merged.{kind}", EDITION)
    creatures = (each.creature for each in imported.found)
    assert [(each.name, each.side, each.group, each.sheet.abilities["str"]) for each in creatures] == [
        ("Żaneta", "party", "", 12),
        ("Cutpurse", "foes", "Dock gang", 9),
        ("Bruiser", "foes", "Dock gang", 16),
    ]
    assert [explain(each).partition(" ")[2] for each in imported.skipped] == [
        "[roster], row 6 (Spy): The row is hidden. Unhide it to import it.",
        "[secret]: The sheet is hidden. Unhide it to import it.",
    ]


def ods(old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(FOLDER / "merged.ods") as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


def test_a_filled_cell_repeated_past_the_limit_is_refused(tmp_path):
    data = ods(
        b'office:value-type="float"', b'table:number-columns-repeated="999999999" office:value-type="float"'
    )
    with pytest.raises(Refusal, match="workbook-too-large"):
        read(tmp_path, data)


def test_a_text_document_is_named(tmp_path):
    with pytest.raises(Refusal, match="LibreOffice Writer"):
        read(tmp_path, ods(b"opendocument.spreadsheet", b"opendocument.text"))
