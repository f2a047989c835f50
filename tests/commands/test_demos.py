import pytest

from gm_screen.commands.demos import create_demo
from gm_screen.text.catalogue import use_language
from tests.support import Game


@pytest.mark.parametrize(("rules", "language"), [("grim", "en"), ("levels", "pl")])
def test_a_demo_has_a_fight_under_way_someone_mending_and_nothing_to_undo(tmp_path, request, rules, language):
    use_language(language)
    create_demo(tmp_path / "demo", rules).close()
    game = Game(tmp_path / "demo")
    request.addfinalizer(game.close)
    status, patient = game.status(), game.show("Świetlana")
    assert (status["round"], game.show(status["active"])["state"]) == (2, "up")
    assert {game.show(name)["side"] for name in status["order"]} == {"party", "foes"}
    assert patient["health"] < patient["max_health"]
    assert patient["days_to_full"]
    assert game.campaign.bestiary()
    assert game.refused("undo").code == "nothing-to-undo"
    assert (status["encounters"] != [], game.show("Świetlana")["counters"]["Slot 1"]) == (True, 4)
    sheets = [each.sheet for each in game.campaign.bestiary()]
    assert any(each.powers and each.routine for each in sheets)
    assert any(each.regeneration for each in sheets)
    foes = [each for each in game.run("show").data if each["side"] == "foes"]
    assert sum(each["health"] < each["max_health"] for each in foes) == 3
