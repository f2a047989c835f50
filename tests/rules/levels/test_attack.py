"""The attack roll, shields and cover, defence dice and saves."""

import pytest

from gm_screen.rules.requests import CombatContext
from tests.rules.bench import days, do, levels, refusal, strike

IN_FIGHT = CombatContext(in_fight=True)
SWORD, BOW = "Longsword +5 melee 1d8+3", "Longbow +5 ranged 1d8+3"
FLAME = "2d6 fire DC 15 Dex half"


def armed(attack=SWORD, **columns):
    return levels(attacks=attack, **columns)


def hero(**columns):
    """AC 10, with 11 defence dice of 10 sides."""
    return levels(**{"classes": "Fighter 7", **columns})


def ac(target, attack=SWORD, flags="", cover="", **attacker):
    return strike(armed(attack, **attacker), target, flags, cover=cover, attack=1).against("attack")


def parry(target, dice, combat=IN_FIGHT):
    return strike(armed(), target, combat=combat, attack=5, spend=dice, defence=dice).actor


@pytest.mark.parametrize(
    ("bonus", "die", "verdict"),
    [(5, 4, "misses"), (5, 5, "hits"), (50, 1, "misses"), (-50, 20, "hits-critically")],
)
def test_an_attack_hits_at_ac_and_natural_rolls_decide(bonus, die, verdict):
    assert strike(armed(f"Club {bonus:+} melee 1d4"), hero(), attack=die, damage=0).verdict == verdict


def test_a_called_total_stands_and_is_no_critical():
    outcome = strike(armed(), hero(), attack_total=25, damage=0)
    assert (outcome.verdict, outcome.pool("damage")) == ("hits", 7 + 5)


def test_a_total_beyond_all_reason_is_refused_rather_than_rolled_as_a_pool():
    assert refusal(strike, armed(), hero(), attack_total=999_999_999, damage=0) == "out-of-range"


@pytest.mark.parametrize(
    ("shield", "melee", "ranged", "dex_save"),
    [
        ("off-hand weapon", 2, 0, 0),
        ("buckler", 2, 0, 0),
        ("small shield", 2, 2, 0),
        ("shield", 2, 2, 0),
        ("large shield", 2, 2, 2),
        ("pavise", 5, 5, 5),
    ],
)
@pytest.mark.parametrize(("cover", "bonus"), [("", 0), ("half", 2), ("three-quarters", 5)])
def test_of_shield_and_cover_the_higher_counts(shield, melee, ranged, dex_save, cover, bonus):
    target = hero(shield=shield)
    assert ac(target, SWORD, cover=cover) == 10 + max(melee, bonus)
    assert ac(target, BOW, cover=cover) == 10 + max(ranged, bonus)
    burnt = strike(armed(), target, cover=cover, plus=FLAME, attack=19, damage=0, extra=1, save=20)
    assert burnt.bonus("save") == max(dex_save, bonus)


def test_total_cover_cannot_be_targeted():
    assert refusal(strike, armed(), hero(), cover="total") == "total-cover"


@pytest.mark.parametrize(
    ("shield", "size", "flags", "expected"),
    [
        ("buckler", "large", "", 12),
        ("buckler", "huge", "", 10),
        ("off-hand weapon", "huge", "", 10),
        ("buckler", "huge", "no-past-shield", 12),
        ("buckler", "medium", "past-shield", 10),
        ("small shield", "gargantuan", "past-shield", 12),
    ],
)
def test_the_two_least_shields_fail_against_an_attacker_two_sizes_larger(shield, size, flags, expected):
    assert ac(hero(shield=shield), flags=flags, size=size) == expected


def test_defence_dice_must_raise_ac_strictly_above_the_total():
    assert strike(armed(), hero(), attack=10, spend=2, defence=5, damage=0).verdict == "hits"
    assert strike(armed(), hero(), attack=10, spend=2, defence=6).verdict == "misses"


def test_a_natural_twenty_still_hits_with_a_smaller_margin():
    pools = [
        strike(armed(), hero(), attack=20, spend=3, defence=defence, damage=0).pool("damage")
        for defence in (3, 30)
    ]
    assert pools == [8 + 3 + 4, 8 + 3]


def test_no_defence_dice_go_on_a_miss():
    assert strike(armed(), hero(), attack=2, spend=3).actor.defence_dice == 11


def test_a_called_defence_total_is_the_final_ac():
    assert strike(armed(), hero(), attack=10, spend=1, defence_total=16).verdict == "misses"
    assert refusal(strike, armed(), hero(), attack=10, spend=1, defence_total=6) == "defence-total-too-low"


def test_at_most_three_defence_dice_go_on_one_attack_and_no_more_than_are_left():
    assert refusal(parry, hero(), 4) == "cannot-spend"
    assert refusal(parry, hero(defence_dice=1), 2) == "cannot-spend"


def test_half_of_the_full_pool_can_be_spent_in_a_round():
    target = parry(hero(defence_dice=6), 3)
    assert refusal(parry, target, 3) == "cannot-spend"
    assert refusal(parry, parry(target, 2), 1) == "cannot-spend"


def test_the_smallest_pool_still_allows_three_dice_a_round():
    assert parry(hero(classes="Fighter 1"), 3).defence_dice == 2


def test_outside_a_fight_there_is_no_limit_a_round():
    assert (
        parry(parry(parry(hero(), 3, CombatContext()), 3, CombatContext()), 3, CombatContext()).defence_dice
        == 2
    )


def test_the_count_restarts_with_each_round(new_game):
    game, request = new_game("levels", "druzyna.csv"), "attack borzywoj zaneta attack=6 spend=3 defence=9"
    game.run("fight borzywoj=20 zaneta=10", request, "next")
    assert game.refused(request).code == "cannot-spend"
    game.run("next", request)
    assert game.show("zaneta")["defence_dice"] == 5


@pytest.mark.parametrize(
    "columns",
    [{"conditions": "incapacitated"}, {"conditions": "stunned"}, {"health": 0}, {"defence_dice": 0}],
)
def test_whoever_cannot_spend_defence_dice_is_not_waited_for(columns):
    target = hero(side="party", **columns)
    outcome = strike(armed(), target, attack=10, damage=0)
    assert (outcome.pool("spend"), outcome.steps["spend"].roll.own_dice) == (0, False)
    assert outcome.actor.defence_dice == target.defence_dice
    assert refusal(parry, target, 1) == "cannot-spend"


def test_any_rest_restores_all_defence_dice():
    tired = hero(defence_dice=0)
    assert do("short_rest", tired).actor.defence_dice == days(tired, 1, resting=False).defence_dice == 11


def test_defence_dice_can_turn_a_failed_save():
    rolls = {"attack": 10, "damage": 0, "extra": 5, "soak": 0, "save": 10, "save_spend": 1}
    saved, burnt = (strike(armed(), hero(), plus=FLAME, save_defence=die, **rolls) for die in (5, 4))
    assert (saved.lost, burnt.lost) == (2, 5)
    assert saved.actor.defence_dice == burnt.actor.defence_dice == 10


def test_the_stunned_fail_dex_saves_without_a_roll():
    assert (
        strike(armed(), hero(conditions="stunned"), plus=FLAME, attack=10, damage=0, extra=4, soak=0).lost
        == 4
    )


def test_the_last_level_gives_disadvantage_on_saves():
    assert (
        strike(armed(), hero(health=1), plus=FLAME, attack=10, damage=0, extra=1, save=20).edge("save") == -1
    )


@pytest.mark.parametrize(
    ("attack", "attacker", "target", "flags", "edge"),
    [
        (SWORD, {}, "", "advantage", 1),
        (SWORD, {}, "", "disadvantage", -1),
        (SWORD, {}, "", "invisible", 1),
        (SWORD, {"health": 2}, "", "", 0),
        (SWORD, {"health": 1}, "", "", -1),
        (SWORD, {"health": 1, "conditions": "poisoned"}, "", "advantage", 0),
        (SWORD, {}, "prone", "", 1),
        (BOW, {}, "prone", "", -1),
        (BOW, {}, "stunned", "", 1),
        (BOW, {}, "unconscious", "", 0),
        (SWORD, {}, "invisible", "", -1),
    ],
)
def test_advantage_and_disadvantage(attack, attacker, target, flags, edge):
    assert strike(armed(attack, **attacker), hero(conditions=target), flags, attack=1).edge("attack") == edge


@pytest.mark.parametrize(
    ("attack", "flags", "verdict"),
    [(SWORD, "", "hits-critically"), (SWORD, "no-sure-critical", "hits"), (BOW, "", "hits")],
)
def test_a_melee_hit_on_the_helpless_is_a_critical(attack, flags, verdict):
    assert strike(armed(attack), hero(conditions="paralyzed"), flags, attack=10, damage=0).verdict == verdict


def test_the_dying_cannot_attack_and_the_stunned_are_only_reminded():
    assert refusal(strike, hero(health=0), hero(), attack=1) == "cannot-attack"
    assert strike(hero(conditions="stunned"), hero(), attack=1).reminders == ["remind-condition"]
