"""Starts the window."""

import gc
import os
import signal
import sys
from pathlib import Path
from random import Random

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from gm_screen.domain.messages import Refusal
from gm_screen.gui.language import set_language
from gm_screen.gui.main_window import MainWindow
from gm_screen.services.campaign import Campaign
from gm_screen.services.preferences import Preferences
from gm_screen.text.i18n import language

_LAPTOP = QSize(1366, 768)


def _has_display() -> bool:
    """Check for a display. Without one Qt aborts, and blames a library."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def open_window(wanted: Path | Campaign | None, random: Random) -> MainWindow:
    """Open the window on the given campaign, or else the last one, or else the welcome page."""
    preferences = Preferences.load()
    set_language(language())
    last = Path(preferences.last_open) if preferences.last_open else None
    window = MainWindow(preferences, random, wanted or last)
    room = window.screen().availableGeometry()
    window.resize(_LAPTOP.boundedTo(room.size()))
    is_small = room.width() <= _LAPTOP.width() or room.height() <= _LAPTOP.height()
    if not window.restoreGeometry(preferences.geometry) and is_small:
        window.showMaximized()
    else:
        window.show()
    return window


def run(path: Path | None) -> int:
    if not _has_display():
        raise Refusal("no-display")
    application = QApplication(["gm-screen"])
    application.setApplicationName("GM Screen")
    # What the first page is made of lasts, so the collector would only walk it in vain.
    gc.disable()
    window = open_window(path, Random())
    gc.enable()
    window.errors.install()
    if sys.platform == "darwin":
        from gm_screen.gui.macos_open import FileOpener

        FileOpener(window)
    # Every action is already on disk, so Ctrl+C in the terminal may simply end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()
