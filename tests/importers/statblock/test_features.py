"""The prose of 5e stat blocks read as features. Every sentence here is invented."""

import random

import msgspec
import pytest

from gm_screen.domain.creature import Resistance, Resource
from gm_screen.domain.features.model import KnownSpell, RemindStep
from gm_screen.importers.statblock.convert.creature import to_creature
from gm_screen.importers.statblock.model import BlockEntry, StatBlock
from gm_screen.rules import rule_set
from gm_screen.srd import stock_features, validation

EDITION = rule_set("levels").edition
FIELDS = {
    "size": "Large", "type": "fey", "ac": "11", "hp": "45 (6d10 + 12)", "speed": "30 ft., fly 50 ft.",
    "skills": "Perception +6", **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "12"),
}  # fmt: skip
HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"
BEAK = ("actions", "Beak", f"{HIT}.")
REMIND = {"kind": "remind"}


def imported(*entries, **fields):
    block = StatBlock("Marsh Heron", "5e", FIELDS | fields, [BlockEntry(*each) for each in entries])
    return to_creature(block, EDITION)


def sheet(*entries, **fields):
    return imported(*entries, **fields).creature.sheet


def data(feature):
    """A feature as it is stored, less its name and its words."""

    def bare(value):
        if isinstance(value, dict):
            return {key: bare(each) for key, each in value.items() if key not in ("source", "gist", "text")}
        return [bare(each) for each in value] if isinstance(value, list | tuple) else value

    return {key: each for key, each in bare(msgspec.to_builtins(feature)).items() if key != "name"}


def rider(text, opening=HIT):
    (feature,) = sheet(("actions", "Beak", opening + text)).attacks[0].features
    return data(feature)


def feature(text, section="actions", name="Cry"):
    return data(sheet(BEAK, (section, name, text)).features[0])


def apply(effect, **fields):
    return {"kind": "apply", "effect": effect, **fields}


def save(ability, dc, *failure, **fields):
    return {"kind": "save", "ability": ability, "dc": dc, "on_failure": list(failure), **fields}


def damage(amount, kind, **fields):
    return {"kind": "damage", "amount": amount, "type": kind, **fields}


def grapple(dc, **fields):
    return apply("grappled", escape=["str", "dex"], dc=dc, **fields)


STUNNED = save("con", 13, apply("stunned", rounds=10, save_ends=["turn-end"]))
AGAIN = "repeats the save at the end of each of its turns, ending the effect on a success."


@pytest.mark.parametrize(
    "text",
    [
        f", and the victim must pass a DC 13 Constitution saving throw or be stunned for 1 minute. "
        f"It {AGAIN}",
        f". The target makes a DC 13 Con save. On a failure, it is stunned for one minute. It {AGAIN}",
        f" and the target makes a Constitution save (DC 13), becoming stunned for 1 minute on a failure. "
        f"It {AGAIN}",
        f". The target is stunned for 1 minute unless it passes a DC 13 Constitution save. It {AGAIN}",
        f". It is stunned for 1 minute. A successful DC 13 Con save prevents this effect. It {AGAIN}",
        f". Any creature hit by this attack must make a DC 13 Con save or be stunned for 1 minute. "
        f"It {AGAIN}",
        ". Target stunned 1 min (DC 13 Con negates). Target can re-save at end of each of its turns.",
        ". Constitution Saving Throw: DC 13. Failure: The target has the Stunned condition for 1 minute "
        f"and {AGAIN}",
    ],
)
def test_a_save_against_a_condition_is_read_however_it_is_worded(text):
    assert rider(text) == {"trigger": "hit", "steps": [STUNNED]}


@pytest.mark.parametrize(
    ("text", "when", "steps"),
    [
        (", and the target is grappled (escape DC 12).", [], [grapple(12)]),
        (
            ". If the target is Small or smaller it is grappled (escape DC 9) and restrained until the "
            "grapple ends.",
            ["target-size<=small"],
            [grapple(9, also=["restrained"])],
        ),
        (
            ". If the target is not a plant or an ooze, it must make a DC 11 Strength save or be pushed 15 "
            "feet away and fall prone.",
            ["!target-type=plant|ooze"],
            [save("str", 11, {"kind": "move", "how": "push", "feet": 15}, apply("prone"))],
        ),
        (
            ", and the target is blinded until the start of the heron's next turn.",
            [],
            [apply("blinded", until="self-start")],
        ),
        (
            ". The target must make a DC 12 Constitution save or be poisoned for 1 hour. A creature that "
            "fails by 5 or more is also paralyzed until the end of its next turn.",
            ["wounded"],
            [
                save(
                    "con", 12, apply("poisoned", rounds=600), fails_by=5,
                    on_bad_failure=[apply("poisoned", rounds=600), apply("paralyzed", until="target-end")],
                )
            ],
        ),
        (
            ", and the target is restrained by vines. It can use an action to make a DC 14 Strength check.",
            [],
            [apply("restrained", escape=["str"], dc=14)],
        ),
        (
            ". If the target is a beast, it is subjected to the following effect. Strength Saving Throw: "
            "DC 11. Failure: The target has the Prone condition.",
            ["target-type=beast"],
            [save("str", 11, apply("prone"))],
        ),
        (", and its Wisdom score is reduced by 1d3.", [], [{"kind": "drain", "of": "wis", "amount": "1d3"}]),
    ],
)  # fmt: skip
def test_a_rider_has_its_limits_and_durations(text, when, steps):
    assert rider(text) == {"trigger": "hit", "steps": steps} | ({"when": when} if when else {})


def test_damage_under_a_save_is_dealt_once_and_under_one_save():
    venom = f"{HIT}, and the target must make a DC 12 Constitution save or take 3 (1d6) poison damage"
    plain, numbing = sheet(("actions", "A", venom), ("actions", "B", f"{venom} and fall prone.")).attacks
    assert (len(plain.extras), plain.features, numbing.extras) == (1, (), ())
    assert data(numbing.features[0])["steps"] == [save("con", 12, damage("1d6", "poison"), apply("prone"))]


def test_what_hangs_on_a_condition_spares_those_immune_to_it():
    found = rider(
        ". The target must make a DC 12 Wisdom save or be frightened for 1 minute. While frightened, "
        "it takes "
        "2 (1d4) psychic damage at the start of each of its turns."
    )
    effect = found["steps"][0]["on_failure"][0]["effect"]
    assert (found["tags"], effect["implies"]) == (["frightened"], ["frightened"])
    assert effect["features"][0]["steps"] == [damage("1d4", "psychic", past_armour=True)]


def test_a_stomach_harms_the_swallowed_on_the_swallowers_turn():
    found = sheet(
        (
            "actions",
            "Beak",
            f"{HIT}, and the target must make a DC 12 Dexterity save or be swallowed. While swallowed, it is "
            "blinded and takes 3 (1d6) acid damage at the start of each of the heron's turns.",
        )
    )
    swallowed = apply({"name": "Swallowed", "implies": ["blinded"]}, link="hold")
    assert data(found.attacks[0].features[0])["steps"] == [save("dex", 12, swallowed)]
    assert data(found.features[0]) == {
        "trigger": "turn-start", "targets": "held", "when": ["target-has=Swallowed"],
        "steps": [damage("1d6", "acid", past_armour=True)],
    }  # fmt: skip


def test_a_sentence_that_is_not_understood_keeps_the_steps_and_is_named():
    text = f"{HIT}. The target must make a DC 12 Strength save or fall prone. Its boots fill with eels."
    found = imported(("actions", "Beak", text), ("traits", "Wader", "Mud never slows it."))
    (beak,) = found.creature.sheet.attacks[0].features
    assert (data(beak)["steps"], beak.source) == ([save("str", 12, apply("prone")), REMIND], text)
    assert [(each.code, each.values) for each in found.remarks] == [
        ("block-reminders", {"text": "Wader, Beak"})
    ]
    assert "eels" not in found.creature.notes


@pytest.mark.parametrize(
    "text",
    [
        ". If the moon is full, the target is stunned.",
        ". The target is stunned, which a DC 12 Wisdom saving throw made at dusk prevents.",
        ". Each creature beside the target must make a DC 12 Dexterity save or fall prone.",
        ". The heron must make a DC 12 Dexterity save or fall prone.",
    ],
)
def test_no_condition_is_given_on_terms_that_were_not_understood(text):
    assert rider(text) == {"trigger": "hit"}


def test_a_second_degree_of_failure_is_not_taken_for_any_failure():
    found = rider(
        ". The target must make a DC 12 Strength save or fall prone. If it fails by 5 or more, it is "
        "deafened. "
        "If it fails by 10 or more, it is stunned."
    )
    bad = [apply("prone"), apply("deafened")]
    assert found["steps"] == [save("str", 12, apply("prone"), fails_by=5, on_bad_failure=bad), REMIND]


def test_a_condition_with_a_save_of_its_own_only_shares_the_duration_of_another():
    found = rider(
        ". It is poisoned for 1 minute and must make a DC 12 Wisdom save or be blinded while poisoned."
    )
    assert found["steps"] == [apply("poisoned", rounds=10), save("wis", 12, apply("blinded", rounds=10))]


def test_damage_that_comes_later_is_not_dealt_with_the_hit():
    text = (
        f"{HIT}. It must make a DC 12 Dexterity save or take 2 (1d4) fire damage at the end of its next turn."
    )
    (beak,) = sheet(("actions", "Beak", text)).attacks
    (smoulder,) = beak.features[0].steps[0].on_failure
    assert (beak.extras, smoulder.until, smoulder.effect.features[0].trigger) == ((), "target-end", "ends")


def test_a_save_on_unknown_terms_is_a_switch():
    found = rider(". If the target wears a hat, it must make a DC 12 Strength save or fall prone.")
    assert found == {"trigger": "hit", "optional": True, "steps": [save("str", 12, apply("prone")), REMIND]}


def test_a_repeated_save_of_other_figures_is_not_taken_for_the_first():
    found = rider(
        ". The target must make a DC 12 Dexterity save or be blinded for 1 minute. It can make a DC 10 "
        "Constitution save at the end of each of its turns."
    )
    assert found["steps"] == [save("dex", 12, apply("blinded", rounds=10)), REMIND]


@pytest.mark.parametrize(
    "text",
    [
        "The heron spits sleet in a 20-foot cone. All creatures there must make a DC 14 Dexterity "
        "save, taking "
        "9 (2d8) cold damage on a failure, or half on a success.",
        "Each creature in a 20-foot cone takes 9 (2d8) cold damage, or half with a successful DC 14 "
        "Dex save.",
        "Each creature in a 20' cone: 9 (2d8) cold (DC 14 Dex half).",
        "Dexterity Saving Throw: DC 14, each creature in a 20-foot Cone. Failure: 9 (2d8) Cold damage. "
        "Success: Half damage.",
        "Rzut obronny na Zręczność: ST 14, każda istota w Stożku o długości 6 m. Porażka: 9 (2k8) obrażeń od "
        "zimna. Sukces: Połowa obrażeń.",
    ],
)
def test_a_breath_is_read_however_it_is_worded(text):
    assert feature(text, name="Sleet (Recharge 5-6)") == {
        "trigger": "use", "uses": "Sleet", "targets": "several", "feet": 20, "area": "cone",
        "steps": [save("dex", 14, damage("2d8", "cold"), half=True)],
    }  # fmt: skip


def test_several_breaths_share_one_counter():
    gas = "Each creature in a 15-foot cone must make a DC 12 Wisdom save or be {} for 1 minute."
    text = f"It has one of the following breaths.\nFog Breath. {gas.format('blinded')}\nSweet Breath. "
    found = sheet(("actions", "Breaths (Recharge 6)", text + gas.format("charmed")))
    assert [(each.name, each.uses, each.is_played) for each in found.features] == [
        ("Fog Breath", "Breaths", True),
        ("Sweet Breath", "Breaths", True),
    ]
    assert found.counters == (Resource("Breaths", 1, "roll", 6),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Each humanoid that ends its turn within 15 feet of the heron must make a DC 11 Wisdom "
            "save or be "
            "charmed until the end of its next turn. If it succeeds, it is immune to the glamour for "
            "24 hours.",
            {
                "trigger": "aura-end", "when": ["target-type=humanoid"], "feet": 15,
                "steps": [save("wis", 11, apply("charmed", until="target-end"), safe_after=True)],
            },
        ),
        (
            "Any creature that strikes the heron with a melee attack takes 2 (1d4) piercing damage.",
            {"trigger": "struck", "when": ["melee"], "steps": [damage("1d4", "piercing")]},
        ),
        (
            "When the heron is slain, each creature within 10 feet must make a DC 9 Constitution save or be "
            "deafened for 1d4 rounds.",
            {
                "trigger": "dies", "targets": "several", "feet": 10, "area": "radius",
                "steps": [save("con", 9, apply("deafened", rounds="1d4"))],
            },
        ),
        ("At the start of its turn, the heron preens.", {"trigger": "turn-start"}),
        ("When the heron dies, its eggs hatch.", {"trigger": "dies"}),
        ("In rain, foes must make a DC 12 Dexterity save or take 3 (1d6) cold damage.", {}),
    ],
)  # fmt: skip
def test_a_trait_comes_into_play_at_its_moment(text, expected):
    assert feature(text, "traits") == expected


def test_a_charge_is_a_switch_of_its_attack():
    text = (
        "If the heron moves at least 25 feet directly toward a creature and hits it with its beak during the "
        "same turn, the target takes an additional 3 (1d6) piercing damage."
    )
    (stoop,) = sheet(BEAK, ("traits", "Stoop", text)).attacks[0].features
    modifier = {"on": "damage", "value": "1d6", "type": "piercing"}
    assert data(stoop) == {"trigger": "hit", "optional": True, "feet": 25, "modifiers": [modifier]}


def test_a_parry_is_a_reaction_with_its_bonus():
    assert feature("The heron adds 4 to its AC against a ranged attack.", "reactions") == {
        "trigger": "targeted", "activation": "reaction", "optional": True, "when": ["ranged"],
        "modifiers": [{"on": "guard", "value": 4}],
    }  # fmt: skip


def test_legendary_actions_have_costs_and_point_to_what_they_use():
    found = sheet(
        BEAK,
        ("actions", "Cry", "Each enemy within 30 feet takes 3 (1d6) thunder damage."),
        ("legendary_actions", "", "The heron can take 2 legendary actions."),
        ("legendary_actions", "Jab", "The heron attacks with its beak."),
        ("legendary_actions", "Shriek (Costs 2 Actions)", "The heron uses Cry."),
        ("legendary_actions", "Lift", "The heron flies up to half its fly speed."),
    )
    _, jab, shriek, lift = map(data, found.features)
    assert found.counters == (Resource("Legendary actions", 2, "turn"),)
    assert (jab["activation"], jab["uses"]) == ("legendary", "Legendary actions")
    assert jab["steps"] == [{"kind": "attack", "attack": "Beak"}]
    assert (shriek["cost"], shriek["targets"], shriek["steps"][0]["feature"]) == (2, "several", "Cry")
    assert lift["steps"][0]["feet"] == 25


def test_lair_actions_are_features_and_lore_is_not():
    listed = "On initiative count 20 it picks one:\n- Each enemy within 60 feet takes 3 (1d6) cold damage."
    lore = [("lair_actions", "", "Regional effects"), ("lair_actions", "Mist", "The fen is damp.")]
    found = imported(("lair_actions", "", listed), *lore).creature
    assert [(each.activation, each.is_played) for each in found.sheet.features] == [("lair", True)]
    assert "The fen is damp." in found.notes


def test_the_rider_of_a_multiattack_is_a_feature_to_use():
    text = "The heron makes two beak attacks. If both hit, the target is grappled (escape DC 12)."
    assert feature(text, name="Multiattack")["steps"] == [grapple(12), REMIND]


def test_regeneration_is_whole_only_without_terms_of_its_own():
    text = "The heron regains 5 hit points at the start of its turn"
    assert feature(f"{text}, unless it takes fire damage.", "traits", "Regeneration") == data(
        stock_features.regeneration(5, ["fire"])
    )
    assert feature(f"{text} if it stands in water.", "traits", "Regeneration")["steps"][-1] == REMIND


def test_a_well_known_trait_is_found_by_name_unless_its_figures_differ():
    usual, polish, own = sheet(
        ("traits", "Pack Tactics", "It fights better beside its flock."),
        ("traits", "Taktyka stada", "W stadzie walczy lepiej."),
        ("traits", "Magic Resistance", "It adds 1d4 to its saves against spells."),
    ).features
    assert (usual.is_played, usual.source) == (True, "It fights better beside its flock.")
    assert (polish.modifiers, own.has_mechanics) == (usual.modifiers, False)


def test_spell_lists_give_spells_slots_and_uses():
    found = sheet(
        (
            "traits",
            "Spellcasting",
            "Spell save DC 13.\nCantrips (at will): fire bolt\n1st level (2 slots): sleep",
        ),
        ("traits", "Innate Spellcasting", "Save DC 11. At will: hunter's mark\n2/day each: web, eel swarm"),
    )
    assert found.spells == (
        KnownSpell(spell="fire-bolt"),
        KnownSpell(spell="sleep"),
        KnownSpell(spell="hunters-mark", innate=True, dc=11),
        KnownSpell(spell="web", innate=True, dc=11),
    )
    assert found.counters == (Resource("Slot 1", 2), Resource("Web", 2), Resource("Eel swarm", 2))
    assert [(each.name, each.uses, each.is_played) for each in found.features] == [
        ("Eel swarm", "Eel swarm", False)
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"immunities": "poison", "condition_immunities": "charmed, exhaustion, prone (in water)"},
        {"immunities": "Poison; Charmed, Exhaustion"},
        {"immunities": "trucizna; Zauroczony, Wyczerpanie"},
    ],
)
def test_conditions_are_among_the_immunities(fields):
    assert sheet(**fields).immunities == tuple(map(Resistance, ("poison", "charmed", "exhaustion")))


def test_a_polish_rider_is_read():
    opening = (
        "Atak wręcz bronią: +5 do trafienia, zasięg 1,5 m, jeden cel. Trafienie: 7 (1k8 + 3) obrażeń kłutych"
    )
    text = (
        ". Cel musi wykonać udany rzut obronny na Kondycję o ST 13, inaczej zostanie oszołomiony na "
        "1 minutę. "
        "Cel może powtarzać rzut obronny na koniec każdej swojej tury, kończąc efekt w przypadku sukcesu."
    )
    assert rider(text, opening) == {"trigger": "hit", "steps": [STUNNED]}


def test_any_jumble_of_clauses_gives_features_that_can_be_played():
    pieces = (
        "the target|it|the heron|each creature within 5 feet|must make a DC 12 Wisdom save|or|and|.|.|,"
        "|is prone"
        "|is grappled (escape DC 0)|be poisoned|for 1 minute|for 999d999 rounds|on a failure|on a success"
        f"|{AGAIN}|takes 3 (1d0) fire damage|takes 4 (1d8) acid damage|at the start of each of its turns"
        "|if the save fails by 5 or more|while poisoned|is swallowed|(DC 9 Con half)|until the grapple ends"
        "|repeats the save at the end of its next turn|can't take reactions|when the heron dies|if it rains"
        "|until it takes damage|is unconscious|makes a beak attack|if the attack hits|for the same duration"
    ).split("|")
    rng = random.Random(5)
    for _ in range(150):
        texts = [" ".join(rng.choices(pieces, k=rng.randint(2, 12))) for _ in range(3)]
        found = sheet(
            ("actions", "Beak", f"{HIT}. {texts[0]}"), ("actions", "A", texts[1]), ("traits", "B", texts[2])
        )
        for each in (*found.features, *(one for attack in found.attacks for one in attack.features)):
            validation.check(each, each.name, EDITION.conditions)
            assert each.source


def test_a_text_too_long_to_read_is_not_whole():
    text = "Each enemy within 30 feet takes 3 (1d6) thunder damage." + " " * 3000 + "So does the heron."
    assert isinstance(sheet(("actions", "Cry", text)).features[0].steps[-1], RemindStep)
