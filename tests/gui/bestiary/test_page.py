"""The Bestiary page, by keyboard."""

import re

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSpinBox

from gm_screen.srd.bestiary import challenge
from gm_screen.text.i18n import use_language


@pytest.fixture(params=["grim", "levels"])
def game(request, new_game):
    game = new_game(request.param)
    game.create("Ola", side="party", classes="Wizard 7")
    return game


@pytest.fixture
def gm(game, drive):
    return drive(game, "bestiary")


def roster(game):
    return [each.name for each in game.campaign.views()]


def own(game):
    return [each.name for each in game.campaign.own_monsters()]


def test_typing_finds_a_monster_and_shows_both_sets_of_figures(gm, qtbot):
    gm.type("ogre")
    qtbot.waitUntil(lambda: gm.page.name.text() == "Ogre")
    monster, shown = gm.page.table.current.view, gm.text_of(gm.page.side_frame)
    original = monster.creature.sheet.original
    assert (monster.name, gm.window.app.selected) == ("Ogre", None)
    assert all(
        each in shown for each in (f"{original['hp']} HP", f"AC {original['ac']}", "Greatclub", "size")
    )


def test_tab_a_number_and_enter_add_that_many_in_one_undo_step(gm, game):
    gm.type("wolf")
    gm.press("Tab")
    gm.type(3)
    assert gm.page.add_button.text() == "Add 3 to the roster"
    gm.press("Return")
    assert roster(game) == ["Ola", "Wolf 1", "Wolf 2", "Wolf 3"]
    gm.press("Ctrl+Z")
    assert roster(game) == ["Ola"]


def test_during_a_fight_they_join_it(gm, game):
    game.run("fight ola=10")
    gm.type("goblin")
    assert gm.page.add_button.text() == "Add 1 to the fight"
    gm.press("Return")
    assert game.view("goblin").id in game.campaign.state.fight.ids


def test_filters_narrow_the_list_and_escape_clears_them(gm):
    filters, everything = gm.page.filters, sorted(each.name for each in gm.game.campaign.bestiary())
    filters.sizes.setCurrentText("Huge")
    filters.types.setCurrentText("Dragon")
    filters.power.setCurrentText("Challenge 11–16")
    assert "adult green dragon" in [each.lower() for each in gm.names()]
    assert {each.view.creature.sheet.size for each in gm.page.table.rows.rows} == {"huge"}
    assert all(11 <= challenge(each.view.creature) <= 16 for each in gm.page.table.rows.rows)
    filters.source.setCurrentText("Your own")
    gm.press("Return", "Ctrl+Return")
    assert (gm.names(), gm.dialog) == ([], None)
    gm.press("Escape")
    assert sorted(gm.names()) == everything


def test_the_list_follows_the_partys_level_until_it_is_cleared_but_a_search_finds_anything(gm, game):
    def listed():
        found = {challenge(each.view.creature) for each in gm.page.table.rows.rows}
        return gm.page.filters.power.currentText(), min(found), max(found)

    assert listed() == ("For the party: challenge 4–9", 4, 9)
    gm.type("bal")
    assert "Balor" in gm.names()
    gm.press("Backspace", "Backspace", "Backspace")
    game.run('set ola classes="Wizard 8"')
    assert listed() == ("For the party: challenge 5–10", 5, 10)
    gm.press("Escape")
    game.run('set ola classes="Wizard 9"')
    assert listed()[::2] == ("Any challenge", max(map(challenge, game.campaign.bestiary())))


def test_a_copy_is_edited_saved_and_deleted(gm, game):
    gm.type("troll")
    gm.press("Ctrl+Return")
    gm.type("Bridge keeper")
    gm.click(gm.dialog.accept_button)
    assert (own(game), roster(game), gm.page.name.text()) == (["Bridge keeper"], ["Ola"], "Bridge keeper")
    gm.press("Ctrl+Return")
    gm.type("Toll keeper")
    gm.click(gm.dialog.accept_button)
    assert (own(game), gm.page.name.text()) == (["Toll keeper"], "Toll keeper")
    gm.click(gm.page.delete_button)
    assert (own(game), "Toll keeper" in gm.names()) == ([], False)
    gm.press("Ctrl+Z")
    assert "Toll keeper" in gm.names()


def test_every_field_has_a_name_for_a_screen_reader(gm):
    fields = [each for kind in (QComboBox, QSpinBox, QLineEdit) for each in gm.page.findChildren(kind)]
    assert all(each.accessibleName() or isinstance(each.parent(), QSpinBox) for each in fields)


def test_a_pasted_name_is_searched_for_but_a_stat_block_is_left_to_the_window(gm):
    QApplication.clipboard().setText("Owlbear")
    gm.press("Ctrl+V")
    assert (gm.names()[0], gm.dialog) == ("Owlbear", None)
    QApplication.clipboard().setText("name\thit dice\nMarsh hound\t3d8\n")
    gm.press("Ctrl+V")
    assert (gm.page.search.text(), gm.dialog is not None) == ("Owlbear", True)


@pytest.mark.parametrize("typed", ["wolf", "wilk"])
@pytest.mark.parametrize(("language", "name"), [("en", "Wolf"), ("pl", "Wilk")])
def test_either_name_finds_a_monster_which_is_added_in_the_language_in_use(
    game, drive, language, name, typed
):
    use_language(language)
    gm = drive(game, "bestiary")
    gm.type(typed)
    gm.press("Return")
    assert roster(game) == ["Ola", name]


def test_the_stat_block_words_an_attacks_rider(gm, qtbot):
    gm.type("ghoul")
    qtbot.waitUntil(lambda: gm.page.name.text() == "Ghoul")
    assert re.search(r"DC 1[02] or .*paralysed", gm.text_of(gm.page.side_frame))
