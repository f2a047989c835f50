"""Poisons, diseases and curses as time passes."""

from itertools import islice
from random import Random

import pytest

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.features.model import AfflictStep, DrainStep, Feature, SaveStep
from gm_screen.domain.rest_plan import RestPlan
from gm_screen.domain.rolls import InteractiveDice, RollPending, TypedDice
from gm_screen.rules import rule_set
from gm_screen.services import player_view
from gm_screen.services.afflictions import by_hand
from gm_screen.services.recovery import prognosis, rest
from gm_screen.services.recovery.prognosis import Likely
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd import afflictions, polish, validation

STING = 'attack "giant wasp" dobromir attack=18 defence=2 damage=3'
FEVER = 'afflict dobromir "filth fever" rounds=1'


def borne(game, who):
    return [each["name"] for each in game.show(who)["afflictions"]]


def lost(game, who="dobromir"):
    return game.show(who)["ability_damage"]


def test_a_poisons_second_save_comes_on_the_tenth_turn(grim):
    grim.run('add "giant wasp"', 'fight "giant wasp=20" dobromir=10', f"{STING} save=2 drain=4")
    shown = grim.show("dobromir")
    assert (shown["health"], shown["abilities"]["dex"], shown["afflictions"][0]["kind"]) == (17, 8, "poison")
    grim.run(*["next save=2 drain=3"] * 18)
    assert lost(grim) == {"dex": 4}
    grim.run("next save=2 drain=3")
    assert (lost(grim), borne(grim, "dobromir")) == ({"dex": 7}, [])


def test_each_dose_has_its_second_save_as_soon_as_time_passes_even_after_a_first_that_was_made(grim):
    grim.run('add "giant wasp"', f"{STING} save=20", f"{STING} save=20", "rest short save=1 drain=2")
    assert (lost(grim), borne(grim, "dobromir")) == ({"dex": 4}, [])


def test_protection_that_stops_the_bite_stops_its_poison(grim):
    spider = '"medium monstrous spider"'
    grim.run(f"add {spider}", f"attack {spider} dobromir attack=18 defence=2 damage=3")
    assert (grim.health("dobromir"), borne(grim, "dobromir")) == ([21], [])


def test_two_saves_running_cure_a_disease_with_no_loss(grim):
    grim.run(FEVER, "rest 4d save=20")
    assert (lost(grim), borne(grim, "dobromir")) == ({}, [])


def test_a_failure_does_damage_and_starts_the_count_anew(grim):
    grim.run(FEVER, "travel 1d save=20", "travel 1d save=1 drain=3", "travel 1d save=20")
    assert (lost(grim), grim.show("dobromir")["afflictions"][0]["successes"]) == ({"dex": 2, "con": 2}, 1)


@pytest.mark.parametrize(
    "lines",
    [
        [FEVER, "rest 2d save=1 check=20 care=dobromir:jagna"],
        [FEVER, "treat dobromir by=jagna check=20", "rest 2d save=1 check=20"],
        ["afflict dobromir nitharit", "treat dobromir by=jagna check=20", "rest short save=1 check=1"],
    ],
)
def test_a_carers_check_stands_in_for_a_failed_save(grim, lines):
    grim.run(*lines)
    assert (lost(grim), borne(grim, "dobromir")) == ({}, [])


def test_incubation_is_hidden_from_the_players_until_it_is_over(grim):
    grim.run('add "dire rat"', "set dobromir armour=none")
    grim.run('attack "dire rat" dobromir attack=18 defence=2 damage=4 save=1 rounds=2')
    told = player_view.public_entries(grim.campaign, grim.campaign.log(1))
    assert not {each.code for each in told[0].events} & {"feature-fires", "fails-save", "incubates-day"}

    def shown():
        rows = player_view.player_rows(grim.campaign)
        return "named:Filth fever" in [each.id for row in rows for each in row.status_entries]

    grim.run("heal dobromir 9")
    assert grim.view("dobromir").is_patient
    assert not shown()
    assert not player_view.known(grim.view("dobromir")).is_patient
    grim.run("rest 2d save=20")
    assert shown()


def test_a_rest_stops_before_a_death_and_the_next_one_goes_on(grim):
    reply = grim.run('afflict dobromir "mummy rot"', "rest 30d save=1 drain=6")
    assert (grim.status()["day"], lost(grim), "may die" in reply.text) == (3, {"con": 10}, True)
    grim.run("rest 30d save=1 drain=6")
    assert grim.show("dobromir")["state"] == "dead"


def test_a_poison_that_may_kill_stops_even_the_first_hour_unless_the_typed_dice_are_safe(grim):
    grim.run('afflict dobromir "wyvern poison" drain=6')
    assert grim.events("rest short", "may-die")
    assert borne(grim, "dobromir") == ["Wyvern poison"]
    grim.run("undo", "rest short save=1 drain=6")
    assert lost(grim) == {"con": 12}


def test_a_dialog_stops_for_a_players_save_and_for_no_other_roll(grim):
    grim.run(FEVER)
    dice = InteractiveDice(Random(1))
    work = WorkingCopy(grim.campaign.state, dice)
    with pytest.raises(RollPending) as waiting:
        rest.pass_days(work, 3, resting=True)
    assert (waiting.value.roll.name, waiting.value.roll.who, work.day) == ("save", "Dobromir", 2)


def test_until_well_waits_for_the_cure_but_not_for_what_only_magic_cures(grim):
    grim.run('afflict dobromir "devil chills" rounds=3', "afflict jagna lycanthropy")
    assert grim.view("dobromir").recovery_estimate.best_days == 5
    grim.run("rest well save=20")
    assert (grim.status()["day"], borne(grim, "dobromir"), borne(grim, "jagna")) == (6, [], ["Lycanthropy"])
    assert grim.show("jagna")["days_to_full"] is None


def test_mummy_rot_wastes_the_maximum_and_bars_healing_until_it_is_lifted(levels):
    levels.run("hurt zaneta 3", 'afflict zaneta "mummy rot"', "rest 2d drain=1")
    assert [levels.show("zaneta")[each] for each in ("health", "max_health")] == [7, 8]
    levels.run("clear zaneta curse")
    assert [levels.show("zaneta")[each] for each in ("health", "max_health")] == [7, 10]


def test_sewer_plague_goes_by_exhaustion_which_a_night_does_not_take_off(levels):
    levels.run('afflict zaneta "sewer plague" rounds=1', "rest 3d save=1")
    assert levels.show("zaneta")["exhaustion"] == 3
    levels.run("rest 2d save=20")
    assert (levels.show("zaneta")["exhaustion"], borne(levels, "zaneta")) == (1, ["Sewer plague"])
    levels.run("rest 1d save=20")
    assert (levels.show("zaneta")["exhaustion"], borne(levels, "zaneta")) == (0, [])


def test_ending_poisoned_cures_a_poison_but_not_a_disease_that_brings_it(levels):
    levels.run("afflict zaneta otyugh", 'afflict zaneta "pale tincture"')
    levels.run('cast radzim "protection from poison" zaneta')
    assert borne(levels, "zaneta") == ["Otyugh's Disease"]


def test_delay_poison_stops_the_clock_and_restoration_gives_back_a_lost_level(grim):
    grim.run("afflict dobromir nitharit", 'cast jagna "delay poison" dobromir', "rest short save=1")
    assert (lost(grim), borne(grim, "dobromir")) == ({}, ["Nitharit"])
    grim.run("drain dobromir level 1 permanent", "cast jagna restoration dobromir")
    assert grim.show("dobromir")["negative_levels"] == 0


def test_an_affliction_that_acts_every_round_for_ever_refuses_a_rest_and_does_not_hang_it(grim):
    steps = (AfflictStep(type="curse", unit="round", save="wis", dc=10),)
    known = by_hand.Known("Whispers", "curse", Feature(name="Whispers", steps=steps))
    grim.perform(lambda work: by_hand.afflict(work, 1, known))
    assert grim.refused("rest 365d").code == "affliction-never-ends"


def test_stages_follow_one_another_to_the_final_one(levels):
    levels.run('afflict zaneta "sight rot"', "rest 4d")
    assert "blinded" not in levels.show("zaneta")["conditions"]
    levels.run("rest 1d")
    assert "blinded" in levels.show("zaneta")["conditions"]


def test_a_rakshasas_curse_takes_the_good_out_of_a_rest(levels):
    levels.run("afflict zaneta rakshasa", "hurt zaneta 1", "drain zaneta exhaustion 1", "rest 2d")
    assert [levels.show("zaneta")[each] for each in ("health", "exhaustion")] == [9, 1]


def test_an_affliction_survives_a_restart_and_answers_to_its_polish_name(grim):
    grim.run('afflict dobromir "brudna gorączka" rounds=3 dc=15')
    before = grim.campaign.state
    grim.reopen()
    assert (grim.campaign.state, grim.show("dobromir")["afflictions"][0]["dc"]) == (before, 15)
    assert grim.refused("afflict dobromir sniffles").code == "unknown-affliction"
    assert grim.refused("afflict dobromir poison").code == "affliction-unnamed"


@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_every_listed_affliction_is_sound_has_its_polish_and_runs_for_a_week(request, rules):
    game, edition = request.getfixturevalue(rules), rule_set(rules).edition
    for name, feature in afflictions.catalogue(edition).items():
        validation.check(feature, name, edition.conditions)
        assert polish.action_name(name, edition, "pl") != name
    for known in by_hand.choices(game.campaign):
        work = WorkingCopy(game.campaign.state, TypedDice(Random(1)))
        by_hand.afflict(work, 1, known)
        assert work.creatures[1] != game.campaign.state.creatures[1], known.name
        next(islice(rest.days_passing(work, [1], RestPlan(), resting=True), 6, None))


def test_a_prognosis_has_a_lane_for_each_thing_and_real_rests_bear_it_out(grim):
    grim.run(FEVER, "drain dobromir str 4", "drain dobromir wis 1 permanent")
    state = grim.campaign.state
    fever, damage, drain = prognosis.of_creature(state, 1).lanes
    assert (fever.kind, fever.hidden, damage.likely, drain.needs_magic) == (
        "disease",
        True,
        Likely(2, 2),
        True,
    )
    days = []
    for seed in range(30):
        work = WorkingCopy(state, TypedDice(Random(seed)))
        passing = enumerate(rest.days_passing(work, [1], RestPlan(), resting=True), 1)
        days.append(next(day for day, _stirring in passing if not work.creatures[1].state.conditions))
    assert sum(fever.likely.soonest <= each <= fever.likely.latest for each in days) >= 22
    assert len(prognosis.of_creature(player_view.known_state(state), 1).lanes) == 2


def test_the_chance_of_death_is_that_of_the_dice(grim):
    grim.run("drain dobromir con 12", "afflict dobromir nitharit dc=12")
    fails = (12 - grim.view("dobromir").stats["fortitude"].value - 1) / 20
    assert prognosis.of_creature(grim.campaign.state, 1).death == pytest.approx(fails, abs=0.08)


def test_the_gms_own_affliction_is_given_by_its_name_at_its_owners_dc(grim):
    ague = AfflictStep(type="disease", save="con", cured_by=1, on_failure=(DrainStep(of="wis", amount=2),))
    feature = Feature(
        name="Marsh ague", trigger="use", steps=(SaveStep(ability="con", dc=19, on_failure=(ague,)),)
    )
    grim.perform(lambda work: work.add(Creature("Hag", sheet=Sheet(features=(feature,)))))
    grim.run("afflict dobromir marsh", "travel 1d save=2")
    assert (lost(grim), grim.show("dobromir")["afflictions"][0]["dc"]) == ({"wis": 2}, 19)
