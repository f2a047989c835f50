import pytest


def turn(game):
    status = game.status()
    return status["round"], status["active"]


def turns(game, count):
    return [(game.run("next"), turn(game))[1] for _ in range(count)]


@pytest.fixture
def tied(grim):
    grim.run("fight sergeant=10 dobromir=10 jagna=10")
    return grim


def test_a_typed_initiative_is_the_total_and_ties_keep_the_order_of_naming(grim):
    grim.run("fight jagna=10 pliszka=10 sergeant=11 wyrm=−2")
    assert grim.status()["order"] == ["Sergeant", "Jagna", "Pliszka", "Wyrm"]
    assert turn(grim) == (1, "Sergeant")


def test_with_nobody_named_everyone_present_and_alive_fights(grim):
    grim.run("set wyrm away=yes", "retire werewolf", "hurt sergeant 99", "fight")
    assert sorted(grim.status()["order"]) == ["Dobromir", "Jagna", "Pliszka"]


def test_a_group_fights_with_whoever_else_is_named(grim):
    grim.run('set jagna group="Straż tylna"', "set pliszka group='straz tylna'", "fight group=straz wyrm=99")
    assert sorted(grim.status()["order"]) == ["Jagna", "Pliszka", "Wyrm"]


def test_killing_an_earlier_creature_of_a_tie_skips_nobody_and_keeps_the_order(tied):
    tied.run("next", "hurt sergeant 99")
    assert turns(tied, 2) == [(1, "Jagna"), (2, "Dobromir")]
    assert tied.status()["order"] == ["Sergeant", "Dobromir", "Jagna"]


def test_next_stops_on_the_stunned_and_the_dying(tied):
    tied.run("condition dobromir stunned", "hurt jagna 19")
    assert turns(tied, 2) == [(1, "Dobromir"), (1, "Jagna")]


def test_with_everyone_dead_next_says_so(tied):
    tied.run("hurt sergeant 99", "hurt dobromir 99", "hurt jagna 99")
    assert tied.refused("next").code == "everyone-dead"
    tied.run("remove sergeant", "fight wyrm=1", "next")
    assert turn(tied) == (1, "Wyrm")


@pytest.mark.parametrize("command", ["remove", "leave", "retire"])
def test_taking_out_the_active_creature_starts_the_next_ones_turn(tied, command):
    tied.run("condition dobromir bleeding", f"{command} sergeant")
    assert (turn(tied), tied.show("dobromir")["health"]) == ((1, "Dobromir"), 20)


def test_removing_another_creature_leaves_the_turn_and_removing_the_last_ends_the_fight(tied):
    tied.run("next", "remove sergeant")
    assert turn(tied) == (1, "Dobromir")
    tied.run("remove jagna", "remove dobromir")
    assert turn(tied) == (None, None)


def test_whoever_joins_above_the_active_creature_first_acts_in_the_next_round(tied):
    tied.run("fight wyrm=30 pliszka=1")
    assert turns(tied, 4) == [(1, "Dobromir"), (1, "Jagna"), (1, "Pliszka"), (2, "Wyrm")]


@pytest.mark.parametrize(
    "change", ["fight wyrm=30", "fight dobromir=40", "fight dobromir=1", "fight jagna=20"]
)
def test_joining_or_editing_initiative_costs_a_bleeding_creature_nothing_more(tied, change):
    tied.run("condition dobromir bleeding", "next", change)
    assert (turn(tied), tied.show("dobromir")["health"]) == ((1, "Dobromir"), 20)
    assert turns(tied, 1) != [(1, "Dobromir")]


@pytest.mark.parametrize("victim", ["Sergeant", "Dobromir", "Jagna"])
@pytest.mark.parametrize("advance", [["next"], ["next", "undo", "next"]])
def test_a_one_round_stun_costs_exactly_one_turn_wherever_the_creature_stands(tied, victim, advance):
    tied.run("next", f"condition {victim} stunned rounds=1")
    stunned_turns = []
    for _ in range(6):
        tied.run(*advance)
        if tied.status()["active"] == victim:
            stunned_turns.append("stunned" in tied.show(victim)["conditions"])
    assert stunned_turns == [True, False]


def test_end_leaves_wounds_and_conditions_as_they_are(tied):
    tied.run("hurt jagna 4", "condition jagna prone rounds=2")
    before = tied.show("jagna")
    tied.run("end")
    assert (tied.show("jagna"), turn(tied), tied.status()["order"]) == (before, (None, None), [])


@pytest.mark.parametrize(("typed", "state", "health"), [(12, "stable", -1), (13, "dying", -2)])
def test_the_roll_to_stabilise_can_be_typed(tied, typed, state, health):
    tied.run("hurt jagna 19", "next", f"next stabilise={typed}")
    assert (tied.show("jagna")["state"], tied.show("jagna")["health"]) == (state, health)


def test_a_death_save_can_be_typed_and_an_impossible_one_leaves_the_turn_where_it_was(levels):
    levels.run("hurt zaneta 10", "fight radzim=9 zaneta=5")
    assert levels.refused("next death-save=21").code == "dice-cannot-show"
    levels.run("next death-save=20")
    assert levels.show("zaneta")["health"] == 1


def test_defence_dice_are_limited_by_the_round_only_in_a_fight(levels):
    parry = "attack borzywoj zaneta attack=7 spend=3 defence=18"
    levels.run("fight borzywoj=9 zaneta=5", parry)
    assert levels.refused(parry).code == "cannot-spend"
    levels.run("next", "next", parry, "end", parry)
    assert levels.show("zaneta")["defence_dice"] == 2


def test_a_restart_brings_back_the_order_turn_timers_spent_dice_and_undo(levels):
    parry = "attack borzywoj zaneta attack=7 spend=3 defence=18"
    levels.run("fight zaneta=9 borzywoj=9 radzim=9", *["next"] * 4, "condition radzim prone rounds=1", parry)
    before = levels.status(), levels.run("show").data
    levels.reopen()
    assert (levels.status(), levels.run("show").data) == before
    assert levels.refused(parry).code == "cannot-spend"
    levels.run("undo", "next", "next")
    assert (levels.show("zaneta")["defence_dice"], levels.show("radzim")["conditions"]) == (11, [])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("next", "no-fight"),
        ("end", "no-fight"),
        ("fight jagna jag=3", "given-twice"),
        ("fight jagna=soon", "not-a-number"),
        ("fight group=nobody", "unknown-group"),
    ],
)
def test_a_fight_that_cannot_be_is_refused(grim, line, code):
    assert grim.refused(line).code == code
