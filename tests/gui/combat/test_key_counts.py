"""What each common thing costs in key presses, under both rule sets."""

import pytest


@pytest.fixture(params=["grim", "levels"])
def game(request, new_game):
    game = new_game(request.param)
    game.create("Ola", side="party", classes="Wizard 7", int=18, attacks="Dagger +30 melee 1d4+9")
    game.create("Orc", hit_dice="2d8", attacks="Axe +30 melee 1d8+3")
    for number in range(1, 5):
        game.create(f"Wolf {number}", hit_dice="9d8", con=30, defends_itself="yes")
    return game


@pytest.fixture
def turn_of(game, drive):
    def start(name):
        game.run(f"fight {name}=20 wolf1=9 wolf2=8 wolf3=7 wolf4=6")
        gm = drive(game)
        gm.select("Wolf 1")
        return gm

    return start


def last(game):
    return game.campaign.log(1)[0]


def is_hurt(game, name):
    return game.show(name)["health"] < game.show(name)["max_health"]


def test_next_turn_is_one_key(turn_of, game):
    gm = turn_of("ola")
    gm.press("N")
    assert (gm.keys, gm.dialog, game.status()["active"]) == (1, None, "Wolf 1")


def test_known_damage_is_at_most_four(turn_of, game):
    gm, before = turn_of("ola"), game.show("wolf1")["health"]
    gm.press("D")
    gm.answer(10)
    assert (gm.keys, gm.dialog, game.show("wolf1")["health"]) == (4, None, max(0, before - 10))


def test_a_whole_rolled_attack_is_two(turn_of, game):
    gm = turn_of("orc")
    gm.press("A", "Return")
    assert (gm.keys, gm.dialog, is_hurt(game, "wolf1")) == (2, None, True)


def test_an_attack_with_real_dice_is_a_and_then_only_each_number_and_enter(turn_of, game):
    gm = turn_of("ola")
    gm.press("A")
    gm.answer(17 if game.campaign.state.rules == "grim" else 47, 4)
    assert (gm.keys, gm.dialog, is_hurt(game, "wolf1")) == (len("A17↵4↵"), None, True)
    assert [step.roll.name for step in last(game).steps if step.typed] == ["attack", "damage"]


@pytest.mark.parametrize(("key", "part"), [("H", "head"), ("A", "right-arm"), ("Shift+L", "left-leg")])
def test_a_called_shot_is_at_most_four(turn_of, game, key, part):
    gm = turn_of("orc")
    gm.press("A", key, "Return")
    assert (gm.keys, gm.dialog, last(game).events[0].values["aims"]) == (3, None, part)


def test_a_fireball_on_four_selected_creatures_is_at_most_eight_and_one_undo_step(turn_of, game):
    gm = turn_of("ola")
    gm.press("Shift+Down", "Shift+Down", "Shift+Down")
    before, gm.keys = game.campaign.state, 0
    gm.press("S")
    gm.type("fi")
    gm.press("Return")
    gm.answer(15)
    assert (gm.keys, gm.dialog) == (7, None)
    assert all(is_hurt(game, f"wolf{number}") for number in range(1, 5))
    gm.press("Ctrl+Z")
    assert game.campaign.state == before
