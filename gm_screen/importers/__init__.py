"""Readers of creatures, one module a format. The format is found from the content."""

from pathlib import Path

from gm_screen.importers.findings import ImportResult, Progress, unwatched
from gm_screen.reference.edition import Edition


def read_file(path: Path, edition: Edition, progress: Progress = unwatched) -> ImportResult:
    # The roster's notation is needed at every start, and the readers are not.
    from gm_screen.importers import formats

    return formats.read_file(path, edition, progress)


def read_pasted(
    text: str, html: str, name: str, edition: Edition, progress: Progress = unwatched
) -> ImportResult:
    from gm_screen.importers import formats

    return formats.read_pasted(text, html, name, edition, progress)
