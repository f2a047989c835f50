import pytest

from gm_screen.domain.features.model import Effect
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.domain.messages import Refusal
from gm_screen.rules import rule_set
from gm_screen.srd import validation
from gm_screen.srd.skills import all_skills, skills_of
from gm_screen.text import skills
from gm_screen.text.render import explain

PLAIN = {"side": "foes", "classes": "Fighter 5"}


def totals(game, *names):
    found = game.show("Kot")["skills"]
    return [found[each] for each in names]


def test_both_editions_call_a_shared_skill_alike():
    for id_, skill in skills_of(rule_set("grim").edition).items():
        assert (skill.names[:2], skill.ability) == (all_skills()[id_].names[:2], all_skills()[id_].ability)


def test_ranks_take_synergy_size_speed_and_armour_and_a_total_takes_none(grim):
    written = "Climb 4 ranks, Tumble 5 ranks, Balance +7"
    gear = {"armour": "chainmail +1", "shield": "heavy shield"}
    grim.create("Kot", **PLAIN, **gear, str="14", size="small", speed="20", skills=written)
    assert totals(grim, "climb", "swim", "hide", "jump", "balance") == [0, -10, -2, -8, 7]


def test_proficiency_follows_later_levels(levels):
    levels.create("Kot", **PLAIN, dex="14", skills="Stealth expertise, Acrobatics, Insight +5")
    assert totals(levels, "stealth", "acrobatics", "insight", "animal-handling") == [8, 5, 5, 0]
    levels.run("set Kot 'classes=Fighter 9'")
    assert totals(levels, "stealth", "acrobatics") == [10, 6]


def test_wounds_and_injuries_add_up_in_the_check_and_the_panel(grim):
    grim.create(
        "Kot", **PLAIN, skills="Climb +7", max_health="20", health="14", injuries="left-hand, left-ear"
    )
    assert "passes a check (Climb, 11 against DC 11)" in grim.run("check Kot climb dc=11 check=10").text
    summed = skills.hindrances(grim.view("Kot"))
    assert summed.startswith("Climb −6; Balance, Craft")
    assert summed.endswith("Use Rope −4; the others −2")


def test_a_leg_hinders_the_skills_that_it_names_once_and_no_others(grim):
    grim.create("Kot", **PLAIN, injuries="left-leg")
    assert totals(grim, "tumble", "hide", "open-lock") == [-2, 0, 0]
    assert grim.events("check Kot dex check=10", "lone-check-rolled")[0]["total"] == 8


def test_two_crippled_arms_cannot_climb_unless_the_gm_says_so(grim):
    grim.create("Kot", **PLAIN, injuries="left-arm, right-arm")
    assert "without a roll: both arms crippled" in grim.run("check Kot climb dc=5").text
    assert "passes" in grim.run("check Kot climb dc=5 check=9 anyway").text
    assert "passes" in grim.run("check Kot jump dc=5 check=9").text


def test_an_untrained_lock_picker_is_reminded(grim):
    grim.create("Kot", **PLAIN)
    assert "needs training" in grim.run("check Kot 'otwieranie zamków'").text


def test_perception_is_by_sight_until_the_creature_is_blind(levels):
    levels.create("Kot", **PLAIN, injuries="left-eye")
    assert skills.hindrances(levels.view("Kot")) == ("Investigation, Perception by sight disadvantage")
    levels.run("set Kot injuries=left-eye,right-eye")
    assert "Perception by hearing" in levels.run("check Kot perception").text
    assert "without a roll" in levels.run("check Kot perception by=sight").text


def test_a_typed_total_moves_with_a_spell_s_score(grim):
    grim.create("Kot", **PLAIN, skills="Climb +7, Hide +1")
    grim.run("""cast Kot "bull's strength" Kot""")
    assert totals(grim, "climb", "hide") == [9, 1]


def test_the_healing_skill_and_the_medicine_column_are_one_figure(grim):
    grim.create("Kot", **PLAIN, wis="14", skills="Heal 4 ranks")
    assert grim.view("Kot").actor.medicine()[0].total == 6
    grim.run("set Kot medicine=9")
    assert totals(grim, "heal") == [9]
    grim.run("set Kot 'skills=Heal +3'")
    assert grim.view("Kot").stats["medicine"].value == 3


def test_a_grappler_uses_athletics(levels):
    levels.create("Kot", **PLAIN, skills="Athletics +9")
    levels.create("Mysz", **PLAIN, skills="Acrobatics +4")
    levels.run("attack Kot Mysz grapple opposed=5 resist=9")
    assert "grappled" in levels.show("Mysz")["conditions"]
    levels.run("escape Mysz opposed=11 resist=5")
    assert "grappled" not in levels.show("Mysz")["conditions"]


def test_a_feature_cannot_name_a_skill_that_does_not_exist():
    effect = Effect(modifiers=(Modifier(on=Selector.CHECK, value=2, when=("skill=climbing",)),))
    with pytest.raises(Refusal):
        validation.check(effect, "Gloves", ())


def test_a_mistyped_skill_gets_the_nearest(grim):
    grim.create("Kot", **PLAIN)
    assert "Climb" in explain(grim.refused("set Kot 'skills=Clmb +2'"))
    assert "4 ranks" in explain(grim.refused("set Kot skills=Climb"))
    assert "neither an ability nor a skill" in explain(grim.refused("check Kot stealth"))


def test_a_group_check_takes_typed_dice_and_is_one_undo_step(new_game):
    game = new_game("levels")
    for name in ("Kot", "Pies", "Mysz"):
        game.create(name, side="party", classes="Rogue 1", skills="Stealth", away=name == "Mysz")
    entries = len(game.run("log").data)
    reply = game.run("group-check stealth dc=12 check:Kot=10 check:Pies=9")
    assert "Successes: 1 of 2, which is at least half" in reply.text
    game.run("undo")
    assert len(game.run("log").data) == entries


def test_the_party_s_passive_scores_feel_disadvantage(new_game):
    game = new_game("levels")
    game.create("Kot", side="party", classes="Rogue 1", skills="Perception +4", injuries="left-eye")
    figures = game.run("party stealth").data["Kot"]
    assert (figures["passive-perception"], figures["stealth"], figures["save_dex"]) == (9, 0, 2)
