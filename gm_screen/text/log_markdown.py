"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from gm_screen.domain.calendar import Calendar, Date
from gm_screen.domain.log import LogEntry
from gm_screen.srd.edition import Edition
from gm_screen.text.breakdowns import breakdown_text
from gm_screen.text.dates import full_date
from gm_screen.text.messages.events import HEADINGS
from gm_screen.text.render import Span, paragraph

_DAY_NUMBERS = Calendar()


def _escaped(text: str) -> str:
    """Escape Markdown, so that names stay text even at the start of a list item."""
    text = re.sub(r"[\\`*_\[\]<>&#|~!$]", r"\\\g<0>", text)
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda mark: f"{mark[2] or ''}\\{mark[1] or mark[3]}", text)


def _line(spans: Iterable[Span]) -> str:
    return "".join(f"**{_escaped(span.text)}**" if span.strong else _escaped(span.text) for span in spans)


def log_lines(
    name: str, entries: Iterable[LogEntry], edition: Edition, calendar: Calendar = _DAY_NUMBERS
) -> Iterator[str]:
    """Write log entries, given oldest first, as lines of Markdown."""
    yield f"# {_escaped(name)}"
    day = None
    for entry in entries:
        if entry.day != day:
            day = entry.day
            yield from ("", f"## {_escaped(full_date(Date(day, calendar)))}", "")
        codes = [event.code for event in entry.events]
        if codes == ["round-begins"]:
            yield from ("", f"### {_line(paragraph(entry.events, edition))}", "")
        elif not set(codes) <= HEADINGS.keys():
            yield f"- {_line(paragraph(entry.events, edition))}"
            if breakdown := breakdown_text(entry):
                yield f"  - *{_escaped(breakdown)}*"
