"""A calendar's months, and a date in it, as a GM writes them."""

import re
from collections.abc import Sequence

from gm_screen.domain import limits
from gm_screen.domain.calendar import Month
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import pick
from gm_screen.domain.numbers import plain


def months(text: str) -> list[Month]:
    """Reads months as `Frostfall 30, Thaw 31`, or one to a line."""
    found = []
    for item in filter(None, map(str.strip, re.split(r"(?<=[0-9])\s*,|[;\n]", text))):
        if not (match := re.fullmatch(r"(.*?\S)[ :,]+([0-9]{1,6})", plain(item[: 2 * limits.NAME_LENGTH]))):
            raise Refusal("not-months", text=item)
        found.append(Month(match[1], int(match[2])))
    return found


def date(text: str, known: Sequence[Month]) -> tuple[int, int, int]:
    """Reads `12 Frostfall 1372` or `12 Frostfall, year 1372` as a year, a month from 0, and a day."""
    if not (
        match := re.fullmatch(
            r"([0-9]{1,6})\.? (.+?),? (?:(?:year|roku?) )?(-?[0-9]{1,6})",
            plain(text[: 2 * limits.NAME_LENGTH]),
        )
    ):
        raise Refusal("not-a-date", text=text)
    return (
        int(match[3]),
        pick(match[2], ((each.name, place) for place, each in enumerate(known)), "not-a-date"),
        int(match[1]),
    )
