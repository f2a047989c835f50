"""The special attacks and qualities of 3.5 stat blocks."""

import pytest

from gm_screen.domain.creature import Resistance, Resource
from gm_screen.domain.features.model import DrainStep, KnownSpell, RemindStep, parts_of
from gm_screen.importers.statblock import reader
from gm_screen.rules import rule_set
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.well_known_35 import fast_healing, regeneration, well_known
from gm_screen.text.features import describe
from gm_screen.text.render import flat, say

BLOCK = """Mire Cat
Large Magical Beast
Hit Dice: 6d10+18 (51 hp)
Speed: 40 ft.
Armor Class: 15 (-1 size, +1 Dex, +5 natural)
Full Attack: 2 claws +9 melee (1d6+4) and bite +4 melee (1d8+2{plus})
Special Attacks: {attacks}
Special Qualities: {qualities}
Saves: Fort +8, Ref +6, Will +3
Abilities: Str 19, Dex 12, Con 17, Int 4, Wis 12, Cha 8
Challenge Rating: 5

{prose}
"""


def cat(attacks="—", *prose, plus="", qualities="Scent"):
    text = BLOCK.format(attacks=attacks, prose="\n\n".join(prose), plus=plus, qualities=qualities)
    (found,) = reader.read(text, "cats.txt", rule_set("grim").edition, lambda done, total: None).found
    return found


def riders(found):
    return {each.name: [one.name for one in each.features] for each in found.creature.sheet.attacks}


def feature(found, name):
    sheet = found.creature.sheet
    every = (*sheet.features, *(one for each in sheet.attacks for one in each.features))
    return next(each for each in every if each.name.lower() == name)


def reminders(found):
    return " ".join(say(each) for each in found.remarks if each.code == "block-reminders")


def test_a_grab_goes_with_the_attack_named_and_constricts_at_once():
    found = cat(
        "Improved grab, constrict 2d4+6",
        "Improved Grab (Ex): To use this ability, the cat must hit a Large or smaller foe with its bite.",
    )
    grab = feature(found, "improved grab")
    assert riders(found) == {"Claw": [], "Bite": ["Improved Grab"]}
    assert "target-size<=large" in grab.when
    hold, squeeze = grab.steps[0].on_success
    assert (hold.effect, squeeze.amount) == ("grappled", "2d4+6")
    assert (feature(found, "constrict").targets, reminders(found)) == ("held", "")


def test_a_sentence_that_is_not_understood_leaves_a_reminder_and_is_named():
    text = "To use this ability, the cat must hit with its bite. Its prey then sinks 5 feet a round."
    found = cat("Improved grab", f"Improved Grab (Ex): {text}")
    grab = feature(found, "improved grab")
    assert (grab.source, type(grab.steps[-1])) == (text, RemindStep)
    assert "Improved Grab" in reminders(found)


def test_a_pounce_is_the_full_attack_and_two_rakes():
    found = cat("Pounce, rake 1d6+2", "Rake (Ex): Attack bonus +9 melee, damage 1d6+2.")
    blows = [each.attack for each in feature(found, "pounce").steps[1:]]
    rake = found.creature.sheet.attacks[-1]
    assert blows == ["Claw", "Claw", "Bite", "Rake", "Rake"]
    assert (rake.name, rake.bonus, str(rake.damage)) == ("Rake", 9, "1d6+2")


def test_poison_goes_with_the_attack_that_lists_it_and_has_both_of_its_damages():
    prose = "Poison (Ex): Injury, Fortitude DC 16, initial damage 1d4 Dex, secondary damage 2d6 Con."
    found = cat("Poison", prose, plus=" plus poison")
    drains = [each for each in parts_of(feature(found, "poison")) if isinstance(each, DrainStep)]
    assert riders(found) == {"Claw": [], "Bite": ["Poison"]}
    assert [(each.of, each.amount) for each in drains] == [("dex", "1d4"), ("con", "2d6")]


@pytest.mark.parametrize("condition", ["paralyzed", "nauseated", "shaken"])
def test_a_save_or_a_condition_is_read_from_the_prose(condition):
    prose = f"Numbness (Ex): One hit by a claw must make a DC 14 Will save or be {condition} for 1d4 rounds."
    found = cat("Numbness", prose)
    (save,) = feature(found, "numbness").steps
    assert riders(found) == {"Claw": ["Numbness"], "Bite": []}
    assert (save.ability, save.dc, reminders(found)) == ("wis", 14, "")
    assert [(each.effect, each.rounds) for each in save.on_failure] == [(condition, "1d4")]


def test_ability_damage_is_not_taken_for_hit_points():
    prose = "Chill (Su): One hit by a claw must make a DC 14 Fortitude save or take 1d6 Str damage."
    found = cat("Chill", prose, plus=" plus 1d3 Wis")
    assert feature(found, "chill").steps[0].on_failure == (DrainStep(of="str", amount="1d6"),)
    assert feature(found, "ability damage").steps == (DrainStep(of="wis", amount="1d3"),)


def test_a_rider_with_no_text_is_a_reminder_on_its_attack():
    found = cat(plus=" plus mire rot")
    assert riders(found) == {"Claw": [], "Bite": ["Mire rot"]}
    assert "Mire rot" in reminders(found)


def test_qualities_give_their_figures():
    sheet = cat(
        qualities="Spell resistance 17, immunity to fire, sleep, and paralysis, +2 turn resistance, "
        "fast healing 3, regeneration 5 (acid), ferocity"
    ).creature.sheet
    assert sheet.immunities == (Resistance("fire"), Resistance("sleep"), Resistance("paralyzed"))
    assert sheet.features[:4] == (
        well_known("Spell resistance", amount=17),
        well_known("Turn resistance", amount=2),
        fast_healing(3),
        regeneration(5, ["acid"]),
    )
    assert sheet.features[4].flags == ("ferocity",)


def test_spell_like_abilities_are_spells_with_their_uses_and_an_unknown_one_is_a_reminder():
    prose = "Spell-Like Abilities: At will—blur; 3/day—fireball (DC 15), bog step. Caster level 8th."
    found = cat("Spell-like abilities", prose)
    sheet = found.creature.sheet
    assert sheet.spells == (
        KnownSpell(spell="blur", innate=True),
        KnownSpell(spell="fireball", innate=True, dc=15),
    )
    assert sheet.counters == (Resource("Fireball", 3), Resource("Bog step", 3))
    assert sheet.overrides["caster_level"] == 8
    assert "Bog step" in reminders(found)


def test_spells_known_come_with_slots_and_a_dc_by_level():
    prose = (
        "Spells: It casts as a 4th-level sorcerer. "
        "Spells Known (6/7/4; save DC 12 + spell level): 0—daze; 1st—sleep; 2nd—web."
    )
    sheet = cat("Spells", prose).creature.sheet
    assert [(each.spell, each.dc) for each in sheet.spells] == [("daze", 12), ("sleep", 13), ("web", 14)]
    assert (sheet.counters, sheet.features) == ((Resource("Slot 1", 7), Resource("Slot 2", 4)), ())


def told(name, text, plus=""):
    """The special's wording as it will be played, with the attack that carries it."""
    found = cat(name, f"{name} (Ex): {text}", plus=plus and f" plus {plus}")
    special, rules = feature(found, name.lower()), rule_set("grim")
    carriers = [attack for attack, names in riders(found).items() if special.name in names]
    return carriers, special.is_played, flat(describe(special, CreatureView(found.creature, rules)))


@pytest.mark.parametrize(
    "text",
    [
        "Injury, Fortitude DC 14, initial and secondary damage 1d6 Str. The save DC is Constitution-based.",
        "Bite, Fortitude save (DC 14); initial and secondary damage 1d6 temporary Strength.",
        "Injury; Fort DC 14; 1d6 Str/1d6 Str.",
        "Injury, DC 14 Fortitude negates, primary damage 1d6 Str and secondary damage 1d6 Str.",
        "Its bite is toxic (Fortitude DC 14). The initial and secondary damage is the same (1d6 Str).",
        "One bitten must make a DC 14 Fortitude save or take 1d6 points of Strength damage. "
        "One minute later, it must make another save or take the same damage.",
    ],
)
def test_a_poison_is_the_same_in_any_wording(text):
    carriers, played, words = told("Poison", text)
    assert (carriers, played) == (["Bite"], True)
    assert words.startswith("Fortitude DC 14 or 1d6 Str damage. After 1 minute: Fortitude DC 14 or 1d6 Str")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Venom", "Bite, Fort DC 18, initial damage 1 Con drain, secondary damage death.", "DC 18 or dies"),
        (
            "Poison",
            "Bite, Fort DC 18, initial damage none, secondary damage sleep for 1d3 hours.",
            "1d3 hours",
        ),
        (
            "Poison",
            "Bite—injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save.",
            "every round, 4 times: Fortitude DC 14 or 1d2 Str damage; cured by 1 save",
        ),
        (
            "Disease",
            "Marsh ague—bite, Fortitude DC 13, incubation period 1d4 days, damage 1d4 Str and 1 Con.",
            "Marsh ague (after 1d4 days, every day: Fortitude DC 13 or 1d4 Str damage and 1 Con damage;",
        ),
        (
            "Disease",
            "Red ache—bite, Fortitude DC 19.",
            "every day: Fortitude DC 19 or 1d6 Str",
        ),
        (
            "Bog rot",
            "Curse—bite; save Fort DC 16; onset 1 minute; frequency 1/day; effect 1d6 Cha; cure —.",
            "a curse (after 1 minute: 1d6 Cha damage; every day: Fortitude DC 16 or 1d6 Cha damage; only",
        ),
        (
            "Energy drain",
            "One hit by its bite receives two negative levels. The save to remove one has a DC of 15.",
            "Negative levels: 2 (Fortitude DC 15 after a day). On itself: 10 HP",
        ),
        (
            "Wisdom drain",
            "A foe hit by its bite must succeed on a Will save (DC 14) or lose 1d4 points of Wisdom.",
            "Will DC 14 or 1d4 Wis drain",
        ),
    ],
)
def test_lasting_harm_is_read_whole_with_its_figures(name, text, expected):
    carriers, played, words = told(name, text)
    assert (carriers, played, expected in words) == (["Bite"], True, True), words


def test_blood_is_drained_from_those_that_it_holds():
    text = "It drains blood from a grabbed foe, dealing 1d4 points of Constitution damage each round."
    assert told("Blood drain", text)[1:] == (
        True,
        "As its turn starts, those that it holds: 1d4 Con damage. Not undead or constructs.",
    )


def test_a_poison_that_does_more_keeps_a_reminder_and_a_strength_check_is_no_drain():
    more = "Bite, Fortitude DC 14, initial and secondary damage 1d6 Str. The victim also glows for 3 days."
    assert not told("Poison", more)[1]
    assert "Str damage" not in told("Drag", "One hit by its bite breaks free on a DC 19 Strength check.")[2]


def test_a_loss_of_blood_needs_a_blow_that_wounds():
    found = cat("Wounding", "Wounding (Ex): Each bite deals 1 point of Constitution damage from blood loss.")
    assert "wounded" in feature(found, "wounding").when
