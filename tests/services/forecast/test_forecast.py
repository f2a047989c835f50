from random import Random

import pytest

from gm_screen.commands import execute
from gm_screen.commands.demos import create_demo
from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import PARTY, Creature
from gm_screen.domain.dice import Dice
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage, Answer, RollKind, TypedDice
from gm_screen.domain.structs import replace
from gm_screen.rules.requests import AttackRequest, CombatContext
from gm_screen.services.combat import turns
from gm_screen.services.features import upkeep
from gm_screen.services.forecast import shortcuts, simulation, switches
from gm_screen.services.forecast.scenario import MOST_ROUNDS, scenario_of
from gm_screen.services.forecast.silent import SilentCopy, SilentRoller
from gm_screen.services.forecast.simulation import Simulation
from gm_screen.services.forecast.statistics import Forecast, chance
from gm_screen.services.forecast.trials import Trials
from gm_screen.services.working_copy import WorkingCopy

both = pytest.mark.parametrize("rules", ["grim", "levels"])


def duel(game, hero="Longsword", foe="Longsword", **columns):
    game.create("Hero", side="party", classes="Fighter 2", attacks=hero, **columns)
    game.create("Rival", classes="Fighter 2", attacks=foe, side="foes")
    return game


def forecast(game, options="", fights=30):
    return game.run(f"forecast fights={fights} seed=1 {options}").data


def after_one_fight(game):
    played = Simulation(scenario_of(game.campaign.state))
    played.play([0])
    return {actor.name: actor for actor in played.work.actors.values()}


@pytest.mark.parametrize(("rules", "targets"), [("grim", "focused"), ("levels", "spread")])
def test_a_side_against_its_mirror_image_wins_half(new_game, rules, targets):
    game = new_game(rules)
    for side in ("party", "foes"):
        game.create(f"Guard {side}", classes="Fighter 1", attacks="Dagger; Greatsword", side=side, str=18)
        game.create(f"Mage {side}", classes="Wizard 1", spells="Magic Missile", side=side)
    data = forecast(game, f"targets={targets}", 150)
    assert data["party_wins"] == pytest.approx(0.5, abs=0.11)
    assert data["party_wins"] + data["all_down"] + data["undecided"] == pytest.approx(1)


class _SameDice:
    """Answers a real `Roller` as the silent one would throw."""

    def __init__(self, random):
        self.silent = SilentRoller(random)

    def answer(self, roll):
        if roll.kind in (RollKind.CHOICE, RollKind.SWITCH):
            return Answer(roll.advice or 0)
        if roll.kind is RollKind.POOL:
            return Answer(self.silent.pool("", None, roll.working))
        if roll.kind is RollKind.CHECK:
            return Answer(self.silent.check("", None, Breakdown(), roll.edge).die)
        return Answer(self.silent.roll("", None, roll.dice).die)


class _RealRoller(Roller):
    def switch(self, feature, who, *, on):
        return super().switch(feature, who, on=on or switches.is_taken(self.work.actor(who.id), feature))


class _RealCopy(WorkingCopy):
    """A working copy with the real actors, roller and log, which ends every action as the campaign does."""

    tables = None

    def __init__(self, state, random, tables):
        self.state, self.random = state, random
        self._open(state)

    def _open(self, state):
        super().__init__(state, None)
        self.roller = _RealRoller(_SameDice(self.random))
        self.roller.work, self.lineup = self, object()

    def reset(self):
        self._open(self.state)

    def settle(self):
        upkeep.after_action(self)
        self._open(self.finish())

    def with_questions(self):
        return [self.actor(each.id) for each in self.creatures.values() if each.state.due]

    def next_turn(self):
        turns.next_turn(self)


@pytest.mark.parametrize(("rules", "prepared"), [("grim", True), ("levels", False)])
def test_a_silent_copy_fights_roll_for_roll_as_a_working_copy(tmp_path, monkeypatch, rules, prepared):
    with create_demo(tmp_path / "demo.gmscreen", rules) as campaign:
        execute(campaign, "condition Halszka bless", Random(0))
        state = campaign.state
    scenario = scenario_of(state, next(iter(state.encounters.values())) if prepared else None)
    trials = Trials(scenario.state)
    silent = Simulation(scenario, trials)
    silent.work.tables = None
    quick = [(silent.play([number]), silent.work.creatures) for number in range(2)]
    monkeypatch.setattr(simulation, "SilentCopy", _RealCopy)
    monkeypatch.setattr(shortcuts, "is_struck_plainly", lambda actor: False)
    real = Simulation(scenario, trials)
    assert quick == [(real.play([number]), real.work.creatures) for number in range(2)]


@pytest.mark.parametrize(
    "throw",
    [
        lambda roller, who: roller.check("attack", who, Breakdown.of(Term("x", 2)), Advantage(("x",))).total,
        lambda roller, who: roller.check("attack", who, Breakdown(), Advantage((), ("x",))).total,
        lambda roller, who: (
            roller.check("attack", who, Breakdown(), also=(("bane", Dice.parse("-1d4")),)).total
        ),
        lambda roller, who: roller.roll("damage", who, Dice.parse("2d6-1d4+1")).total,
        lambda roller, who: roller.pool("damage", who, Breakdown.of(Term("x", 7))),
    ],
)
def test_quiet_dice_fall_as_the_real_ones(throw):
    plays = SilentRoller(Random(1)), Roller(TypedDice(Random(1)))
    silent, real = ([throw(roller, Creature("A")) for _ in range(1500)] for roller in plays)
    assert sum(silent) / 1500 == pytest.approx(sum(real) / 1500, rel=0.05)
    assert (min(silent), max(silent)) == pytest.approx((min(real), max(real)), abs=1)


@both
def test_a_remembered_figure_follows_the_state(new_game, rules):
    game = duel(new_game(rules))
    work = SilentCopy(game.campaign.state, Random(0))
    work.reset()
    actor = work.actor(1)
    for change in (
        lambda each: each,
        lambda each: each.at_health(1),
        lambda each: each.add_condition(Condition("stunned", 1)),
        lambda each: each.with_injury("right-arm"),
        lambda each: each.without("stunned").at_health(0),
    ):
        actor = change(actor)
        assert actor.stats() == work.rules.actor(actor.creature).stats()


@both
def test_a_remembered_attack_follows_the_state_of_both_creatures(new_game, rules):
    work = SilentCopy(duel(new_game(rules)).campaign.state, Random(0))
    work.reset()
    random = Random(1)

    def somehow(actor):
        actor = actor.at_health(random.randint(1, actor.max_health), nonlethal=random.choice((0, 0, 3)))
        for name in random.sample(("prone", "stunned", "blinded", "invisible"), random.randint(0, 1)):
            actor = actor.add_condition(Condition(name, 1))
        return actor.with_injury("right-arm") if random.random() < 0.2 else actor

    def struck(actors, request, combat, seed):
        roller = Roller(TypedDice(Random(seed)))
        after = work.rules.attack(*actors, request, combat, roller)
        return [after.attacker.creature, after.target.creature], roller.take(), roller.reminders

    for seed in range(120):
        actors = somehow(work.actor(1)), somehow(work.actor(2))
        request = AttackRequest(switches={"anyway": True, "unarmoured": seed % 3 == 0}, bonus=seed % 2)
        asked = request, CombatContext(in_fight=True, target_unready=seed % 5 == 0), seed
        assert struck(actors, *asked) == struck([work.rules.actor(each.creature) for each in actors], *asked)


@both
def test_a_seed_repeats_it_and_the_campaign_is_untouched(new_game, rules):
    game = duel(new_game(rules))
    before = game.campaign.state, game.campaign.log(99), game.campaign.step_label(undo=True)
    first = game.run("forecast fights=20").data
    assert game.run(f"forecast fights=20 seed={first['seed']}").data == first
    assert game.run(f"forecast fights=20 seed={first['seed'] + 1}").data["margins"] != first["margins"]
    game.reopen()
    assert (game.campaign.state, game.campaign.log(99), game.campaign.step_label(undo=True)) == before
    assert {"fights", "party_wins", "any_death", "all_down", "mean_rounds", "mean_days_to_recover"} <= set(
        first
    )


@both
def test_it_starts_from_present_health(new_game, rules):
    game = duel(new_game(rules))
    fresh = forecast(game, fights=50)
    game.run("set Hero health=1")
    assert forecast(game, fights=50)["party_wins"] < fresh["party_wins"] - 0.15


@both
def test_the_best_attack_is_used_wherever_it_is_listed(new_game, rules):
    game = duel(new_game(rules), "Twig +0 melee 1; Doom +30 melee 20d6 slashing")
    assert forecast(game)["party_wins"] > 0.85


@both
def test_a_fight_that_nobody_can_win_ends_undecided(new_game, rules):
    data = forecast(duel(new_game(rules), "Glare +0 melee 0", "Glare +0 melee 0"), fights=2)
    assert (data["undecided"], data["mean_rounds"], data["verdict"]) == (1, MOST_ROUNDS, "stalemate")


@both
def test_casters_spend_their_slots_and_no_more(new_game, rules):
    game = new_game(rules)
    game.create("Mage", side="party", classes="Wizard 5", counters="Slot 3: 2/day", int=18, str=3)
    game.create("Wall", hit_dice="9d8", attacks="Glare +0 melee 0", max_health=900)
    actors = after_one_fight(game)
    assert actors["Mage"].state.uses_spent == {"Slot 1": 4, "Slot 2": 3, "Slot 3": 2}
    assert actors["Wall"].is_hurt


@both
def test_a_healer_cures_a_badly_wounded_ally(new_game, rules):
    game = new_game(rules)
    game.create("Hero", side="party", classes="Fighter 2", attacks="Longsword", health=1)
    game.create("Priest", side="party", classes="Cleric 5", counters="Slot 3: 1/day", wis=18)
    game.create("Wall", hit_dice="9d8", attacks="Glare +0 melee 0", max_health=60)
    game.run("fight Priest=20 Hero=10 Wall=5")
    assert after_one_fight(game)["Hero"].health > 1


@both
def test_a_breath_catches_three(new_game, rules):
    game = new_game(rules)
    for name in "ABCD":
        game.create(name, side="party", classes="Fighter 1", attacks="Doom +90 melee 90d6 slashing")
    game.create("Drake", hit_dice="2d8", powers="Breath 90d6 fire (DC 99 Dex half)", counters="Breath: 1/day")
    game.run("fight Drake=20 A=4 B=3 C=2 D=1")
    assert sum(actor.is_hurt for actor in after_one_fight(game).values() if actor.creature.side == PARTY) == 3


def test_the_party_spends_defence_dice_too(new_game):
    played = Simulation(replace(scenario_of(duel(new_game("levels")).campaign.state), seed=2))
    played.play(range(1))
    assert played.work.actor(1).state.defence_dice_spent


@both
def test_an_encounter_is_not_won_before_its_reinforcements_come(new_game, rules):
    game = duel(new_game(rules), "Doom +30 melee 20d6 slashing")
    game.run("encounter Ford Goblin", "encounter Ford Goblin round=6")
    assert forecast(game, "Ford", 10)["mean_rounds"] >= 6


def test_a_fight_under_way_takes_only_those_in_it(new_game):
    game = duel(new_game("grim"))
    game.create("Bystander", side="party", classes="Fighter 9")
    assert len(forecast(game, fights=1)["characters"]) == 2
    game.run("fight Hero Rival")
    assert [each["name"] for each in forecast(game, fights=1)["characters"]] == ["Hero"]


def test_it_is_refused_without_two_sides_or_beyond_its_limits(new_game):
    game = new_game("grim")
    assert game.refused("forecast").code == "forecast-no-party"
    game.create("Hero", side="party", classes="Fighter 2")
    assert game.refused("forecast").code == "forecast-no-foes"
    game.run("add Goblin", "encounter Horde Goblin=200 Orc=200")
    assert game.refused("forecast Horde").code == "forecast-too-many"
    for option in ("fights=0", "fights=20001", "seed=-1"):
        assert game.refused(f"forecast {option}").code == "out-of-range"


def test_the_preview_of_the_command_plays_no_fight(new_game, monkeypatch):
    monkeypatch.delattr(Simulation, "play")
    assert execute(duel(new_game("grim")).campaign, "forecast", Random(0), previewing=True).text


def test_what_never_happened_still_has_a_margin():
    assert chance(0, 100).margin == pytest.approx(0.037, abs=0.001)
    assert chance(500, 1000).margin == pytest.approx(0.031, abs=0.001)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ({"wins": 100, "with_death": 1, "with_down": 24}, "easy"),
        ({"wins": 100, "with_down": 25}, "risky"),
        ({"wins": 100, "with_death": 10}, "dangerous"),
        ({"wins": 75, "wipes": 25}, "deadly"),
        ({"wins": 25, "wipes": 75}, "hopeless"),
    ],
)
def test_the_verdict_follows_its_bands(counts, verdict):
    assert Forecast({}, fights=100, **counts).verdict == verdict
