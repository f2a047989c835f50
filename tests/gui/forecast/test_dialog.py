import pytest

from gm_screen.gui.forecast.chart import ForecastChart
from gm_screen.gui.forecast.job import WORKER
from gm_screen.services.forecast.simulation import forecast_of

PATIENCE = 30_000


@pytest.fixture
def game(new_game):
    game = new_game("grim")
    game.create("<b>Hero</b>", side="party", classes="Fighter 4", attacks="Longsword")
    game.run("add Orc", "encounter Ford Goblin=2")
    return game


def open_forecast(gm, line=""):
    if line:
        gm.press("Ctrl+K")
        gm.answer(line)
    else:
        gm.press("Shift+O")
    return gm.dialog.view


def await_figures(qtbot, view):
    qtbot.waitUntil(lambda: view.run.forecast is not None, timeout=PATIENCE)


def test_the_window_finds_what_the_command_does_with_the_same_seed(game, drive, qtbot):
    before = game.campaign.state
    view = open_forecast(drive(game), "forecast Ford fights=20 seed=7 targets=spread")
    qtbot.waitUntil(lambda: view.run.is_done, timeout=PATIENCE)
    assert (view.run.scenario.seed, view.run.scenario.targeting) == (7, "spread")
    assert view.run.forecast == forecast_of(view.run.scenario)
    assert view.status.text() == "20 fights"
    assert view.risks[1][0].text() == "<b>Hero</b>"
    assert game.campaign.state is before


def test_cancelling_keeps_the_figures_so_far_and_closing_stops_the_work(game, drive, qtbot):
    gm = drive(game)
    view = open_forecast(gm, "forecast fights=20000")
    await_figures(qtbot, view)
    gm.click(view.button)
    assert view.status.text().startswith("Cancelled")
    assert view.chart.endings
    gm.click(view.button)
    assert view.run.is_running
    gm.dialog.closed.emit()
    assert not view.run.is_running


def test_a_lost_process_is_told_and_replaced(game, drive, qtbot):
    gm = drive(game)
    view = open_forecast(gm, "forecast fights=20000")
    await_figures(qtbot, view)
    WORKER.process.kill()
    qtbot.waitUntil(lambda: view.run.was_lost, timeout=PATIENCE)
    gm.click(view.button)
    await_figures(qtbot, view)


def test_with_nobody_to_fight_it_says_why(game, drive):
    game.run("remove Orc")
    view = open_forecast(drive(game))
    assert view.status.text() == "A forecast needs at least one foe."
    assert not view.button.isVisible()


def test_the_page_forecasts_its_encounter_and_enter_in_the_seed_starts_no_fight(game, drive):
    gm = drive(game, "encounters")
    view = gm.page.forecast
    assert view.run.is_running
    assert view.run.scenario.encounter.name == "Ford"
    assert not view.seed.isVisible()
    gm.click(view.details_button)
    view.seed.setFocus()
    view.seed.selectAll()
    gm.answer(42)
    assert (view.run.scenario.seed, gm.dialog) == (42, None)
    gm.choose("page-roster")
    assert not view.run.is_running


def test_the_forecast_follows_the_monsters_as_they_are_added(game, drive):
    gm = drive(game, "encounters")
    gm.choose("prepare")
    run = gm.dialog.forecast.run
    assert run.scenario is None
    gm.answer("Den", "wolf")
    assert [group.pattern.name for group in run.scenario.bands] == ["Wolf"]
    assert run.is_running


def test_fitting_tries_one_more_until_it_is_hopeless_and_keeps_the_chosen_number(
    game, drive, qtbot, monkeypatch
):
    monkeypatch.setattr("gm_screen.gui.forecast.fit_dialog._FIGHTS", 5)
    game.run("encounter Cave Ogre=9")
    gm = drive(game, "encounters")
    gm.click(gm.page.fit)
    dialog = gm.dialog
    qtbot.waitUntil(lambda: dialog.run.is_done, timeout=PATIENCE)
    assert "opeless" in dialog.rows[-1][0].text()
    assert not dialog.accept_button.isEnabled()
    dialog.counts.button(1).setChecked(True)
    gm.click(dialog.accept_button)
    assert game.campaign.state.encounters["Cave"].bands[0].count == 1


def test_the_legend_cuts_no_entry_short(qtbot):
    chart = ForecastChart()
    qtbot.addWidget(chart)
    chart.resize(330, 60)
    chart.display([("wygrana, nikt nie pada", 0.2)] * 5)
    assert len(chart.legend()) == 5
    assert all(chart.rect().toRectF().contains(cell) for cell, _text, _ink in chart.legend())
