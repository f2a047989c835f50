"""A roster whose columns are parted by spaces alone, as a table copied from a web page or a PDF is."""

import re
from collections.abc import Iterator

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.messages import Refusal, message
from gm_screen.importers.native import roster_csv
from gm_screen.importers.result import ImportResult, Progress
from gm_screen.srd.edition import Edition

_LINES_SEARCHED = 50
_LONGEST_LINE = 200
_LONGEST_TITLE = 4
_CLASS = r"[^\W\d]+(?: \d{1,2})?"
_CLASSES = rf"{_CLASS}(?: ?/ ?{_CLASS})*"
_CELLS = {
    "name": r".+?",
    "notes": r".*",
    "classes": _CLASSES,
    "level": rf"\d{{1,2}}(?: ?/ ?\d{{1,2}})*|(?:{_CLASS} ?/ ?)*[^\W\d]+ \d{{1,2}}",
    "xp": r"\d{1,3}(?:[ ,.]\d{3})+|\d+",
    "speed": r"\d+(?: ?(?:ft\.?|m))?",
    **dict.fromkeys(ABILITIES, r"[\d-]{1,3}(?: ?\([+-]?\d+\))?"),
}
"""What each column holds. Any other holds one word."""


def _titles(line: str) -> list[str]:
    """Splits a header into its columns' titles. It is none unless every word belongs to one."""
    if re.search(r"[,;\t|]", line) or len(line) > _LONGEST_LINE:
        return []
    if len(titles := re.split(" {2,}", line.strip())) == 1:
        words, titles = line.split(), []
        while words:
            runs = (n for n in range(_LONGEST_TITLE, 0, -1) if roster_csv.column_titled(" ".join(words[:n])))
            if not (length := next(runs, 0)):
                return []
            titles.append(" ".join(words[:length]))
            words = words[length:]
    columns = [roster_csv.column_titled(each) for each in titles]
    return titles if "name" in columns and len(set(columns) - {None}) > 1 else []


def _header(text: str) -> tuple[int, list[str]]:
    lines = text[: _LINES_SEARCHED * _LONGEST_LINE * 5].split("\n")[:_LINES_SEARCHED]
    return next(((place, titles) for place, line in enumerate(lines) if (titles := _titles(line))), (0, []))


def looks_like(text: str) -> bool:
    return bool(_header(text)[1])


def read(text: str, file: str, edition: Edition, progress: Progress) -> ImportResult:
    """Reads the rows up to the first gap. They keep their lines' numbers."""
    place, titles = _header(text)
    lines = text.split("\n", place + 1)[place + 1 :]
    table, *rest = re.split(r"(?<=\S)[^\S\n]*\n[^\S\n]*\n", "".join(lines), maxsplit=1)
    skipped: list[Refusal] = []
    rows = _rows(table.split("\n"), titles, file, place + 2, skipped)
    imported = roster_csv.read("\n" * place + "\n".join(["\t".join(titles), *rows]), file, edition, progress)
    imported.skipped += skipped
    if "".join(rest).strip():
        imported.remarks.append(message("rest-passed-over", file=file, row=place + 2 + table.count("\n")))
    return imported


def _rows(
    lines: list[str], titles: list[str], file: str, first: int, skipped: list[Refusal]
) -> Iterator[str]:
    kinds = (_CELLS.get(roster_csv.column_titled(each) or "", r"\S+") for each in titles)
    pattern = re.compile(" ".join(rf"((?:{each})(?: ?\(?\?+\)?)?)" for each in kinds))
    for number, line in enumerate(lines, first):
        cells, spaced = re.split(r" {2,}|\t", line.strip()), " ".join(line.split())
        if (
            len(cells) != len(titles)
            and len(spaced) <= _LONGEST_LINE
            and (match := pattern.fullmatch(spaced))
        ):
            cells = list(match.groups())
        if len(cells) != len(titles) and spaced:
            place = message("in-named-row", file=file, row=number, who=spaced[:40])
            skipped.append(Refusal("cells-run-together").at(place))
        yield "\t".join(cells).replace('"', "”") if len(cells) == len(titles) else ""
