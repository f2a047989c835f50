"""A rule set's own summary of itself, for the printed screen and the Tables page."""

from dataclasses import dataclass

from gm_screen.domain.phrase import Phrase


@dataclass(frozen=True, slots=True)
class Panel:
    """Some sentences, a table, or both."""

    id: str
    title: Phrase
    lines: tuple[Phrase, ...] = ()
    header: tuple[Phrase, ...] = ()
    rows: tuple[tuple[Phrase, ...], ...] = ()
