"""Finding the format from the content, and handing it to its reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal, message
from gm_screen.importers import lenient_json
from gm_screen.importers.encoding import decode, read_bytes, tidied, unwrapped
from gm_screen.importers.external import detect, dnd_battler, fantasy_statblocks, fight_club, unread_formats
from gm_screen.importers.native import campaign_json, roster_csv, spaced_table, workbooks
from gm_screen.importers.result import ImportResult, Progress, no_progress
from gm_screen.importers.statblock import reader as stat_blocks
from gm_screen.srd.edition import Edition


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(refusal.place or message("in-file", file=name)) from None


def read_file(path: Path, edition: Edition, progress: Progress = no_progress) -> ImportResult:
    with _in_file(path.name):
        data = read_bytes(path, campaign_json.OPENING)
        if campaign_json.OPENING.match(data):
            return campaign_json.read(data, path.name)
        if workbooks.looks_like(data):
            return _read_workbook(data, path.name, edition, progress)
        return _read_text(decode(data), path.name, edition, progress, path.parent)


def read_pasted(
    text: str, html: str, name: str, edition: Edition, progress: Progress = no_progress
) -> ImportResult:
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
        return max(readings, key=_fullness)


def _fullness(imported: ImportResult) -> tuple[int, int]:
    return len(imported.found), sum(len(each.creature.sheet.attacks) for each in imported.found)


def _read_text(
    text: str, file: str, edition: Edition, progress: Progress, folder: Path | None = None
) -> ImportResult:
    if fantasy_statblocks.looks_like(text) and not roster_csv.opens_with_header(text):
        return fantasy_statblocks.read(text, file, edition, progress)
    text = unwrapped(text)
    if lenient_json.looks_like(text):
        return detect.read(text, file, edition, progress, folder)
    is_roster = roster_csv.opens_with_header(text)
    if not is_roster and (unread := unread_formats.recognised(text, is_json=False)):
        raise unread
    if fight_club.looks_like(text):
        return fight_club.read(text, file, edition, progress)
    if dnd_battler.looks_like(text):
        return dnd_battler.read(text, file, edition, progress)
    if not is_roster and stat_blocks.looks_like(text):
        return stat_blocks.read(text, file, edition, progress)
    if not is_roster and spaced_table.looks_like(text):
        return spaced_table.read(text, file, edition, progress)
    return roster_csv.read(text, file, edition, progress)


def _read_workbook(data: bytes, file: str, edition: Edition, progress: Progress) -> ImportResult:
    """Reads every visible sheet that has a header, and names the others."""
    pages = workbooks.pages(data, progress)
    together, faults = ImportResult(are_monsters=True), []
    for page in pages:
        name = file if len(pages) == 1 else f"{file} [{page.title}]"
        try:
            with _in_file(name):
                if page.hidden:
                    raise Refusal("sheet-hidden")
                together.add(_read_text(tidied(page.text), name, edition, progress))
            for row, who in page.hidden_rows.items():
                place = message("in-named-row", file=name, row=row, who=" ".join(who[:40].split()))
                together.skipped.append(Refusal("row-hidden").at(place))
        except Refusal as refusal:
            faults.append(refusal)
    if not (together.found or together.skipped):
        raise faults[0] if faults else Refusal("nothing-to-import" if pages else "file-empty")
    together.skipped += faults
    return together
