"""The undead, swarms, lycanthropes and fiends of 3.5 at the table."""

import pytest

HIT = "attack=15 defence=1"


@pytest.fixture
def game(new_game):
    game = new_game("grim")
    game.create("Ola", side="party", classes="Fighter 5", str=8, armour="full plate", attacks="Club")
    game.create("Jan", side="party", classes="Wizard 7", int=17)
    return game


def scores(game, who):
    return game.view(who).actor.sheet.abilities


def lost(game, who):
    health = game.view(who).health
    return health.maximum - health.now


def test_a_shadow_kills_one_whose_strength_it_takes_to_nothing(game):
    game.run('add "greater shadow"', f"attack greater ola {HIT} drain=7")
    assert (scores(game, "ola")["str"], game.view("ola").actor.is_dead) == (1, False)
    game.run(f"attack greater ola {HIT} drain=1")
    assert game.view("ola").actor.is_dead


def test_a_wraith_drains_through_plate_and_a_plain_club_passes_through_it(game):
    game.run("add wraith", f"attack wraith ola {HIT} damage=2 save=1 drain=3", f"attack ola wraith {HIT}")
    assert (scores(game, "ola")["con"], lost(game, "wraith")) == (7, 0)
    assert game.view("wraith").creature.state.temporary == 5


def test_only_natural_armour_stops_a_swarm(game):
    game.run('add "locust swarm"', "add ogre", "cast locust swarm ola ogre damage=7")
    assert (lost(game, "ola"), lost(game, "ogre")) == (7, 7 - 5)


def test_a_swarm_fears_an_area_but_no_club_or_aimed_spell_and_is_never_left_dying(game):
    game.run('add "locust swarm"', f"attack ola locust {HIT} damage=6", 'cast jan "magic missile" locust')
    assert lost(game, "locust") == 0
    game.run("cast jan fireball locust save=1 damage=7")
    assert lost(game, "locust") == 10
    game.run("cast jan fireball locust save=1 damage=7")
    assert game.view("locust").actor.is_dead


@pytest.mark.parametrize(("damage", "is_cursed"), [(1, False), (6, True)])
def test_a_werewolfs_bite_curses_only_through_a_wound(game, damage, is_cursed):
    game.run(
        "add werewolf", "set ola armour=chainmail", f"attack werewolf ola bite {HIT} damage={damage} save=1"
    )
    assert game.view("ola").actor.has_named("Lycanthropy") is is_cursed


@pytest.mark.parametrize(("qualities", "wounds"), [("good", False), ("silver", False), ("good silver", True)])
def test_only_good_silver_wounds_a_horned_devil(game, qualities, wounds):
    game.run('add "horned devil"', f'set ola attacks="Blade +9 melee 1d4+50 slashing {qualities}"')
    game.run(f"attack ola horned {HIT} damage=1")
    assert (lost(game, "horned") > 0) is wounds


def test_a_fallen_vampire_is_a_mist_that_nothing_harms(game):
    game.run("add vampire", "hurt vampire 60", "cast jan fireball vampire save=1")
    vampire = game.view("vampire").actor
    assert (vampire.health, vampire.has_named("Mist form")) == (1, True)
