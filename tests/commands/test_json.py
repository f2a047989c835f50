"""The keys of `show` and `status` are public: these tests fail if one goes or changes its kind."""

import json

from gm_screen.text.i18n import use_language


def assert_holds(data, expected):
    """Compared as JSON, where 1, 1.0 and true differ."""
    assert json.dumps({key: data[key] for key in expected}) == json.dumps(expected)


def test_a_grim_creature(grim):
    grim.run("set dobromir int=- xp=40", "hurt dobromir 9", "condition dobromir left-ear")
    expected = {
        "name": "Dobromir", "side": "party", "size": "medium", "level": 7, "xp": 40,
        "abilities": {"str": 16, "dex": 12, "con": 14, "int": None, "wis": 10, "cha": 10},
        "health": 12, "max_health": 21, "state": "up", "conditions": [], "injuries": ["left-ear"],
        "days_to_full": 21, "defence": 4, "protection": 5, "wound_penalty": -2, "dead_at": -10,
    }  # fmt: skip
    assert_holds(grim.show("dobromir"), expected)
    assert_holds(grim.show("pliszka"), {"speed": 30})
    assert_holds(grim.show("sergeant")["attacks"][0], {"name": "Battleaxe", "bonus": 7, "damage": "1d8+3"})


def test_a_levels_creature(levels):
    levels.run("hurt radzim 8", "condition radzim poisoned")
    expected = {
        "name": "Radzim", "level": 8, "xp": 1100, "health": 2, "max_health": 10, "state": "up", "speed": 15,
        "conditions": ["poisoned"], "injuries": [], "days_to_full": None, "ac": 13, "ac_ranged": 11,
        "armour_dice": 2, "soak_dice": 4, "defence_dice": 12, "max_defence_dice": 12, "defence_die": 8,
        "dressed": False,
    }  # fmt: skip
    assert_holds(levels.show("radzim"), expected)
    assert_holds(levels.show("borzywoj")["attacks"][0], {"bonus": 6, "damage": "1d8+3", "pool": 7})


def test_show_alone_lists_everyone(grim, new_game):
    listed = grim.run("show").data
    assert (len(listed), listed[1]) == (6, grim.show("jagna"))
    assert new_game("grim").run("show").data == []


def test_status_outside_and_inside_a_fight(levels):
    assert_holds(levels.status(), {"day": 1, "round": None, "active": None, "order": [], "supplies": 10})
    levels.run("fight radzim=3 zaneta=9")
    assert_holds(levels.status(), {"round": 1, "active": "Żaneta", "order": ["Żaneta", "Radzim"]})


def test_the_data_is_the_same_in_every_language(levels):
    levels.run("fight", "hurt zaneta 10", "condition radzim left-arm")

    def data():
        """All but a feature's `text`, which is its wording."""
        shown = levels.run("show").data
        return [
            each | {"features": [one | {"text": ""} for one in each["features"]]} for each in shown
        ], levels.status()

    english = data()
    use_language("pl")
    assert data() == english
