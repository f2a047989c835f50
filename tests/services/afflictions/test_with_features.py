"""Where lasting harm and rests meet rage, forms, critical hits and raising the dead."""

import pytest

BARBARIAN = 'set dobromir classes="Barbarian 6" con=16'
CRITICAL = "attack=20 defence=1 confirm=20 confirm-defence=1"


def test_the_end_of_a_rage_says_that_it_leaves_the_wounded_dying(grim):
    grim.run(BARBARIAN, "cast dobromir rage", "hurt dobromir 24")
    assert grim.events("clear dobromir rage", "now-dying")


@pytest.mark.parametrize(
    ("rest", "left"), [("rest hour", ["fatigued"]), ("rest night", []), ("travel 3d", [])]
)
def test_the_fatigue_of_a_rage_comes_before_the_rest_that_ends_it(grim, rest, left):
    grim.run(BARBARIAN, "cast dobromir rage", rest)
    assert grim.show("dobromir")["conditions"] == left


def test_a_rest_stops_before_a_poison_that_only_a_rage_would_outlast(grim):
    grim.run(BARBARIAN, "drain dobromir con 8", "afflict dobromir arsenic", "cast dobromir rage")
    grim.run("rest night save=1 drain=8")
    assert (grim.show("dobromir")["state"], grim.status()["day"]) == ("up", 1)


def test_a_5e_rage_ends_with_consciousness(levels):
    levels.run('set zaneta classes="Barbarian 5"', "cast zaneta rage", "hurt zaneta 11")
    assert levels.show("zaneta")["conditions"] == []


def test_a_change_of_form_says_that_a_drained_score_kills(levels):
    levels.run("drain radzim str 3")
    assert levels.events("shape radzim rat", "now-dead")
    levels.run("undo", 'shape radzim "brown bear"', "drain radzim str 12")
    assert levels.events("unshape radzim", "now-dead")


@pytest.mark.parametrize("raising", ["cast radzim revivify zaneta", "set zaneta health=1"])
@pytest.mark.parametrize(
    ("loss", "key", "left"),
    [
        ("con 12", "ability_damage", {"con": 11}),
        ("str 8 permanent", "ability_drain", {"str": 7}),
        ("level 7", "negative_levels", 6),
        ("exhaustion 6", "exhaustion", 5),
    ],
)
def test_one_drained_to_death_is_raised_with_the_least_that_lets_it_live(levels, raising, loss, key, left):
    levels.run(f"drain zaneta {loss}", raising)
    shown = levels.show("zaneta")
    assert (shown["state"], shown["health"], shown[key]) == ("up", 1, left)


def test_a_critical_hit_of_3_5_doubles_a_drain_but_no_poison(grim):
    grim.run("add wight", f"attack wight dobromir {CRITICAL}", 'add "giant wasp"')
    assert grim.show("dobromir")["negative_levels"] == 2
    grim.run(f'attack "giant wasp" jagna {CRITICAL} damage=2 save=1 drain=1')
    assert grim.show("jagna")["ability_damage"] == {"dex": 1}


def test_a_spell_above_all_the_casters_slots_brings_a_reminder(levels):
    assert "no slots of level 5" in levels.run('cast zaneta "hold monster" radzim').text


def test_a_level_that_is_lost_promises_no_further_save(grim):
    grim.run("drain dobromir level 1")
    assert "After a day" in grim.run("show dobromir").text
    grim.run("rest 1d save=1")
    assert "for each, until magic restores it" in grim.run("show dobromir").text


def test_a_disease_with_stages_and_no_save_says_how_far_it_has_got(levels):
    levels.run('afflict zaneta "sight rot"', "rest 3d")
    assert levels.show("zaneta")["afflictions"][0]["text"].endswith("Failures: 2.")


def test_a_paladins_hands_cure_one_poison_or_disease(levels):
    levels.run(
        "afflict zaneta otyugh", 'afflict zaneta "pale tincture"', 'cast borzywoj "curing hands" zaneta'
    )
    assert [each["kind"] for each in levels.show("zaneta")["afflictions"]] == ["disease"]


def test_a_rest_is_refused_if_the_end_of_a_rage_would_kill(grim):
    grim.run(BARBARIAN, "cast dobromir rage", "drain dobromir con 17")
    assert grim.refused("rest hour").message.code == "dies-as-rest-begins"
    grim.run("drain dobromir con -2", "rest hour")
    assert grim.show("dobromir")["abilities"]["con"] == 1
