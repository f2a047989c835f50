"""Every row of the table of called shots, and what its injury does to later rolls."""

import pytest

from tests.rules.bench import grim, rounds_of, strike

MISS = {"attack": 2, "defence": 20}
HIT = {"attack": 10, "defence": 1, "damage": 6}
CRITICAL = {"attack": 20, "defence": 2, "confirm": 20, "confirm_defence": 2, "damage": 6}
SHRUGGED_OFF = {"save": 20, "rounds": 3, "opposed": 1, "resist": 20}


def shot(aim, rolls, ruling="", target=None, **more):
    """A longsword, 1d8+3 and ×2, against 100 HP and Fortitude +0."""
    attacker = grim(ruling, attacks="Longsword +0 melee 1d8+3")
    struck = grim(ruling, **{"con": 100, "fortitude": 0, "attacks": "Club", **(target or {})})
    return strike(attacker, struck, aim=aim, **{**rolls, **more})


@pytest.mark.parametrize(
    ("aim", "penalty", "on_a_hit", "dice", "on_a_critical", "injuries"),
    [
        ("left-arm", -4, 4, "2d8", 4, ("left-arm",)),
        ("chest", -4, 9, "2d8", 9, ()),
        ("right-ear", -8, 9, "2d8", 9, ("right-ear",)),
        ("left-eye", -10, 9, "3d8", 9, ("left-eye",)),
        ("right-leg", -4, 4, "2d8", 4, ("right-leg",)),
        ("right-hand", -6, 4, "2d8", 4, ("right-hand",)),
        ("head", -6, 9, "2d8", 6 + 3 * 2, ("head",)),
        ("aorta", -8, 9, "2d8", 9, ()),
        ("silent", -6, 9, "2d8", 9, ()),
        ("vitals", -8, 9, "3d8", 6 + 3 * 3, ()),
        ("threat", -4, 9, "2d8", 9, ()),
    ],
)
def test_each_row_on_a_hit_and_on_a_critical(aim, penalty, on_a_hit, dice, on_a_critical, injuries):
    hit, critical = shot(aim, HIT, **SHRUGGED_OFF), shot(aim, CRITICAL, **SHRUGGED_OFF)
    assert (hit.bonus("attack"), hit.dice("damage"), hit.lost) == (penalty, "1d8", on_a_hit)
    assert hit.actor.injuries == ()
    assert (critical.bonus("confirm"), critical.dice("damage")) == (penalty, dice)
    assert (critical.lost, critical.actor.injuries) == (on_a_critical, injuries)


@pytest.mark.parametrize(
    ("target", "penalty"),
    [
        ({"armour": "leather"}, -4),
        ({"armour": "chainmail"}, -6),
        ({"armour": "full plate"}, -8),
        ({"natural_armour": 1}, -8),
        ({"armour": "chain shirt", "natural_armour": 3}, -4),
        ({"armour": "chain shirt", "natural_armour": 4}, -8),
        ({}, 0),
    ],
)
def test_piercing_takes_the_row_of_the_thicker_layer_and_the_harsher_on_a_tie(target, penalty):
    assert shot("pierce", MISS, target=target).bonus("attack") == penalty


def test_the_penalties_of_joined_rows_add():
    outcome = shot("left-arm+threat+pierce", MISS, target={"armour": "chainmail"})
    assert (outcome.bonus("attack"), outcome.reminders) == (-14, ["remind-provokes"])


def test_two_plain_rows_are_allowed_with_a_reminder():
    assert "remind-one-aim" in shot("head+chest", MISS).reminders


def test_a_sneak_attacks_called_shot_provokes_nothing():
    outcome = strike(grim(classes="Rogue 1"), grim(), "sneak", aim="head", **MISS)
    assert outcome.reminders == ["remind-only-attack"]


def test_a_limb_shot_halves_to_at_least_one_and_before_protection():
    assert strike(grim(attacks="Club"), grim(), aim="left-arm", attack=10, defence=1, damage=1).lost == 1
    assert shot("left-arm", HIT, target={"natural_armour": 3}).lost == 9 // 2 - 3


@pytest.mark.parametrize(("aim", "dice"), [("head", "2d8"), ("vitals", "3d8")])
def test_under_the_ruling_a_vital_critical_is_an_ordinary_one_doubled(aim, dice):
    outcome = shot(aim, CRITICAL, "vital-critical=double", save=20)
    assert (outcome.dice("damage"), outcome.lost) == (dice, 18)


def test_a_blow_to_the_head_stuns_for_a_round_unless_fortitude_meets_five_and_the_loss():
    armoured = {"natural_armour": 4}
    assert rounds_of(shot("head", HIT, target=armoured, save=9).actor) == {"stunned": 1}
    assert rounds_of(shot("head", HIT, target=armoured, save=10).actor) == {}


def test_a_natural_one_fails_a_save_and_a_natural_twenty_makes_it():
    assert shot("head", HIT, target={"fortitude": 50}, save=1).actor.has("stunned")
    assert not shot("head", HIT, target={"fortitude": -50}, save=20).actor.has("stunned")


def test_the_save_already_suffers_the_blows_wounds_and_injury():
    outcome = shot("head", CRITICAL, target={"health": 60}, save=20)
    assert (outcome.against("save"), outcome.bonus("save")) == (17, -4 - 2)


@pytest.mark.parametrize("condition", ["stunned", "deafened"])
def test_a_blow_to_the_ear_stuns_or_deafens_as_ruled(condition):
    outcome = shot("left-ear", HIT, f"ear={condition}", save=13, rounds=3)
    assert (outcome.against("save"), outcome.dice("rounds")) == (14, "1d4")
    assert rounds_of(outcome.actor) == {condition: 3}


def test_a_blow_to_the_eye_blinds_it_for_some_rounds_as_a_condition():
    outcome = shot("left-eye", HIT, rounds=7)
    assert (outcome.dice("rounds"), rounds_of(outcome.actor)) == ("2d6", {"blind-left-eye": 7})
    assert penalties(outcome.actor) == penalties(grim(injuries="left-eye"))


def test_an_eye_both_ruined_and_blinded_counts_once():
    assert penalties(shot("left-eye", CRITICAL, rounds=7).actor)["attack"] == -2


def test_a_leg_shot_is_a_trip_against_the_better_of_str_and_dex():
    nimble = {"dex": 14}
    assert shot("left-leg", HIT, target=nimble, opposed=13, resist=10).actor.has("prone")
    assert not shot("left-leg", HIT, target=nimble, opposed=12, resist=10).actor.has("prone")


def test_a_tied_trip_goes_to_the_higher_bonus_and_then_to_the_defender():
    assert shot("left-leg", HIT, target={"size": "small"}, opposed=10, resist=14).actor.has("prone")
    assert not shot("left-leg", HIT, opposed=10, resist=10).actor.has("prone")


def test_a_hand_shot_is_a_disarm_only_if_that_hand_holds_something():
    assert shot("right-hand", HIT, opposed=11, resist=10).actor.has("disarmed")
    assert "opposed" not in shot("left-hand", HIT).steps


@pytest.mark.parametrize(("weapon", "bonus"), [("Greatsword", 4), ("Dagger", -4), ("Longbow", -4)])
def test_the_weapon_held_helps_or_hinders_against_a_disarm(weapon, bonus):
    assert shot("right-hand", HIT, target={"attacks": weapon}, **SHRUGGED_OFF).bonus("resist") == bonus


def test_only_a_critical_to_the_aorta_bleeds():
    assert shot("aorta", HIT).actor.conditions == ()
    assert shot("aorta", CRITICAL).actor.conditions == ("bleeding",)


@pytest.mark.parametrize(("health", "silenced"), [(50, False), (5, True), (-5, True)])
def test_a_silent_shot_silences_a_target_that_drops_or_dies(health, silenced):
    assert ("makes-no-sound" in shot("silent", HIT, target={"health": health}).events) == silenced


@pytest.mark.parametrize("aim", ["head", "left-ear", "left-eye", "left-arm", "aorta"])
@pytest.mark.parametrize("target", [{"natural_armour": 50}, {"type": "plant"}])
def test_no_stun_injury_or_bleeding_without_loss_or_without_vitals(aim, target):
    struck = shot(aim, CRITICAL, target=target).actor
    assert (struck.conditions, struck.injuries) == ((), ())


@pytest.mark.parametrize(("aim", "condition"), [("left-leg", "prone"), ("right-hand", "disarmed")])
def test_trip_and_disarm_are_rolled_even_when_nothing_is_lost(aim, condition):
    outcome = shot(aim, CRITICAL, target={"natural_armour": 50}, opposed=20, resist=1)
    assert (outcome.lost, outcome.actor.conditions, outcome.actor.injuries) == (0, (condition,), ())


def penalties(actor):
    """How each roll differs from that of the same creature unharmed."""

    def rolls(each):
        return {
            "attack": strike(each, grim(), "anyway", **MISS).bonus("attack"),
            "defence": strike(grim(), each, **MISS).bonus("defence"),
            **{save: each.save(save).total for save in ("fortitude", "reflex", "will")},
            **{ability: each.ability_check(ability).total for ability in ("str", "dex")},
            "initiative": each.initiative()[0].total,
            "heal": each.medicine()[0].total,
        }

    whole = rolls(actor.with_state(damage=0, injuries=(), conditions=()))
    return {name: total - whole[name] for name, total in rolls(actor).items() if total != whole[name]}


@pytest.mark.parametrize(
    ("injury", "hindered"),
    [
        ("left-arm", "attack str heal"),
        ("right-hand", "attack heal"),
        ("left-hand", "heal"),
        ("left-leg", "defence reflex dex initiative"),
        ("left-eye", "attack reflex dex initiative"),
        ("left-ear", "initiative"),
        ("head", "attack fortitude reflex will str dex initiative heal"),
    ],
)
def test_an_injury_takes_two_from_later_rolls(injury, hindered):
    assert penalties(grim(attacks="Club", injuries=injury)) == dict.fromkeys(hindered.split(), -2)


def test_a_crippled_hand_hinders_only_a_weapon_held_in_it():
    assert (
        strike(grim(attacks="Club", injuries="right-hand"), grim(), "other-hand", **MISS).bonus("attack") == 0
    )
    assert penalties(grim(attacks="Greatsword", injuries="left-hand"))["attack"] == -2
    assert "attack" not in penalties(grim(attacks="Bite +0 melee 1d6", injuries="right-hand"))


def test_different_injuries_and_wounds_add_up():
    assert penalties(grim(attacks="Club", health=7, injuries="head, left-arm, left-eye"))["attack"] == -8


def test_the_same_injury_counts_once():
    assert shot("left-arm", CRITICAL, target={"injuries": "left-arm"}).actor.injuries == ("left-arm",)


def test_both_eyes_blind_and_both_ears_deafen():
    assert grim(injuries="left-eye, right-eye").conditions == ("blinded",)
    assert "blinded" in grim(injuries="left-eye", conditions="blind-right-eye").conditions
    assert grim(injuries="left-ear, right-ear").conditions == ("deafened",)


def test_with_both_legs_crippled_a_creature_crawls_and_is_denied_dex():
    actor = grim(classes="Fighter 4", dex=16, injuries="left-leg, right-leg")
    assert (actor.speed().total, actor.defence().total) == (5, -4)
