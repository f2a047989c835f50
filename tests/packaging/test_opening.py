import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gm_screen.gui.macos_open import FileOpener
from gm_screen.services.campaign import Campaign
from tests.gui.driver import Driver


@pytest.fixture
def gm(qtbot, grim):
    driver = Driver(grim)
    FileOpener(driver.window)
    yield driver
    driver.close()


@pytest.fixture
def other(tmp_path):
    Campaign.create(path := tmp_path / "Żółta księga.gmscreen", "levels").close()
    return path


def double_click(path):
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(path)))


def test_a_campaign_from_the_finder_takes_the_place_of_the_open_one(qtbot, gm, other):
    double_click(other)
    qtbot.waitUntil(lambda: gm.window.app.campaign.path == other)


def test_it_waits_until_a_dialog_is_closed(qtbot, gm, other):
    gm.choose("new")
    double_click(other)
    qtbot.wait(300)
    assert gm.window.app.campaign.path != other
    gm.press("Esc")
    qtbot.waitUntil(lambda: gm.window.app.campaign.path == other)


def test_the_open_campaign_is_not_opened_again(qtbot, gm):
    app = gm.window.app
    double_click(app.campaign.path)
    qtbot.wait(300)
    assert gm.window.app is app
    assert not gm.window.toast.isVisible()


def test_a_foreign_file_is_refused_and_the_campaign_stays(qtbot, gm, tmp_path):
    app = gm.window.app
    (letter := tmp_path / "letter.gmscreen").write_text("Dear all")
    double_click(letter)
    qtbot.waitUntil(lambda: gm.window.toast.isVisible() or gm.dialog is not None)
    assert gm.window.app is app
