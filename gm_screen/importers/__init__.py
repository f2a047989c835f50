"""Readers of creatures, one module a format. The format is found from the content."""

from pathlib import Path

from gm_screen.importers.result import ImportResult, Progress, no_progress
from gm_screen.srd.edition import Edition


def read_file(path: Path, edition: Edition, progress: Progress = no_progress) -> ImportResult:
    # The roster's notation is needed at every start, and the readers are not.
    from gm_screen.importers import detect

    return detect.read_file(path, edition, progress)


def read_pasted(
    text: str, html: str, name: str, edition: Edition, progress: Progress = no_progress
) -> ImportResult:
    from gm_screen.importers import detect

    return detect.read_pasted(text, html, name, edition, progress)
