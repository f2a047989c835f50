import pytest

from gm_screen.text.render import say
from tests.rules.bench import do, grim, rules_of


def effect_of(actor, name):
    return next(say(each.effect) for each in rules_of(actor).status_entries(actor) if each.id == name)


@pytest.mark.parametrize(
    ("classes", "level", "for_cures"),
    [
        ("Wizard 5", 5, 0),
        ("Wizard 5 / Cleric 2", 5, 2),
        ("Paladin 3", 0, 0),
        ("Ranger 8", 4, 4),
        ("Fighter 9", 0, 0),
    ],
)
def test_caster_level_is_that_of_the_best_casting_class(classes, level, for_cures):
    actor = grim(classes=classes)
    shown = next(each.value for each in actor.stats() if each.key == "caster_level")
    assert (shown, actor.curing_level) == (level, for_cures)


@pytest.mark.parametrize(
    ("care", "rate"), [("", "2 HP a week"), ("succeeded", "4 HP a week of full rest, otherwise 2")]
)
def test_the_card_gives_the_rate_at_which_the_patient_really_heals(care, rate):
    actor = grim(con=12).with_state(damage=5, care=care)
    assert say(rules_of(actor).tracks(actor)[0].label) == f"Days of healing, {rate}"


def test_pain_promises_the_unconscious_no_action_but_awaits_their_waking():
    felled = do("hurt", grim(con=14), 17).actor
    assert "partial action" not in effect_of(felled, "pain")
    assert "partial action" in effect_of(do("heal", felled, 9).actor, "pain")


def test_uncanny_dodge_is_not_said_to_lose_defence_when_flat_footed():
    assert "Uncanny dodge" in effect_of(grim(traits="uncanny-dodge", conditions="flat-footed"), "flat-footed")
