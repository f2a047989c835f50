"""The editor in the window."""

import pytest

from tests.gui.editor.editing import Editing


@pytest.fixture
def roster(levels, drive):
    return drive(levels, "roster")


def edit(gm, name):
    gm.select(name)
    gm.press("E")
    return Editing(gm)


def test_a_figure_follows_the_fields_shows_its_working_and_takes_an_override(roster, levels):
    editor = edit(roster, "Żaneta")
    editor.fill("Dex", 18)
    roster.click(editor.dialog.preview.tiles["ac"])
    assert "10 base + 4 Dex" in editor.preview()
    assert levels.show("zaneta")["ac"] == 12
    roster.answer(17)
    assert levels.show("zaneta")["ac"] == 17
    editor = edit(roster, "Żaneta")
    roster.click(editor.dialog.preview.tiles["ac"])
    roster.press("Backspace", "Return")
    assert levels.show("zaneta")["ac"] == 14


def test_a_bad_field_is_marked_with_its_cause_while_the_others_count_and_nothing_is_lost(roster, levels):
    editor = edit(roster, "Żaneta")
    editor.tab("Attacks")
    editor.pick("Add a feat", "a blast")
    editor.fill("amount", "bananas")
    assert "“bananas” is not dice" in roster.text_of(editor.dialog.form)
    editor.click("Done")
    editor.dialog.accept_button.setFocus()
    roster.press("Tab")
    assert roster.focus is editor.dialog.tabs.tabBar()
    roster.press("Esc")
    assert roster.dialog is editor.dialog
    editor.tab("Basics")
    editor.fill("Con", 18)
    assert editor.dialog.preview.tiles["soak_dice"].value.text() == "6 dice"
    assert "Blast. " in editor.preview()
    roster.press("Return")
    assert (roster.dialog, roster.focus.text(), roster.focus.property("wrong")) == (
        editor.dialog,
        "bananas",
        True,
    )
    assert levels.show("zaneta")["soak_dice"] == 3
    roster.answer("2d6")
    assert (roster.dialog, levels.show("zaneta")["soak_dice"]) == (None, 6)


def test_a_new_monster_has_a_challenge_and_a_large_ones_size_is_a_factor_of_its_health(new_game, drive):
    game = new_game("grim")
    gm = drive(game, "bestiary")
    gm.click(gm.page.new_button)
    editor = Editing(gm)
    gm.type("Bog ogre")
    editor.choose("Size", "large")
    editor.fill("Challenge", "1/2")
    gm.click(editor.dialog.preview.tiles["max_health"])
    assert " × 2 size" in editor.preview()
    editor.apply()
    assert (gm.page.name.text(), "Challenge 1/2" in gm.page.description.text()) == ("Bog ogre", True)
