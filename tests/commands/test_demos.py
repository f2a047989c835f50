import pytest

from gm_screen.commands.demos import create_demo
from gm_screen.text.i18n import use_language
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
    fighting = [game.show(name) for name in status["order"]]
    riders = [each for who in fighting for each in who["features"] if each["kind"] == "rider"]
    assert any(each["played"] for each in riders)
    assert ("prone" in game.show("Lutomir")["conditions"]) == (rules == "levels")
    assert "Fireball" in patient["spells"]
    foes = [each for each in game.run("show").data if each["side"] == "foes"]
    assert sum(each["health"] < each["max_health"] for each in foes) == 3


@pytest.mark.parametrize(
    ("rules", "foes", "own"),
    [
        ("grim", ["Orczy sierżant", "Ork 1", "Ork 2", "Wilk"], "Orczy sierżant"),
        ("levels", ["Ogr", "Goblin 1", "Goblin 2", "Goblin 3", "Zbir z promu"], "Zbir z promu"),
    ],
)
def test_a_polish_demo_is_the_same_fight_with_polish_foes(tmp_path, rules, foes, own):
    with create_demo(tmp_path / "en", rules) as demo:
        damage = [each.state.damage for each in demo.state.creatures.values()]
    use_language("pl")
    with create_demo(tmp_path / "pl", rules) as demo:
        everyone = demo.state.creatures.values()
        waiting = [group.pattern for group in demo.state.encounters["Pod mostem"].bands]
        assert [each.state.damage for each in everyone] == damage
        assert [each.name for each in everyone if each.side == "foes"] == foes
        assert [each.name for each in waiting] == ["Troll", "Goblin", "Wilk"]
        assert not any("darkvision" in each.notes.lower() for each in (*everyone, *waiting))
        assert [each.name for each in demo.own_monsters()] == [own]
