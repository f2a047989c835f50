"""The opposed roll, its modifiers, threats and sneak attack."""

import pytest

from gm_screen.rules.requests import CombatContext
from tests.rules.bench import grim, refusal, strike

CRITICAL = {"attack": 20, "defence": 2, "confirm": 20, "confirm_defence": 2}
MISS = {"attack": 2, "defence": 20}


def swordsman(ruling="", **columns):
    return grim(ruling, **{"attacks": "Longsword +5 melee 1d8+3", **columns})


def guard(**columns):
    """Defence +10: 4 base, 3 Dex, 2 shield and 1 dodge."""
    return grim(**{"classes": "Fighter 4", "con": 36, "dex": 16, "shield": "heavy", "dodge": 1, **columns})


def lowest_threat(attacker, flags="", aim=""):
    return strike(attacker, guard(), flags, aim=aim, **MISS).against("attack")


@pytest.mark.parametrize(
    ("bonus", "attack", "defence", "verdict"),
    [
        (5, 15, 10, "misses"),
        (5, 16, 10, "hits"),
        (50, 1, 2, "misses"),
        (50, 1, 1, "misses"),
        (50, 19, 20, "misses"),
        (50, 20, 20, "misses"),
        (-50, 20, 19, "hits"),
        (-50, 2, 1, "hits"),
    ],
)
def test_a_tie_misses_and_natural_rolls_decide_in_their_order(bonus, attack, defence, verdict):
    attacker = grim(attacks=f"Club {bonus:+} melee 1d6")
    rolls = {"attack": attack, "defence": defence, "confirm": 1, "confirm_defence": 5, "damage": 1}
    assert strike(attacker, guard(), **rolls).verdict == verdict


def test_a_threat_is_confirmed_by_a_second_opposed_roll_with_the_same_modifiers():
    rolls = {"attack": 19, "defence": 2, "confirm_defence": 10, "damage": 2}
    assert strike(swordsman(), guard(), "flanking", confirm=13, **rolls).verdict == "hits"
    assert strike(swordsman(), guard(), "flanking", confirm=14, **rolls).verdict == "hits-critically"


def test_a_threat_that_misses_is_a_miss():
    assert strike(swordsman(), guard(), attack=19, defence=19).verdict == "misses"


def test_under_the_ruling_a_threat_needs_no_confirming():
    outcome = strike(swordsman("confirm=none"), guard(), attack=19, defence=2, damage=2)
    assert outcome.verdict == "hits-critically"


def test_the_threat_range_widens_with_base_attack():
    widths = [20 - lowest_threat(grim(classes=f"Fighter {level}", attacks="Club")) for level in range(1, 28)]
    assert widths == [0] * 5 + [1] * 5 + [2] * 5 + [3] * 5 + [4] * 7


def test_keen_comes_first_and_the_threat_shot_doubles_last():
    duellist = grim(classes="Rogue 8", attacks="Keen longsword")
    assert lowest_threat(duellist) == 21 - (4 + 1)
    assert lowest_threat(duellist, "sneak", "threat") == 21 - 2 * (4 + 1 + 2)


def test_the_threat_range_is_never_wider_than_two_to_twenty():
    assert lowest_threat(grim(classes="Rogue 20", attacks="Keen rapier"), "sneak", "threat") == 2


def test_the_printed_table_of_sneak_attack():
    rogues = [swordsman(sneak_dice=dice) for dice in range(1, 11)]
    bonuses = [strike(rogue, guard(), "sneak", **MISS).bonus("attack") - 5 for rogue in rogues]
    assert bonuses == [4, 4, 5, 5, 6, 6, 7, 7, 8, 8]
    assert [19 - lowest_threat(rogue, "sneak") for rogue in rogues] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


def test_a_rogue_gains_a_sneak_die_at_each_odd_level():
    assert [grim(classes=f"Rogue {level}").sneak_dice.total for level in (1, 2, 3, 19, 20)] == [
        1,
        1,
        2,
        10,
        10,
    ]


def test_a_sneak_attack_helps_the_confirmation_and_adds_no_dice():
    outcome = strike(swordsman(sneak_dice=3), guard(), "sneak", damage=2, **CRITICAL)
    assert (outcome.bonus("confirm"), outcome.bonus("defence"), outcome.lost) == (10, 10, 5)


def test_a_sneak_attack_needs_sneak_dice():
    assert refusal(strike, swordsman(), guard(), "sneak") == "no-sneak-attack"


def test_those_immune_to_criticals_suffer_neither_them_nor_sneak_attack():
    outcome = strike(swordsman(sneak_dice=3), grim(type="undead"), "sneak", attack=20, defence=2, damage=1)
    assert (outcome.verdict, outcome.bonus("attack")) == ("hits", 5)
    assert "remind-no-vitals" in outcome.reminders


@pytest.mark.parametrize(
    ("columns", "flags", "defence"),
    [
        ({}, "", 10),
        ({}, "flat-footed", 2),
        ({"dex": 6}, "flat-footed", 0),
        ({}, "invisible", 6),
        ({}, "touch", 8),
        ({"traits": "uncanny-dodge"}, "flat-footed invisible", 10),
        ({"traits": "uncanny-dodge", "conditions": "stunned"}, "", 0),
        ({"conditions": "flat-footed"}, "", 2),
        ({"conditions": "blinded"}, "", 4),
        ({"conditions": "stunned"}, "", 0),
        ({"conditions": "charging"}, "", 8),
        ({"conditions": "prone"}, "", 6),
        ({"conditions": "helpless"}, "", 2 - 5 - 4),
        ({"conditions": "helpless", "dex": 6}, "", 2 - 5 - 4),
        ({"health": -1}, "", 2 - 5 - 4),
        ({"health": 1}, "", 10),
    ],
)
def test_defence_in_melee_as_the_situation_leaves_it(columns, flags, defence):
    assert strike(swordsman(), guard(**columns), flags, **MISS).bonus("defence") == defence


@pytest.mark.parametrize(
    ("conditions", "cover", "defence"),
    [("prone", "", 14), ("helpless", "", -3), ("", "half", 14), ("", "three-quarters", 18)],
)
def test_defence_against_missiles(conditions, cover, defence):
    outcome = strike(grim(attacks="Longbow"), guard(conditions=conditions), cover=cover, **MISS)
    assert outcome.bonus("defence") == defence


def test_whoever_has_not_yet_acted_is_flat_footed_unless_the_gm_says_not():
    combat = CombatContext(in_fight=True, target_unready=True)
    assert strike(swordsman(), guard(), combat=combat, **MISS).bonus("defence") == 2
    assert strike(swordsman(), guard(), "no-flat-footed", combat=combat, **MISS).bonus("defence") == 10


@pytest.mark.parametrize(
    ("conditions", "flags", "bonus"),
    [
        ("", "flanking", 7),
        ("", "invisible", 7),
        ("invisible", "", 7),
        ("charging", "", 7),
        ("prone", "", 1),
        ("shaken", "", 3),
        ("", "nonlethal", 1),
    ],
)
def test_the_attack_bonus_as_the_situation_leaves_it(conditions, flags, bonus):
    assert strike(swordsman(conditions=conditions), guard(), flags, **MISS).bonus("attack") == bonus


def test_flanking_does_not_help_an_archer():
    assert strike(grim(attacks="Longbow"), guard(), "flanking", **MISS).bonus("attack") == 0


def test_a_called_total_stands_and_is_no_threat():
    outcome = strike(swordsman(), guard(), attack_total=40, defence_total=39, damage_total=17)
    assert (outcome.verdict, outcome.lost) == ("hits", 17)


def test_a_called_total_with_its_die_can_threaten():
    outcome = strike(swordsman(), guard(), attack_total=31, damage=2, **CRITICAL)
    assert (outcome.verdict, outcome.steps["attack"].total) == ("hits-critically", 31)


@pytest.mark.parametrize("rolls", [{"attack": 21}, {"attack": 0}, {"attack": 15, "defence": 2, "damage": 9}])
def test_what_the_dice_cannot_show_is_refused(rolls):
    assert refusal(strike, swordsman(), guard(), **rolls) == "dice-cannot-show"


def test_a_blow_that_cannot_be_struck_is_refused():
    attacker = swordsman()
    assert refusal(strike, attacker, attacker) == "attacks-itself"
    assert refusal(strike, attacker, guard(health=-10)) == "is-dead"
    assert refusal(strike, attacker, guard(), cover="total") == "total-cover"


@pytest.mark.parametrize("columns", [{"health": -1}, {"injuries": "left-arm, right-arm"}])
def test_the_unconscious_and_armless_attack_only_on_the_gms_word(columns):
    assert refusal(strike, swordsman(**columns), guard(), **MISS) == "cannot-attack"
    assert strike(swordsman(**columns), guard(), "anyway", **MISS).verdict == "misses"


@pytest.mark.parametrize(
    ("conditions", "reminder"),
    [("stunned", "remind-condition"), ("disarmed", "remind-condition")],
)
def test_the_gm_is_reminded_of_what_hinders_the_attacker(conditions, reminder):
    assert strike(swordsman(conditions=conditions), guard(), **MISS).reminders == [reminder]


@pytest.mark.parametrize("columns", [{"injuries": "left-leg"}, {"health": 1}])
def test_the_gm_is_reminded_that_the_lame_and_severely_wounded_cannot_charge(columns):
    assert strike(swordsman(**columns), guard(), **MISS).reminders == []
    charger = swordsman(conditions="charging", **columns)
    assert strike(charger, guard(), **MISS).reminders == ["remind-condition"]


def test_attacking_costs_a_disabled_creature_a_hit_point():
    attacker = strike(swordsman(health=0), guard(), **MISS).attacker
    assert (attacker.health, attacker.status) == (-1, "dying")
