"""Ability damage and drain, negative levels, the drained maximum and exhaustion."""

import pytest

from gm_screen.domain.upgrade import upgraded
from gm_screen.services.combat import revert


def figures(game, who, *keys):
    shown = game.show(who)
    return tuple(shown[each] for each in keys)


def test_con_damage_takes_hit_points_and_heals_two_points_a_day_of_rest(grim):
    grim.run("drain dobromir con 4")
    keys = ("health", "max_health", "ability_damage", "days_to_full")
    assert figures(grim, "dobromir", *keys) == (17, 17, {"con": 4}, 2)
    grim.run("rest 2d")
    assert figures(grim, "dobromir", *keys) == (21, 21, {}, 0)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["rest long"], 8),
        (["travel 2d"], 7),
        (["treat dobromir by=jagna check=20", "rest 2d"], 1),
        (["treat dobromir by=jagna check=20", "travel 2d"], 5),
        (["rule ability-healing=weekly", "rest 3d"], 9),
        (["rule ability-healing=weekly", "rest 3d", "rest 4d"], 7),
    ],
)
def test_an_ability_heals_by_the_night_by_rest_by_care_and_by_the_ruling(grim, lines, left):
    grim.run("drain dobromir str 9", *lines)
    assert grim.show("dobromir")["ability_damage"] == {"str": left}


def test_drain_waits_for_the_gm_and_never_for_time(grim):
    grim.run("drain dobromir wis 2 permanent", "drain dobromir wis 1", "rest well")
    assert figures(grim, "dobromir", "ability_damage", "days_to_full") == ({"wis": 2}, None)
    grim.run("drain dobromir wis -5")
    assert grim.show("dobromir")["ability_damage"] == {}
    assert grim.refused("drain dobromir wis -1").code == "has-lost-none"


@pytest.mark.parametrize("loss", ["con 14", "level 7", "maximum 21"])
def test_the_last_point_kills_and_giving_it_back_raises_nobody(grim, loss):
    assert grim.events(f"drain dobromir {loss}", "now-dead")
    grim.run(f"drain dobromir {loss.split()[0]} -3")
    assert grim.show("dobromir")["state"] == "dead"


@pytest.mark.parametrize("line", ["con 0", "luck 2", "exhaustion 1", "con 2 dc=12", "con"])
def test_a_faulty_drain_is_refused(grim, line):
    assert grim.refused(f"drain dobromir {line}").code


def test_a_wight_gives_levels_whose_saves_come_after_a_day(grim):
    grim.run("add wight", *["attack wight dobromir attack=18 defence=2 damage=1"] * 2, "rest short")
    assert figures(grim, "dobromir", "negative_levels", "health", "max_health") == (2, 19, 19)
    assert [each["dc"] for each in grim.events("rest long save=20", "save-figures")] == [14, 14]
    assert figures(grim, "dobromir", "negative_levels", "health") == (0, 21)


def test_a_level_whose_save_fails_stays_and_is_not_rolled_for_again(grim):
    grim.run("drain dobromir level 1 dc=18", "rest 1d save=1")
    assert not grim.events("rest 3d save=20", "saves")
    assert figures(grim, "dobromir", "negative_levels", "days_to_full") == (1, None)


def test_what_a_life_drain_took_cannot_be_healed_until_after_a_night(levels):
    levels.run("add specter", "attack specter zaneta attack=15 damage=3 soak=0 save=1", "heal zaneta 5")
    assert figures(levels, "zaneta", "health", "max_health") == (7, 7)
    levels.run("rest short")
    assert levels.show("zaneta")["max_health"] == 7
    levels.run("rest long")
    assert figures(levels, "zaneta", "health", "max_health", "days_to_full") == (7, 10, 2)


def test_a_shadows_drain_ends_with_any_rest(levels):
    levels.run("add shadow", "attack shadow zaneta attack=15 damage=1 soak=0 drain=3")
    assert levels.show("zaneta")["ability_damage"] == {"str": 3}
    levels.run("rest short")
    assert levels.show("zaneta")["ability_damage"] == {}


def test_exhaustion_is_one_count_of_which_each_night_takes_one(levels):
    levels.run("condition zaneta exhaustion-1", "condition zaneta exhaustion-3", "rest short", "rest long")
    assert figures(levels, "zaneta", "exhaustion", "conditions", "days_to_full") == (2, ["exhaustion-2"], 2)
    levels.run("clear zaneta exhaustion-2")
    assert figures(levels, "zaneta", "exhaustion", "conditions") == (0, [])
    levels.run("drain zaneta exhaustion 6")
    assert levels.show("zaneta")["state"] == "dead"


def test_an_old_files_levels_of_exhaustion_become_the_count():
    old = {"conditions": [{"id": "exhaustion-1"}, {"id": "prone"}, {"id": "exhaustion-3", "rounds": None}]}
    assert upgraded(old, "levels") == {"conditions": [{"id": "prone"}], "lasting": {"exhaustion": 3}}


def test_an_hour_leaves_the_exhausted_fatigued_and_a_night_ends_that(grim):
    grim.run("condition dobromir exhausted", "rest short")
    assert grim.show("dobromir")["conditions"] == ["fatigued"]
    grim.run("rest long")
    assert grim.show("dobromir")["conditions"] == []


def test_days_to_full_follows_the_healing_rate_as_con_comes_back(grim):
    grim.run("hurt dobromir 6", "drain dobromir con 6")
    days = grim.show("dobromir")["days_to_full"]
    grim.run("rest well")
    assert (grim.status()["day"] - 1, grim.show("dobromir")["health"]) == (days, 21)


def test_reversing_an_earlier_blow_takes_back_its_drain_alone(grim):
    grim.run("add wight", "attack wight dobromir attack=18 defence=2 damage=1")
    (blow,) = grim.campaign.log(1)
    grim.run("drain dobromir level 2", "drain dobromir str 3")
    grim.perform(lambda work: revert.reverse(work, blow))
    assert figures(grim, "dobromir", "negative_levels", "ability_damage", "health") == (2, {"str": 3}, 19)
