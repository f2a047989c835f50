"""Stat blocks in text, Markdown or HTML."""

from collections.abc import Callable

from gm_screen.importers.findings import Findings
from gm_screen.reference.edition import Edition


def looks_like(text: str) -> bool:
    return False


def read(text: str, file: str, edition: Edition, progress: Callable[[int, int], None]) -> Findings:
    return Findings(are_monsters=True)
