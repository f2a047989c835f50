"""Stat blocks in text, Markdown or HTML."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from gm_screen.domain.messages import Refusal, message
from gm_screen.importers.notation import columns
from gm_screen.importers.result import ImportResult
from gm_screen.importers.statblock import boundaries, detect_edition, markup
from gm_screen.importers.statblock.convert.creature import to_found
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
    """Only the surroundings of the first few telling words are read, so this is quick on any file."""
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
        if boundaries.stretches(lines):
            return True
        spent += len(lines)
    return False


def read(text: str, file: str, edition: Edition, progress: Callable[[int, int], None]) -> ImportResult:
    """Progress is counted in lines of the text: once to find the blocks, and once to convert them."""
    length = text.count("\n") + 1
    lines = list(boundaries.separated(_reported(text, length, progress)))
    stretches = boundaries.stretches(lines, lambda: progress(length, 2 * length))
    if not stretches:
        raise Refusal("no-stat-blocks")
    editions = {THIRD if each.is_age_table else detect_edition.edition_of(each) for each in stretches}
    if edition.name not in editions:
        raise Refusal("other-edition", found=editions.pop(), played=edition.name)
    imported = ImportResult(are_monsters=True)
    for stretch in stretches:
        progress(length + min(stretch.number, length), 2 * length)
        _convert(stretch, file, edition, imported)
    progress(2 * length, 2 * length)
    return imported


def _reported(text: str, length: int, progress: Callable[[int, int], None]) -> Iterator[markup.Line]:
    for count, line in enumerate(markup.lines(text)):
        if count % _LINES_A_REPORT == 0:
            progress(min(line.number, length), 2 * length)
        yield line


def _convert(stretch: boundaries.Stretch, file: str, edition: Edition, imported: ImportResult) -> None:
    def skip(refusal: Refusal, name: str) -> None:
        who, row = columns.storable(" ".join(name[:200].split())[:60]) or "–", stretch.number
        if refusal.place:
            column = refusal.place.values["field"]
            refusal.at(message("in-block-field", file=file, row=row, who=who, field=column))
        else:
            refusal.at(message("in-block", file=file, row=row, who=who))
        imported.skipped.append(refusal)

    try:
        if stretch.is_age_table:
            raise Refusal("age-table")
        blocks = detect_edition.blocks(stretch)
    except Refusal as refusal:
        skip(refusal, stretch.title)
        return
    for block in blocks:
        remarks = [message("block-name-guessed")] if stretch.name_guessed or not block.name else []
        block.name = block.name or block.fields.get("type", "").capitalize()[:40]
        try:
            found = to_found(block, edition)
        except Refusal as refusal:
            skip(refusal, block.name)
        else:
            imported.found.append(replace(found, remarks=(*remarks, *found.remarks)))
