"""Stat blocks in text, Markdown or HTML."""

import re
from collections.abc import Callable, Iterator

from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import columns
from gm_screen.importers.result import ImportResult
from gm_screen.importers.statblock import boundaries, detect_edition, markup
from gm_screen.importers.statblock.convert.creature import to_creature
from gm_screen.importers.statblock.model import THIRD
from gm_screen.srd.edition import Edition

_HINT = re.compile(
    r"armou?r.{0,8}class|\b(?:ac|kp)(?![a-z])|klasa (?:pancerza|zbroi)|hit.{0,8}(?:points|dice)"
)
_JSON = re.compile(r"\ufeff?\s*(?:\[\s*)?\{\s*\"")
_SAMPLES, _SAMPLE = 40, 12_000
_SAMPLED_LINES = 8000
_LINES_A_REPORT = 2000


def looks_like(text: str) -> bool:
    """Whether a text holds stat blocks. Only a few places are read, so this is quick on any file."""
    if _JSON.match(text[:1000]):
        return False
    lowered, place = text.lower().replace("_", " "), 0
    spent = 0
    for _ in range(_SAMPLES):
        # Very short lines make a sample many times dearer than a page of a book.
        if spent > _SAMPLED_LINES or not (hint := _HINT.search(lowered, place)):
            return False
        place = hint.start() + _SAMPLE // 2
        sample = text[max(0, hint.start() - _SAMPLE // 4) : hint.start() + _SAMPLE]
        if text.lstrip()[:1] == "<":
            sample = f"<p>{sample}"
        lines = list(boundaries.separated(markup.lines(sample)))
        if boundaries.find_blocks(lines):
            return True
        spent += len(lines)
    return False


def read(text: str, file: str, edition: Edition, progress: Callable[[int, int], None]) -> ImportResult:
    """Reads every block. Progress counts the lines twice: to find the blocks, and to convert them."""
    length = text.count("\n") + 1
    lines = list(boundaries.separated(_reported(text, length, progress)))
    located = boundaries.find_blocks(lines, lambda: progress(length, 2 * length))
    if not located:
        raise Refusal("no-stat-blocks")
    editions = {THIRD if each.is_age_table else detect_edition.edition_of(each) for each in located}
    if edition.name not in editions:
        raise Refusal("other-edition", found=editions.pop(), played=edition.name)
    imported = ImportResult(are_monsters=True)
    for block_lines in located:
        progress(length + min(block_lines.number, length), 2 * length)
        _convert(block_lines, file, edition, imported)
    progress(2 * length, 2 * length)
    return imported


def _reported(text: str, length: int, progress: Callable[[int, int], None]) -> Iterator[markup.SourceLine]:
    for count, line in enumerate(markup.lines(text)):
        if count % _LINES_A_REPORT == 0:
            progress(min(line.number, length), 2 * length)
        yield line


def _convert(block_lines: boundaries.BlockLines, file: str, edition: Edition, imported: ImportResult) -> None:
    def skip(refusal: Refusal, name: str) -> None:
        who, row = columns.storable(" ".join(name[:200].split())[:60]) or "–", block_lines.number
        if refusal.place:
            column = refusal.place.values["field"]
            refusal.at(message("in-block-field", file=file, row=row, who=who, field=column))
        else:
            refusal.at(message("in-block", file=file, row=row, who=who))
        imported.skipped.append(refusal)

    try:
        if block_lines.is_age_table:
            raise Refusal("age-table")
        blocks = detect_edition.blocks(block_lines)
    except Refusal as refusal:
        skip(refusal, block_lines.title)
        return
    for block in blocks:
        remarks = [message("block-name-guessed")] if block_lines.name_guessed or not block.name else []
        block.name = block.name or block.fields.get("type", "").capitalize()[:40]
        try:
            found = to_creature(block, edition)
        except Refusal as refusal:
            skip(refusal, block.name)
        else:
            imported.found.append(replace(found, remarks=(*remarks, *found.remarks)))
