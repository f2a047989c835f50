"""A rider's chance against the whole attack, played every way that its dice can fall."""

import pytest

from gm_screen.domain.creature import Resistance
from gm_screen.domain.features.model import ApplyStep, ContestStep, Feature, SaveStep, Trigger
from gm_screen.domain.structs import replace
from gm_screen.rules.odds import distributions
from gm_screen.rules.requests import AttackRequest
from gm_screen.services.combat import attacks

_PRONE = (ApplyStep(effect="prone"),)
_SAVE = SaveStep(ability="con", dc=12, on_failure=_PRONE)


def armed(new_game, rules, step, when=(), **ox):
    """The imp seldom hits, and may fail to wound, so the ways are few."""
    game = new_game(rules)
    game.create("Imp", hit_dice="1d8", attacks=f"Sting {-30 if rules == 'grim' else -9} melee 1d2")
    game.create("Ox", hit_dice="1d8", own_dice="no", **ox)
    imp, rider = (
        game.view("imp").creature,
        Feature(name="Venom", trigger=Trigger.HIT, when=when, steps=(step,)),
    )
    sheet = replace(imp.sheet, attacks=(replace(imp.sheet.attacks[0], features=(rider,)),))
    game.perform(lambda work: work.update(replace(imp, sheet=sheet)))
    return game


def enumerated(game):
    imp, ox = game.view("imp").id, game.view("ox").id

    def falls(dice):
        report = game.campaign.preview(lambda work: attacks.attack(work, imp, ox, AttackRequest()), dice)
        return any(each.origin == "Venom" for each in report.after.creatures[ox].state.conditions)

    return distributions.every_way(falls, most=5000).get(True, 0)


@pytest.mark.parametrize(
    ("rules", "step", "when", "ox"),
    [
        ("levels", _SAVE, ("wounded",), {"natural_armour": 2, "defends_itself": "no"}),
        ("levels", _PRONE[0], ("critical",), {"defends_itself": "no"}),
        ("grim", _SAVE, ("wounded",), {"natural_armour": 1, "type": "construct"}),
    ],
)
def test_a_riders_chance_is_that_of_playing_the_attack_every_way(new_game, rules, step, when, ox):
    game = armed(new_game, rules, step, when, **ox)
    odds = game.run("odds imp ox").data
    assert odds["riders"] == [{"name": "Venom", "chance": pytest.approx(enumerated(game))}]
    assert 0 < odds["riders"][0]["chance"] <= odds["hit"]


def test_a_contest_between_equals_is_won_on_a_higher_die(new_game):
    step = ContestStep(contest="trip", on_success=_PRONE)
    odds = armed(new_game, "grim", step, natural_armour=20).run("odds imp ox").data
    assert odds["riders"][0]["chance"] == pytest.approx(odds["hit"] * 190 / 400)


@pytest.mark.parametrize("step", [_SAVE, _PRONE[0]])
def test_a_rider_has_no_chance_against_the_immune_and_no_line_when_left_out(new_game, step):
    game = armed(new_game, "levels", step, defends_itself="no")
    ox = game.view("ox").creature
    game.perform(
        lambda work: work.update(replace(ox, sheet=replace(ox.sheet, immunities=(Resistance("prone"),))))
    )
    assert game.run("odds imp ox").text.endswith("Venom (prone): 0%")
    assert game.run("odds imp ox no-riders").data["riders"] == []
