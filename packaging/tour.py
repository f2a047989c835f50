"""Goes through the window of an installed program: `tour.py PLAN.json`, or in a bundle `--tour PLAN.json`.

The plan names a `campaign` with a fight under way, and the `modules` and data `files` that must be there.
"""

import importlib
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QIcon, QImage
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

from gm_screen.bundled import bundled
from gm_screen.gui.application import open_window
from gm_screen.gui.forecast.job import WORKER, ForecastJob
from gm_screen.gui.main_window import MainWindow
from gm_screen.gui.workspace import Workspace
from gm_screen.printing.documents import pages
from gm_screen.printing.pdf import print_pages
from gm_screen.text.i18n import use_language

_SECONDS_FOR_A_FORECAST = 60


def _check_contents(modules: Sequence[str], files: Sequence[str]) -> None:
    assert bundled().name == "_bundled", "this is a checkout"
    for name in modules:
        importlib.import_module(name)
    for file in map(bundled, files):
        assert file.is_file(), f"{file} is missing"
        assert file.suffix not in (".png", ".jpg", ".svg") or not QImage(file).isNull(), f"cannot show {file}"
    assert not QIcon(str(bundled("resources", "icons", "gm-screen.svg"))).pixmap(32).isNull()


def _turn_every_page(window: MainWindow) -> None:
    assert isinstance(window.content, Workspace), "the campaign did not open"
    for page in window.content.tabs:
        window.content.show_page(page)
        assert not window.grab().isNull()
    window.content.show_page("combat")


def _await_a_forecast(window: MainWindow) -> None:
    assert window.dialog is not None
    run, deadline = window.dialog.findChild(ForecastJob), time.monotonic() + _SECONDS_FOR_A_FORECAST
    assert run is not None
    while run.forecast is None and not run.was_lost and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.02)
    assert run.forecast is not None, "the forecast's worker gave no figures"
    assert WORKER.process is not None
    assert WORKER.process.is_alive()


def _print_cards(window: MainWindow, file: Path) -> None:
    assert window.app is not None
    printer = QPrinter()
    printer.setOutputFileName(str(file))
    print_pages(printer, pages("cards", window.app.campaign, "a4"))
    assert file.read_bytes().startswith(b"%PDF")


def main(arguments: Sequence[str]) -> int:
    plan = json.loads(Path(arguments[0]).read_bytes())
    campaign = Path(plan["campaign"])
    # Qt would print an error in a slot and carry on.
    errors: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    try:
        QApplication(["gm-screen"])
        _check_contents(plan["modules"], plan["files"])
        use_language("pl")
        window = open_window(campaign, Random(1))
        assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Anuluj", "Qt speaks no Polish"
        _turn_every_page(window)
        for action in ("attack", "forecast"):
            window.menus.actions[action].trigger()
            assert window.dialog is not None, action
            if action == "forecast":
                _await_a_forecast(window)
            window.dialog.closed.emit()
        _print_cards(window, campaign.with_suffix(".printed.pdf"))
        window.close()
    finally:
        sys.excepthook = sys.__excepthook__
    if errors:
        raise errors[0]
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
