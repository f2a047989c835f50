"""From the damage dice, through Protection, to the hit points lost."""

import pytest

from tests.rules.bench import grim, strike

HIT = {"attack": 10, "defence": 1}
CRITICAL = {"attack": 20, "defence": 2, "confirm": 20, "confirm_defence": 2}


def lost(attack, flags="", aim="", plus="", rolls=None, **target):
    """What an attack, written as in a stat block, costs a creature with 100 HP."""
    attacker = grim(attacks=attack)
    return strike(attacker, grim(con=100, **target), flags, aim=aim, plus=plus, **HIT, **rolls or {}).lost


def test_damage_is_at_least_one_before_protection_and_may_be_none_after():
    assert lost("Club +0 melee 1d6-4", rolls={"damage": 1}) == 1
    assert lost("Club +0 melee 1d6-4", rolls={"damage": 1}, armour="padded") == 0


def test_a_critical_multiplies_the_weapon_dice_only():
    attacker = grim(attacks="Battleaxe +0 melee 1d8+3 plus 1d6 fire")
    outcome = strike(attacker, grim(con=100), damage=10, extra=4, **CRITICAL)
    assert (outcome.dice("damage"), outcome.dice("extra"), outcome.lost) == ("3d8", "1d6", 17)


def test_wounds_do_not_lessen_damage():
    assert strike(grim(attacks="Club", health=1), grim(), damage=4, **HIT).lost == 4


def test_a_net_hits_and_does_no_damage():
    assert lost("Net") == 0


def test_protection_stacks_with_damage_reduction_and_stays_when_that_is_bypassed():
    werewolf = {"natural_armour": 4, "damage_reduction": "15/silver"}
    assert lost("Club +0 melee 30", **werewolf) == 30 - 19
    assert lost("Club +0 melee 30", "silver", **werewolf) == 30 - 4
    assert lost("Silver club +0 melee 30", **werewolf) == 30 - 4


@pytest.mark.parametrize(
    ("attack", "reduction", "loss"),
    [
        ("+1 Club +0 melee 20", "5/magic", 20),
        ("Club +0 melee 20", "5/bludgeoning", 20),
        ("Longsword +0 melee 20", "5/bludgeoning", 15),
        ("Morningstar +0 melee 20", "5/piercing", 20),
        ("Dagger +0 melee 20", "5/slashing", 20),
        ("+1 Silver club +0 melee 20", "5/-", 15),
        ("Silver club +0 melee 20", "5/silver or good", 20),
        ("Silver club +0 melee 20", "5/silver and good", 15),
        ("Ray +0 ranged 20 fire", "5/-", 20),
    ],
)
def test_what_gets_past_damage_reduction(attack, reduction, loss):
    assert lost(attack, damage_reduction=reduction) == loss


def test_protection_stops_energy_together_with_resistance():
    assert lost("Ray +0 ranged 30 fire", armour="chain shirt", resistances="fire 10") == 30 - 14


@pytest.mark.parametrize("kind", ["poison", "force", "psychic"])
def test_protection_does_nothing_against_poison_force_or_the_mind(kind):
    assert lost(f"Ray +0 ranged 10 {kind}", armour="full plate", natural_armour=4) == 10


@pytest.mark.parametrize(
    ("kind", "target", "stopped"),
    [
        ("cold", {"armour": "chainmail"}, 2),
        ("cold", {"armour": "chainmail", "natural_armour": 4}, 6),
        ("cold", {"armour": "hide"}, 3),
        ("electricity", {"armour": "chainmail"}, 10),
        ("electricity", {"armour": "chainmail", "natural_armour": 4}, 14),
        ("electricity", {"armour": "chainmail", "traits": "metal-on-skin"}, 0),
        ("electricity", {"armour": "hide", "traits": "metal-on-skin"}, 3),
    ],
)
def test_metal_is_half_against_cold_and_double_or_nothing_against_electricity(kind, target, stopped):
    assert lost(f"Ray +0 ranged 30 {kind}", **target) == 30 - stopped


@pytest.mark.parametrize(
    ("kind", "bracers", "traits", "stopped"),
    [
        ("cold", 4, "", 4),
        ("electricity", 4, "metal-on-skin", 4),
        ("electricity", 6, "", 10),
        ("cold", 6, "", 6),
    ],
)
def test_of_bracers_and_metal_the_one_that_gives_more_against_that_energy_counts(
    kind, bracers, traits, stopped
):
    assert (
        lost(f"Ray +0 ranged 30 {kind}", armour="chainmail", magic_armour=bracers, traits=traits)
        == 30 - stopped
    )


@pytest.mark.parametrize("kind", ["slashing", "cold", "electricity"])
def test_on_an_unarmoured_spot_worn_armour_gives_nothing(kind):
    attack = f"Blow +0 melee 30 {kind}"
    assert lost(attack, "unarmoured", armour="full plate") == 30
    assert lost(attack, "unarmoured", armour="full plate", natural_armour=2, magic_armour=3) == 25


def test_protection_counts_once_a_hit_and_meets_the_weapon_first():
    assert lost("Club +0 melee 3 plus 6 fire", armour="chainmail") == 4
    assert lost("Club +0 melee 3 plus 6 fire", armour="chainmail", resistances="fire 5") == 0
    assert lost("Club +0 melee 7 plus 6 fire", armour="chainmail", resistances="fire 5") == 3


def test_a_save_halves_damage_before_protection():
    attack, armour = "Club +0 melee 1 plus 21 fire DC 15 Dex half", "chainmail"
    assert lost(attack, rolls={"save": 13}, armour=armour) == 1 + 10 - 5
    assert lost(attack, rolls={"save": 12}, armour=armour) == 1 + 21 - 5


def test_a_save_that_does_not_halve_cancels():
    assert lost("Club +0 melee 1", plus="9 poison DC 15 Con", rolls={"save": 20}) == 1


def test_penetration_lowers_protection_but_not_below_zero_and_never_damage_reduction():
    assert lost("Heavy pick +0 melee 20", armour="full plate") == 18
    assert lost("Heavy pick +0 melee 20", armour="leather", damage_reduction="5/-") == 15


def test_a_pierce_shot_ignores_half_of_protection_before_penetration():
    assert lost("Club +0 melee 20", aim="pierce", armour="half plate") == 20 - 4
    assert lost("Light pick +0 melee 20", aim="pierce", armour="full plate", natural_armour=1) == 20 - 3


def test_immunity_stops_its_own_part_and_vulnerability_adds_half_at_the_end():
    assert lost("Club +0 melee 3 plus 6 fire", immunities="fire") == 3
    assert lost("Ray +0 ranged 15 cold", natural_armour=4, vulnerabilities="cold") == 11 + 5


def test_temporary_hit_points_go_first():
    assert lost("Club +0 melee 8", temporary=5) == 3


def test_a_sap_bruises_instead_of_wounding():
    struck = strike(grim(attacks="Sap"), grim(armour="leather"), damage=6, **HIT).actor
    assert (struck.health, struck.state.nonlethal) == (10, 4)
