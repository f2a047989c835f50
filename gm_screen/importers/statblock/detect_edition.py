"""Detects the edition of a block's lines, and parses them with that edition's layout."""

import re

from gm_screen.importers.statblock import labels, layout_5e, layout_35
from gm_screen.importers.statblock.boundaries import BlockLines
from gm_screen.importers.statblock.model import FIFTH, THIRD, StatBlock

_THIRD_SIGNS = re.compile(
    r"flat-? ?footed|\btouch \d|\bfort(?:itude)?:? ?[+-]\d|^\s*base (?:attack|atk)|^\s*full attack:"
    r"|bazowy atak|nieprzygotowan|\bwytrw\w* [+-]\d",
    re.IGNORECASE,
)


def edition_of(block_lines: BlockLines) -> str:
    for line in block_lines.lines[:24]:
        if labels.section(line.text):
            break
        if _THIRD_SIGNS.search(line.text[:300]):
            return THIRD
    return FIFTH


def blocks(block_lines: BlockLines) -> list[StatBlock]:
    found = (
        list(layout_35.blocks(block_lines))
        if edition_of(block_lines) == THIRD
        else [layout_5e.block(block_lines)]
    )
    language = labels.language_of(line.text for line in block_lines.lines[:24])
    for each in found:
        each.language = language
    for each in found if block_lines.challenge else ():
        each.fields.setdefault("challenge", block_lines.challenge)
    return found
