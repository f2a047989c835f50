"""The odds against the attack itself: played every way that it can go, and played at random."""

from collections import Counter
from itertools import product
from math import comb, sqrt
from random import Random

import pytest

from gm_screen.domain.conditions import Condition
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Effect
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage, Answer, Roll, RollKind, TypedDice
from gm_screen.importers.notation.attack_line import read_extra
from gm_screen.rules.odds import attack, distributions
from gm_screen.rules.requests import AttackRequest, CombatContext
from tests.rules.bench import grim, levels, refusal, rules_of

# What follows a hit, and has no bearing on these odds.
_AFTERMATH = {"opposed": 10, "resist": 10, "rounds": 2}
_NO_ADVANTAGE = Advantage()


def request(flags="", aim="", plus="", **more):
    return AttackRequest(
        aims=tuple(filter(None, aim.split("+"))),
        switches=dict.fromkeys(flags.split(), True),
        extras=tuple(read_extra(each) for each in plus.split(";") if each),
        **more,
    )


def boon(actor, **adds):
    return actor.add_condition(
        Condition(
            "charm",
            effect=Effect(
                modifiers=tuple(Modifier(on=Selector(on), value=dice) for on, dice in adds.items())
            ),
        )
    )


def of_attack(attacker, target, struck):
    return attack.of_attack(rules_of(attacker), attacker, target, struck, CombatContext())


def figures(attacker, target, struck, spend=0):
    found = of_attack(attacker, target, struck).at(struck.aims, spend)
    assert sum(found.losses.values()) == pytest.approx(1)
    return found


class Pinned:
    def __init__(self, source, rolls):
        self._source, self._rolls = source, {**_AFTERMATH, **rolls}

    def answer(self, roll):
        pinned = self._rolls.get(roll.name)
        return self._source.answer(roll) if pinned is None else Answer(pinned)


def player(attacker, target, struck, **pinned):
    """One real attack, as: hit, critical, injury, drop, loss."""
    rules = rules_of(attacker)

    def played(source):
        roller = Roller(Pinned(source, pinned))
        after = rules.attack(attacker, target, struck, CombatContext(), roller).target
        events = roller.take()[0]
        harms = ("loses-hp", "loses-levels", "takes-nonlethal", "temporary-absorbs")
        return (
            events[0].code.startswith("hits"),
            "critically" in events[0].code,
            bool(after.injuries) or after.has("bleeding"),
            after.health <= 0,
            sum(event.values["n"] for event in events if event.code in harms),
        )

    return played


def assert_same(found, outcomes):
    for place, name in enumerate(("hit", "critical", "injury", "drop")):
        assert getattr(found, name) == pytest.approx(sum(n for each, n in outcomes.items() if each[place]))
    losses = distributions.mapped(outcomes, lambda each: each[4])
    for loss in {*losses, *found.losses}:
        assert found.losses.get(loss, 0) == pytest.approx(losses.get(loss, 0))


def test_the_chances_of_dice_are_those_of_counting_their_faces():
    def of(kind, dice, edge=_NO_ADVANTAGE):
        return distributions.of_roll(Roll("", "", 0, kind, Dice.parse(dice), edge=edge))

    def counted(rule, *sides):
        throws = Counter(rule(*each) for each in product(*(range(1, n + 1) for n in sides)))
        return pytest.approx({value: n / throws.total() for value, n in throws.items()})

    assert of(RollKind.SUM, "2d6-1d4+1") == counted(lambda a, b, c: a + b - c + 1, 6, 6, 4)
    assert of(RollKind.CHECK, "d20", Advantage(better=("advantage",))) == counted(max, 20, 20)
    assert of(RollKind.CHECK, "d20", Advantage(worse=("prone",))) == counted(min, 20, 20)
    assert of(RollKind.POOL, "9d6") == pytest.approx({n: comb(9, n) / 512 for n in range(10)})


@pytest.mark.parametrize(
    ("columns", "struck"),
    [
        ({"armour": "leather"}, request()),
        ({"armour": "chainmail"}, request("flanking", "vitals+threat+pierce")),
        ({"resistances": "slashing"}, request(aim="left-arm", plus="1d3 fire;1d2 slashing;1d2 slashing")),
        ({"vulnerabilities": "fire", "natural_armour": 1}, request(aim="left-leg", plus="1d3;1d2;1d3 fire")),
        ({"damage_reduction": "3/silver", "immunities": "fire"}, request("flaming", "aorta", cover="half")),
        ({"type": "undead"}, request(aim="left-eye")),
        ({}, request("nonlethal", "left-eye")),
    ],
)
def test_grim_odds_are_those_of_every_way_that_the_attack_can_go(columns, struck):
    attacker = grim("confirm=none", attacks="Sword +6 melee 1d3+2 slashing 19-20/x2")
    target = grim("confirm=none", classes="Fighter 1", con=8, **columns)
    # Only the verdict of the two d20s reaches the damage, so one pair stands for all with that verdict.
    pairs = {}
    for swing, defence in product(range(1, 21), repeat=2):
        verdict = player(attacker, target, struck, attack=swing, defence=defence)(TypedDice(Random(0)))[:2]
        pairs.setdefault(verdict, []).append({"attack": swing, "defence": defence})
    outcomes = distributions.mixed(
        (distributions.every_way(player(attacker, target, struck, **alike[0])), len(alike) / 400)
        for alike in pairs.values()
    )
    assert_same(figures(attacker, target, struck), outcomes)


@pytest.mark.parametrize(
    ("ruling", "columns", "struck", "spend"),
    [
        ("", {"armour": "chain shirt"}, request("advantage", "head"), 0),
        ("", {"resistances": "fire"}, request("unsoaked", "left-arm", "1d4 fire", cover="half"), 0),
        ("resistance=before-armour", {"vulnerabilities": "piercing"}, request("disadvantage"), 0),
        ("", {"immunities": "piercing"}, request(), 0),
        ("", {"classes": "Wizard 2"}, request("shield-spell unsoaked"), 1),
        ("", {"conditions": "paralyzed"}, request(aim="left-eye"), 0),
    ],
)
def test_levels_odds_are_those_of_every_way_that_the_attack_can_go(ruling, columns, struck, spend):
    attacker = levels(ruling, attacks="Dagger +3 melee 1d4 piercing")
    target = levels(ruling, **{"classes": "Fighter 1", **columns})
    outcomes = distributions.every_way(player(attacker, target, struck, spend=spend), most=10_000)
    assert_same(figures(attacker, target, struck, spend), outcomes)


def _duels():
    sword = "Sword +9 melee 1d8+3 slashing 18-20/x2"
    sting = "Sting +6 melee 1d8+3 piercing plus 3d6 poison DC 13 Con half"
    yield grim(attacks=sword), grim(classes="Fighter 2", armour="leather"), request(aim="head"), 0
    yield (
        boon(grim("vital-critical=double", classes="Rogue 5", attacks=sting), attack="1d4", damage="1d4"),
        boon(grim(classes="Fighter 3", armour="chainmail"), guard="-1d4", armour="1d4").with_state(
            temporary=3
        ),
        request("sneak flat-footed", "vitals+threat"),
        0,
    )
    yield (
        boon(levels(classes="Paladin 5", attacks=sting), attack="-1d4"),
        boon(
            levels(classes="Fighter 3", armour="chain mail", resistances="poison"), guard="1d4", armour="1d2"
        ),
        request("smite advantage", "left-leg"),
        0,
    )
    yield (
        levels(classes="Rogue 5", attacks="Rapier +9 melee 1d8+4 piercing"),
        levels(classes="Fighter 4").with_state(temporary=1),
        request("sneak", "head"),
        2,
    )


@pytest.mark.parametrize(("attacker", "target", "struck", "spend"), list(_duels()))
def test_many_real_attacks_fall_as_the_odds_say(attacker, target, struck, spend):
    attacks, dice, played = 1000, TypedDice(Random(6)), player(attacker, target, struck, spend=spend)
    found, seen = figures(attacker, target, struck, spend), [played(dice) for _ in range(attacks)]
    for place, chance in enumerate((found.hit, found.critical, found.injury, found.drop)):
        error = sqrt(chance * (1 - chance) / attacks)
        assert sum(each[place] for each in seen) / attacks == pytest.approx(chance, abs=4 * error)
    variance = sum(share * (loss - found.mean_loss) ** 2 for loss, share in found.losses.items())
    mean = sum(each[4] for each in seen) / attacks
    assert mean == pytest.approx(found.mean_loss, abs=4 * sqrt(variance / attacks))


def test_a_threat_is_confirmed_as_often_as_a_blow_hits():
    line = "Sword +4 melee 1d8 slashing 19-20/x2"
    rolled, sure = (figures(grim(each, attacks=line), grim(each), request()) for each in ("", "confirm=none"))
    assert rolled.critical == pytest.approx(sure.critical * sure.hit)


@pytest.mark.parametrize("luck", ["1d4", "-1d4"])
def test_defence_dice_are_weighed_against_the_roll_that_was_made(luck):
    attacker = boon(levels(attacks="Dagger +3 melee 1d4 piercing"), attack=luck)
    target, roller = (
        levels(classes="Fighter 5"),
        Roller(Pinned(TypedDice(Random(0)), {"attack": 13, "boon": 2})),
    )
    rules_of(attacker).attack(attacker, target, request(), CombatContext(), roller)
    options = of_attack(attacker, target, request()).defences((), roller.steps)
    assert len(options) == 4
    for spend, found in enumerate(options):
        assert_same(
            found,
            distributions.every_way(player(attacker, target, request(), attack=13, boon=2, spend=spend)),
        )


def test_the_best_aim_has_the_greatest_mean_loss_and_a_harmless_blow_has_none():
    attacker = grim(attacks="Pick +40 melee 1d6+9 piercing 18-20/x4")

    def best(target):
        found = of_attack(attacker, target, request())
        return attack.best_aim({aim: found.at((aim,) if aim else ()) for aim in ("", "left-arm", "vitals")})

    assert best(grim()) == "vitals"
    assert best(grim(type="undead")) == ""
    assert best(grim(immunities="piercing")) is None


@pytest.mark.parametrize("creature", [grim, levels])
def test_odds_are_refused_for_a_manoeuvre_and_for_absurd_dice(creature):
    attacker, target = creature(), creature()
    assert refusal(figures, attacker, target, request(manoeuvre="trip")) == "odds-of-manoeuvre"
    assert refusal(figures, attacker, target, request(plus="900d100 fire", bonus=999)) == "odds-too-many-dice"
    assert refusal(figures, attacker, target, request(cover="total")) == "total-cover"
