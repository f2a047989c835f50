import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
    QTabBar,
    QWidget,
)

from gm_screen.gui.widgets.labels import ElidedLabel
from gm_screen.services.preferences import Preferences
from gm_screen.text.i18n import use_language

RULES = ["grim", "levels"]
NO_DIALOG_OF_OURS = (
    "export-campaign",
    "open",
    "close",
    "quit",
    "import",
    "print",
    "print-one",
    "printer",
    "export-log",
    "export-roster",
    "export-monsters",
    "larger",
    "smaller",
    "players",
    "park",
    "en",
    "pl",
    "dark",
    "light",
)


def demo(drive, rules):
    gm = drive(None)
    gm.click(gm.window.content.demo_buttons[rules])
    return gm


@pytest.mark.parametrize("rules", RULES)
def test_a_newcomer_can_attack_at_once_in_the_demo_and_finds_someone_convalescing(drive, rules):
    gm = demo(drive, rules)
    gm.press("A", "Ctrl+Return", "Return")
    assert gm.window.app.campaign.step_label(undo=True) == "attack"
    gm.press("Ctrl+3")
    assert "Świetlana" in gm.names()


def test_a_new_campaign_takes_its_name_and_rules_and_never_overwrites(drive):
    gm, paths = drive(None), set()
    for _ in range(2):
        gm.click(gm.window.content.new_buttons["levels"])
        gm.answer("North: a/b")
        campaign = gm.window.app.campaign
        assert (campaign.state.name, campaign.state.rules) == ("North: a/b", "levels")
        paths.add(campaign.path.name)
        gm.press("Ctrl+W")
    assert paths == {"North- a-b.gmscreen", "North- a-b 2.gmscreen"}
    gm.press("Return")
    assert gm.window.app.campaign.path.name == "North- a-b 2.gmscreen"


def test_the_last_campaign_comes_back_in_mid_round_with_its_undo(drive):
    gm = demo(drive, "levels")
    gm.press("N")
    state = gm.window.app.campaign.state
    gm.window.close()
    again = drive(None)
    assert again.window.app.campaign.state == state
    again.press("Ctrl+Z")
    assert again.window.app.campaign.state.fight.active_id != state.fight.active_id


def test_a_file_that_is_no_campaign_is_named_and_the_open_one_stays(levels, drive, tmp_path, monkeypatch):
    (tmp_path / "notes.gmscreen").write_text("shopping list " * 50)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "notes.gmscreen"), ""))
    gm = drive(levels)
    gm.press("Ctrl+O")
    assert "is not a GM Screen campaign" in gm.window.toast.text()
    assert gm.window.app.campaign is levels.campaign


def test_a_last_campaign_that_has_gone_leads_to_the_welcome_page(drive, tmp_path):
    Preferences().opened(tmp_path / "gone.gmscreen")
    gm = drive(None)
    assert gm.window.app is None
    assert "There is no campaign at" in gm.window.toast.text()


def test_a_ruling_is_switched_on_its_page_and_undone(levels, drive):
    gm = drive(levels, "rulings")
    gm.click(gm.page.choices["leftover", "lost"])
    assert levels.status()["rulings"]["leftover"] == "lost"
    gm.press("Ctrl+Z")
    assert gm.page.choices["leftover", "kept"].isChecked()


def test_the_cards_of_those_ticked_are_saved(grim, drive, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "cards"), ""))
    gm = drive(grim, "print")
    gm.page.who.item(0).setCheckState(Qt.CheckState.Unchecked)
    gm.page.who.item(5).setCheckState(Qt.CheckState.Checked)
    gm.press("Ctrl+P")
    text = PdfReader(tmp_path / "cards.pdf").pages[0].extract_text()
    assert [name in text for name in ("Dobromir", "Jagna", "Wyrm")] == [False, True, True]


def test_theme_and_language_are_switched_and_remembered(levels, drive):
    gm = drive(levels, "roster")
    gm.choose("light")
    assert gm.window.palette().window().color().lightness() > 200
    gm.choose("pl")
    assert gm.page.title.text() != "Roster"
    assert (Preferences.load().theme, Preferences.load().language) == ("light", "pl")
    gm.choose("dark")
    assert gm.window.palette().window().color().lightness() < 50


@pytest.mark.parametrize("language", ["en", "pl"])
def test_no_two_actions_share_a_key(levels, drive, language):
    use_language(language)
    keys = [
        key.toString() for action in drive(levels).window.menus.actions.values() for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys))


def clipped(gm):
    """The labels and buttons that have less room than their text needs, or that stick out of the window."""
    found = []
    top = gm.dialog or gm.window
    for widget in (*top.findChildren(QLabel), *top.findChildren(QAbstractButton)):
        if not (widget.isVisible() and widget.text()) or isinstance(widget, ElidedLabel):
            continue
        wraps = isinstance(widget, QLabel) and widget.wordWrap()
        short = (
            widget.heightForWidth(widget.width()) > widget.height()
            if wraps
            else widget.sizeHint().width() > widget.width() + 4
        )
        right = widget.mapTo(gm.window, widget.rect().topRight()).x()
        scrolled = [each for each in top.findChildren(QScrollArea) if each.isAncestorOf(widget)]
        edge = min(each.mapTo(gm.window, each.rect().topRight()).x() for each in (*scrolled, top))
        if short or right > edge:
            found.append(widget.text())
    return found


def each_action_in_turn(gm):
    # Layouts still work, and the walk in Polish paints every page and dialog.
    gm.window.setUpdatesEnabled(False)
    for name, action in gm.window.menus.actions.items():
        if name not in NO_DIALOG_OF_OURS and action.isEnabled():
            gm.choose(name)
            gm.finish_idle_work()
            yield name
            if gm.dialog is not None:
                gm.press("Esc")
            if gm.window.content.page_name != "combat":
                gm.choose("page-combat")


def nameless(root):
    """The controls in view that a screen reader could not name."""
    controls = QAbstractButton | QLineEdit | QComboBox | QSpinBox | QAbstractItemView | QPlainTextEdit
    wholes = QComboBox | QSpinBox | QLineEdit | QAbstractItemView | QTabBar
    return [
        (type(each).__name__, each.objectName())
        for each in root.findChildren(QWidget)
        if isinstance(each, controls) and each.isVisible() and not isinstance(each.parent(), wholes)
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ]


@pytest.mark.parametrize(
    ("rules", "language", "text_size"), [("grim", "pl", 100), ("levels", "pl", 100), ("levels", "en", 115)]
)
def test_on_a_laptop_screen_every_control_is_named_and_in_view(drive, rules, language, text_size):
    use_language(language)
    Preferences(text_size=text_size).save()
    gm = demo(drive, rules)
    for name in each_action_in_turn(gm):
        assert (name, clipped(gm), gm.window.width()) == (name, [], 1366)
        assert (name, nameless(gm.dialog or gm.page)) == (name, [])
        if gm.dialog is not None:
            apply = gm.dialog.accept_button
            assert gm.window.rect().contains(apply.mapTo(gm.window, apply.rect().bottomRight()))
            scrolls = any(each.verticalScrollBar().maximum() for each in gm.dialog.findChildren(QScrollArea))
            could_grow = not gm.dialog.wanted_height and gm.dialog.height() < 700
            assert not (scrolls and could_grow), name


def test_the_window_remembers_its_page_columns_and_text_size(drive):
    gm = demo(drive, "grim")
    gm.press("Ctrl+2", "Ctrl++")
    gm.page.table.setColumnWidth(0, 301)
    gm.window.close()
    again = drive(None)
    assert (again.window.content.page_name, again.page.table.columnWidth(0)) == ("roster", 301)
    assert again.page.table.font().pixelSize() == 15
    assert Preferences.load().geometry


@pytest.mark.parametrize(
    ("page", "searched"), [("combat", "roster"), ("bestiary", "bestiary"), ("journal", "journal")]
)
def test_search_stays_on_a_page_that_has_one(levels, drive, page, searched):
    gm = drive(levels, page)
    gm.press("Tab", "Ctrl+F")
    assert (gm.window.content.page_name, gm.focus) == (searched, gm.page.search)
