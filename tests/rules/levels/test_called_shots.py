"""The called shots that GM Screen adds to Health Levels."""

import pytest

from tests.rules.bench import days, levels, refusal, rounds_of, strike


def shot(aim, target=None, *, attack=15, damage=4, **rolls):
    struck = levels(**{"classes": "Fighter 7", "attacks": "Club", **(target or {})})
    attacker = levels(attacks="Longsword +0 melee 1d8+3")
    return strike(attacker, struck, aim=aim, attack=attack, damage=damage, **{"soak": 0, **rolls})


def edge(attack, injuries, flags=""):
    return strike(levels(attacks=attack, injuries=injuries), levels(), flags, attack=1).edge("attack")


@pytest.mark.parametrize(
    ("aim", "penalty", "lost", "conditions"),
    [
        ("left-arm", -2, 2, {}),
        ("left-leg", -2, 2, {"prone": None}),
        ("right-hand", -3, 2, {"disarmed": None}),
        ("left-hand", -3, 2, {}),
        ("head", -3, 5, {"stunned": 1}),
        ("left-ear", -4, 5, {}),
        ("right-eye", -5, 5, {}),
    ],
)
def test_each_aim_on_a_hit_and_on_a_critical(aim, penalty, lost, conditions):
    hit, critical = shot(aim, damage=5), shot(aim, attack=20, damage=5)
    assert (hit.bonus("attack"), hit.lost, hit.actor.injuries, hit.actor.conditions) == (
        penalty,
        lost,
        (),
        (),
    )
    assert (critical.lost, critical.actor.injuries, rounds_of(critical.actor)) == (lost, (aim,), conditions)


def test_a_limb_shot_halves_before_armour():
    assert shot("left-arm", {"armour": "hide"}, damage=7, armour=2).lost == 1


def test_a_hit_that_leaves_a_serious_wound_injures():
    assert shot("left-ear", {"health": 8}).actor.injuries == ()
    assert shot("left-ear", {"health": 7}).actor.injuries == ("left-ear",)


@pytest.mark.parametrize("target", [{"health": 2, "armour": "plate"}, {"temporary": 9}])
def test_a_critical_that_takes_no_level_does_not_injure(target):
    assert shot("head", target, attack=20, armour=8).actor.injuries == ()


def test_there_is_one_aim_at_a_time():
    assert refusal(shot, "head+left-arm") == "one-aim-only"


@pytest.mark.parametrize("part", ["arm", "hand"])
def test_an_injured_arm_or_hand_hinders_attacks_made_with_it(part):
    assert edge("Club", f"right-{part}") == edge("Greatsword", f"left-{part}") == -1
    assert edge("Club", f"left-{part}") == edge("Club", f"right-{part}", "other-hand") == 0


def test_an_injured_eye_hinders_ranged_attacks_only():
    assert (edge("Sling", "left-eye"), edge("Club", "left-eye")) == (-1, 0)


def test_an_injured_head_hinders_medicine_but_not_initiative():
    actor = levels(injuries="head")
    assert (actor.medicine()[1].sign, actor.initiative()[1].sign) == (-1, 0)


def test_an_injured_leg_halves_speed_on_top_of_wounds():
    assert [levels(injuries="left-leg", health=health).speed().total for health in (8, 3)] == [15, 10]


@pytest.mark.parametrize(("part", "condition"), [("eye", "blinded"), ("ear", "deafened"), ("leg", "prone")])
def test_both_of_a_pair_bring_a_condition(part, condition):
    assert levels(injuries=f"left-{part}, right-{part}").conditions == (condition,)


def test_injuries_last_until_full_health_unless_permanent():
    patient = levels(health=6, injuries="head, left-hand!")
    assert (days(patient, 1).injuries, days(patient, 2).injuries) == (("head", "left-hand"), ("left-hand",))
