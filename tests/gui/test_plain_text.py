"""What users write is never read as markup, wherever it is shown."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QTextBrowser, QWidget

from gm_screen.domain.homebrew import WEAPON, Homebrew
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.services.homebrew import items
from tests.gui.test_window import each_action_in_turn

MARKUP = "<i>R&D"


def marked_up(game):
    game.perform(lambda work: items.save_item(work, Homebrew(WEAPON, f"{MARKUP} axe", {"damage": "1d8"})))
    for side in ("party", "foes"):
        texts = dict.fromkeys(("group", "player", "notes"), MARKUP)
        figures = {"attacks": f"{MARKUP} axe", "counters": f"{MARKUP} 2/day", "classes": "Cleric 5"}
        game.create(f"{MARKUP} {side}", side=side, **texts, **figures)
    hero, foe = (f'"{MARKUP} {side}"' for side in ("party", "foes"))
    game.run(
        f'calendar months="{MARKUP} 30"',
        f'note "{MARKUP}"',
        f'define "{MARKUP}" attack=1',
        f'encounter "{MARKUP}" {foe}',
        f'fight {hero}=20 {foe}=5 name="{MARKUP}"',
        *(f'condition {each} "{MARKUP}" until=end:{foe}' for each in (hero, foe)),
        *(f"hurt {each} 3" for each in (hero, foe)),
        f"attack {hero} {foe} attack=2",
    )
    return game


def tooltips(widget):
    yield widget.toolTip()
    if isinstance(widget, QAbstractItemView) and (model := widget.model()):
        columns = model.columnCount() if hasattr(widget, "columnWidth") else 1
        for row in range(min(model.rowCount(), 12)):
            for column in range(columns):
                yield model.index(row, column).data(Qt.ItemDataRole.ToolTipRole) or ""


def misread(widget):
    """Where the text stands unescaped in something that takes markup."""
    found = [each for each in tooltips(widget) if MARKUP in each]
    if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
        found += [widget.text()] * (MARKUP in widget.text())
    if isinstance(widget, QAbstractButton) and not isinstance(widget, KeyButton):
        found += [widget.text()] * ("R&D" in widget.text())
    if isinstance(widget, QTextBrowser):
        found += ["R&D"] * ("R&D" in widget.toPlainText().replace(MARKUP, ""))
    return found


@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_names_and_notes_stay_plain_in_every_label_tooltip_button_and_log(new_game, drive, rules):
    gm, faults, shown = drive(marked_up(new_game(rules))), set(), set()
    gm.choose("players")
    gm.window.activateWindow()
    assert QTest.qWaitForWindowActive(gm.window)
    for name in each_action_in_turn(gm):
        for widget in gm.window.findChildren(QWidget):
            faults |= {(name, type(widget).__name__, text) for text in misread(widget)}
        shown |= {name} if MARKUP in gm.text_of(gm.dialog or gm.page) else set()
    assert faults == set()
    assert shown >= {"attack", "hurt", "recap", "page-combat", "page-recovery"}
