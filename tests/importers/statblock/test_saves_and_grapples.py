"""Saves against a condition, and grapples, in the wordings of other books. Every sentence is invented."""

import pytest

from tests.importers.statblock.test_features import REMIND, apply, feature, grapple, rider, save

CON = "must succeed on a DC 13 Constitution saving throw"
DAZED = save("con", 13, apply("stunned", rounds=1))


def cry(text):
    return feature(f"One creature {text}")["steps"]


@pytest.mark.parametrize(
    "opening",
    [
        "The reeds become difficult terrain, and each creature among them",
        "The heron glitters until dusk. Any creature that sees it when it begins",
    ],
)
def test_a_save_is_kept_behind_words_that_were_not_understood(opening):
    found = feature(f"{opening} {CON} or be stunned for 1 round.")
    assert (found["targets"], found["steps"]) == ("several", [DAZED, REMIND])


def test_words_between_a_save_and_its_failure_leave_a_reminder():
    assert cry(f"{CON} against the heron's din or be stunned for 1 round.") == [DAZED, REMIND]


def test_a_save_in_brackets_keeps_its_condition_behind_unread_damage():
    found = feature(
        "Each creature in 20': 7 (2d6) acid (or cold if wet) and stunned 1 round (DC 13 Con negates)."
    )
    assert (found["steps"][0]["dc"], found["steps"][0]["on_failure"][-1]) == (13, DAZED["on_failure"][0])
    assert found["steps"][-1] == REMIND


def test_a_trait_with_a_save_at_an_unknown_moment_is_used_by_the_gm():
    found = feature(f"When a creature first smells the heron, it {CON} or be stunned for 1 round.", "traits")
    assert found == {"trigger": "use", "activation": "free", "steps": [DAZED, REMIND]}


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("actions", "The heron dives at a creature. If it misses, it"),
        ("actions", "The heron marks a creature. At the end of the heron's next turn, the target"),
        ("traits", "If the heron takes thunder damage from a creature, it"),
        ("traits", "When bells ring, the heron"),
    ],
)
def test_the_owners_own_save_and_a_later_one_are_not_asked_of_the_target(section, text):
    assert "steps" not in feature(f"{text} {CON} or be stunned for 1 round.", section)


@pytest.mark.parametrize("who", ["Each creature within 5 feet of the target", "After 1 hour, the target"])
def test_a_hit_does_not_ask_the_save_of_a_bystander_or_of_a_later_hour(who):
    assert "steps" not in rider(f". {who} {CON} or be stunned for 1 round.")


@pytest.mark.parametrize(
    ("who", "test"),
    [
        ("A Large or smaller target", "target-size<=large"),
        ("A humanoid stung by this attack", "target-type=humanoid"),
        ("On a critical hit, the target", "critical"),
    ],
)
def test_a_riders_subject_limits_it(who, test):
    found = rider(f". {who} {CON} or be stunned for 1 round.")
    assert found == {"trigger": "hit", "when": [test], "steps": [DAZED]}


def test_a_rider_on_an_unknown_occasion_is_a_switch():
    assert rider(f". In fog, the target {CON} or be stunned for 1 round.")["optional"]


def test_unless_names_the_save_before_its_failure():
    text = "Unless the target succeeds on a DC 13 Constitution save, it is stunned for 1 round."
    assert feature(text)["steps"] == [DAZED]


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("for a minute", {"rounds": 10}),
        ("for two rounds", {"rounds": 2}),
        ("until the heron's next turn ends", {"until": "self-end"}),
        ("until the start of the egret's next turn", {"until": "self-start"}),
        ("until the end of the victim's next turn", None),
        (
            "for 1 minute. It may attempt the Constitution save again at the end of each of its turns",
            {"rounds": 10, "save_ends": ["turn-end"]},
        ),
    ],
)
def test_a_duration_is_read_or_left_to_the_gm(words, fields):
    expected = [save("con", 13, apply("stunned", **fields or {})), *[REMIND] * (not fields)]
    assert cry(f"{CON} or be stunned {words}.") == expected


@pytest.mark.parametrize(
    ("text", "edge"),
    [
        (" with disadvantage or be stunned for 1 round.", {"disadvantage": []}),
        (
            " or be stunned for 1 round. Oozes have advantage on this save.",
            {"advantage": ["target-type=ooze"]},
        ),
        (
            " or be stunned for 1 round. The target has disadvantage on the save if it is prone.",
            {"disadvantage": ["target-has=prone"]},
        ),
    ],
)
def test_a_save_has_advantage_or_disadvantage_for_those_named(text, edge):
    assert cry(CON + text) == [DAZED | edge]


def test_advantage_on_terms_that_were_not_understood_is_a_reminder():
    assert cry(f"{CON} or be stunned for 1 round. Wet creatures have advantage on this save.") == [
        DAZED,
        REMIND,
    ]


def test_a_choice_of_conditions_is_an_option_for_each():
    (choice,) = cry(f"{CON} or be blinded or deafened (the heron's choice) for 1 round.")
    assert [each["steps"] for each in choice["options"]] == [
        [save("con", 13, apply(each, rounds=1))] for each in ("blinded", "deafened")
    ]


def test_a_failure_of_the_books_own_takes_its_meaning_from_the_next_sentence():
    steps = cry(f"{CON} or be mired for 1 minute. A mired creature is restrained.")
    assert steps == [save("con", 13, apply("restrained", rounds=10)), REMIND]


def test_a_likeness_to_a_condition_does_not_give_it():
    assert "on_failure" not in cry(f"{CON} or flee as though charmed and frightened.")[0]


def test_types_that_an_action_spares_are_left_out():
    found = feature(
        f"One creature {CON} or be stunned for 1 round. The cry has no effect on oozes or plants."
    )
    assert (found["when"], found["steps"]) == (["!target-type=ooze|plant"], [DAZED])


def test_sleep_said_twice_is_one_condition_that_damage_ends():
    text = f"{CON} or fall asleep and remain unconscious for 1 minute. It wakes if it takes damage."
    (only,) = cry(text)[0]["on_failure"]
    assert only["ends_on"] == ["damaged"]


def test_a_polymorph_gives_the_form_of_a_known_monster_only():
    effect = {"name": "Polymorphed", "form": "Frog", "tags": ["polymorph"]}
    assert cry(f"{CON} or be polymorphed into a frog for 1 hour.") == [
        save("con", 13, apply(effect, rounds=600))
    ]
    assert cry(f"{CON} or be polymorphed into a teapot for 1 hour.")[-1] == REMIND


@pytest.mark.parametrize(
    ("text", "also"),
    [
        (", and the target is grappled (DC 12).", {}),
        (", and the target is grappled. The escape DC is 12.", {}),
        (". If the heron isn't already grappling a creature, the target is grappled (escape DC 12).", {}),
        (", and the target is restrained and grappled (escape DC 12).", {"also": ["restrained"]}),
        (", and the target is grappled (escape DC 12) and restrained.", {"also": ["restrained"]}),
    ],
)
def test_a_grapple_has_its_escape_and_takes_its_restraint_with_it(text, also):
    assert rider(text) == {"trigger": "hit", "steps": [grapple(12, **also)]}


def test_a_save_that_is_made_every_turn_is_left_to_the_gm():
    text = f"The reeds are difficult terrain, and each creature {CON} at the start of its turn or be stunned."
    assert "steps" not in feature(text)
