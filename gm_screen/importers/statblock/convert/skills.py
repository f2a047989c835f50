"""Reads a block's printed skills."""

import re
from collections.abc import Mapping

from gm_screen.domain import limits
from gm_screen.domain.creature import Sheet
from gm_screen.domain.messages import Message, message
from gm_screen.domain.names import fold
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import find_skill

_SKILL = re.compile(
    r"(?P<name>[^\W\d][^\d+,;()]{1,40}?(?: ?\([^()\d+]{1,60}\))?)[ :*]{0,3}"
    r"(?P<total>[+-] ?\d{1,3}|\d{1,3})(?P<aside>\*? ?\([^()]{1,120}\)|\*)?"
)
_NOT_TOTALS = re.compile(r"(?i)[;,]? ?racial modifiers?.*|^and feats:?")
_AS_THIRD = {
    "perception": ("listen", "spot"),
    "stealth": ("hide", "move-silently"),
    "acrobatics": ("balance", "jump", "tumble"),
    "linguistics": ("decipher-script", "forgery"),
    "knowledge (planes)": ("knowledge-planes",),
    "knowledge (engineering)": ("knowledge-architecture",),
}
"""Pathfinder's skills, as the 3.5 ones that they took the place of."""


def with_skills(sheet: Sheet, fields: Mapping[str, str], edition: Edition, remarks: list[Message]) -> Sheet:
    """Reads the totals. A bonus that holds only at times stays in the notes, with the whole line."""
    totals: dict[str, int] = {}
    unknown = []
    # The later 3.5 form prints the senses' skills beside the senses.
    senses = fields.get("senses", "").partition(";")[2] if edition.name == "3.5" else ""
    for each in _SKILL.finditer(f"{_NOT_TOTALS.sub('', fields.get('skills', ''))}; {senses}"):
        name = re.sub(r"^(?:and|or) |(?<=\() | (?=\))", "", each["name"].strip())
        found = find_skill(name, edition)
        ids = (found,) if found else _AS_THIRD.get(fold(name), ()) if edition.name == "3.5" else ()
        total = max(-limits.BONUS, int(each["total"].replace(" ", "")))
        totals = dict.fromkeys(ids, total) | totals
        unknown += [] if ids or cells.is_nothing(name) else [f"{name} {total:+}"]
    if unknown:
        remarks.append(message("block-skills-unread", text=", ".join(unknown)))
    return replace(sheet, skills=dict(sorted(totals.items())))
