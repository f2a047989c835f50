import pytest
from PySide6.QtWidgets import QFileDialog

from tests.gui.driver import Driver


@pytest.fixture(autouse=True)
def _no_file_dialog_waits_for_ever(monkeypatch):
    for asking in ("getOpenFileName", "getOpenFileNames", "getSaveFileName", "getExistingDirectory"):
        monkeypatch.setattr(QFileDialog, asking, lambda *_: pytest.fail("a file dialog was opened"))


@pytest.fixture
def drive(qtbot):
    """`drive(game)` opens the window on a campaign; `drive(None)` on what it would open by itself."""
    drivers = []

    def start(game, page="combat", seed=1):
        drivers.append(Driver(game, seed, page))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
