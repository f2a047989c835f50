"""Conditions that count, fade, are set aside, or leave something behind as they end."""

import pytest

from gm_screen.services.features import prompts
from gm_screen.text import i18n
from tests.services.features.support import borne, codes, give, lost


def a_round(game, save=10):
    game.run(*[f"next save={save} save-spend=0"] * len(game.campaign.state.fight.order))


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ([1, 20, 1, 20], {"named:Flesh to stone"}),
        ([20, 1, 20, 20], set()),
        ([1, 20, 1, 1, 20, 20], {"named:Flesh to stone", "petrified"}),
    ],
)
def test_three_saves_of_a_kind_settle_flesh_to_stone(fight, dice, left):
    fight.run("leave ogre", "leave radzim", 'cast ola "flesh to stone" thug save=1')
    for die in dice:
        a_round(fight, die)
    assert set(borne(fight, "thug")) == left


@pytest.mark.parametrize(("rounds", "left"), [(9, set()), (10, {"petrified"})])
def test_stone_is_for_good_only_after_the_whole_minute(fight, rounds, left):
    fight.run("leave ogre", "leave radzim", 'cast ola "flesh to stone" thug save=1')
    for _round in range(rounds):
        a_round(fight, 1)
    fight.run("cast ola bless ola")
    assert set(borne(fight, "thug")) == left


@pytest.mark.parametrize("ending", ['cast ola "let the bead burst"', "clear ola concentrating"])
def test_a_delayed_blast_grows_each_turn_and_is_due_when_it_ends(fight, ending):
    fight.run('cast ola "delayed blast fireball" ogre with=let')
    a_round(fight)
    a_round(fight)
    fight.run(ending)
    (due,) = prompts.prompts(fight.campaign)
    assert due.feature.steps[0].on_failure[0].amount == "14d6"
    fight.run('cast ola "delayed blast fireball" ogre save=1 damage=3 armour=0 soak=0')
    assert (lost(fight, "ogre"), borne(fight, "ola"), prompts.prompts(fight.campaign)) == (3, {}, [])


def test_the_penalty_of_the_raised_shrinks_each_night(fight):
    def penalty():
        fight.run("check radzim str check=10")
        return fight.steps("check")[0].total - unharmed

    unharmed = 10 + fight.view("radzim").actor.ability("str").value
    fight.run("end", 'cast ola "power word kill" radzim', 'cast ola "raise dead" radzim')
    found = [penalty()]
    for rest in ("long", "2d", "5d"):
        fight.run(f"rest {rest}")
        found.append(penalty())
    assert (found, borne(fight, "radzim")) == ([-4, -3, -1, 0], {})


def test_calmed_fear_returns_with_what_is_left_of_its_time(fight):
    fight.run("condition radzim frightened rounds=3", 'cast ola "calm emotions" radzim with=quell')
    assert not fight.view("radzim").actor.has("frightened")
    a_round(fight)
    fight.reopen()
    fight.run("clear ola concentrating")
    assert {name: each.rounds for name, each in borne(fight, "radzim").items()} == {"frightened": 2}


def test_a_suppressed_haste_has_not_ended(fight):
    fight.run("cast radzim haste ola", 'cast ola "antimagic field"')
    assert set(borne(fight, "ola")) == {"concentrating", "named:Antimagic field", "named:Suppressed"}
    fight.run("clear ola concentrating")
    assert set(borne(fight, "ola")) == {"haste"}


def test_fear_that_is_shaken_off_is_not_caught_again_that_day(fight):
    roar = 'cast adult "frightful presence" ola save=1 spend=0'
    fight.run('add "adult red dragon"', roar, "next save=20", roar)
    assert borne(fight, "ola") == {}


@pytest.mark.parametrize(
    ("slot", "rounds", "concentrates"), [(4, 100, True), (5, 4800, False), (9, None, False)]
)
def test_a_curse_from_a_high_slot_needs_no_concentration(fight, slot, rounds, concentrates):
    fight.run(f'cast ola "bestow curse" thug slot={slot} save=1')
    assert borne(fight, "thug")["named:Bestow curse"].rounds == rounds
    assert ("concentrating" in borne(fight, "ola")) == concentrates


def test_an_ending_is_played_outside_a_fight_too(grim):
    grim.run('cast jagna "color spray" sergeant save=1 rounds=2 level=1')
    (first,) = borne(grim, "sergeant").values()
    grim.run(f'clear sergeant "{first.effect.name}"')
    assert borne(grim, "sergeant")


def test_what_would_last_a_turn_does_not_follow_an_ending_outside_a_fight(fight):
    fight.run("end", "cast ola haste radzim", "clear ola concentrating")
    assert borne(fight, "radzim") == {}


def test_the_banished_leave_the_fight(fight):
    fight.run('cast ola "plane shift" thug attack=19 save=1')
    thug = fight.view("thug")
    assert (thug.creature.away, fight.campaign.state.fight.combatant(thug.id)) == (True, None)


def test_a_violet_ray_banishes_as_its_casters_turn_starts(fight):
    fight.run('cast ola "prismatic spray" thug option=7 save=1')
    a_round(fight, 1)
    assert fight.view("thug").creature.away


def test_an_enlarged_creature_is_too_large_for_what_holds_the_medium(fight):
    fight.run('add "giant toad"', "attack giant radzim attack=19 spend=0 damage=0")
    fight.run("cast ola enlarge radzim")
    assert "is-unaffected" in codes(fight, "cast giant swallow radzim")


def test_telekinesis_holds_one_that_loses_the_contest(fight):
    fight.run("cast ola telekinesis ogre opposed=11 resist=10")
    assert borne(fight, "ogre") == {}
    fight.run("cast ola telekinesis ogre opposed=12 resist=10")
    assert set(borne(fight, "ogre")) == {"restrained"}


def test_a_conjured_elemental_turns_on_the_party_when_concentration_breaks(fight):
    fight.run('cast ola "conjure elemental" with=fire', "clear ola concentrating")
    assert fight.view("fire elemental").creature.side == "foes"
    fight.run("end", "rest long")
    assert "Fire Elemental" not in [each.name for each in fight.campaign.views()]


def test_animated_objects_have_the_figures_of_their_size(fight):
    fight.run('cast ola "animate objects" with=large slot=6')
    made = [each.actor for each in fight.campaign.views() if "Object" in each.creature.name]
    assert [(each.attacks[0].bonus.total, str(each.attacks[0].dice)) for each in made] == [(6, "2d10")] * 3


def test_an_arcane_hand_acts_next_with_its_casters_figures_and_its_death_ends_the_spell(fight):
    fight.run('cast ola "arcane hand" slot=6', "next")
    hand = fight.view("arcane hand")
    assert (fight.campaign.state.fight.active_id, hand.actor.max_health) == (hand.id, fight.health("ola")[0])
    fight.run('cast arcane "clenched fist" ogre attack=1')
    assert fight.steps("attack")[0].total == 10
    fight.run('cast arcane "interposing hand"', 'cast arcane "grasping hand" thug opposed=10 resist=10')
    assert (set(borne(fight, "thug")), "named:Interposing hand" in borne(fight, "ola")) == (
        {"grappled"},
        True,
    )
    fight.run("hurt arcane 99")
    assert (borne(fight, "ola"), borne(fight, "thug")) == ({}, {})


def test_creatures_are_summoned_in_the_language_in_use(fight):
    i18n.use_language("pl")
    fight.run('cast ola "conjure animals" with=two')
    assert [each.creature.name for each in fight.campaign.views()][-1] == "Złowieszczy wilk 2"


def test_a_feature_of_two_hits_needs_both_on_one_creature_in_one_turn(fight):
    steps = [{"kind": "apply", "effect": "prone"}]
    give(fight, "ola", {"name": "Tear", "trigger": "hit", "hits": 2, "steps": steps})
    thug, ogre = (f"attack ola {each} attack=19 damage=0" for each in ("thug", "ogre"))
    fight.run(thug, ogre, ogre)
    a_round(fight)
    assert (borne(fight, "thug"), set(borne(fight, "ogre"))) == ({}, {"prone"})


def test_a_beacon_of_hope_gives_the_best_healing_and_helps_death_saves(fight):
    fight.run('cast ola "beacon of hope" radzim', "hurt radzim 11", "next", "next", "next death-save=10")
    assert fight.steps("death-save")[0].roll.edge.sign == 1
    fight.run('cast ola "cure wounds" radzim dice=0')
    assert fight.health("radzim") != [0]


def test_an_option_can_call_for_more_rolls_among_the_others(fight):
    burn = {"name": ["Burn"], "steps": [{"kind": "damage", "amount": "1d6"}]}
    step = {"kind": "choose", "random": True, "options": [{"name": ["Twice"], "again": 2}, burn]}
    give(fight, "ola", {"name": "Rays", "trigger": "use", "steps": [step]})
    fight.run("cast ola rays ogre option=1 damage=1 armour=0")
    assert lost(fight, "ogre") == 2


def test_chain_lightning_arcs_for_half_under_grim(grim):
    grim.run('cast jagna "chain lightning" sergeant dobromir level=3 damage=9 save=1 unprotected')
    assert (lost(grim, "sergeant"), lost(grim, "dobromir")) == (9, 4)


def test_aid_raises_the_maximum_and_brings_the_dying_round(fight):
    most = fight.view("radzim").actor.max_health
    fight.run(f"hurt radzim {most}", "cast ola aid radzim")
    radzim = fight.view("radzim").actor
    assert (radzim.is_conscious, radzim.max_health - most) == (True, radzim.health)
    assert radzim.health == radzim.as_health(5)


def test_shillelagh_changes_only_a_club_or_a_staff(fight):
    def figures(weapon):
        fight.run(f"attack ola ogre {weapon} attack=15 damage=0")
        pool = {each.code: each.value for each in fight.steps("damage")[0].roll.working.terms}
        return fight.steps("attack")[0].total, pool["weapon"], pool.get("named:Shillelagh", 0)

    fight.run('set ola attacks="Club; Longsword"')
    club, sword = figures("club"), figures("longsword")
    fight.run("cast ola shillelagh")
    assert (figures("club"), figures("longsword")) == ((club[0] + 3, sword[1], 3), sword)


def test_a_feeble_mind_saves_again_every_thirty_days(fight):
    fight.run("end", "cast ola feeblemind radzim save=1 spend=0 damage=0", "rest 59d save=1 save-spend=0")
    assert fight.view("radzim").actor.sheet.abilities["int"] == 1
    fight.run("rest long save-total=30")
    assert borne(fight, "radzim") == {}


def test_the_maximum_that_harm_takes_returns_with_a_cure_of_disease(fight):
    most = fight.view("ogre").actor.max_health
    fight.run("cast ola harm ogre save=1 damage=3 armour=0 soak=0")
    assert fight.view("ogre").actor.max_health == most - 3
    fight.run('cast ola "lesser restoration" ogre')
    assert fight.view("ogre").actor.max_health == most


@pytest.mark.parametrize(("die", "is_blind"), [(1, True), (20, False)])
def test_three_saves_of_a_kind_settle_a_contagion(fight, die, is_blind):
    fight.run("leave ogre", "leave radzim", "cast ola contagion thug attack=19")
    for each in (die, die, die, 20, 20, 20):
        a_round(fight, each)
    assert fight.view("thug").actor.has("blinded") == is_blind


def test_restoration_gives_back_what_enervation_and_poison_took(grim):
    whole = grim.view("dobromir").actor.sheet.abilities, grim.view("dobromir").actor.max_health
    touch = "dobromir attack=19 defence=1 save=1 drain=2"
    grim.run(f"cast jagna enervation {touch}", f"cast jagna poison {touch}")
    assert grim.view("dobromir").actor.sheet.abilities["con"] == whole[0]["con"] - 2
    grim.run("cast jagna restoration dobromir")
    assert (grim.view("dobromir").actor.sheet.abilities, grim.view("dobromir").actor.max_health) == whole


def test_a_rider_is_not_announced_on_one_whom_the_hit_killed(grim):
    grim.run("add owlbear", "set sergeant health=-9")
    told = codes(grim, "attack owlbear sergeant claw attack=15 defence=1 damage=6")
    assert ("now-dead" in told, "feature-fires" in told) == (True, False)


def test_a_rider_that_is_used_by_hand_needs_no_attack(fight):
    steps = [{"kind": "apply", "effect": "prone"}]
    give(
        fight,
        "ola",
        {"name": "Fell", "trigger": "hit", "when": ["melee", "target-size<=medium"], "steps": steps},
    )
    fight.run("cast ola fell thug ogre")
    assert (set(borne(fight, "thug")), borne(fight, "ogre")) == ({"prone"}, {})


def test_a_troll_that_is_only_burnt_has_nothing_to_regenerate(grim):
    grim.run("add troll", "fight dobromir=20 troll=1", "blast 2d6 fire troll damage=9")
    assert "regenerates" not in codes(grim, "next")
    grim.run("blast 2d6 cold troll damage=12", "next")
    assert "regenerates" in codes(grim, "next")
    assert grim.campaign.log(1)[0].steps == ()
