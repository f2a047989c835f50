import pytest
from PySide6.QtCore import Qt

from gm_screen.gui.roster.level_report import level_report
from gm_screen.services.roster import creatures


@pytest.fixture
def game(new_game):
    game = new_game("levels")
    game.create("Kot", side="party", classes="Rogue 5", dex=16, skills="Stealth expertise")
    game.create("Pies", side="party", classes="Fighter 5", armour="plate", own_dice="no")
    return game


def test_the_party_view_rolls_a_chosen_skill_for_everyone_in_one_step(game, drive):
    gm = drive(game, "roster")
    gm.select("Kot")
    gm.press("Shift+V")
    view = gm.page.party
    assert gm.window.app.selected is None
    assert view.table.rows.rows[-1].cells == ("Stealth", "+9", "+0 ▼")

    view.skills.findItems("Athletics", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    assert view.table.current.id == "athletics"
    gm.press("Return")
    gm.answer(1, 15)
    assert gm.dialog is None
    assert "Successes: 2 of 2" in game.run("log last=1").text
    gm.press("Ctrl+Z")
    assert "Athletics" not in game.run("log").text

    gm.press("Shift+V")
    assert gm.names() == ["Kot", "Pies"]


def test_the_end_of_a_fight_offers_its_xp(game, drive):
    game.run("add troll", "fight")
    gm = drive(game)
    gm.press("Ctrl+E")
    gm.click(gm.dialog.suggested)
    gm.press("Return")
    assert game.show("Kot")["xp"] == 480 + 19


def test_only_a_new_level_gets_a_report(game, qtbot):
    def report(**fields):
        done = game.perform(lambda work: creatures.edit(work, game.view("Kot").id, fields))
        return level_report(done, game.campaign.rules.edition)

    assert report(speed="25") is None
    assert report(classes="Rogue 9") is not None
