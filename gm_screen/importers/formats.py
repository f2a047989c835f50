"""Finding the format from the content, and handing it to its reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gm_screen.domain import limits
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.importers import bits_json, exact, loose_json, roster_csv, workbook
from gm_screen.importers.findings import Findings, Progress
from gm_screen.importers.text_files import decode, read_bytes, tidied, unwrapped
from gm_screen.reference.edition import Edition


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(refusal.place or phrase("in-file", file=name)) from None


def read_file(path: Path, edition: Edition, progress: Progress) -> Findings:
    with _in_file(path.name):
        data = read_bytes(path)
        if workbook.looks_like(data):
            return _read_workbook(data, path.name, edition, progress)
        return _read_text(decode(data), path.name, edition, progress)


def read_pasted(text: str, html: str, name: str, edition: Edition, progress: Progress) -> Findings:
    with _in_file(name):
        if max(len(text), len(html)) > limits.FILE_BYTES:
            raise Refusal("file-too-large", n=limits.FILE_BYTES // 2**20)
        return _read_text(tidied(text), name, edition, progress)


def _read_text(text: str, file: str, edition: Edition, progress: Progress) -> Findings:
    text = unwrapped(text)
    if loose_json.looks_like(text):
        if exact.is_bestiary(loose_json.parse(text, file)):
            return exact.read_bestiary(text, file, edition, progress)
        return bits_json.read(text, file, edition)
    return roster_csv.read(text, file, edition, progress)


def _read_workbook(data: bytes, file: str, edition: Edition, progress: Progress) -> Findings:
    """Every visible sheet that has a header. The others are named."""
    pages = workbook.pages(data, progress)
    together, faults = Findings(are_monsters=True), []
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
