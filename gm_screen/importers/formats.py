"""Finding the format from the content, and handing it to its reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gm_screen.domain import limits
from gm_screen.domain.phrase import Refusal, message
from gm_screen.importers import (
    archive_json,
    battler_csv,
    fight_club,
    json_files,
    loose_json,
    roster_csv,
    workbook,
)
from gm_screen.importers.blocks import text as stat_blocks
from gm_screen.importers.findings import ImportResult, Progress
from gm_screen.importers.text_files import decode, read_bytes, tidied, unwrapped
from gm_screen.reference.edition import Edition


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(refusal.place or message("in-file", file=name)) from None


def read_file(path: Path, edition: Edition, progress: Progress) -> ImportResult:
    with _in_file(path.name):
        data = read_bytes(path, archive_json.OPENING)
        if archive_json.OPENING.match(data):
            return archive_json.read(data, path.name)
        if workbook.looks_like(data):
            return _read_workbook(data, path.name, edition, progress)
        return _read_text(decode(data), path.name, edition, progress, path.parent)


def read_pasted(text: str, html: str, name: str, edition: Edition, progress: Progress) -> ImportResult:
    with _in_file(name):
        if max(len(text), len(html)) > limits.FILE_BYTES:
            raise Refusal("file-too-large", n=limits.FILE_BYTES // 2**20)
        # A browser's plain text can lose the layout that its HTML keeps, and the other way round.
        forms = [each for each in (text, html if stat_blocks.looks_like(html) else "") if each.strip()]
        if not forms:
            raise Refusal("nothing-pasted")
        readings, faults = [], []
        for form in forms:
            try:
                readings.append(_read_text(tidied(form), name, edition, progress))
            except Refusal as refusal:
                faults.append(refusal)
        if not readings:
            raise faults[-1]
        return max(readings, key=lambda each: (len(each.found), _attacks(each)))


def _attacks(imported: ImportResult) -> int:
    return sum(len(each.creature.sheet.attacks) for each in imported.found)


def _read_text(
    text: str, file: str, edition: Edition, progress: Progress, folder: Path | None = None
) -> ImportResult:
    text = unwrapped(text)
    if loose_json.looks_like(text):
        return json_files.read(text, file, edition, progress, folder)
    if fight_club.looks_like(text):
        return fight_club.read(text, file, edition, progress)
    if battler_csv.looks_like(text):
        return battler_csv.read(text, file, edition, progress)
    if not roster_csv.opens_with_header(text) and stat_blocks.looks_like(text):
        return stat_blocks.read(text, file, edition, progress)
    return roster_csv.read(text, file, edition, progress)


def _read_workbook(data: bytes, file: str, edition: Edition, progress: Progress) -> ImportResult:
    """Every visible sheet that has a header. The others are named."""
    pages = workbook.pages(data, progress)
    together, faults = ImportResult(are_monsters=True), []
    for page in pages:
        name = file if len(pages) == 1 else f"{file} [{page.title}]"
        try:
            with _in_file(name):
                if page.hidden:
                    raise Refusal("sheet-hidden")
                together.add(_read_text(tidied(page.text), name, edition, progress))
        except Refusal as refusal:
            faults.append(refusal)
    if not (together.found or together.skipped):
        raise faults[0] if faults else Refusal("nothing-to-import" if pages else "file-empty")
    together.skipped += faults
    return together
