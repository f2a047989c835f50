import pytest


def test_first_aid_goes_to_the_bleeding_first(grim):
    grim.run("hurt dobromir 22", "condition dobromir bleeding", "stabilise dobromir by=jagna check=11")
    assert grim.show("dobromir")["state"] == "dying"
    assert "bleeding" not in grim.show("dobromir")["conditions"]
    grim.run("stabilize dobromir by=jagna check-total=15")
    assert grim.show("dobromir")["state"] == "stable"


def test_each_try_at_dressing_spends_supplies_and_none_is_possible_without(levels):
    levels.run("supplies 1", "hurt zaneta 3", "hurt radzim 3", "dress zaneta by=borzywoj check=1")
    assert (levels.status()["supplies"], levels.show("zaneta")["dressed"]) == (0, False)
    assert levels.refused("dress radzim by=borzywoj").code == "no-supplies"


def test_a_cure_takes_the_sum_of_its_dice_under_grim(grim):
    grim.run("hurt dobromir 20", "cure dobromir by=jagna slot=2 dice=9")
    assert grim.show("dobromir")["health"] == 1 + 9 + 4
    assert grim.refused("cure dobromir by=jagna slot=1 dice=9").code == "dice-cannot-show"


def test_a_cure_takes_its_successes_under_levels(levels):
    levels.run("hurt zaneta 6")
    assert levels.refused("cure zaneta by=radzim dice=9").code == "pool-cannot-show"
    levels.run("cure zaneta by=radzim slot=2 dice=4")
    assert levels.show("zaneta")["health"] == 8


def test_a_paladin_who_lays_hands_on_himself_both_pays_and_heals(levels):
    levels.run("hurt borzywoj 4", "cure borzywoj by=borzywoj hands=3 dice=2")
    assert levels.show("borzywoj")["health"] == 8
    assert levels.view("borzywoj").creature.state.hands_spent == 3


@pytest.mark.parametrize("loss", ["remove jagna", "retire jagna", "hurt jagna 99"])
def test_care_ends_with_its_carer(grim, loss):
    grim.run("hurt dobromir 9")
    alone = grim.show("dobromir")["days_to_full"]
    grim.run("treat dobromir by=jagna check=20")
    assert grim.show("dobromir")["days_to_full"] < alone
    grim.run(loss)
    assert grim.show("dobromir")["days_to_full"] == alone


def test_one_carer_takes_six_patients(grim):
    grim.run("add sergeant count=7", *(f"hurt sergeant{n} 1" for n in range(2, 9)))
    grim.run(*(f"treat sergeant{n} by=jagna check=20" for n in range(2, 8)))
    assert grim.refused("treat sergeant8 by=jagna").code == "too-many-patients"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("stabilise dobromir", "usage"),
        ("stabilise dobromir by=jagna", "needs-no-first-aid"),
        ("treat dobromir by=pliszka", "cannot-help"),
        ("dress dobromir by=jagna", "no-dressing-rule"),
        ("cure wyrm by=jagna", "is-unhurt"),
        ("cure sergeant by=jagna", "is-dead"),
        ("cure dobromir by=jagna slot=9", "out-of-range"),
        ("cure dobromir by=jagna hands=1", "too-few-hands-hp"),
        ("cure dobromir by=jagna slot=1 with=2d4", "unknown-argument"),
    ],
)
def test_help_that_cannot_be_given_is_refused(grim, line, code):
    grim.run("hurt dobromir 3", "hurt pliszka 8", "hurt sergeant 99")
    assert grim.refused(line).code == code
