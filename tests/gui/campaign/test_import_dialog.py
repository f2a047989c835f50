from threading import Event

import pytest

from gm_screen.gui.campaign.import_dialog import ImportDialog
from gm_screen.importers.result import Cancelled
from gm_screen.services.files import importing
from gm_screen.services.files.importing import PastedText


@pytest.fixture
def opened(new_game, drive, qtbot):
    def open_on(source, **choice):
        app = drive(new_game("levels"), "roster").window.app
        dialog = ImportDialog(app, source, **choice)
        qtbot.addWidget(dialog)
        return dialog, app.campaign

    return open_on


def test_pasted_cells_are_previewed_with_their_guesses_and_faults(opened, qtbot):
    dialog, campaign = opened(PastedText("name\tclass\tdex\nOla\tRogue\t12\nImp\t\tquick"), to_bestiary=True)
    qtbot.waitUntil(dialog.progress.isHidden)
    assert dialog.summary.text() == "1 creature was read. 1 is skipped. 1 has remarks below."
    assert "Pasted text, row 3 (Imp)" in dialog.remarks.toPlainText()
    assert "Ola: “Rogue” has no level" in dialog.remarks.toPlainText()
    dialog.accept()
    assert [each.name for each in campaign.own_monsters()] == ["Ola"]


def test_an_empty_paste_says_so(opened, qtbot):
    dialog, _ = opened(PastedText(" "))
    qtbot.waitUntil(dialog.progress.isHidden)
    assert "no text to paste" in dialog.summary.text()
    assert not dialog.accept_button.isEnabled()


def test_progress_is_shown_and_cancel_stops_the_reading(opened, qtbot, monkeypatch):
    def slowly(source, rules, progress, name, own):
        for _ in range(500):
            progress(3, 10)
            Event().wait(0.01)

    monkeypatch.setattr(importing, "read", slowly)
    dialog, campaign = opened(PastedText("name\nOla"))
    qtbot.waitUntil(lambda: (dialog.progress.value(), dialog.progress.maximum()) == (3, 10))
    dialog.cancel_button.click()
    assert isinstance(dialog.reading.exception(2), Cancelled)
    assert not campaign.state.creatures


@pytest.mark.parametrize(("ticked", "names"), [(True, ["Ola"]), (False, ["Ola", "Ola 2"])])
def test_a_character_read_again_is_updated_if_the_box_stays_ticked(new_game, drive, qtbot, ticked, names):
    game = new_game("levels")
    game.create("Ola", classes="Rogue 2")
    dialog = ImportDialog(drive(game, "roster").window.app, PastedText("name\tclass\nOla\tRogue 3"))
    qtbot.addWidget(dialog)
    qtbot.waitUntil(dialog.progress.isHidden)
    dialog.update_sheets.setChecked(ticked)
    assert ("Rogue 2 → Rogue 3" in dialog.remarks.toPlainText()) == ticked
    dialog.accept()
    creatures = list(game.campaign.state.creatures.values())
    assert ([each.name for each in creatures], creatures[-1].sheet.classes[0].level) == (names, 3)
