import pytest

from gm_screen.domain.features.model import parts_of
from gm_screen.domain.structs import replace
from gm_screen.rules import rule_set
from gm_screen.rules.advancement import advanced
from gm_screen.services.roster.editing import edited
from gm_screen.srd.bestiary import built_in


def monster(rules, name):
    return next(each for each in built_in(rule_set(rules).edition.name) if each.name == name)


def grown(rules, name, **fields):
    return edited(monster(rules, name), fields, rule_set(rules), []).sheet


def printed(sheet):
    return [(each.bonus, str(each.damage)) for each in sheet.attacks]


def figures(features, field):
    return [found for each in features for part in parts_of(each) if (found := getattr(part, field, ""))]


def test_a_troll_barbarian_s_attacks_and_rend_move_by_the_difference():
    troll = grown("grim", "Troll", classes="Barbarian 4", str="27")
    assert printed(troll) == [(15, "1d6+8"), (10, "1d6+4")]
    assert "2d6+12" in figures(troll.attacks[0].features, "amount")
    assert troll.overrides["will"] == 4


def test_a_sole_natural_attack_takes_half_again_its_str_and_grows_with_size():
    assert printed(grown("grim", "Wolf", hit_dice="4d8", size="large", str="21")) == [(8, "1d8+7")]


def test_a_dc_of_3_5_follows_half_the_racial_hit_dice_and_its_ability():
    assert set(figures(grown("grim", "Ghoul", hit_dice="6d12", cha="16").attacks[1].features, "dc")) == {16}
    assert set(figures(grown("grim", "Ghoul", classes="Rogue 6").attacks[1].features, "dc")) == {12}


def test_a_dragon_of_5e_gains_proficiency_in_attacks_saves_and_breath():
    dragon = grown("levels", "Young Red Dragon", hit_dice="21d10", str="25", con="23")
    assert printed(dragon) == [(12, "2d10+7"), (12, "2d6+7")]
    assert dragon.overrides == {"save_dex": 5, "save_con": 11, "save_wis": 5, "save_cha": 9}
    assert figures(dragon.features, "dc") == [19]
    assert int(dragon.original["hp"]) > 178


def test_claws_that_go_by_dex_follow_dex():
    assert printed(grown("levels", "Ghoul", dex="19", str="20"))[1] == (6, "2d4+4")


def test_expertise_gains_twice():
    rules = rule_set("levels")
    goblin = edited(monster("levels", "Goblin"), {"skills": "Stealth +6, Insight +1"}, rules, [])
    assert edited(goblin, {"hit_dice": "5d6"}, rules, []).sheet.skills == {"stealth": 8, "insight": 2}


def test_a_total_typed_in_the_same_edit_stands_even_if_it_is_the_old_one():
    troll = grown("grim", "Troll", hit_dice="12d8", will="3", attacks="Claw +9 melee 1d6+6 slashing")
    assert (printed(troll), troll.overrides["will"]) == ([(9, "1d6+6")], 3)


def test_in_the_editor_only_the_figure_that_was_changed_stands():
    before = monster("grim", "Troll")
    claw, bite = before.sheet.attacks
    changes = {"abilities": before.sheet.abilities | {"str": 27}, "attacks": (replace(claw, bonus=20), bite)}
    troll = advanced(before, replace(before.sheet, **changes), rule_set("grim"))
    assert printed(troll) == [(20, "1d6+8"), (6, "1d6+4")]


@pytest.mark.parametrize("rules_id", ["grim", "levels"])
def test_hit_dice_given_and_taken_back_leave_a_monster_s_attacks_as_printed(rules_id):
    rules = rule_set(rules_id)
    for each in (each for each in built_in(rules.edition.name)[::7] if each.sheet.hit_dice):
        sheet = advanced(each, replace(each.sheet, hit_dice=each.sheet.hit_dice + 4), rules)
        back = advanced(replace(each, sheet=sheet), replace(sheet, hit_dice=each.sheet.hit_dice), rules)
        assert back.attacks == each.sheet.attacks, each.name


def test_a_character_s_typed_totals_stand_and_the_reply_says_so(grim):
    attacks = "Longsword +9 melee 1d8+3"
    grim.create("Kot", side="party", classes="Fighter 5", will=4, attacks=attacks, skills="Climb +7")
    reply = grim.run("set Kot 'classes=Fighter 6' str=14").text
    assert "Typed totals stay as they are: Will" in reply
    assert "keep their typed bonus: Longsword" in reply
    assert (grim.show("Kot")["attacks"][0]["bonus"], grim.show("Kot")["skills"]["climb"]) == (9, 9)


def test_levelling_up_says_what_changed(grim):
    grim.create("Kot", side="party", classes="Fighter 5", attacks="Longsword")
    reply = grim.run("set Kot 'classes=Fighter 6'").text
    for change in ("Now of level 6", "Longsword: +5 → +6", "Fortitude: +4 → +5", "Attacks in a round 1 → 2"):
        assert change in reply
    assert "Attacks in a round" in grim.run("log Kot").text
    assert "→" not in grim.run("set Kot speed=20").text


@pytest.mark.parametrize(("rules", "xp"), [("grim", 28_000), ("levels", 1020)])
def test_a_new_fighter_8_starts_with_that_level_s_xp(new_game, rules, xp):
    game = new_game(rules)
    game.create("Kot", classes="Fighter 8")
    game.create("Pies", classes="Fighter 8", xp=0)
    assert [game.show(each)["xp"] for each in ("Kot", "Pies")] == [xp, 0]
