from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gm_screen.text.i18n import use_language

CELLS = "Name\tClass\tStr\nOrsola\tFighter 3\t15\n"
_ANY = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction


def drop(gm, *urls, text=""):
    """The action that the window took it as, if it did."""
    data = QMimeData()
    data.setUrls(urls)
    data.setText(text)
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    entering = QDragEnterEvent(QPointF(400, 300), _ANY, data, *held)
    QApplication.sendEvent(gm.window, entering)
    if not entering.isAccepted():
        return None
    dropping = QDropEvent(QPointF(400, 300), _ANY, data, *held)
    QApplication.sendEvent(gm.window, dropping)
    gm.settle()
    return dropping.dropAction()


def take_in(gm, qtbot):
    qtbot.waitUntil(gm.dialog.accept_button.isEnabled)
    gm.press("Return")


def test_cells_pasted_on_the_roster_come_in_as_one_undo_step(levels, drive, qtbot):
    gm = drive(levels, "roster")
    QApplication.clipboard().setText(CELLS)
    gm.press("Ctrl+V")
    take_in(gm, qtbot)
    assert "Orsola" in gm.names()
    gm.press("Ctrl+Z")
    assert "Orsola" not in gm.names()


def test_an_empty_clipboard_says_what_to_copy(levels, drive):
    gm = drive(levels, "roster")
    QApplication.clipboard().clear()
    gm.press("Ctrl+V")
    assert (gm.dialog, "Copy a stat block" in gm.window.toast.text()) == (None, True)


def test_a_paste_into_the_search_box_is_only_a_search(levels, drive):
    gm = drive(levels, "roster")
    QApplication.clipboard().setText("radz")
    gm.press("Ctrl+F", "Ctrl+V")
    assert (gm.dialog, gm.page.search.text()) == (None, "radz")


def test_a_dropped_file_is_imported_and_never_taken_as_a_move(levels, drive, qtbot, tmp_path):
    (tmp_path / "party.tsv").write_text(CELLS)
    gm = drive(levels, "combat")
    assert drop(gm, QUrl.fromLocalFile(tmp_path / "party.tsv")) == Qt.DropAction.CopyAction
    take_in(gm, qtbot)
    assert levels.view("orsola").name == "Orsola"


def test_a_dropped_campaign_is_opened_and_other_files_wait_for_one(levels, drive):
    gm = drive(None)
    assert drop(gm, text=CELLS) is None
    drop(gm, QUrl.fromLocalFile(levels.path))
    assert gm.window.app.campaign.path == levels.path


def test_the_roster_is_exported_from_the_menu(levels, drive, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "all"), ""))
    drive(levels).choose("export-roster")
    assert "Żaneta" in (tmp_path / "all.csv").read_text(encoding="utf-8-sig")


def test_a_monster_pasted_on_the_bestiary_page_is_selected_and_says_that_it_replaces_another(
    levels, drive, qtbot
):
    gm = drive(levels, "bestiary")
    QApplication.clipboard().setText("name\thit dice\nOgre\t9d10")
    gm.choose("paste")
    take_in(gm, qtbot)
    assert (gm.page.name.text(), "takes the place" in gm.window.toast.text()) == ("Ogre", True)


def test_the_polish_window_exports_with_semicolons_what_imports_the_same(
    levels, new_game, drive, tmp_path, monkeypatch
):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "all"), ""))
    use_language("pl")
    drive(levels).choose("export-roster")
    (other := new_game("levels")).take_in(tmp_path / "all.csv")
    assert (tmp_path / "all.csv").read_text(encoding="utf-8-sig").startswith("name;side;")
    assert other.campaign.state.creatures == levels.campaign.state.creatures
