"""Knows other programs' files that are not read, so that the GM is told what they are and what to do."""

import re

from gm_screen.domain.messages import Refusal

_SEARCHED = 200_000
_MONSTERS, _CHARACTERS = "unread-monsters", "unread-characters"
_IN_JSON = (
    ("Roll20", _CHARACTERS, (r'"(?:attribs|attributes)"\s*:\s*\[', r'"current"\s*:')),
    ("Tetra-cube", "unread-with-markdown", (r'"strPoints"',)),
    ("Pathbuilder", "other-game", (r'"build"\s*:', r'"ancestry"')),
    ("DiceCloud", _CHARACTERS, (r'"creatureProperties"|"creatureVariables"|"collections"\s*:\s*\{\s*"',)),
    ("Hero Lab", _CHARACTERS, (r'"portfolio"\s*:', r'"actors"\s*:')),
    ("Giffyglyph's Monster Maker", _MONSTERS, (r'"vid"\s*:|"quickstart"\s*:', r'"(?:rank|role)"\s*:')),
    ("Shieldmaiden", _MONSTERS, (r'"action_list"\s*:|"harmless_key"',)),
    ("Myth-Weavers", _CHARACTERS, (r'"sheet_template_id"|"sheet_data"',)),
    ("D&D Beyond", _MONSTERS, (r'"averageHitPoints"|"challengeRatingId"',)),
)
_IN_TEXT = (
    ("PCGen", "unread-with-stat-block", (r"(?m)^PCGVERSION:|^STAT:STR\|SCORE:",)),
    ("Hero Lab", "unread-with-stat-block", (r'<document signature="Hero Lab',)),
    ("Fantasy Grounds", _MONSTERS, (r"<root\b[^>]*\b(?:release|dataversion)=", r"<npc\b")),
    ("Fantasy Grounds", _CHARACTERS, (r"<root\b[^>]*\b(?:release|dataversion)=",)),
    ("Aurora", _CHARACTERS, (r"<character\b[^>]*version=", r"<build>")),
    ("MapTool", _MONSTERS, (r"<net\.rptools\.maptool",)),
    ("Microsoft Word", "unread-document", (r"\A\{\\rtf",)),
    ("", "pdf-character-sheet", (
        r"(?i)class (?:&|and) level|klasa i poziom|character name|imię postaci",
        r"(?i)death saves|passive wisdom|pasywna mądrość|armor check penalty|misc\.?\s+modifier",
        r"(?i)player name|experience points|imię gracza|personality traits|ability\s+modifier",
    )),
)  # fmt: skip
_IN_ARCHIVES = {
    "word/document.xml": ("Microsoft Word", "unread-document"),
    "herolab/portfolio.xml": ("Hero Lab", "unread-with-stat-block"),
    "definition.xml": ("Fantasy Grounds", _MONSTERS),
    "properties.xml": ("MapTool", _MONSTERS),
    "Index/Document.iwa": ("Apple Numbers", "unread-spreadsheet"),
    "xl/workbook.bin": ("Excel (XLSB)", "unread-spreadsheet"),
}


def recognised(text: str, *, is_json: bool) -> Refusal | None:
    start = text[:_SEARCHED].lstrip()
    for program, code, signs in _IN_JSON if is_json else _IN_TEXT:
        if all(re.search(each, start) for each in signs):
            return Refusal(code, text=program)
    return None


def of_archive(parts: list[str]) -> Refusal:
    program, code = next(
        (_IN_ARCHIVES[each] for each in parts if each in _IN_ARCHIVES), ("", "other-archive")
    )
    return Refusal(code, text=program)
