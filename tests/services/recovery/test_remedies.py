import pytest

from gm_screen.services.recovery import remedies
from gm_screen.text import healing


def offered(game, *patients):
    found = remedies.on_offer(game.campaign, [game.view(each) for each in patients])
    return {(healing.remedy_name(each), each.healer.name): each for each in found}


def give(game, patient, name, healer, amount=None):
    remedy = offered(game, patient)[name, healer]
    game.perform(lambda work: remedies.give(work, remedy, [game.view(patient).id], amount))


def stock(game):
    return game.run("potions").data


def test_a_potion_is_spent_and_no_rest_brings_it_back(grim):
    grim.run("potions dobromir 2", "hurt dobromir 9", "cure dobromir by=dobromir with=potion dice=4")
    assert grim.health("dobromir") == [17]
    grim.run("rest night", "rest 1w")
    assert stock(grim) == {"Dobromir": {"Potion of cure light wounds": 1}}


def test_potions_are_added_to_those_left_and_taken_away(levels):
    levels.run("potions zaneta 2 greater", "hurt zaneta 1", "cure zaneta by=radzim with=greater")
    assert (
        levels.run("potions zaneta 3 greater", "potions zaneta").text
        == "Żaneta: Potion of greater healing ×4"
    )
    assert levels.refused("potions zaneta -5 greater").code == "too-few-uses"
    assert levels.refused("potions zaneta 1 ale").code == "unknown-potion"
    assert levels.run("potions zaneta -4 greater", "potions").text == "No potions."


def test_the_givers_potion_goes_first_and_with_none_left_the_cure_comes_with_a_reminder(grim):
    grim.run("potions dobromir 1", "potions jagna 1", "hurt dobromir 20")
    line = "cure dobromir by=jagna with=potion dice=1"
    grim.run(line)
    assert list(stock(grim)) == ["Dobromir"]
    assert "has no use of Potion" in grim.run(line, line).text


@pytest.mark.parametrize("typed", ["Potions: 2", "Mikstura leczenia: 2"])
def test_potions_typed_as_a_counter_do_not_refill(levels, typed):
    levels.run(
        f'set zaneta counters="{typed}"', "hurt zaneta 3", "cure zaneta by=zaneta with=potion", "rest long"
    )
    assert stock(levels) == {"Żaneta": {"Potion of healing": 1}}


def test_only_those_who_can_cast_are_proposed(levels):
    def casters():
        return {healer for name, healer in offered(levels, "zaneta") if name == "Cure wounds"}

    assert casters() == {"Wiesława", "Radzim", "Borzywoj"}
    levels.run("condition radzim paralyzed", "hurt borzywoj 10")
    assert casters() == {"Wiesława"}
    levels.run("fight zaneta=3 mscislaw=2")
    assert casters() == set()


def test_a_cure_spends_its_slot_and_is_not_proposed_without_one(grim):
    grim.run('set jagna counters="Slot 1: 1/day; Slot 2: 1/day"', "hurt dobromir 20")
    give(grim, "dobromir", "Cure light wounds", "Jagna")
    names = [name for name, _healer in offered(grim, "dobromir")]
    assert grim.health("dobromir")[0] > 1
    assert [f"Cure {each} wounds" in names for each in ("light", "moderate", "serious")] == [
        False,
        True,
        False,
    ]


def test_a_higher_slot_is_proposed_when_the_lower_are_spent(levels):
    levels.run('set radzim counters="Slot 1: 1/day; Slot 2: 1/day"', "hurt zaneta 9")
    give(levels, "zaneta", "Cure wounds", "Radzim", 1)
    assert offered(levels, "zaneta")["Cure wounds", "Radzim"].slots[0] == 2


def test_lay_on_hands_is_proposed_until_its_dice_are_spent(levels):
    levels.run("hurt zaneta 9")
    give(
        levels,
        "zaneta",
        "Lay on Hands",
        "Borzywoj",
        offered(levels, "zaneta")["Lay on Hands", "Borzywoj"].left,
    )
    assert ("Lay on Hands", "Borzywoj") not in offered(levels, "zaneta")


def test_the_potion_of_one_who_is_down_is_given_by_an_ally(grim):
    grim.run("potions dobromir 1", "potions jagna 1", "hurt dobromir 22")
    give(grim, "dobromir", "Potion of cure light wounds (1d8+1)", "Dobromir")
    assert (list(stock(grim)), grim.health("dobromir")[0] > 0) == (["Jagna"], True)


def test_several_patients_are_offered_only_what_heals_several(levels):
    levels.run('set radzim spells="Cure wounds; Mass healing word"', "potions zaneta 1")
    assert list(offered(levels, "zaneta", "borzywoj")) == [("Mass healing word", "Radzim")]


def test_a_spell_against_an_affliction_is_proposed_only_to_the_afflicted(grim):
    grim.run('set jagna spells="Remove disease" counters="Slot 3: 1/day"', "afflict pliszka shakes")
    assert [("Remove disease", "Jagna") in offered(grim, each) for each in ("pliszka", "dobromir")] == [
        True,
        False,
    ]


def test_a_potion_is_wasted_on_one_whom_nothing_can_heal(levels):
    levels.run("hurt zaneta 2", 'afflict zaneta "mummy rot"', "potions zaneta 1")
    assert levels.events("cure zaneta by=zaneta with=potion dice=6", "cannot-be-healed")
    assert (levels.health("zaneta"), stock(levels)) == ([8], {})


def test_a_pool_of_hit_points_heals_unrolled_and_is_full_again_after_a_night(grim):
    grim.create("Zbylut", side="party", classes="Paladin 4", cha=14)
    grim.create("Miłosz", side="party", classes="Monk 7")
    grim.run("hurt dobromir 5")
    give(grim, "dobromir", "Lay on Hands", "Zbylut")
    assert (grim.health("dobromir"), offered(grim, "jagna")["Lay on Hands", "Zbylut"].left) == ([21], 3)
    grim.run("rest night")
    assert offered(grim, "jagna")["Lay on Hands", "Zbylut"].left == 8
    assert [("Wholeness of Body", "Miłosz") in offered(grim, each) for each in ("milosz", "jagna")] == [
        True,
        False,
    ]
