"""Results that once came out wrong."""

import pytest


@pytest.mark.parametrize("ability", ["str", "dex", "con", "int", "wis", "cha"])
@pytest.mark.parametrize(
    ("cause", "penalty"),
    [("hurt dobromir 11", -4), ("condition dobromir head", -2), ("condition dobromir shaken", -2)],
)
def test_wounds_concussion_and_fear_hinder_every_ability_check(grim, ability, cause, penalty):
    def total():
        return grim.events(f"check dobromir {ability} check=10", "lone-check-rolled")[0]["total"]

    sound = total()
    grim.run(cause)
    assert total() == sound + penalty


def test_a_threat_range_is_shown_as_it_is_rolled(grim):
    assert "18–20" in grim.run("show dobromir").text
    grim.run("attack dobromir sergeant longsword attack=2 defence=19")
    assert grim.steps("attack")[0].roll.note.values == {"n": 18}


def test_a_creature_held_by_two_casters_stays_held_until_both_let_go(levels):
    levels.run("add orc", *(f'cast {each} "hold person" orc save=1 spend=0' for each in ("zaneta", "radzim")))
    assert levels.show("orc")["conditions"] == ["paralyzed"]
    assert [each["term"] for each in levels.events("clear zaneta concentrating", "condition-ends")] == [
        "concentrating"
    ]
    assert levels.show("orc")["conditions"] == ["paralyzed"]
    levels.run("clear radzim concentrating")
    assert levels.show("orc")["conditions"] == []


def test_two_blessings_count_once(levels):
    levels.run("cast zaneta bless borzywoj", "cast radzim bless borzywoj", "save borzywoj con save=5")
    assert len(levels.steps("boon")) == 1


def test_what_lasts_until_a_turn_ends_with_the_fight(levels):
    levels.run("fight borzywoj=20 zaneta=5", "attack borzywoj zaneta shield-spell attack=8")
    assert levels.show("zaneta")["ac"] == 17
    levels.run("end", "fight borzywoj=20 zaneta=5")
    assert levels.show("zaneta")["ac"] == 12


@pytest.mark.parametrize("loss", ["hurt orc 99", "remove orc", "clear orc paralyzed"])
def test_a_spell_ends_with_its_last_target(levels, loss):
    levels.run("add orc", 'cast zaneta "hold person" orc save=1 spend=0', loss)
    assert levels.show("zaneta")["conditions"] == []


def test_a_spell_ends_when_its_caster_retires(levels):
    levels.run("cast radzim bless borzywoj", "retire radzim")
    assert levels.show("borzywoj")["conditions"] == levels.show("radzim")["conditions"] == []


def test_no_defence_dice_go_on_a_blow_that_cannot_harm(levels):
    levels.run("add lich", "set zaneta attacks=Quarterstaff")
    assert not levels.events("attack zaneta lich attack=15", "spends-defence-dice")


@pytest.mark.parametrize("die", [19, 20])
def test_every_defence_die_goes_on_a_killing_blow(levels, die):
    levels.run("add priest", "add ogre", "set priest health=5")
    assert levels.events(f"attack ogre priest bonus=10 attack={die}", "spends-defence-dice")[0]["n"] == 3


def test_the_unhurt_keep_defence_dice_back_from_a_scratch(levels):
    levels.run("add knight", "add rat")
    assert not levels.events("attack rat knight attack=19", "spends-defence-dice")


def test_an_immunity_to_nonmagical_attacks_is_none_against_a_fall(levels):
    levels.run("add lich")
    whole = levels.health("lich")[0]
    levels.run("blast 6d6 bludgeoning lich damage=6 armour=0 soak=0")
    assert levels.health("lich") == [whole - 6]


@pytest.mark.parametrize(
    ("attack", "ac"),
    [
        ("ogre radzim javelin", 11),
        ("ogre radzim javelin no-thrown", 13),
        ("guard radzim", 13),
        ("guard radzim thrown", 11),
    ],
)
def test_a_thrown_weapon_meets_the_ac_against_missiles(levels, attack, ac):
    levels.run("add ogre", "add guard", f"attack {attack} attack=1")
    assert levels.steps("attack")[0].against.total == ac


@pytest.mark.parametrize(("rules", "who"), [("levels", "borzywoj"), ("grim", "sergeant")])
def test_a_new_maximum_gives_the_dead_no_health(request, rules, who):
    game = request.getfixturevalue(rules)
    game.run(f"hurt {who} 99")
    dead = game.health(who)
    game.run(f"set {who} max_health=300")
    assert (game.health(who), game.show(who)["state"]) == (dead, "dead")


def test_a_new_maximum_does_not_raise_the_dying(levels):
    levels.run("hurt zaneta 10", "set zaneta max_health=30")
    assert (levels.health("zaneta"), levels.show("zaneta")["state"]) == ([0], "dying")


def test_an_edit_that_kills_says_so(grim):
    grim.run("hurt sergeant 5")
    assert grim.events("set sergeant size=fine", "now-dead")


def test_uses_that_return_each_turn_are_full_as_a_fight_starts(levels):
    levels.run('add "adult red dragon"', "use adult legendary-actions 3", "fight zaneta=20 adult=1")
    assert "3 of 3" in levels.run("use adult legendary-actions 0").text


def test_one_who_joins_together_shares_the_initiative_of_its_kind(levels):
    levels.run("add wolf count=3", "fight wolf1=30 wolf2=30 zaneta=5", "fight wolf3 together")
    assert [each.initiative for each in levels.campaign.state.fight.order] == [30, 30, 30, 5]


@pytest.mark.parametrize("spell", ['"burning hands" borzywoj', '"cure wounds" borzywoj'])
def test_a_caster_with_only_higher_slots_spends_the_lowest_of_them(levels, spell):
    levels.run('set zaneta counters="Slot 3: 2/short"', "hurt borzywoj 1")
    (spent,) = levels.events(f"cast zaneta {spell}", "uses-left")
    assert (spent["text"], spent["n"]) == ("Slot 3", 1)


@pytest.mark.parametrize("line", ["fight", "rest 3d", "rest short", "travel 2d", "rest well"])
def test_with_everyone_parked_the_refusal_points_to_resume(levels, line):
    levels.run("hurt zaneta 2", "fight", "park")
    assert levels.refused(line).code == "everyone-parked"


def test_a_hit_that_shield_has_turned_asks_nothing_more(levels):
    assert levels.events("attack borzywoj zaneta shield-spell attack=8", "misses")
    assert not levels.steps("spend")
