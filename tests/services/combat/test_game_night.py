"""Encounters, waiting, parked fights, reversals, and what is shown to whom."""

import pytest

from gm_screen.commands import execute
from gm_screen.services.player_view import player_rows
from gm_screen.text.log_markdown import log_lines


def test_an_encounter_surprises_hides_and_brings_reinforcements_across_a_restart(grim):
    grim.run("encounter Den sergeant=2 hidden surprised=party", "encounter Den werewolf round=2", "start den")
    assert (grim.show("jagna")["conditions"], len(grim.status()["order"])) == (["surprised"], 5)
    assert {each.name for each in player_rows(grim.campaign)} == {"Dobromir", "Jagna", "Pliszka"}
    grim.reopen()
    grim.run(*["next"] * 5)
    assert (grim.show("jagna")["conditions"], len(grim.status()["order"])) == ([], 6)


def test_a_hidden_creature_is_not_named_to_the_players_even_in_a_duration(grim):
    grim.run("set wyrm hidden=yes", "fight wyrm=9 jagna=1", "condition jagna shaken until=end:wyrm")
    assert "Wyrm" not in repr(player_rows(grim.campaign))


@pytest.mark.parametrize(("then", "active"), [("act jagna", "Wyrm"), ("show", "Jagna")])
def test_a_delayed_turn_keeps_its_conditions_and_counts_once(grim, then, active):
    grim.run("condition jagna haste rounds=1", "fight jagna=9 wyrm=1", "delay", then)
    assert grim.show("jagna")["conditions"] == ["haste"]
    grim.run("next")
    assert (grim.show("jagna")["conditions"], grim.status()["active"]) == ([], active)


@pytest.mark.parametrize(("until", "turns"), [("start:wyrm", 1), ("end:wyrm", 2), ("end", 3)])
def test_a_condition_ends_with_the_named_moment(grim, until, turns):
    grim.run("fight jagna=9 wyrm=1", f"condition jagna shaken until={until}", *["next"] * (turns - 1))
    assert grim.events("next", "condition-ends")


def test_a_permanent_blessing_outlasts_a_rest(levels):
    levels.run("condition zaneta bless permanent", "condition zaneta rage until=rest", "rest short")
    assert levels.show("zaneta")["conditions"] == ["bless"]


def test_an_order_set_by_hand_survives_a_kill(grim):
    grim.run("fight jagna=9 sergeant=5 pliszka=3 wyrm=1", "move wyrm 2", "hurt sergeant 99", "next")
    assert grim.status()["order"][:2] == ["Jagna", grim.status()["active"]] == ["Jagna", "Wyrm"]


def test_a_parked_fight_waits_as_it_was_and_its_end_rewards_and_clears(grim):
    grim.run("fight jagna=9 sergeant=1", "next", "park", "fight")
    assert "Jagna" not in grim.status()["order"]
    grim.reopen()
    grim.run("resume jagna")
    assert grim.status()["active"] == "Sergeant"
    before = {each: grim.show(each)["xp"] for each in ("jagna", "pliszka")}
    grim.run("hurt sergeant 99", "end xp=50 clear")
    assert [grim.show(each)["xp"] - had for each, had in before.items()] == [50, 0]
    assert grim.refused("show sergeant").code == "unknown-creature"


def test_an_entry_is_reversed_alone_and_only_once_unless_that_is_undone(grim):
    grim.run("hurt jagna 3", "hurt jagna 2", "reverse jagna back=2")
    assert grim.health("jagna") == [16]
    grim.run("reverse")
    assert grim.refused("reverse").code == "nothing-to-reverse"
    grim.run("undo", "undo", "reverse")
    assert grim.health("jagna") == [15]


def test_reversing_a_bleed_turns_back_no_timer(grim):
    grim.run("fight wyrm=9 jagna=1", "condition jagna bleeding", "condition jagna stunned rounds=1")
    grim.run("next", "reverse", "next")
    assert (grim.health("jagna"), grim.show("jagna")["conditions"]) == ([18], ["bleeding"])


def test_notes_are_kept_and_the_log_is_searched(grim):
    grim.run("note Rain", "note Limps on=jagna", "hurt jagna 1", "hurt wyrm 1")
    assert (grim.status()["notes"], grim.show("jagna")["notes"]) == ("Rain", "Limps")
    assert grim.run("log jagna find=LOSES").data == ["Jagna loses 1 HP, 17 left."]


def test_names_stay_text_in_markdown(grim):
    grim.create("<b>*Ox*[x](y)")
    assert r"\<b\>\*Ox\*\[x\](y)" in "".join(
        log_lines("A", grim.campaign.log(1), grim.campaign.rules.edition)
    )


@pytest.mark.parametrize(
    "line", ["attack jagna wyrm", "cast jagna fireball wyrm", "fight", "save jagna will"]
)
def test_a_preview_changes_nothing_and_rolls_nothing(grim, line):
    before = grim.campaign.state, grim.random.getstate()
    assert "To be rolled" in execute(grim.campaign, line, grim.random, previewing=True).text
    assert (grim.campaign.state, grim.random.getstate()) == before


@pytest.mark.parametrize(("rules", "first"), [("grim", "Ewa"), ("levels", "Ola")])
def test_a_readied_action_moves_the_initiative_only_under_grim(new_game, rules, first):
    game = new_game(rules)
    for name in ("Ola", "Ewa", "Iza"):
        game.create(name)
    game.run("fight ola=9 ewa=5 iza=1", "ready", "next", "act ola", "next")
    assert (game.status()["order"][0], game.status()["active"]) == (first, "Iza")


def test_creatures_of_a_kind_roll_one_initiative_together(grim):
    grim.run("add wyrm count=2", "fight wyrm wyrm2 wyrm3 together")
    assert len({each.initiative for each in grim.campaign.state.fight.order}) == 1
