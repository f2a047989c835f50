"""The sheets of an XLSX, XLS or ODS workbook, as the CSV that a spreadsheet would save."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest
from typing import IO, Any

from msgspec import Struct, field

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal
from gm_screen.importers.external import unread_formats
from gm_screen.importers.native.roster_csv import column_titled
from gm_screen.importers.result import Cancelled, Progress

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_PARTS = 5000
_MOST_CELLS = 3_000_000
_ROWS_BETWEEN_REPORTS = 200
_HEADER_ROWS = 50
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row\b(?=[^<>]*\shidden=["'](?:1|true))[^<>]*\sr=["'](\d{1,7})""")
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_OPEN = "{urn:oasis:names:tc:opendocument:xmlns:"
_TABLE, _OFFICE, _TEXT, _STYLE = (f"{_OPEN}{each}:1.0}}" for each in ("table", "office", "text", "style"))


class Worksheet(Struct, frozen=True):
    title: str
    text: str
    hidden: bool
    hidden_rows: dict[int, str]
    """The rows left out of the text, by their numbers, each with its first cell."""


class _Grid(Struct):
    """A sheet as any of the formats gives it. Rows and columns count from 0."""

    title: str
    hidden: bool
    rows: dict[int, list[str]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The column, the first row and the last of each cell that spans rows."""


class _Budget:
    """Counts what is unpacked, since a few bytes can stand for a million cells."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._cells, self._letters, self._rows = progress, 0, 0, 0

    def spend(self, cells: int, letters: int = 0) -> None:
        self._cells, self._letters, self._rows = self._cells + cells, self._letters + letters, self._rows + 1
        if self._cells > _MOST_CELLS or self._letters > limits.FILE_BYTES:
            raise Refusal("workbook-too-large", n=limits.FILE_BYTES // 2**20)
        if self._rows % _ROWS_BETWEEN_REPORTS == 0:
            self._progress(0, 1)

    def keep(self, grid: _Grid, place: int, row: list[str]) -> None:
        self.spend(len(row) + 1, sum(map(len, row)))
        if any(row):
            grid.rows[place] = row


def looks_like(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def pages(data: bytes, progress: Progress) -> list[Worksheet]:
    budget = _Budget(progress)
    try:
        with warnings.catch_warnings(action="ignore"):
            return [_worksheet(each, budget) for each in _grids(data, budget) if each.rows]
    except (Refusal, Cancelled):
        raise
    except Exception as error:  # the libraries pass on whatever their zip and XML readers raise
        raise Refusal("broken-workbook") from error


def _grids(data: bytes, budget: _Budget) -> Iterator[_Grid]:
    import zipfile

    if data.startswith(_COMPOUND):
        yield from _xls(data, budget)
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a part declares.
        parts, names = archive.infolist(), archive.namelist()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > limits.FILE_BYTES:
            raise Refusal("workbook-too-large", n=limits.FILE_BYTES // 2**20)
        kind = archive.read("mimetype") if "mimetype" in names else b""
        unread = unread_formats.of_archive(names)
        if b"opendocument.text" in kind:
            raise Refusal("unread-document", text="LibreOffice Writer")
        if b"opendocument.spreadsheet" in kind:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise Refusal("locked-workbook")
            with archive.open("content.xml") as content:
                yield from _ods(content, budget)
        elif "[Content_Types].xml" in names and unread.code == "other-archive":
            yield from _xlsx(data, archive, budget)
        else:
            raise unread


def _worksheet(grid: _Grid, budget: _Budget) -> Worksheet:
    """Writes a sheet out. A cell merged over rows counts for each, unless it is a title or a name."""
    top = [row for place, row in grid.rows.items() if place < _HEADER_ROWS]
    names = {
        place for row in top for place, cell in enumerate(row) if cell and column_titled(cell[:80]) == "name"
    }
    end = max(grid.rows)
    for column, first, last in grid.merged:
        value = "".join(grid.rows.get(first, ())[column : column + 1])
        is_title = first < _HEADER_ROWS and any(
            column_titled(each[:80]) == "name" for each in grid.rows.get(first, ())
        )
        for place in range(first + 1, min(last, end) + 1) if column not in names and not is_title else ():
            budget.spend(1, len(value))
            if row := grid.rows.get(place):
                row += [""] * (column + 1 - len(row))
                row[column] = value
    hidden = {
        place + 1: next(filter(None, row), "")
        for place, row in grid.rows.items()
        if place in grid.hidden_rows
    }
    out = io.StringIO()
    rows = (() if place + 1 in hidden else grid.rows.get(place, ()) for place in range(end + 1))
    csv.writer(out, lineterminator="\n").writerows(rows)
    return Worksheet(grid.title, out.getvalue().replace("\r\n", "\n"), grid.hidden, hidden)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def _xlsx(data: bytes, archive: Any, budget: _Budget) -> Iterator[_Grid]:
    from openpyxl import load_workbook
    from openpyxl.utils import column_index_from_string

    def shown(cell: Any, formula: object) -> str:
        # A formula that was never calculated has no value, and must not pass for an empty cell.
        if cell.value is None:
            return formula if isinstance(formula, str) and cell.data_type not in ("str", "s") else ""
        return _shown(cell.value)

    books: list[Any] = [
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    ]
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        grid = _Grid(values.title, values.sheet_state != "visible")
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # many programs state them wrongly
        for place, (row, written) in enumerate(zip(values.rows, formulas.values, strict=True)):
            budget.keep(grid, place, [shown(*each) for each in zip_longest(row, written)])
        # In its streaming mode openpyxl tells neither of these.
        source = archive.read(values._worksheet_path)
        grid.hidden_rows = {int(each) - 1 for each in _HIDDEN_ROW.findall(source)}
        grid.merged = [
            (column_index_from_string(column.decode()) - 1, int(first) - 1, int(last) - 1)
            for column, first, last in _MERGED.findall(source)
        ]
        yield grid


def _xls(data: bytes, budget: _Budget) -> Iterator[_Grid]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        )
    except xlrd.biffh.XLRDError as error:
        # A locked XLSX and an old Word document come in the same kind of container.
        if "WordDocument".encode("utf-16-le") in data:
            raise Refusal("unread-document", text="Microsoft Word") from error
        is_locked = "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data
        raise Refusal("locked-workbook" if is_locked else "broken-workbook") from error

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
        return _shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    for number in range(book.nsheets):
        sheet = book.sheet_by_index(number)
        grid = _Grid(sheet.name, bool(sheet.visibility))
        for place in range(sheet.nrows):
            budget.keep(grid, place, list(map(shown, sheet.row(place))))
        grid.hidden_rows = {place for place, row in sheet.rowinfo_map.items() if row.hidden}
        grid.merged = [(column, first, end - 1) for first, end, column, _end in sheet.merged_cells]
        book.unload_sheet(number)
        yield grid


def _ods(content: IO[bytes], budget: _Budget) -> Iterator[_Grid]:
    from defusedxml.ElementTree import iterparse

    unseen, grid, place = set[str](), _Grid("", False), 0
    for event, element in iterparse(content, ("start", "end")):
        if element.tag == f"{_TABLE}table" and event == "start":
            grid, place = (
                _Grid(element.get(f"{_TABLE}name", ""), element.get(f"{_TABLE}style-name") in unseen),
                0,
            )
        elif event == "start":
            continue
        elif element.tag == f"{_TABLE}table":
            yield grid
        elif element.tag == f"{_STYLE}style" and any(
            each.get(f"{_TABLE}display") == "false" for each in element
        ):
            unseen.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            row, times = (
                _ods_row(element, grid, place, budget),
                int(element.get(f"{_TABLE}number-rows-repeated", 1)),
            )
            budget.spend((place - next(reversed(grid.rows), 0)) * bool(row))
            for each in range(place, place + times) if row else ():
                budget.keep(grid, each, list(row))
                grid.hidden_rows |= (
                    {each} if element.get(f"{_TABLE}visibility", "visible") != "visible" else set()
                )
            place += times
            element.clear()


def _ods_row(element: Any, grid: _Grid, place: int, budget: _Budget) -> list[str]:
    row, column = list[str](), 0
    for cell in element:
        kind, times = cell.get(f"{_OFFICE}value-type"), int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        shown = "\n".join(map(_ods_text, cell.findall(f"{_TEXT}p")))
        if kind == "float":
            shown = _shown(float(cell.get(f"{_OFFICE}value")))
        elif kind == "boolean":
            shown = _shown(cell.get(f"{_OFFICE}boolean-value") == "true")
        if shown := shown or cell.get(f"{_TABLE}formula", "") * (kind is None):
            budget.spend(column - len(row) + times)
            row += [""] * (column - len(row)) + [shown] * times
        if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            grid.merged.append((column, place, place + span - 1))
        column += times
    return row


def _ods_text(element: Any) -> str:
    mark = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}.get(element.tag, "")
    return mark + (element.text or "") + "".join(_ods_text(each) + (each.tail or "") for each in element)
