"""What a creature's token bears, and the colours that match it to a miniature."""

import re

from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import nearest
from gm_screen.importers.notation import cells
from gm_screen.srd.glossary import words

COLOURS = {
    "red": "#d43d32",
    "orange": "#ec8423",
    "yellow": "#f0d23c",
    "green": "#3a9a4a",
    "teal": "#2bb3b0",
    "blue": "#2f6fdb",
    "purple": "#8a4fc7",
    "pink": "#f08fbf",
    "brown": "#80522d",
    "grey": "#8d8f96",
    "white": "#ffffff",
    "black": "#000000",
}


def read_colour(text: str) -> str:
    """Read a name in either language, or `#rrggbb`. Nothing gives the token its side's colour back."""
    text = text.strip()
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    if name := words("colours").find(text):
        return COLOURS[name]
    if cells.is_nothing(text):
        return ""
    names = [name for name, _id in words("colours").spellings()]
    raise Refusal("not-a-colour", text=text, nearest=nearest(text, names))


def initials(name: str) -> str:
    """Shorten a name: `Ha` for Halszka, `GS` for Giant spider, `G2` for Ghoul 2, `12` for Ghoul 12."""
    parts: list[str] = re.findall(r"\w+", name)
    first, *others = parts or [name]
    if not others:
        return first[:2].capitalize()
    last = others[-1]
    return last[-3:] if last.isdecimal() and len(last) > 1 else (first[0] + last[0]).upper()[:2]
