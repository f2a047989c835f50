"""Sorts names as a dictionary of the language in use does."""

import re
import unicodedata
from functools import lru_cache

from gm_screen.domain.names import fold
from gm_screen.rules.reference_panels import Handout, Panel
from gm_screen.text.i18n import language
from gm_screen.text.render import say

_DIGITS = re.compile("[0-9]+")
# Each is a letter of its own, after all the words that have its plain letter there.
_POLISH = str.maketrans({letter: f"{fold(letter)}\U0010fffe" for letter in "ąćęłńóśź"} | {"ż": "z\U0010ffff"})
# The rows of the other panels go by rank.
_SORTED_PANEL = "conditions"


def alphabetical(text: str) -> str:
    """Return a sort key that ignores case, and puts `Orc 2` before `Orc 10`."""
    return _sort_key(text, language())


# A table sorts all its rows again after every action.
@lru_cache(maxsize=2**15)
def _sort_key(text: str, code: str) -> str:
    if code == "pl":
        text = unicodedata.normalize("NFC", text).lower().translate(_POLISH)
    return _DIGITS.sub(lambda digits: digits[0].zfill(18), fold(text))


def panel_rows(panel: Panel) -> list[list[str]]:
    rows = [[say(cell) for cell in row] for row in panel.rows]
    return sorted(rows, key=lambda row: alphabetical(row[0])) if panel.id == _SORTED_PANEL else rows


def panel_handouts(panel: Panel) -> list[Handout]:
    if panel.id == _SORTED_PANEL:
        return sorted(panel.handouts, key=lambda card: alphabetical(say(card.title)))
    return list(panel.handouts)
