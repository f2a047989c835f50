"""The built-in 5e monsters at the table."""

from functools import partial
from random import Random

import pytest

from gm_screen.domain.creature import PARTY, Creature, Sheet, Status
from gm_screen.domain.features.model import NAMED, AfflictStep, ApplyStep, Trigger, parts_of
from gm_screen.domain.rolls import Answer, TypedDice
from gm_screen.rules.requests import AttackRequest, TargetOptions
from gm_screen.services.combat import attacks, casting, fights, turns
from gm_screen.srd.bestiary import built_in

TOUGH = {"max_health": 500, **{f"save_{each}": -20 for each in ("str", "dex", "con", "int", "wis", "cha")}}
VICTIM = Creature("Victim", side=PARTY, own_dice=False, sheet=Sheet("small", overrides=TOUGH))
HITS = {("attack", None): Answer(total=60), ("save", None): Answer(1)}


def in_a_fight(game, monster, deed):
    """The victim after the deed, and the report of it and of the round that follows. Nothing is stored."""
    seen = []

    def action(work):
        owner, victim = work.add(monster).id, work.add(VICTIM).id
        fights.join(work, {owner: 20, victim: 10})
        deed(work, owner, victim)
        seen.append(work.actor(victim))
        turns.next_turn(work)
        turns.next_turn(work)

    report = game.campaign.preview(action, TypedDice(Random(1), HITS))
    assert report.refusal is None, (monster.name, report.refusal.message)
    return seen[0], report


def strike(place, switches, work, owner, victim):
    attacks.attack(work, owner, victim, AttackRequest(place, switches=switches))


def use(feature, work, owner, victim):
    work.put(*(work.actor(each).with_state(damage=1) for each in (owner, victim)))
    targets = {victim: TargetOptions()} if casting.needs_targets(feature) else {}
    casting.cast(work, owner, casting.CastRequest(feature), targets)


@pytest.fixture
def table(new_game):
    return new_game("levels")


def test_every_attack_hits_and_its_rider_gives_its_condition(table):
    missed = []
    for monster in built_in("5e"):
        for place, attack in enumerate(monster.sheet.attacks):
            switches = {each.id: True for each in attack.features if each.optional}
            victim, _report = in_a_fight(table, monster, partial(strike, place, switches))
            # A rider that needs its target held or down has a case of its own below.
            due = [each for each in attack.features if not {"target-held", "target-down"} & set(each.when)]
            gives = any(isinstance(part, ApplyStep | AfflictStep) for each in due for part in parts_of(each))
            is_harmed = victim.is_hurt or victim.state.lasting.drained_maximum
            harms = attack.damage.highest and "grab" not in switches
            if (gives and not victim.state.conditions) or (harms and not is_harmed):
                missed.append(f"{monster.name}: {attack.name}")
    assert missed == []


def test_every_action_can_be_used(table):
    features = {feature: each for each in built_in("5e") for feature in each.sheet.features}
    used = [(feature, each) for feature, each in features.items() if feature.trigger is Trigger.USE]
    for feature, monster in used:
        _victim, report = in_a_fight(table, monster, partial(use, feature))
        assert any(event.code == "uses-power" for each in report.entries for event in each.events)
    assert len(used) > 200


def test_an_attack_holds_no_feature_that_only_a_turn_or_a_wound_would_set_off():
    held = (
        (each.name, one)
        for each in built_in("5e")
        for attack in each.sheet.attacks
        for one in attack.features
    )
    assert [name for name, one in held if one.trigger not in (Trigger.ALWAYS, Trigger.HIT)] == []


def conditions(game, who):
    return {each.id.removeprefix(NAMED) for each in game.view(who).actor.state.conditions}


def test_a_purple_worm_digests_what_it_has_swallowed_as_its_turn_starts(levels):
    levels.run('add "purple worm"', "attack purple radzim bite attack=19 damage=0 save=1", "heal radzim 9")
    levels.run("fight radzim=20 purple=10")
    (before,) = levels.health("radzim")
    levels.run("next damage=2 soak=0")
    assert (conditions(levels, "radzim"), levels.health("radzim")) == ({"Swallowed"}, [before - 2])


def test_a_vampire_that_grabs_deals_no_damage(levels):
    levels.run('add "vampire spawn"', "attack vampire radzim claws grab attack=20")
    assert (conditions(levels, "radzim"), levels.view("radzim").actor.is_hurt) == ({"grappled"}, False)


def test_a_spiders_poison_leaves_one_that_it_drops_stable_and_paralysed(levels):
    levels.run(
        'add "giant spider"', "set radzim health=1", "attack giant radzim bite attack=19 damage=3 save=1"
    )
    actor = levels.view("radzim").actor
    assert (actor.status, actor.has("poisoned"), actor.has("paralyzed")) == (Status.STABLE, True, True)


def lost(game, who, line):
    (before,) = game.health(who)
    game.run(line)
    (after,) = game.health(who)
    game.run(f"set {who} health=-")
    return before - after


def test_the_archmage_takes_half_from_a_spell_and_all_from_a_breath(levels):
    levels.run("add archmage", 'add "hell hound"')
    rolls = "archmage damage=4 save=1 spend=0 soak=0 armour=0"
    assert lost(levels, "archmage", f"cast zaneta fireball {rolls} dc=30") == 2
    assert lost(levels, "archmage", f'cast hell "fire breath" {rolls}') == 4


def test_the_rakshasa_ignores_spells_below_the_seventh_level(levels):
    levels.run("add rakshasa")
    line = "cast zaneta fireball rakshasa damage=4 save=1 spend=0 soak=0 armour=0 dc=30"
    assert [lost(levels, "rakshasa", f"{line} slot={slot}") for slot in (6, 7)] == [0, 4]


def test_the_rakshasa_is_vulnerable_to_a_good_creatures_magic_arrow(levels):
    levels.run("add rakshasa")
    line = "attack wieslawa rakshasa longbow attack=19 damage=2 spend=0 soak=0 armour=0"
    assert [lost(levels, "rakshasa", f"{line} {flags}") for flags in ("", "magic", "magic good")] == [0, 2, 4]


@pytest.mark.parametrize("breath", ["fire breath", "zionięcie ogniem"])
def test_a_polish_dragon_spends_its_own_counters(levels, breath):
    levels.run('add "Dorosły czerwony smok"', f'cast doros "{breath}" radzim damage=1')
    levels.run('cast doros "tail attack" radzim attack=1')
    levels.run('cast zaneta "hold monster" doros save=1 spend=0 dc=25 legendary-resistance')
    spent = {"Zionięcie ogniem": 1, "Legendarne akcje": 1, "Legendarna odporność": 1}
    assert (levels.view("doros").actor.state.uses_spent, conditions(levels, "doros")) == (spent, set())


def test_a_polish_caster_spends_its_slots_and_its_daily_spells(levels):
    levels.run("add Licz", "add Driada", "cast licz fireball radzim damage=1", "cast driada barkskin driada")
    assert levels.view("licz").actor.state.uses_spent == {"Komórka 3": 1}
    assert list(levels.view("driada").actor.state.uses_spent.values()) == [1]


def test_a_polish_monsters_switches_and_attacks_answer_to_their_english_names(levels):
    levels.run("add Wilk", "add Ghul", "attack wilk radzim pack-tactics no-riders")
    assert levels.steps("attack")[0].roll.edge.sign == 1
    levels.run("attack ghul zaneta claws attack=19 damage=1 save=1")
    assert "paralyzed" in conditions(levels, "zaneta")


def test_divine_eminence_grows_with_the_slot_that_it_spends(levels):
    levels.run("add priest", 'cast priest "divine eminence" slot=3')
    state = levels.view("priest").actor.state
    assert (state.uses_spent, str(state.conditions[0].effect.modifiers[0].value)) == ({"Slot 3": 1}, "5d6")


def test_the_bite_that_follows_a_pounce_is_told_after_it(levels):
    levels.run("add lion")
    text = levels.run("attack lion radzim claw pounce attack=19 damage=0 save=1").text
    assert text.index("(Claw)") < text.index("prone") < text.index("(Bite)")


def test_one_escape_gets_a_cloaker_off_the_head(levels):
    levels.run("add cloaker", "attack cloaker radzim bite over-the-head attack=19 damage=0")
    assert levels.view("radzim").actor.has("blinded")
    levels.run("escape radzim check=20")
    assert conditions(levels, "radzim") == set()
