"""The 3.5 spells and the built-in 3.5 creatures' features: their data, and what they do at the table."""

import runpy
from collections import Counter
from functools import partial
from random import Random

import pytest

from gm_screen.domain.creature import PARTY, Creature, Sheet
from gm_screen.domain.features.model import (
    ApplyStep,
    ChooseStep,
    Effect,
    Feature,
    Option,
    RemindStep,
    SummonStep,
    Trigger,
    parts_of,
)
from gm_screen.domain.names import fold
from gm_screen.domain.rolls import Answer, TypedDice
from gm_screen.rules.requests import AttackRequest, TargetOptions
from gm_screen.services.combat import attacks, casting, fights, turns
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.polish import terms
from gm_screen.srd.spells import built_in_spells
from tests.support import ROOT

SPELLS = built_in_spells("srd35")
# A dragon's features differ from age to age only in their figures.
MONSTERS = [each for each in built_in("3.5") if " dragon" not in each.name or each.name.startswith("Adult ")]
NAMED = {each.name: each for each in MONSTERS}
FEEBLE = {"max_health": 900, "fortitude": -20, "reflex": -20, "will": -20}
VICTIM = Creature("Victim", side=PARTY, own_dice=False, sheet=Sheet("tiny", hit_dice=1, overrides=FEEBLE))
HITS = {("attack", None): Answer(total=80), ("opposed", None): Answer(total=99), ("save", None): Answer(1)}
HIT = "attack=15 defence=1"


def parts(feature, kind):
    return [each for each in parts_of(feature) if isinstance(each, kind)]


def in_a_fight(game, monster, deed, typed=HITS):
    """Gives the victim after the deed, and plays on for a round. Nothing is stored."""
    seen = []

    def action(work):
        owner, victim = work.add(monster).id, work.add(VICTIM).id
        fights.join(work, {owner: 20, victim: 10})
        deed(work, owner, victim)
        seen.append(work.actor(victim))
        turns.next_turn(work)
        turns.next_turn(work)

    report = game.campaign.preview(action, TypedDice(Random(1), typed))
    assert report.refusal is None, (monster.name, deed, report.refusal.message)
    return seen[0]


def strike(place, work, owner, victim):
    attack = work.actor(owner).sheet.attacks[place]
    switches = {each.id: True for each in attack.features if each.optional}
    attacks.attack(work, owner, victim, AttackRequest(place, switches=switches))


def use(means, option, work, owner, victim):
    work.put(*(work.actor(each).with_state(damage=1) for each in (owner, victim)))
    feature = getattr(means, "feature", means)
    targets = {victim: TargetOptions()} if casting.needs_targets(feature) else {}
    casting.cast(work, owner, casting.CastRequest(means, option=option), targets)


def options(feature):
    choice = next((each for each in parts(feature, ChooseStep) if not each.random), None)
    return [each.name[0] for each in choice.options] if choice else [""]


def conditions(game, who):
    actor = game.campaign.rules.actor(game.view(who).creature)
    return {each.id.removeprefix("named:") for each in actor.state.conditions}


@pytest.fixture
def table(new_game):
    return new_game("grim")


@pytest.fixture
def tough(grim):
    grim.run("set dobromir max_health=200")
    return grim


def test_the_json_is_the_compiled_toml():
    compiled = runpy.run_path(str(ROOT / "packaging" / "spells.py"))["compiled"]
    assert compiled("srd35") == (ROOT / "resources" / "spells" / "srd35.json").read_bytes()


def test_each_spell_has_names_of_its_own_and_its_polish():
    names = Counter(name for spell in SPELLS.values() for name in set(map(fold, spell.names)))
    assert [name for name, count in names.items() if count > 1] == []
    for spell in SPELLS.values():
        named = parts(spell.feature, Feature | Effect)
        lines = [spell.names[:2], *(each.gist for each in named if each.gist)]
        lines += [each.text for each in parts(spell.feature, RemindStep)]
        lines += [each.name for each in parts(spell.feature, Option)]
        assert all(len(line) == 2 and all(line) for line in lines), spell.names
        assert {each.name.lower() for each in named} - {"", spell.names[0].lower()} <= set(terms("actions"))


def test_what_is_cast_or_summoned_exists():
    features = [each.feature for each in SPELLS.values()] + [
        one for each in MONSTERS for one in each.sheet.features
    ]
    summoned = {step.creature for each in features for step in parts(each, SummonStep)}
    cast = {one.spell for each in MONSTERS for one in each.sheet.spells}
    assert "Dretch" in summoned <= NAMED.keys()
    assert "scare" in cast <= SPELLS.keys()


def test_spells_have_the_srds_levels_and_spell_resistance(corpus):
    text = "".join(each.read_text(encoding="utf-8") for each in (corpus / "srd35-rules").glob("spells-*.md"))
    entries = {}
    for entry in text.replace("’", "'").split("\n## ")[1:]:
        title = " ".join(reversed(entry.partition("\n")[0].lower().split(", ")))
        entries[title] = dict(line[2:].split(":** ", 1) for line in entry.splitlines() if ":** " in line)
    for spell in SPELLS.values():
        entry = entries[spell.names[0].lower()]
        is_resisted = any("resistible" in each.tags for each in parts(spell.feature, Feature))
        assert f" {spell.level}" in entry["Level"], spell.names
        assert not (is_resisted and entry.get("Spell Resistance") == "No"), spell.names


@pytest.mark.parametrize("typed", [HITS, {("save", None): Answer(20)}], ids=["fails", "saves"])
def test_every_spell_and_option_can_be_cast(table, typed):
    for spell in SPELLS.values():
        for option in options(spell.feature):
            in_a_fight(table, NAMED["Mage"], partial(use, spell, option), typed)


def test_every_rider_gives_its_condition(table):
    missed = []
    for monster in MONSTERS:
        for place, attack in enumerate(monster.sheet.attacks):
            given = [one for each in attack.features for one in parts(each, ApplyStep) if one.to == "target"]
            if given and not in_a_fight(table, monster, partial(strike, place)).state.conditions:
                missed.append(f"{monster.name}: {attack.name}")
    assert missed == []


def test_every_action_can_be_used(table):
    features = {one: each for each in MONSTERS for one in each.sheet.features if one.trigger is Trigger.USE}
    for feature, monster in features.items():
        for option in options(feature):
            in_a_fight(table, monster, partial(use, feature, option))
    assert len(features) > 40


@pytest.mark.parametrize(
    ("spell", "target", "level", "dice"),
    [
        ("searing light", "wight", 7, "7d6"),
        ("searing light", "ogre", 7, "3d8"),
        ("searing light", "flesh golem", 7, None),
        ("fireball", "ogre", 14, "10d6"),
        ("inflict light wounds", "ogre", 9, "1d8"),
        ("disrupt undead", "ogre", 1, None),
    ],
)
def test_damage_follows_the_casters_level_and_the_targets_type(grim, spell, target, level, dice):
    grim.run(f'add "{target}"')
    aim = HIT if dice and spell != "fireball" else ""
    grim.run(f'cast jagna "{spell}" "{target}" level={level} {aim}')
    rolls = [
        step.roll for entry in grim.campaign.log(3) for step in entry.steps if step.roll.name == "damage"
    ]
    assert [str(each.dice) for each in rolls if each.dice.groups] == [dice] * bool(dice)


def test_mage_armour_does_not_stack_with_a_breastplate(grim):
    grim.run('cast jagna "mage armor" jagna', 'cast jagna "mage armor" pliszka')
    assert [grim.show(each)["protection"] for each in ("jagna", "pliszka")] == [5, 4]


def test_bears_endurance_changes_the_score_and_so_the_hit_points(grim):
    before = grim.show("jagna")["max_health"]
    grim.run('cast jagna "bear\'s endurance" jagna', 'cast jagna "mass bear\'s endurance" jagna')
    assert grim.show("jagna")["max_health"] == before + 4


def test_a_save_against_harm_leaves_one_hit_point(grim):
    grim.run(f"cast jagna harm sergeant level=11 dc=5 save=19 {HIT}")
    assert grim.health("sergeant") == [1]


def test_disintegrate_leaves_dust_at_zero_even_on_a_save(grim):
    grim.run(f"cast jagna disintegrate sergeant level=11 dc=5 save=19 extra=22 {HIT}")
    assert grim.show("sergeant")["state"] == "dead"


def test_inflict_heals_the_undead(grim):
    grim.run("add wight", "hurt wight 10")
    (before,) = grim.health("wight")
    grim.run('cast jagna "inflict light wounds" wight dice=3')
    assert grim.health("wight") == [before + 3 + 4]


def test_sleep_takes_four_hit_dice_from_the_weakest_and_no_undead(grim):
    grim.run("add goblin", "add bugbear", "add gnoll", "add zombie")
    grim.run("cast jagna sleep goblin bugbear gnoll zombie save=1")
    asleep = [each for each in ("goblin", "bugbear", "gnoll", "zombie") if conditions(grim, each)]
    assert asleep == ["goblin", "gnoll"]


def test_spell_resistance_stops_a_fireball_and_not_an_acid_arrow(grim):
    grim.run('add "adult green dragon"')
    assert grim.events("cast jagna fireball adult resistance=1", "resists-spell")
    assert not grim.events('cast jagna "acid arrow" adult', "resists-spell")


def test_a_troll_rends_once_both_claws_have_hit(tough):
    tough.run("add troll", "fight troll=20 dobromir=10")
    tough.run(f"attack troll dobromir claw {HIT} damage=1")
    assert tough.health("dobromir") == [200 - (1 + 6 - 5)]
    tough.run(f"attack troll dobromir claw {HIT} damage=1 extra=2")
    assert tough.health("dobromir") == [196 - (2 + 9 - 5)]
    tough.run("next", "next", f"attack troll dobromir claw {HIT} damage=1")
    assert tough.health("dobromir") == [188]


def test_an_owlbear_holds_until_its_victim_wins_a_grapple_check(tough):
    tough.run("add owlbear", f"attack owlbear dobromir claw {HIT} opposed=15 resist=1")
    assert conditions(tough, "dobromir") == {"grappled"}
    tough.run("escape dobromir opposed=20 resist=1")
    assert conditions(tough, "dobromir") == set()


def test_a_ghoul_paralyses_even_through_armour_but_infects_only_through_a_wound(tough):
    tough.run("add ghoul", f"attack ghoul dobromir bite {HIT} damage=1 save=1")
    assert conditions(tough, "dobromir") == {"paralyzed"}
    tough.run(f"attack ghoul dobromir bite {HIT} damage=6 save=1")
    assert conditions(tough, "dobromir") == {"paralyzed", "Ghoul fever"}


def test_a_vrocks_spores_grow_each_round_until_a_cure(tough):
    tough.run(
        "add vrock", "fight vrock=20 dobromir=10", "cast vrock spores dobromir damage=5", "next damage=3"
    )
    assert tough.health("dobromir") == [192]
    tough.run('cast jagna "remove disease" dobromir', "next", "next")
    assert tough.health("dobromir") == [192]


@pytest.mark.parametrize(("cure", "saves"), [("resistance", 1), ("neutralize poison", 0)])
def test_a_poison_asks_its_second_save_after_a_minute_unless_it_is_neutralised(tough, cure, saves):
    tough.run('add "giant wasp"', "fight giant=20 dobromir=10", f"attack giant dobromir {HIT} save=20")
    lines = [f'cast jagna "{cure}" dobromir', *["next save=20"] * 22]
    events = [each for line in lines for each in tough.run(line).data["events"]]
    assert sum(each.get("dc") == 14 for each in events) == saves
