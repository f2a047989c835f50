"""Worked cases of monsters and spells, each from the fresh sheet."""

import pytest

from gm_screen.services.combat import fights
from gm_screen.services.features import prompts


def conditions(game, who):
    return game.show(who)["conditions"]


def codes(game, line):
    return [each["code"] for each in game.run(line).data["events"]]


@pytest.mark.parametrize(
    ("more", "borne"), [("save=8", ["paralyzed"]), ("save=9", []), ("no-riders", []), ("no-claws", [])]
)
def test_a_ghouls_claws_paralyse_on_a_failed_save(levels, more, borne):
    levels.run("add ghoul", f"attack ghoul zaneta claws attack=15 damage=2 soak=1 {more}")
    assert (levels.health("zaneta"), conditions(levels, "zaneta")) == ([9], borne)


@pytest.mark.parametrize(("die", "borne"), [(9, []), (8, ["paralyzed"])])
def test_a_save_is_repeated_as_the_bearers_turn_ends(levels, die, borne):
    levels.run(
        "add ghoul", "attack ghoul zaneta claws attack=15 damage=2 soak=1 save=8", "fight zaneta=20 ghoul=1"
    )
    levels.run(f"next save={die}")
    assert conditions(levels, "zaneta") == borne


def test_an_attack_and_its_rider_are_one_undo_step(levels):
    levels.run("add wolf")
    before = levels.campaign.state
    levels.run("attack wolf zaneta attack=15 damage=1 save=11")
    assert conditions(levels, "zaneta") == ["prone"]
    levels.run("undo")
    assert levels.campaign.state == before


def test_a_grapple_restrains_until_it_is_escaped(levels):
    levels.run("add crocodile", "attack crocodile zaneta attack=15 damage=1")
    assert "stays-held" in codes(levels, "escape zaneta check=9")
    assert conditions(levels, "zaneta") == ["grappled", "restrained"]
    levels.run("escape zaneta check=10")
    assert conditions(levels, "zaneta") == []
    assert levels.refused("escape zaneta").code == "nothing-to-escape"


@pytest.mark.parametrize("loss", ["hurt crocodile 99", "condition crocodile stunned", "remove crocodile"])
def test_a_grapple_ends_when_its_holder_cannot_hold(levels, loss):
    levels.run("add crocodile", "attack crocodile zaneta attack=15 damage=1", loss)
    assert conditions(levels, "zaneta") == []


def test_anyone_can_grapple_and_the_escape_is_a_contest(levels):
    levels.run("attack borzywoj zaneta grapple opposed=15 resist=2", "escape zaneta opposed=2 resist=15")
    assert conditions(levels, "zaneta") == ["grappled"]
    levels.run("escape zaneta opposed=19 resist=2")
    assert conditions(levels, "zaneta") == []


def test_a_grim_grapple_is_a_touch_and_then_opposed_checks(grim):
    grim.run("attack dobromir sergeant grapple attack=2 defence=19")
    assert conditions(grim, "sergeant") == []
    grim.run("attack dobromir sergeant grapple attack=15 defence=2 opposed=15 resist=2")
    assert conditions(grim, "sergeant") == ["grappled"]


def test_a_web_restrains_costs_no_health_and_must_recharge(levels):
    levels.run('add "giant spider"')
    (spent,) = levels.events('attack "giant spider" zaneta web attack=15', "uses-left")
    assert (spent["text"], spent["n"], levels.health("zaneta")) == ("Web", 0, [10])
    assert "restrained" in conditions(levels, "zaneta")


def test_hold_person_does_nothing_to_what_is_no_humanoid(levels):
    levels.run("add ghoul")
    assert "is-unaffected" in codes(levels, 'cast zaneta "hold person" ghoul save=1')
    assert conditions(levels, "ghoul") == []


def test_one_who_saves_against_frightful_presence_is_safe_for_a_day(levels):
    levels.run(
        'add "adult red dragon"', 'cast adult "frightful presence" zaneta radzim save:zaneta=2 save:radzim=19'
    )
    assert (conditions(levels, "zaneta"), conditions(levels, "radzim")) == (["frightened"], [])
    levels.run('cast adult "frightful presence" radzim save=1')
    assert conditions(levels, "radzim") == []
    levels.run("rest long", 'cast adult "frightful presence" radzim save=1')
    assert conditions(levels, "radzim") == ["frightened"]


def test_legendary_resistance_turns_a_failed_save_for_a_use(levels):
    levels.run('add "adult red dragon"')
    (spent,) = levels.events(
        'cast zaneta "hold monster" adult save=1 spend=0 legendary-resistance', "uses-left"
    )
    assert (spent["text"], spent["n"], conditions(levels, "adult")) == ("Legendary Resistance", 2, [])
    assert (
        "could use Legendary Resistance" in levels.run('cast zaneta "hold monster" adult save=1 spend=0').text
    )
    assert conditions(levels, "adult") == ["paralyzed"]


def test_magic_resistance_is_advantage_against_spells_alone(levels):
    levels.run("add imp", 'cast zaneta "hold monster" imp')
    assert levels.steps("save")[0].roll.edge.sign == 1
    levels.run("blast 1d6 acid imp dc=5 against=con")
    assert levels.steps("save")[0].roll.edge.sign == 0


def test_sleep_is_spent_on_notional_hit_points_the_lowest_first(levels):
    levels.run("add goblin count=2", "add ogre", "cast zaneta sleep ogre goblin1 goblin2 damage=20")
    assert ["unconscious" in conditions(levels, each) for each in ("goblin1", "goblin2", "ogre")] == [
        True,
        True,
        False,
    ]
    levels.run("hurt goblin1 1")
    assert conditions(levels, "goblin1") == []


def test_a_mark_costs_nothing_and_adds_dice_to_its_casters_hits_alone(levels):
    def pool(who):
        levels.run(f"attack {who} ogre attack=10 spend=0 damage=0")
        return levels.steps("damage")[0].roll.dice.count

    levels.run("add ogre")
    whole, before = levels.health("ogre"), [pool("wieslawa"), pool("borzywoj")]
    levels.run('cast wieslawa "hunter\'s mark" ogre')
    assert (levels.health("ogre"), [pool("wieslawa"), pool("borzywoj")]) == (
        whole,
        [before[0] + 3, before[1]],
    )


@pytest.mark.parametrize("spell", ["dimension door", "divine favor", "fire shield"])
def test_these_spells_harm_nobody_when_cast(levels, spell):
    levels.run(f'cast zaneta "{spell}" zaneta')
    assert levels.health("zaneta") == [10]


@pytest.mark.parametrize(("die", "state", "health"), [(6, "up", 1), (5, "dead", 0)])
def test_undead_fortitude_goes_by_the_blows_levels(levels, die, state, health):
    levels.run("add zombie", "set zombie health=1")
    told = codes(levels, f"attack borzywoj zombie attack=10 spend=0 damage=2 soak=0 save={die} save-spend=0")
    assert (levels.show("zombie")["state"], levels.health("zombie")) == (state, [health])
    assert told.count("now-dead") == (state == "dead")


def test_a_spiritual_weapon_swings_for_one_slot(levels):
    levels.run('set radzim counters="Slot 2: 3/day"', "add ogre")
    told = [codes(levels, 'cast radzim "spiritual weapon" ogre attack=2') for _ in range(3)]
    assert [each.count("uses-left") for each in told] == [1, 0, 0]
    assert all("misses" in each or "hits" in each for each in told)


def test_sacred_flame_ignores_cover(levels):
    levels.run('cast radzim "sacred flame" zaneta cover=three-quarters save=5')
    assert levels.steps("save")[0].total == 7


@pytest.mark.parametrize("loss", ["hurt pal 99", "condition pal unconscious", "retire pal", "leave pal"])
def test_a_paladins_aura_ends_with_the_paladin(levels, loss):
    levels.create("Pal", side="party", classes="Paladin 6", cha=16)
    levels.run("fight", "condition zaneta aura")
    assert levels.events("save zaneta dex save=10", "lone-save-rolled")[0]["total"] == 15
    levels.run(loss)
    assert conditions(levels, "zaneta") == []


def test_conjured_wolves_share_an_initiative_earn_nothing_and_go_with_the_spell(levels):
    levels.run("add ogre", "fight zaneta=20 ogre=1", 'cast zaneta "conjure animals" with=wolf')
    order = levels.campaign.state.fight.order
    wolves = [each for each in order if levels.campaign.view(each.creature_id).name.startswith("Wolf")]
    assert (len(wolves) > 1, len({each.initiative for each in wolves})) == (True, 1)
    levels.perform(lambda work: fights.conclude(work, 50))
    assert (levels.view("wolf1").creature.xp, levels.view("wolf1").creature.side) == (0, "party")
    levels.run("clear zaneta concentrating")
    assert not [each for each in levels.campaign.views() if each.name.startswith("Wolf")]


def test_an_immunity_stops_a_condition_but_not_the_gm(levels):
    levels.run("add lich")
    assert "is-immune-to" in codes(levels, "cast zaneta fear lich save=1")
    assert "only because you say so" in levels.run("condition lich poisoned").text
    assert conditions(levels, "lich") == ["poisoned"]


def test_an_aura_asks_once_and_then_remembers(levels):
    levels.run("add ghast", "fight ghast=20 zaneta=10", "next")
    (asked,) = prompts.prompts(levels.campaign)
    assert (asked.kind, asked.feature.name, conditions(levels, "zaneta")) == ("aura", "Stench", [])
    levels.run("reach ghast stench zaneta save=1")
    assert (conditions(levels, "zaneta"), prompts.prompts(levels.campaign)) == (["poisoned"], [])
    assert "fails-save" in codes(levels, "next") + codes(levels, "next save=1")
    levels.run("reach ghast stench zaneta out", "next", "next")
    assert (conditions(levels, "zaneta"), prompts.prompts(levels.campaign)) == ([], [])


def test_legendary_actions_are_offered_between_turns_and_cost_their_uses(levels):
    levels.run("add lich", "fight zaneta=20 lich=10")
    assert "Disrupt Life" in {each.feature.name for each in prompts.prompts(levels.campaign)}
    assert levels.events('cast lich "frightening gaze" zaneta', "uses-left")[0]["n"] == 1
    assert {each.feature.cost for each in prompts.prompts(levels.campaign)} == {1}


def test_a_death_burst_asks_whom_it_catches(levels):
    levels.run('add "magma mephit"', "fight zaneta=20 magma=10")
    assert "feature-needs-targets" in codes(levels, "hurt magma 99")
    assert [each.kind for each in prompts.prompts(levels.campaign)] == ["targets"]
    levels.run('cast magma "death burst" zaneta save=1 damage=1')
    assert (levels.health("zaneta"), prompts.prompts(levels.campaign)) == ([9], [])


def test_under_remind_a_rider_is_shown_and_changes_nothing(levels):
    levels.run("rule automation=remind", "add ghoul")
    assert "feature-unplayed" in codes(levels, "attack ghoul zaneta claws attack=15 damage=2 save=1")
    assert conditions(levels, "zaneta") == []


def test_called_shots_can_be_switched_off(levels):
    levels.run("rule called-shots=off")
    assert levels.refused("attack borzywoj zaneta aim=head").code == "called-shots-off"


def test_a_troll_cut_down_by_swords_alone_gets_up_again(grim):
    grim.run("add troll", "fight dobromir=20 troll=1")
    while "unconscious" not in conditions(grim, "troll"):
        grim.run("attack dobromir troll longsword attack=15 defence=2 damage=8")
    assert (grim.show("troll")["state"], grim.show("troll")["health"]) == (
        "up",
        grim.show("troll")["max_health"],
    )
    grim.run("next", "next", "next")
    assert "unconscious" not in conditions(grim, "troll")
    assert "loses-hp" in codes(grim, "blast 4d6 fire troll damage=20")


def test_a_cure_harms_the_undead(grim):
    grim.run("add zombie")
    assert grim.events("cure zombie by=jagna dice=4 save=1", "loses-hp")


def test_poison_needs_the_hit_to_cost_health(grim):
    grim.run('add "medium monstrous spider"')
    assert codes(grim, "attack medium dobromir attack=18 defence=2 damage=3") == ["hits", "no-loss"]


@pytest.mark.parametrize(("percent", "verdict"), [(50, "misses"), (51, "hits")])
def test_a_miss_chance_is_rolled_after_the_hit(grim, percent, verdict):
    grim.run("condition sergeant invisible")
    assert codes(grim, f"attack dobromir sergeant attack=15 defence=2 miss={percent}")[0] == verdict


def test_the_incorporeal_ignore_plain_blows_and_half_of_the_magic_ones(grim):
    grim.run("condition sergeant incorporeal")
    hit = "attack dobromir sergeant longsword attack=15 defence=2 damage=8"
    assert [
        "loses-hp" in codes(grim, f"{hit} {more}") for more in ("", "magic miss=50", "magic miss=51")
    ] == [False, False, True]


@pytest.mark.parametrize(("die", "resists"), [(1, True), (20, False)])
def test_spell_resistance_is_rolled_before_the_save(grim, die, resists):
    grim.run("add vrock")
    told = codes(grim, f'cast jagna "hold monster" vrock resistance={die} save=20')
    assert ("resists-spell" in told, "saves" in told) == (resists, not resists)


def test_turning_takes_the_weakest_undead_first_and_no_living_thing(grim):
    grim.run("set jagna traits=turn-undead", "add skeleton", "add mummy")
    grim.run('cast jagna "turn undead" mummy skeleton sergeant check=10 damage=2')
    # A cleric of twice its Hit Dice destroys it.
    assert grim.view("skeleton").actor.is_dead
    assert [conditions(grim, each) for each in ("mummy", "sergeant")] == [[], []]


def test_searing_light_burns_the_undead_with_a_die_a_level(grim):
    grim.run("add wight", 'cast jagna "searing light" wight level=7 attack=15 defence=2')
    assert str(grim.steps("damage")[0].roll.dice) == "7d6"


def test_mage_armour_does_not_stack_with_a_breastplate(grim):
    grim.run("set sergeant armour=breastplate", 'cast jagna "mage armor" sergeant')
    assert grim.show("sergeant")["protection"] == 5


def test_a_changed_score_is_felt_in_every_figure_and_then_goes(grim):
    before = grim.show("dobromir")
    grim.run('cast jagna "bear\'s endurance" dobromir')
    assert grim.show("dobromir")["max_health"] == before["max_health"] + 4
    grim.run('clear dobromir "bear\'s endurance"')
    assert grim.show("dobromir") == before


def test_charging_lasts_a_round_and_fatigue_a_night(grim):
    grim.run("fight dobromir=20 sergeant=1", "condition dobromir charging", "condition dobromir fatigued")
    grim.run("next", "next", "next", "end", "rest short")
    assert conditions(grim, "dobromir") == ["fatigued"]
    grim.run("rest long")
    assert conditions(grim, "dobromir") == []


def test_haste_gives_an_attack_and_its_end_costs_a_turn(levels):
    levels.run("fight zaneta=20 radzim=10 borzywoj=1", "cast zaneta haste radzim")
    assert codes(levels, "full radzim borzywoj attack=1").count("misses") == 2
    levels.run("clear zaneta concentrating")
    assert conditions(levels, "radzim") == ["incapacitated"]
    levels.run("next", "next")
    assert conditions(levels, "radzim") == []


def test_a_spell_cast_unseen_has_advantage_and_ends_the_invisibility(levels):
    levels.run("cast radzim invisibility zaneta", 'cast zaneta "fire bolt" borzywoj attack=1')
    rolls = [
        step.roll for entry in levels.campaign.log(4) for step in entry.steps if step.roll.name == "attack"
    ]
    assert (rolls[0].edge.sign, conditions(levels, "zaneta")) == (1, [])


def test_a_save_can_have_disadvantage_for_some_creatures(levels):
    levels.run('add "awakened tree"', "cast zaneta blight awakened")
    assert levels.steps("save")[0].roll.edge.sign == -1


@pytest.mark.parametrize(
    "end", ["clear zaneta concentrating", "hurt ogre 2", 'cast radzim "dispel magic" ogre slot=4']
)
def test_a_polymorph_and_its_form_end_together(levels, end):
    levels.run("add ogre", "cast zaneta polymorph ogre with=rat save=1 spend=0")
    assert (levels.show("ogre")["form"], levels.health("ogre")) == ("Rat", [2])
    levels.run(end)
    assert (levels.show("ogre")["form"], conditions(levels, "ogre"), conditions(levels, "zaneta")) == (
        None,
        [],
        [],
    )
    assert levels.health("ogre") == [levels.show("ogre")["max_health"]]


@pytest.mark.parametrize(
    ("more", "left"), [("slot=5 check=1", []), ("check=10", ["bless"]), ("check=11", [])]
)
def test_a_spell_above_the_dispelling_slot_needs_a_check(levels, more, left):
    levels.run("cast zaneta bless borzywoj slot=5", f'cast radzim "dispel magic" borzywoj {more}')
    assert conditions(levels, "borzywoj") == left


@pytest.mark.parametrize(("die", "left"), [(12, ["haste"]), (13, [])])
def test_a_grim_dispel_is_a_check_of_at_most_ten_caster_levels(grim, die, left):
    grim.run("cast jagna haste dobromir level=12", f'cast jagna "dispel magic" dobromir level=15 check={die}')
    assert conditions(grim, "dobromir") == left


def test_guidance_serves_one_check(levels):
    levels.run("cast radzim guidance zaneta")
    totals = [
        levels.events("check zaneta dex check=10 boon=3", "lone-check-rolled")[0]["total"] for _ in range(2)
    ]
    assert (totals, conditions(levels, "radzim")) == ([15, 12], [])


def test_the_swallowed_stay_inside_a_stunned_worm_and_not_a_dead_one(levels):
    levels.run('add "purple worm"')
    told = levels.events("attack purple borzywoj bite attack=15 damage=1 save=1", "gains-condition")
    assert {"blinded", "restrained"} <= {each["term"] for each in told}
    levels.run("condition purple stunned")
    assert "restrained" in conditions(levels, "borzywoj")
    levels.run("hurt purple 99")
    assert conditions(levels, "borzywoj") == []


def test_cure_wounds_does_nothing_for_the_undead(levels):
    levels.run("add zombie", "set zombie health=3", "cure zombie by=radzim dice=4")
    assert levels.health("zombie") == [3]


def test_a_casting_and_its_roll_stay_in_the_log_when_a_target_resists(grim):
    grim.run("add vrock", "cast jagna fireball vrock sergeant resistance=1 damage=20")
    casting, resisted, burnt = grim.campaign.log(3)
    assert [each.events[0].code for each in (casting, resisted)] == ["casts", "resists-spell"]
    assert [step.roll.name for step in burnt.steps][:2] == ["damage", "save"]
