"""Attack and save prose, in the wordings of many books."""

import pytest

from gm_screen.domain.creature import Attack
from gm_screen.importers.statblock.convert.attack_prose import read_attack, read_save
from gm_screen.importers.statblock.convert.multiattack import read_routine


def wording(extra):
    save = extra.save and f"{extra.save.ability} {extra.save.dc}{' half' * extra.save.half}"
    return " ".join(filter(None, (str(extra.dice), extra.type, save)))


def summary(prose):
    strike = read_attack(prose)
    parts = [wording(each) for each in (strike.damage, *strike.extras) if each]
    return f"{strike.bonus} {'ranged ' * strike.ranged}{', '.join(parts)}".strip()


@pytest.mark.parametrize(
    "prose",
    [
        "Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (1d8 + 3) slashing damage.",
        "Melee Attack: +5 to hit, reach 5 ft., one target. Hit: 1d8+3 slashing damage.",
        "Melee Weapon Attack: 5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage.",
        "Melee Weapon Attack: + 5 to hit, reach 5 ft., one target, 7 (1d8+3) slashing damage.",
        "*Melee Weapon Attack*: **+5** to hit, reach 5ft. _Hit_: **7 (1d8 + 3)** *slashing* damage.",
        "Melee Attack Roll: +5, reach 5 ft. 7 (1d8 + 3) Slashing damage.",
        "Melee Weapon Attack +5 to hit, 5 ft., one target. Hit 7 (1d8 + 3) slashing.",
        "Melee Weapon Attack:+5 to hit,reach 5 ft.,one target.Hit:7(1d8 + 3)slashingdamage.",
        "+5 to hit, 1d8 + 3 slashing",
        "Melee: +5 to hit. Hit: (1d8 + 3) slash- ing damage.",
        "Melee Weapon Attack: +5, reach 5 ft. Hit: 1d8 + 3 (7) points of slashing damage.",
        "Melee Weapon Attack: +5 to hit (+7 with shillelagh), reach 5 ft. Hit: 7 (ld8 + 3) magical "
        "slashing damage.",
        "Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage "
        "if used with two hands.",
        "Melee or Ranged Weapon Attack: +5 to hit, range 20/60 ft. Hit: 7 (1d8 + 3) slashing or "
        "piercing damage.",
        "Melee Weapon Attack: +5 to hit. Hit: The target takes 7 (1d8 + 3) slashing damage and is grappled "
        "(escape DC 13).",
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3 slashing damage.",
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 1d8 + 3) slashing damage.",
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) damage (slashing).",
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 plus 3) slashing damage.",
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3 slashing damage).",
        "Melee Weapon Attack: +5 to hit, one target. Hit: 7 (1d8 + 3) slashing damage plus 2 (1d4) "
        "fire damage "
        "if the target is prone.",
        "Atak wręcz bronią: +5 do trafienia, strefa ataku 1,5 m, jeden cel. Trafienie: 7 (1k8 + 3) "
        "obrażeń ciętych.",
        "Test ataku wręcz: +5, zasięg 1,5 m. Trafienie: 7 (1k8 + 3) obrażeń ciętych.",
    ],
)
def test_one_blow_reads_the_same_in_any_wording(prose):
    assert summary(prose) == "5 1d8+3 slashing"


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        ("1 piercing damage.", "1 piercing"),
        ("1 (1d4 − 1) piercing damage.", "1d4-1 piercing"),
        ("5 (2d4) void damage.", "2d4"),
        ("5 (2d4) piercing damage and 3 (1d6) cold damage.", "2d4 piercing, 1d6 cold"),
        ("5 (2d4) piercing + 3 (1d6) cold damage.", "2d4 piercing, 1d6 cold"),
        ("2d4 piercing damage + 1d6 cold damage.", "2d4 piercing, 1d6 cold"),
        ("5 (2d4) plus 3 (1d6) cold damage.", "2d4, 1d6 cold"),
        ("5 (2d4) piercing damage, or 7 (2d6) piercing damage in two hands, plus 3 (1d6) cold damage.",
         "2d4 piercing, 1d6 cold"),
        ("5 (2d4) piercing damage plus 3 (1d6) cold damage, or 7 (2d6) piercing damage plus 3 (1d6) "
         "cold damage.",
         "2d4 piercing, 1d6 cold"),
        ("5 (2d4) piercing damage. The target makes a DC 12 Constitution saving throw, taking 7 (2d6) poison "
         "damage on a failure or half damage on a success.", "2d4 piercing, 2d6 poison con 12 half"),
        ("5 (2d4) piercing damage and the target must succeed on a Constitution save (DC 12) or "
         "take 2d6 poison "
         "damage.", "2d4 piercing, 2d6 poison con 12"),
        ("5 (2d4) piercing damage, and it must succeed on a DC 12 Constitution saving throw or take 3 (1d6) "
         "necrotic damage at the start of each of its turns.", "2d4 piercing"),
        ("The target is restrained. The net has AC 10, and 5 slashing damage cuts it.", ""),
    ],
)  # fmt: skip
def test_a_hit_has_the_damage_that_always_comes_and_that_which_a_save_avoids(outcome, expected):
    assert (
        summary(f"Ranged Weapon Attack: +4 to hit, range 30 ft. Hit: {outcome}")
        == f"4 ranged {expected}".strip()
    )


@pytest.mark.parametrize(
    "prose",
    [
        "Each creature must make a DC 13 Dexterity saving throw, taking 14 (4d6) fire damage on a "
        "failed save, or "
        "half as much damage on a successful one.",
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 14 (4d6) Fire damage. "
        "Success: Half damage.",
        "Creatures make a DC 13 DEX save. On a failure, a creature takes 4d6 fire damage. On a "
        "success, it takes "
        "half the damage.",
        "Everyone in the cone takes 14 (4d6) fire damage, or half damage with a successful DC 13 "
        "Dexterity save.",
        "30-foot cone, once every 1d4 rounds, damage 4d6 fire, Reflex DC 13 half.",
        "Rzut obronny na Zręczność: ST 13, każda istota. Porażka: 14 (4k6) obrażeń od ognia. "
        "Sukces: Połowa obrażeń.",
    ],
)
def test_one_breath_reads_the_same_in_any_wording(prose):
    assert (read_attack(prose), wording(read_save(prose)[0])) == (None, "4d6 fire dex 13 half")


def test_a_spellcasters_bonus_is_no_attack():
    assert read_attack("It casts with Wisdom (spell save DC 12, +4 to hit with spell attacks).") is None


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("The newt makes three attacks: one with its bite and two with its claws.", "Bite Claw Claw"),
        (
            "The newt makes one Bite attack and two Claw attacks, or it makes three Sling attacks.",
            "Bite Claw Claw",
        ),
        ("It makes two Claw or Sling attacks.", "Claw Claw"),
        ("It attacks twice with its sling.", "Sling Sling"),
        ("It makes two ranged attacks.", "Sling Sling"),
        ("It makes two claw attacks. If it is wet, it can also make a bite attack.", "Claw Claw Bite"),
        ("It makes two claw attacks. If it is wet, it can make a bite attack instead.", "Claw Claw"),
        ("It makes two melee attacks, each with a different weapon.", "Bite Claw"),
        ("In eel form, it makes two tail attacks. In newt form, it makes two claw attacks.", "Claw Claw"),
        ("It attacks twice.", "Bite Bite"),
        ("It makes a bite attack and a claw attack.", "Bite Claw"),
        ("It makes two attacks, only one of which can be a bite.", "Claw Claw"),
        ("It can use its Dread Croak. It then makes 2 claw attacks.", "Claw Claw"),
    ],
)
def test_a_multiattack_is_its_first_choice(prose, expected):
    attacks = (Attack("Bite", ranged=False), Attack("Claw", ranged=False), Attack("Sling", ranged=True))
    assert " ".join(read_routine(prose, attacks, [])) == expected


def test_two_handed_damage_after_a_comma_is_not_added():
    parsed = read_attack("+2 to hit. Hit: 3 (1d6) cold damage, 4 (1d8) cold damage if wielded in both hands.")
    assert (parsed.extras, parsed.unused) == ((), ("1d8",))
