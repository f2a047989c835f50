"""The spells of the SRD 5.1: their data, and what casting them does."""

import json
import re
import runpy
from collections import Counter
from random import Random

import pytest

from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import Scale, dice_of
from gm_screen.domain.features.model import (
    AfflictStep,
    AttackStep,
    ChooseStep,
    Effect,
    Feature,
    Option,
    RemindStep,
    SaveStep,
    SummonStep,
    parts_of,
)
from gm_screen.domain.names import fold
from gm_screen.domain.rolls import Answer, TypedDice
from gm_screen.rules.requests import TargetOptions
from gm_screen.services import lookups
from gm_screen.services.combat import casting, turns
from gm_screen.srd import bestiary
from gm_screen.srd.polish import terms
from gm_screen.srd.spells import built_in_spells, spell_creatures
from gm_screen.text.render import say
from tests.support import ROOT

SPELLS = built_in_spells("srd51")


def parts(spell, kind=object):
    return [each for each in parts_of(spell.feature) if isinstance(each, kind)]


def test_the_json_is_the_compiled_toml():
    compiled = runpy.run_path(str(ROOT / "packaging" / "spells.py"))["compiled"]
    assert compiled("srd51") == (ROOT / "resources" / "spells" / "srd51.json").read_bytes()


def test_no_two_spells_share_a_name():
    names = Counter(name for spell in SPELLS.values() for name in set(map(fold, spell.names)))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_spell_has_mechanics_or_is_minor_with_a_gist():
    for spell in SPELLS.values():
        feature = spell.feature
        assert (feature.gist and not feature.steps) if feature.minor else feature.steps, feature.name


def test_every_name_and_line_has_its_polish():
    for spell in SPELLS.values():
        named = parts(spell, Feature | Effect)
        lines = [spell.names[:2], *(each.gist for each in named if each.gist)]
        lines += [each.text for each in parts(spell, RemindStep)] + [
            each.name for each in parts(spell, Option)
        ]
        assert all(len(line) == 2 and all(line) for line in lines), spell.names
        assert {each.name.lower() for each in named} - {"", spell.names[0].lower()} <= set(terms("actions"))


def test_conjurations_name_built_in_monsters():
    summoned = {step.creature for spell in SPELLS.values() for step in parts(spell, SummonStep)}
    assert "Wolf" in summoned
    assert summoned <= {each.name for each in bestiary.built_in("5e")} | set(spell_creatures("srd51"))


@pytest.fixture(scope="module")
def published(corpus):
    entries = json.loads((corpus / "5e-bits" / "5e-SRD-Spells.json").read_text(encoding="utf-8"))
    return {entry["index"]: entry for entry in entries}


def test_levels_classes_and_concentration_are_the_published_ones(published):
    assert {
        key: (each.level, set(each.classes), bool(each.feature.concentration)) for key, each in SPELLS.items()
    } == {
        key: (each["level"], {one["index"] for one in each["classes"]}, each["concentration"])
        for key, each in published.items()
    }


def test_saves_and_attack_rolls_are_the_published_ones(published):
    differing = set()
    for key, entry in published.items():
        spell, save, attack = SPELLS[key], entry.get("dc"), entry.get("attack_type")
        saves = {(each.ability, each.half) for each in parts(spell, SaveStep)}
        saves |= {(each.save, False) for each in parts(spell, AfflictStep)}
        if (
            save
            and not spell.feature.minor
            and (save["dc_type"]["index"], save["dc_success"] == "half") not in saves
        ):
            differing.add(key)
        if attack and (attack == "ranged") not in {each.ranged for each in parts(spell, AttackStep)}:
            differing.add(key)
    # Its save is for teleporting in.
    assert differing == {"magic-circle"}


def test_dice_are_the_published_ones_at_every_slot_and_level(published):
    differing = set()
    for key, entry in published.items():
        spell, damage = SPELLS[key], entry.get("damage", {})
        by_slot = damage.get("damage_at_slot_level") or entry.get("heal_at_slot_level", {})
        by_level = damage.get("damage_at_character_level", {})
        table = [(Scale(slot=int(slot) - spell.level), text) for slot, text in by_slot.items()]
        table += [(Scale(level=int(level)), text) for level, text in by_level.items()]
        amounts = [getattr(each, "amount", "") or getattr(each, "value", "") for each in parts(spell)]
        for scale, text in table:
            # Dice that are added to dice are of another type of damage.
            pieces = re.split(r" \+ (?=[0-9]+d)", text.removesuffix(" + MOD"))
            if not set(map(Dice.parse, pieces)) <= {dice_of(each, scale) for each in amounts}:
                differing.add(key)
    # The rule set has its own two cures, and the source adds the missiles up.
    assert differing == {"cure-wounds", "mass-heal", "magic-missile"}


@pytest.fixture
def fight(levels):
    """Ola, a cleric with a DC of 17, acts first, then a thug, an ogre and a zombie."""
    levels.create("Ola", side="party", classes="Cleric 17", wis=16, counters="Slot 1: 4/day; Slot 2: 3/day")
    levels.run("add thug", "add ogre", "add zombie")
    levels.run(*(f"set {each} defends_itself=no" for each in ("thug", "ogre", "zombie")))
    levels.run("fight ola=20 thug=15 ogre=10 zombie=5 radzim=1")
    return levels


def actor(game, who):
    return game.view(who).actor


def lost(game, who):
    return actor(game, who).state.damage


@pytest.mark.parametrize(("save", "attack"), [(-20, 25), (60, 0)], ids=["hit and failed", "missed and saved"])
def test_every_spell_and_option_plays_to_the_end_of_the_targets_turn(fight, save, attack):
    fight.run("hurt thug 1")
    ola, thug = (lookups.creature_named(fight.campaign, each).id for each in ("ola", "thug"))
    typed = {("save", None): Answer(total=save), ("attack", None): Answer(total=attack)}
    for spell in SPELLS.values():
        choice = next((each for each in parts(spell, ChooseStep) if not each.random), None)
        for option in [each.name[0] for each in choice.options] if choice else [""]:

            def play(work, asked=casting.CastRequest(spell, option=option)):  # noqa: B008
                casting.cast(work, ola, asked, {thug: TargetOptions()})
                for _turn in range(2 * bool(asked.means.feature.steps)):
                    turns.next_turn(work)

            report = fight.campaign.preview(play, TypedDice(Random(1), typed))
            assert report.refusal is None, (spell.names, option)
            assert all(say(event) for entry in report.entries for event in entry.events)


def test_a_spiritual_weapon_is_swung_three_times_for_one_slot(fight):
    swing = 'cast ola "spiritual weapon" ogre attack=15'
    fight.run(swing)
    spent = actor(fight, "ola").state.uses_spent
    for _swing in range(2):
        fight.run(swing + " damage=0")
        assert ("wis", 3) in [(each.code, each.value) for each in fight.steps("damage")[0].roll.working.terms]
    assert spent
    assert actor(fight, "ola").state.uses_spent == spent


@pytest.mark.parametrize(
    "spell", ["hunter's mark", "divine favor", "fire shield", "dimension door", "moonbeam"]
)
def test_these_deal_no_damage_as_they_are_cast(fight, spell):
    fight.run(f'cast ola "{spell}" ogre')
    assert lost(fight, "ogre") == lost(fight, "ola") == 0


def test_a_hunters_mark_adds_dice_to_the_casters_hits_alone(fight):
    def pool(who):
        fight.run(f"attack {who} ogre attack=15 damage=0")
        return fight.steps("damage")[0].roll.dice.count

    before = pool("wieslawa"), pool("radzim")
    fight.run('cast wieslawa "hunter\'s mark" ogre')
    assert (pool("wieslawa"), pool("radzim")) == (before[0] + 3, before[1])


def test_sacred_flame_ignores_cover(fight):
    fight.run('cast ola "sacred flame" thug cover=three-quarters save=10')
    assert fight.steps("save")[0].total == 10


def test_sleep_takes_the_weakest_living_first_and_damage_wakes_them(fight):
    fight.run("add goblin", "cast ola sleep ogre goblin zombie thug damage=39")
    names = ("goblin", "thug", "zombie", "ogre")
    assert [actor(fight, each).has("unconscious") for each in names] == [True, True, False, False]
    fight.run("hurt thug 1")
    assert not actor(fight, "thug").has("unconscious")


def test_hold_person_holds_only_a_humanoid_and_until_it_saves(fight):
    fight.run('cast ola "hold person" thug ogre slot=3 save=1', "next")
    assert [actor(fight, each).has("paralyzed") for each in ("thug", "ogre")] == [True, False]
    fight.run("next save=20")
    assert not actor(fight, "thug").has("paralyzed")


def test_a_moonbeam_burns_as_a_turn_starts_in_it(fight):
    fight.run("cast ola moonbeam thug", "next save=1 damage=4 armour=0 soak=0")
    assert lost(fight, "thug") == 4


def test_spirit_guardians_need_nobody_near_to_be_cast(fight):
    fight.run('cast ola "spirit guardians" with=necrotic')
    assert actor(fight, "ola").has_named("Spirit guardians")


def test_black_tentacles_hold_until_a_check_against_the_casters_dc(fight):
    fight.run('cast ola "black tentacles" thug', "next save=1 damage=0", "escape thug check=14")
    assert actor(fight, "thug").has("restrained")
    fight.run("escape thug check=15")
    assert not actor(fight, "thug").has("restrained")


def test_an_acid_arrow_burns_again_once(fight):
    fight.run('cast ola "acid arrow" thug attack=15 damage=0', "next", "next damage=2 armour=0 soak=0")
    assert lost(fight, "thug") == 2
    assert not actor(fight, "thug").state.conditions


def test_a_guiding_bolt_helps_the_next_attack_only(fight):
    fight.run('cast ola "guiding bolt" ogre attack=15 damage=0')
    for sign in (1, 0):
        fight.run("attack radzim ogre attack=1")
        assert fight.steps("attack")[0].roll.edge.sign == sign


def test_a_fire_shield_burns_whoever_hits_in_melee(fight):
    fight.run('cast ola "fire shield"', "attack ogre ola attack=19 spend=0 damage=3 armour=0 soak=0")
    assert lost(fight, "ogre") == 3


def test_a_vampiric_touch_heals_by_half_of_what_it_takes(fight):
    fight.run("hurt ola 2", 'cast ola "vampiric touch" ogre attack=15 damage=4 armour=0 soak=0')
    assert (lost(fight, "ogre"), lost(fight, "ola")) == (4, 0)


def test_the_undead_save_against_a_sunbeam_at_a_disadvantage(fight):
    for who, sign in (("zombie", -1), ("ogre", 0)):
        fight.run(f"cast ola sunbeam {who} save=1 damage=0")
        assert fight.steps("save")[0].roll.edge.sign == sign
        assert [each.id for each in actor(fight, who).state.conditions] == ["blinded"]


def test_harm_leaves_a_level_and_disintegrate_leaves_nothing(fight):
    blow = "radzim save=1 spend=0 damage=11 armour=0 soak=0"
    fight.run(f"cast ola harm {blow}")
    assert fight.health("radzim") == [1]
    fight.run(f"cast ola disintegrate {blow}")
    assert actor(fight, "radzim").is_dead


def test_a_power_word_goes_by_notional_hit_points(fight):
    fight.run('add "hill giant"', 'cast ola "power word kill" "hill giant"')
    assert not actor(fight, "hill giant").is_dead
    fight.run('hurt "hill giant" 2', 'cast ola "power word kill" "hill giant"')
    assert actor(fight, "hill giant").is_dead


def test_a_death_ward_stops_the_first_drop_or_one_power_word(fight):
    ward, word = 'cast ola "death ward" radzim', 'cast ola "power word kill" radzim'
    fight.run(ward, "hurt radzim 11", ward, word)
    assert fight.health("radzim") == [1]
    fight.run(word)
    assert actor(fight, "radzim").is_dead


def test_revivify_gives_one_level_and_heal_the_rest_and_sight(fight):
    fight.run('cast ola "power word kill" radzim', "cast ola revivify radzim")
    assert fight.health("radzim") == [1]
    fight.run("condition radzim blinded", "cast ola heal radzim")
    assert lost(fight, "radzim") == 0
    assert not actor(fight, "radzim").has("blinded")


def test_greater_restoration_takes_off_one_level_of_exhaustion(fight):
    fight.run("condition radzim exhaustion-3", 'cast ola "greater restoration" radzim with=exhaustion')
    assert actor(fight, "radzim").state.lasting.exhaustion == 2


def test_protection_from_evil_keeps_off_the_fear_of_the_undead_only(fight):
    fight.run(
        'cast ola "protection from evil and good" radzim',
        "cast zombie eyebite radzim with=panicked save=1 spend=0",
    )
    assert not actor(fight, "radzim").has("frightened")
    fight.run("cast thug eyebite radzim with=panicked save=1 spend=0")
    assert actor(fight, "radzim").has("frightened")


@pytest.mark.parametrize(
    ("choice", "monster", "count"),
    [("", "Wolf", 8), ("slot=5", "Wolf", 16), ("with=two", "Dire Wolf", 2), ("with=boar", "Boar", 8)],
)
def test_conjured_animals_go_by_option_and_slot_and_leave_with_the_spell(fight, choice, monster, count):
    def conjured():
        return [each for each in fight.campaign.state.creatures.values() if each.name.startswith(monster)]

    fight.run(f'cast ola "conjure animals" {choice}')
    assert [each.side for each in conjured()] == ["party"] * count
    fight.run("cast ola bless ola")
    assert not conjured()


def test_a_minor_spell_spends_its_slot_and_takes_concentration(fight):
    fight.run("cast ola bless radzim")
    spent = actor(fight, "ola").state.uses_spent
    fight.run('cast ola "detect magic"')
    assert actor(fight, "ola").state.uses_spent != spent
    assert actor(fight, "ola").has("concentrating")
    assert not actor(fight, "radzim").has("bless")


def test_what_a_spell_leaves_to_the_gm_is_said_in_the_log(fight):
    assert "for the GM: The caster takes 1d4 + 1 turns" in fight.run('cast ola "time stop"').text
