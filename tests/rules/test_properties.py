"""What must hold for any creature, whatever befalls it."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import PARTY
from gm_screen.domain.messages import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.rules.requests import MANOEUVRES, AttackRequest, HealingRequest, TargetOptions
from gm_screen.services.combat import attacks, casting, conditions, fights, turns
from gm_screen.services.recovery import medicine, rest
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.text.breakdowns import entry_text
from gm_screen.text.messages.rulings import OPTIONS, RULINGS
from gm_screen.text.render import say
from gm_screen.text.terms import TERMS, label
from tests.rules import bench

each_rule_set = pytest.mark.parametrize("rules_id", RULE_SET_IDS)
seeds = st.integers(0, 10**6)
ATTACKS = ("Longsword", "Longbow", "Net", "Bite +9 melee 2d6+4 plus 2d6 fire plus 3d6 poison DC 13 Con half")


def someone(rules_id, random):
    rules = rule_set(rules_id)
    edition, pick = rules.edition, random.choice
    return getattr(bench, rules_id)(
        side=PARTY,
        size=pick(edition.sizes),
        type=pick(["humanoid"] * 20 + list(edition.types)),
        classes=f"{pick(list(edition.classes))} {random.randint(1, 20)}",
        armour=pick(["", *edition.armour]),
        shield=pick(["", *edition.shields]),
        attacks=pick(ATTACKS),
        resistances=pick(["", "fire", "slashing 5"]),
        vulnerabilities=pick(["", "fire"]),
        traits=pick([id_ for id_, each in rules.edition.picks.items() if each.kind in ("trait", "class")]),
        **{ability: random.randint(3, 24) for ability in ("str", "dex", "con", "wis")},
    ).creature


def table_of(rules_id, random, number):
    rulings = {name: random.choice(each) for name, each in rule_set(rules_id).ruling_options.items()}
    company = {each.id: each for each in (someone(rules_id, random) for _ in range(number))}
    return WorkingCopy(CampaignState("Test", rules_id, rulings=rulings, creatures=company), TypedDice(random))


def do_anything(work, random):
    rules, pick = work.rules, random.choice
    one, other = random.sample(list(work.creatures), 2)
    aims = tuple(random.sample(rules.aims, random.randint(0, bool(rules.aims))))
    request = AttackRequest(aims=aims, switches={pick(rules.all_switches): True}, bonus=10)
    spell = pick(list(rules.edition.spells.values()))
    actions = [
        *[lambda: attacks.attack(work, one, other, request)] * 6,
        lambda: attacks.hurt(work, one, random.randint(1, 9)),
        lambda: attacks.heal(work, one, random.randint(1, 9)),
        lambda: conditions.afflict(
            work,
            one,
            pick([*rules.conditions]),
            conditions.Duration(pick([None, 1, 2])),
        ),
        lambda: attacks.full_attack(work, one, [other], AttackRequest(manoeuvre=pick(["", *MANOEUVRES]))),
        *[lambda: casting.cast(work, one, casting.CastRequest(spell), {other: TargetOptions()})] * 3,
        lambda: conditions.take_shape(work, one, work.creatures[other]),
        lambda: medicine.cure(work, one, other, HealingRequest("spell", pick(rules.cure_slots))),
        lambda: pick(list(medicine.TREATMENTS.values()))(work, one, other),
        lambda: fights.end(work) if work.fight else fights.join(work, {one: None, other: None}),
        lambda: turns.next_turn(work),
        lambda: rest.short_rest(work),
        lambda: rest.pass_days(work, 2, resting=pick([True, False])),
    ]
    with suppress(Refusal):
        pick(actions)()


def wounded(rules_id, seed):
    """A table with one creature that is hurt, is not failing, and needs no further check."""
    random = Random(seed)
    table = table_of(rules_id, random, 1)
    actor = table.actor(*table.creatures)
    health = random.randint(max(0, actor.max_health - 12), actor.max_health - 1) or min(
        1, actor.max_health - 1
    )
    actor = actor.at_health(health, dressed=random.random() < 0.8, care=random.choice(["", "succeeded"]))
    table.put(actor)
    return table, actor.creature.id


@each_rule_set
@given(seeds)
def test_whatever_happens_a_creature_stays_sound_and_all_of_it_has_wording(rules_id, seed):
    random = Random(seed)
    table = table_of(rules_id, random, 3)
    for _ in range(20):
        do_anything(table, random)
        for actor in map(table.actor, table.creatures):
            assert actor.health <= actor.max_health
            assert actor.status in ("up", "dead") or actor.health <= 0
            assert len(set(actor.injuries)) == len(actor.injuries)
            assert actor.speed().total >= 0
    assert all(entry_text(entry, table.rules.edition) for entry in table.entries)
    for actor in map(table.actor, table.creatures):
        assert all(say(each.effect) for each in table.rules.status_entries(actor))
        assert all(0 <= each.struck <= each.boxes and say(each.label) for each in table.rules.tracks(actor))
        for editable in table.rules.editable_fields(actor):
            assert type(editable.value) is not int or editable.low <= editable.value <= editable.high


@given(seeds)
def test_the_working_of_grim_damage_adds_up_to_the_loss(seed):
    random = Random(seed)
    table = table_of("grim", random, 2)
    one, other = table.creatures
    attacks.attack(table, one, other, AttackRequest(aims=(random.choice(table.rules.aims),), bonus=40))
    workings = [step.outcome for step in table.roller.steps if step.outcome]
    assert (
        sum(term.value for breakdown in workings for term in breakdown.terms)
        == table.actor(other).state.damage
    )


@each_rule_set
@given(seeds)
def test_the_outlook_is_the_number_of_days_that_resting_really_takes(rules_id, seed):
    table, who = wounded(rules_id, seed)
    recovery_estimate = table.rules.recovery_estimate(table.actor(who))
    if recovery_estimate.days is None:
        rest.pass_days(table, 60, resting=True)
        assert table.actor(who).is_hurt
        return
    assert (
        sum(stage.days for stage in recovery_estimate.stages)
        == recovery_estimate.days
        >= recovery_estimate.best_days
    )
    if recovery_estimate.days > 1:
        rest.pass_days(table, recovery_estimate.days - 1, resting=True)
    assert table.actor(who).is_hurt
    rest.pass_days(table, 1, resting=True)
    assert not table.actor(who).is_hurt


@each_rule_set
@given(seeds, st.lists(st.integers(1, 9), min_size=2, max_size=4), st.booleans())
def test_days_in_pieces_equal_days_at_once(rules_id, seed, pieces, rests):
    (at_once, one), (piecemeal, other) = wounded(rules_id, seed), wounded(rules_id, seed)
    rest.pass_days(at_once, sum(pieces), resting=rests)
    for days in pieces:
        rest.pass_days(piecemeal, days, resting=rests)
    assert at_once.actor(one).state == piecemeal.actor(other).state


@each_rule_set
def test_every_figure_that_can_be_overridden_takes_the_gms_number(rules_id):
    make = getattr(bench, rules_id)
    for key in (figure.key for figure in make().stats() if figure.lowest is not None):
        number = -7 if key == "dead_at" else 7
        actor = make(classes="Paladin 3", armour="half plate", shield="buckler", **{key: number})
        assert {figure.key: figure.value for figure in actor.stats()}[key] == number


@each_rule_set
def test_every_condition_ruling_and_switch_has_wording(rules_id):
    rules = rule_set(rules_id)
    actor = getattr(bench, rules_id)(conditions=" ".join(rules.conditions))
    assert len([say(each.effect) for each in rules.status_entries(actor)]) == len(rules.conditions)
    assert set(rules.ruling_options) <= set(RULINGS)
    assert {f"{name}={each}" for name, options in rules.ruling_options.items() for each in options} <= set(
        OPTIONS
    )
    assert [name for name in rules.bonuses if label(name) == name and name not in TERMS] == []


def test_a_new_campaign_has_the_default_rulings():
    assert {**rule_set("grim").rulings, **rule_set("levels").rulings} == {
        "ability-healing": "daily",
        "automation": "full",
        "called-shots": "on",
        "confirm": "roll",
        "ear": "stunned",
        "vital-critical": "multiply",
        "light-wounds": "three-quarters",
        "pain": "one-hit",
        "stabilise": "con",
        "armour-caps-dex": "no",
        "size-ac": "mild",
        "resistance": "last",
        "conversion": "printed",
        "last-level-cost": "4",
        "leftover": "kept",
    }
