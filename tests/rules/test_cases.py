"""The two sample sheets, with the figures and the results of commands that are known to be right."""

import pytest


def picked(game, who, *keys):
    data = game.show(who)
    return tuple(data[key] for key in keys)


def codes(reply):
    return [event["code"] for event in reply.data["events"]]


def test_the_warbands_figures(grim):
    keys = ("max_health", "defence", "protection", "dead_at")
    assert {each["name"]: tuple(each[key] for key in keys) for each in grim.run("show").data} == {
        "Dobromir": (21, 4, 5, -10),
        "Jagna": (18, 3, 5, -10),
        "Pliszka": (7, 8, 2, -5),
        "Sergeant": (18, 4, 4, -10),
        "Werewolf": (19, 4, 4, -10),
        "Wyrm": (852, 14, 39, -120),
    }


@pytest.mark.parametrize("rolls", ["attack=8 defence=14", "attack=20 defence=20"])
def test_a_tie_and_twenty_against_twenty_miss(grim, rolls):
    assert codes(grim.run(f"attack dobromir sergeant longsword {rolls}")) == ["misses"]


def test_a_hit_on_the_arm_is_halved_and_does_not_injure(grim):
    grim.run("attack dobromir sergeant longsword aim=left-arm attack=15 defence=5 damage=8")
    assert picked(grim, "sergeant", "health", "injuries") == (17, [])


def test_a_critical_to_the_head_concusses_pains_and_stuns(grim):
    reply = grim.run(
        "attack dobromir sergeant longsword aim=head attack=18 defence=8 confirm=17 confirm-defence=6 "
        "damage=9 save=12"
    )
    assert picked(grim, "sergeant", "health", "wound_penalty", "injuries") == (7, -4, ["head"])
    assert set(grim.show("sergeant")["conditions"]) == {"pain", "stunned"}
    assert "= 12, against DC 16" in reply.text


def test_a_heavy_pick_goes_through_a_breastplate(grim):
    grim.run('attack dobromir jagna "heavy pick" attack=12 defence=3 damage=4')
    assert picked(grim, "jagna", "health", "wound_penalty") == (11, -2)


def test_a_sneak_attack_opens_the_aorta(grim):
    grim.run(
        "attack pliszka sergeant sneak flat-footed aim=aorta attack=18 defence=10 confirm=15 "
        "confirm-defence=9 damage=6"
    )
    assert picked(grim, "sergeant", "health", "conditions") == (14, ["bleeding"])


@pytest.mark.parametrize(("flag", "health"), [("", 19), ("silver", 12)])
def test_only_silver_hurts_the_werewolf(grim, flag, health):
    grim.run(f"attack dobromir werewolf longsword {flag} attack=15 defence=2 damage=8")
    assert grim.show("werewolf")["health"] == health


def test_three_days_and_then_four_heal_as_a_week(grim):
    for line, health in (("hurt dobromir 9", 12), ("rest 3d", 13), ("travel 4d", 15)):
        grim.run(line)
        assert grim.show("dobromir")["health"] == health


def test_a_small_creature_heals_at_half_the_rate(grim):
    grim.run("hurt pliszka 3")
    assert picked(grim, "pliszka", "health", "days_to_full") == (4, 21)


def test_the_partys_figures(levels):
    keys = (
        "level",
        "max_health",
        "ac",
        "ac_ranged",
        "armour_dice",
        "soak_dice",
        "defence_dice",
        "defence_die",
    )
    assert {each["name"]: tuple(each[key] for key in keys) for each in levels.run("show").data} == {
        "Żaneta": (7, 10, 12, 12, 0, 3, 11, 6),
        "Wiesława": (7, 11, 14, 14, 2, 4, 11, 10),
        "Radzim": (8, 10, 13, 11, 2, 4, 12, 8),
        "Borzywoj": (6, 10, 12, 12, 6, 4, 10, 10),
        "Mścisław": (7, 8, 19, 19, 0, 3, 11, 8),
    }


def test_a_wide_margin_adds_dice(levels):
    reply = levels.run("attack borzywoj zaneta attack=15 damage=6 soak=1")
    assert "10 dice" in reply.text
    assert levels.show("zaneta")["health"] == 5


def test_defence_dice_that_only_match_the_attack_do_not_turn_it(levels):
    levels.run("attack borzywoj zaneta attack=10 spend=1 defence=4 damage=1 soak=3")
    assert picked(levels, "zaneta", "health", "defence_dice") == (9, 10)


def test_defence_dice_that_beat_the_attack_turn_it(levels):
    assert codes(levels.run("attack borzywoj zaneta attack=10 spend=1 defence=5"))[0] == "misses"
    assert picked(levels, "zaneta", "health", "defence_dice") == (10, 10)


def test_more_successes_than_dice_are_refused(levels):
    refusal = levels.refused("attack borzywoj zaneta attack=10 damage=9")
    assert (refusal.code, refusal.message.values["n"]) == ("pool-cannot-show", 8)


def test_armour_can_stop_it_all(levels):
    reply = levels.run("attack wieslawa borzywoj longbow attack=12 damage=3 armour=3")
    assert (codes(reply), levels.show("borzywoj")["health"]) == (["hits", "no-loss"], 10)


def test_a_serious_wound_that_is_not_dressed_does_not_heal(levels):
    levels.run("hurt zaneta 9", "rest 30d")
    assert picked(levels, "zaneta", "health", "speed", "days_to_full") == (1, 5, None)


def test_a_dressed_wound_heals_in_thirty_days(levels):
    levels.run("hurt zaneta 9", "dress zaneta by=radzim check=10", "rest 29d")
    assert levels.show("zaneta")["health"] == 4
    levels.run("rest 1d")
    assert (levels.show("zaneta")["health"], levels.status()["supplies"]) == (10, 9)


def test_two_cures_pool_their_successes(levels):
    assert "8 dice" in levels.run("hurt zaneta 10", "cure zaneta by=radzim dice=3").text
    assert picked(levels, "zaneta", "health", "state") == (0, "stable")
    levels.run("cure zaneta by=radzim dice=6")
    assert picked(levels, "zaneta", "health", "state") == (3, "up")


def test_seven_levels_with_both_resistance_and_vulnerability_are_six(levels):
    levels.run(
        "set zaneta resistances=slashing vulnerabilities=slashing",
        "attack borzywoj zaneta attack=15 damage=7 soak=0",
    )
    assert levels.show("zaneta")["health"] == 4
