"""What must hold for any creature, whatever befalls it."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.domain.creature import PARTY
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.domain.world import World
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.rules.requests import MANOEUVRES, Blow, Remedy, Stance
from gm_screen.services import casting, combat, conditions, fights, medicine, resting, turns
from gm_screen.services.table import Table
from gm_screen.text.rulings import OPTIONS, RULINGS
from gm_screen.text.sentences import say
from gm_screen.text.terms import TERMS, label
from gm_screen.text.workings import entry_text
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
        traits=pick(rules.traits),
        **{ability: random.randint(3, 24) for ability in ("str", "dex", "con", "wis")},
    ).creature


def table_of(rules_id, random, number):
    rulings = {name: random.choice(each) for name, each in rule_set(rules_id).ruling_options.items()}
    company = {each.id: each for each in (someone(rules_id, random) for _ in range(number))}
    return Table(World("Test", rules_id, rulings=rulings, creatures=company), TypedDice(random))


def do_anything(table, random):
    rules, pick = table.rules, random.choice
    one, other = random.sample(list(table.creatures), 2)
    aims = tuple(random.sample(rules.aims, random.randint(0, 1)))
    blow = Blow(aims=aims, switches={pick(rules.all_switches): True}, bonus=10)
    spell = pick(list(rules.edition.spells.values()))
    actions = [
        *[lambda: combat.attack(table, one, other, blow)] * 6,
        lambda: combat.hurt(table, one, random.randint(1, 9)),
        lambda: combat.heal(table, one, random.randint(1, 9)),
        lambda: conditions.afflict(
            table,
            one,
            pick([*rules.conditions, *rules.edition.boons]),
            conditions.Duration(pick([None, 1, 2])),
        ),
        lambda: combat.full_attack(table, one, [other], Blow(manoeuvre=pick(["", *MANOEUVRES]))),
        *[lambda: casting.cast(table, one, casting.Incantation(spell), {other: Stance()})] * 3,
        lambda: conditions.take_shape(table, one, table.creatures[other]),
        lambda: medicine.cure(table, one, other, Remedy("spell", pick(rules.cure_slots))),
        lambda: pick(list(medicine.TREATMENTS.values()))(table, one, other),
        lambda: fights.end(table) if table.fight else fights.join(table, {one: None, other: None}),
        lambda: turns.next_turn(table),
        lambda: resting.short_rest(table),
        lambda: resting.pass_days(table, 2, resting=pick([True, False])),
    ]
    with suppress(Refusal):
        pick(actions)()


def wounded(rules_id, seed):
    """A table with one creature that is hurt, is not failing, and needs no further check."""
    random = Random(seed)
    table = table_of(rules_id, random, 1)
    body = table.body(*table.creatures)
    health = random.randint(max(0, body.max_health - 12), body.max_health - 1) or min(1, body.max_health - 1)
    body = body.at_health(health, dressed=random.random() < 0.8, care=random.choice(["", "succeeded"]))
    table.put(body)
    return table, body.creature.id


@each_rule_set
@given(seeds)
def test_whatever_happens_a_creature_stays_sound_and_all_of_it_has_wording(rules_id, seed):
    random = Random(seed)
    table = table_of(rules_id, random, 3)
    for _ in range(20):
        do_anything(table, random)
        for body in map(table.body, table.creatures):
            assert body.health <= body.max_health
            assert body.status in ("up", "dead") or body.health <= 0
            assert len(set(body.injuries)) == len(body.injuries)
            assert body.speed().total >= 0
    assert all(entry_text(entry, table.rules.edition) for entry in table.entries)
    for body in map(table.body, table.creatures):
        assert all(say(each.effect) for each in table.rules.sufferings(body))
        assert all(0 <= each.struck <= each.boxes and say(each.label) for each in table.rules.tracks(body))
        for dial in table.rules.dials(body):
            assert type(dial.value) is not int or dial.low <= dial.value <= dial.high


@given(seeds)
def test_the_working_of_grim_damage_adds_up_to_the_loss(seed):
    random = Random(seed)
    table = table_of("grim", random, 2)
    one, other = table.creatures
    combat.attack(table, one, other, Blow(aims=(random.choice(table.rules.aims),), bonus=40))
    workings = [step.outcome for step in table.play.steps if step.outcome]
    assert sum(term.value for working in workings for term in working.terms) == table.body(other).state.damage


@each_rule_set
@given(seeds)
def test_the_outlook_is_the_number_of_days_that_resting_really_takes(rules_id, seed):
    table, who = wounded(rules_id, seed)
    outlook = table.rules.outlook(table.body(who))
    if outlook.days is None:
        resting.pass_days(table, 60, resting=True)
        assert table.body(who).is_hurt
        return
    assert sum(stage.days for stage in outlook.stages) == outlook.days >= outlook.best_days
    if outlook.days > 1:
        resting.pass_days(table, outlook.days - 1, resting=True)
    assert table.body(who).is_hurt
    resting.pass_days(table, 1, resting=True)
    assert not table.body(who).is_hurt


@each_rule_set
@given(seeds, st.lists(st.integers(1, 9), min_size=2, max_size=4), st.booleans())
def test_days_in_pieces_equal_days_at_once(rules_id, seed, pieces, rests):
    (at_once, one), (piecemeal, other) = wounded(rules_id, seed), wounded(rules_id, seed)
    resting.pass_days(at_once, sum(pieces), resting=rests)
    for days in pieces:
        resting.pass_days(piecemeal, days, resting=rests)
    assert at_once.body(one).state == piecemeal.body(other).state


@each_rule_set
def test_every_figure_that_can_be_overridden_takes_the_gms_number(rules_id):
    make = getattr(bench, rules_id)
    for key in (figure.key for figure in make().figures() if figure.lowest is not None):
        number = -7 if key == "dead_at" else 7
        body = make(classes="Paladin 3", armour="half plate", shield="buckler", **{key: number})
        assert {figure.key: figure.value for figure in body.figures()}[key] == number


@each_rule_set
def test_every_condition_ruling_and_switch_has_wording(rules_id):
    rules = rule_set(rules_id)
    body = getattr(bench, rules_id)(conditions=" ".join(rules.conditions))
    assert len([say(each.effect) for each in rules.sufferings(body)]) == len(rules.conditions)
    assert set(rules.ruling_options) <= set(RULINGS)
    assert {f"{name}={each}" for name, options in rules.ruling_options.items() for each in options} <= set(
        OPTIONS
    )
    assert [
        name for name in (*rules.traits, *rules.bonuses) if label(name) == name and name not in TERMS
    ] == []


def test_a_new_campaign_has_the_default_rulings():
    assert {**rule_set("grim").rulings, **rule_set("levels").rulings} == {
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
