"""The panel of whoever has the turn: its rows, its prompt, and the tokens beside it."""

import pytest
from PySide6.QtWidgets import QMenu

from gm_screen.gui.itemviews.columns import chips


@pytest.fixture
def crypt(new_game):
    game = new_game("levels")
    game.create("Ola", side="party", classes="Fighter 9", con=14, attacks="Longsword")
    game.run("add ghast", "fight ghast=20 ola=10")
    return game


def click_link(gm, view, link):
    gm.click(view, view.area_of(link).center().toPoint())


def test_a_row_tells_its_rider_at_once_and_its_chance_when_idle(crypt, drive):
    gm = drive(crypt)
    gm.finish_idle_work()
    (claws,) = (each for each in gm.page.turn.body.lines() if "Claws" in each)
    assert crypt.show("ola")["ac"] == 10
    assert claws.startswith("2 Claws +5 · 9 slashing dice hits 80% Con DC 10 or paralysed")
    gm.page.turn.aim_at(crypt.view("ghast"))
    assert "hits" not in gm.text_of(gm.page.turn)


def test_a_number_or_a_click_opens_its_attack(crypt, drive):
    gm = drive(crypt)
    gm.press("2")
    assert (gm.dialog.weapon.currentData(), gm.dialog.target.currentText()) == (1, "Ola")
    gm.press("Esc", "9", "Return", "Esc")
    assert gm.dialog is None
    click_link(gm, gm.page.turn.body, "row:0")
    assert gm.dialog.weapon.currentData() == 0
    gm.press("Esc", "3")
    gm.answer("grap")
    assert gm.dialog.options.manoeuvre.currentData() == "grapple"


def test_an_aura_is_asked_once_and_the_player_rolls(crypt, drive):
    gm = drive(crypt)
    gm.press("N")
    assert "Does Ola start the turn in reach? Stench (Ghast)" in gm.text_of(gm.page.turn)
    gm.press("Return")
    assert gm.dialog.report.waiting.name == "save"
    gm.answer(7, "", "")
    assert (crypt.view("ola").actor.has("poisoned"), gm.page.turn.prompt.isVisible()) == (True, False)
    gm.press("N")
    assert "Ola ✓" in gm.text_of(gm.page.turn)
    (chip,) = (chip for block in gm.page.turn.body.blocks for chip in block.chips)
    click_link(gm, gm.page.turn.body, chip.link)
    assert [each.inside for each in crypt.view("ghast").creature.state.reach] == [False]


@pytest.mark.parametrize(("key", "asks_again"), [("Esc", False), ("N", True)])
def test_esc_says_out_of_reach_and_n_passes_over_the_question(crypt, drive, key, asks_again):
    gm = drive(crypt)
    gm.press("N", key)
    assert (gm.dialog, gm.page.turn.prompt.isVisible()) == (None, False)
    gm.press(*["N"] * (1 if asks_again else 2))
    assert (crypt.status()["active"], gm.page.turn.prompt.isVisible()) == ("Ola", asks_again)


def test_one_legendary_action_is_offered_in_each_turn_of_another(crypt, drive):
    crypt.run("end", "add lich", "fight ghast=20 lich=15 ola=10")
    gm = drive(crypt)
    prompt = gm.page.turn.prompt
    assert "Lich: a legendary action? ●●●" in gm.text_of(prompt)
    assert "Frightening Gaze ●●" in gm.text_of(prompt)
    gm.press("Return")
    gm.answer("fright")
    gm.answer(25)
    assert (gm.dialog, prompt.isVisible()) == (None, False)
    assert crypt.view("lich").creature.state.uses_spent == {"Legendary actions": 2}
    gm.press("Ctrl+Z")
    assert prompt.isVisible()
    gm.press("Esc")
    assert not prompt.isVisible()


def test_a_webbed_creature_is_offered_one_escape(new_game, drive):
    game = new_game("levels")
    game.create("Ola", side="party", classes="Fighter 9")
    game.run('add "giant spider"', "fight giant=20 ola=10", "attack giant ola web attack=19", "next")
    gm = drive(game)
    assert "Restrained · escape DC 12" in [text for text, _ in chips(gm.page.table.rows.rows[1])]
    gm.press("Return")
    gm.answer(5)
    assert (game.view("ola").actor.has("restrained"), gm.page.turn.prompt.isVisible()) == (True, False)
    gm.choose("escape")
    gm.answer(15)
    assert not game.view("ola").actor.has("restrained")


def test_the_rows_menu_colours_a_token_in_one_undo_step(crypt, drive):
    gm = drive(crypt)
    gm.select("Ghast")
    colours = gm.page.row_menu().findChild(QMenu)
    next(each for each in colours.actions() if each.text() == "Yellow").trigger()
    assert crypt.view("ghast").creature.state.colour == "#f0d23c"
    gm.press("Ctrl+Z")
    assert crypt.view("ghast").creature.state.colour == ""


def test_the_roster_shows_features_and_no_figure_without_called_shots(crypt, drive):
    gm = drive(crypt, "roster")
    gm.select("Ghast")
    assert "Stench. Whoever starts a turn within 5 ft" in gm.text_of(gm.page.panel)
    assert gm.page.panel.figure.isVisible()
    crypt.run("rule called-shots=off")
    assert not gm.page.panel.figure.isVisible()


def test_a_won_fight_offers_its_end_and_no_key_strikes_an_ally(crypt, drive):
    crypt.create("Ela", side="party")
    crypt.run("fight ela=5", "next", "hurt ghast 99")
    gm = drive(crypt)
    assert "No foe is left standing." in gm.text_of(gm.page.turn)
    gm.press("1")
    assert gm.dialog is None
    gm.press("Return")
    assert type(gm.dialog).__name__ == "EndFightDialog"


def test_a_turn_names_what_the_program_plays_and_sums_up_what_is_suffered(crypt, drive):
    crypt.run("next", "condition ola poisoned", "condition ola bless", "condition ola exhaustion-3")
    gm = drive(crypt)
    shown = gm.text_of(gm.page.turn)
    assert "In all: disadvantage on attacks, saves and checks." in shown
    assert "Second Wind bonus action" in shown
    assert "Extra Attack, Indomitable" in shown
    gm.page.turn.body.activated.emit("other:dodge")
    assert "dodging" in crypt.show("ola")["conditions"]
