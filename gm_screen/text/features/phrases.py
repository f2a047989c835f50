"""Builds phrases from spans. Users' text is only ever a value, never a template."""

from collections.abc import Iterable
from string import Formatter

from gm_screen.domain.features.model import Text
from gm_screen.domain.structs import replace
from gm_screen.text.i18n import _, language
from gm_screen.text.render import Span, flat
from gm_screen.text.terms import capital

Phrase = list[Span]

CONDITION = "warning"
"""The tone of a condition's name."""
MANUAL = "manual"
"""The tone of what the program does not play."""


def phrase(value: Phrase | str | int) -> Phrase:
    return value if isinstance(value, list) else [Span(str(value))] if value != "" else []


def fill(template: str, **values: Phrase | str | int) -> Phrase:
    filled: Phrase = []
    for literal, name, _spec, _conversion in Formatter().parse(template):
        filled += phrase(literal) + (phrase(values[name]) if name else [])
    return filled


def joined(separator: str, items: Iterable[Phrase | str]) -> Phrase:
    return [span for each in items if each for span in (Span(separator), *phrase(each))][1:]


def _listed(template: str, items: Iterable[Phrase | str]) -> Phrase:
    *others, last = [each for each in items if each] or [""]
    return fill(template, others=joined(", ", others), last=last, denied=last) if others else phrase(last)


def all_of(items: Iterable[Phrase | str]) -> Phrase:
    return _listed(_("{others} and {last}"), items)


def any_of(items: Iterable[Phrase | str]) -> Phrase:
    return _listed(_("{others} or {last}"), items)


def none_of(items: Iterable[Phrase | str]) -> Phrase:
    """List what follows a negation, for which Polish has a word of its own."""
    return _listed(_("{others} or {denied}"), items)


def toned(text: Phrase | str, tone: str) -> Phrase:
    return [replace(span, tone=tone) for span in phrase(text)]


def in_language(text: Text) -> str:
    """Pick the line in the language in use. The GM's own has one line for both."""
    return (text[1] if language() == "pl" and len(text) > 1 and text[1] else text[0]) if text else ""


def left_to_gm(text: Phrase | str) -> Phrase:
    return toned(fill(_("left to the GM: {what}"), what=text) if text else _("left to the GM"), MANUAL)


def is_compound(text: Phrase, marks: str = ";:") -> bool:
    """Whether a clause has parts of its own, outside its brackets."""
    depth = 0
    for letter in flat(text):
        depth += (letter == "(") - (letter == ")")
        if letter in marks and depth <= 0:
            return True
    return False


def sentences(clauses: Iterable[Phrase | str]) -> Phrase:
    """Give each clause its capital and its full stop, and merge the spans that look alike."""
    told = []
    phrases = [phrase(each) for each in clauses if each]
    # A limit that a feature shares with one that it grants is said once, at the end.
    for first, *rest in (
        each for at, each in enumerate(phrases) if each[0].tone != "muted" or each not in phrases[at + 1 :]
    ):
        clause = [replace(first, text=capital(first.text)), *rest]
        stop = Span(".", first.tone if all(each.tone == first.tone != CONDITION for each in clause) else "")
        told.append(clause if flat(clause)[-1] in ".!?…" else [*clause, stop])
    merged: Phrase = []
    for span in joined(" ", told):
        if merged and (merged[-1].tone, merged[-1].strong) == (span.tone, span.strong):
            merged[-1] = replace(span, text=merged[-1].text + span.text)
        else:
            merged.append(span)
    return merged
