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


def edition_of(source: BlockLines) -> str:
    for line in source.lines[:24]:
        if labels.section(line.text):
            break
        if _THIRD_SIGNS.search(line.text[:300]):
            return THIRD
    return FIFTH


def blocks(source: BlockLines) -> list[StatBlock]:
    found = list(layout_35.blocks(source)) if edition_of(source) == THIRD else [layout_5e.block(source)]
    language = labels.language_of(line.text for line in source.lines[:24])
    for each in found:
        each.language = language
    for each in found if source.challenge else ():
        each.fields.setdefault("challenge", source.challenge)
    return found
