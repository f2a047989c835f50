"""Asks for a file to save to, and shows the wait cursor during slow file work."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_screen.domain.messages import Refusal
from gm_screen.services.campaign import Campaign


@contextmanager
def busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def file_to_save(campaign: Campaign, heading: str, name: str, kind: str, suffix: str) -> Path | None:
    parent, suggested = QApplication.activeWindow(), str(campaign.path.with_name(name + suffix))
    chosen, _kind = QFileDialog.getSaveFileName(parent, heading, suggested, f"{kind} (*{suffix})")
    if not chosen or chosen.lower().endswith(suffix):
        return Path(chosen) if chosen else None
    # The file dialog has asked about replacing only the name that was typed.
    if (file := Path(chosen + suffix)).exists():
        raise Refusal("file-exists", path=str(file))
    return file
