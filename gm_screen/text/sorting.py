"""The order of a dictionary, in the language in use."""

import re
import unicodedata

from gm_screen.domain.names import fold
from gm_screen.rules.reference_panels import Handout, Panel
from gm_screen.text.i18n import language
from gm_screen.text.render import say

# Each is a letter of its own, after all the words that have its plain letter there.
_POLISH = str.maketrans({letter: f"{fold(letter)}\U0010fffe" for letter in "ąćęłńóśź"} | {"ż": "z\U0010ffff"})


def alphabetical(text: str) -> tuple[str | int, ...]:
    """A key that ignores case, and puts `Orc 2` before `Orc 10`."""
    if language() == "pl":
        text = unicodedata.normalize("NFC", text).lower().translate(_POLISH)
    pieces = re.split("([0-9]{1,18})", fold(text))
    return tuple(int(piece) if place % 2 else piece for place, piece in enumerate(pieces))


def _is_looked_up(panel: Panel) -> bool:
    """The rows of the other panels go by rank."""
    return panel.id == "conditions"


def panel_rows(panel: Panel) -> list[list[str]]:
    rows = [[say(cell) for cell in row] for row in panel.rows]
    return sorted(rows, key=lambda row: alphabetical(row[0])) if _is_looked_up(panel) else rows


def panel_handouts(panel: Panel) -> list[Handout]:
    cards = list(panel.handouts)
    return sorted(cards, key=lambda card: alphabetical(say(card.title))) if _is_looked_up(panel) else cards
