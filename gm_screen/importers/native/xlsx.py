"""The sheets of an XLSX workbook, as the CSV that a spreadsheet would save."""

import csv
import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal
from gm_screen.importers.result import Cancelled, Progress

_MOST_PARTS = 5000
_MOST_CELLS = 3_000_000
_ROWS_BETWEEN_REPORTS = 200


@dataclass(frozen=True, slots=True)
class Worksheet:
    title: str
    text: str
    hidden: bool


def looks_like(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def pages(data: bytes, progress: Progress) -> list[Worksheet]:
    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings(action="ignore"):
            return list(_pages(data, progress))
    except (Refusal, Cancelled):
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refusal("broken-workbook") from error


def _check_unpacked_size(data: bytes) -> None:
    """Checks a workbook's unpacked size. zipfile never unpacks more than a part declares."""
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > limits.FILE_BYTES:
        raise Refusal("workbook-too-large", n=limits.FILE_BYTES // 2**20)
    if not any(part.filename == "[Content_Types].xml" for part in parts):
        raise Refusal("other-workbook")


def _pages(data: bytes, progress: Progress) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    # A formula that was never calculated has no value, and must not pass for an empty cell.
    books: list[Any] = [
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    ]
    cells = 0
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # many programs state them wrongly
        for number, (row, written) in enumerate(zip(values.rows, formulas.values, strict=True)):
            if (cells := cells + len(row) + 1) > _MOST_CELLS:
                raise Refusal("workbook-too-large", n=limits.FILE_BYTES // 2**20)
            if number % _ROWS_BETWEEN_REPORTS == 0:
                progress(0, 1)
            writer.writerow(_shown(cell, formula) for cell, formula in zip_longest(row, written))
        if (text := out.getvalue()).strip(',\n"'):
            yield Worksheet(values.title, text.replace("\r\n", "\n"), values.sheet_state != "visible")


def _shown(cell: Any, formula: object) -> str:
    value = cell.value
    if value is None:
        return formula if isinstance(formula, str) and cell.data_type not in ("str", "s") else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
