from collections import defaultdict
from random import Random

import pytest

from gm_screen.domain.conditions import Condition
from gm_screen.rules.odds import attack as attack_odds
from gm_screen.rules.requests import AttackRequest, CombatContext
from gm_screen.services.forecast.silent import SilentCopy
from gm_screen.services.forecast.tables import BlowTables

both = pytest.mark.parametrize("rules", ["grim", "levels"])
BLOW, IN_FIGHT = AttackRequest(), CombatContext(in_fight=True)


def duel(game):
    game.create("Hero", side="party", classes="Warrior 3", attacks="Greatsword", str=18)
    game.create("Rival", classes="Warrior 2", attacks="Dagger", armour="leather")
    work = SilentCopy(game.campaign.state, Random(0))
    work.reset()
    return work, BlowTables(work.rules), work.actor(1), work.actor(2).with_state(defence_dice_spent=99)


@both
def test_a_table_leaves_the_states_that_real_attacks_do_and_as_often(new_game, rules):
    work, tables, hero, rival = duel(new_game(rules))
    throws, shares = 2000, defaultdict(lambda: [0, 0])
    for throw in range(throws):
        tabled, outcome = tables.strike(1, hero, rival, BLOW, IN_FIGHT, lambda n=throw: (n + 0.5) / throws)
        shares[tabled, outcome][0] += 1 / throws
        real = work.rules.attack(hero, rival, BLOW, IN_FIGHT, work.roller)
        shares[real.target, real.outcome][1] += 1 / throws
    assert len(shares) > 5
    assert sum(abs(tabled - real) for tabled, real in shares.values()) / 2 < 0.06


@both
def test_all_the_states_of_one_stance_have_the_same_odds(new_game, rules):
    work, tables, hero, rival = duel(new_game(rules))
    random, known = Random(1), {}

    def somehow(actor):
        actor = actor.at_health(random.randint(1, actor.max_health), temporary=random.choice((0, 2)))
        return (
            actor.add_condition(Condition("prone", random.randint(1, 3))) if random.random() < 0.3 else actor
        )

    for _pair in range(40):
        pair = somehow(hero), somehow(rival)
        landed = attack_odds.of_attack(work.rules, *pair, BLOW, IN_FIGHT).at(()).landed
        assert (
            known.setdefault((tables.number_of(pair[0]), tables.number_as_target(pair[1])), landed) == landed
        )
    assert 4 < len(known) < 35
    assert all(map(all, known))


def test_no_table_holds_a_choice_of_dice_or_a_bonus_that_goes_by_health(new_game):
    game = new_game("levels")
    work, tables, hero, _rival = duel(game)
    assert not tables.number_as_target(hero)
    game.run("add Sahuagin")
    assert not tables.number_of(work.rules.actor(game.campaign.state.creatures[3]))
