"""Which edition a stretch of lines belongs to, and its stat blocks."""

import re

from gm_screen.importers.statblock import labels, layout_5e, layout_35
from gm_screen.importers.statblock.boundaries import Stretch
from gm_screen.importers.statblock.model import FIFTH, THIRD, StatBlock

_THIRD_SIGNS = re.compile(
    r"flat-? ?footed|\btouch \d|\bfort(?:itude)?:? ?[+-]\d|^\s*base (?:attack|atk)|^\s*full attack:"
    r"|bazowy atak|nieprzygotowan|\bwytrw\w* [+-]\d",
    re.IGNORECASE,
)


def edition_of(stretch: Stretch) -> str:
    for line in stretch.lines[:24]:
        if labels.section(line.text):
            break
        if _THIRD_SIGNS.search(line.text[:300]):
            return THIRD
    return FIFTH


def blocks(stretch: Stretch) -> list[StatBlock]:
    found = list(layout_35.blocks(stretch)) if edition_of(stretch) == THIRD else [layout_5e.block(stretch)]
    language = labels.language_of(line.text for line in stretch.lines[:24])
    for each in found:
        each.language = language
    for each in found if stretch.challenge else ():
        each.fields.setdefault("challenge", stretch.challenge)
    return found
