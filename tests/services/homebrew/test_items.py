"""A campaign's own gear, spells and tables."""

import pytest

from gm_screen.domain.creature import AlternateForm, Creature, Gear, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.encounter import Encounter, EncounterGroup
from gm_screen.domain.homebrew import KINDS, Homebrew
from gm_screen.domain.messages import Refusal
from gm_screen.rules import rule_set
from gm_screen.services.combat import encounters
from gm_screen.services.homebrew import conversions, items
from gm_screen.text import homebrew_lists
from gm_screen.text.render import explain


@pytest.fixture
def game(new_game):
    return new_game("levels")


def keep(game, kind, name, item_id="", **figures):
    kept = []
    game.perform(lambda work: kept.append(items.save_item(work, Homebrew(kind, name, figures), item_id)))
    return kept[0]


def refused(game, action):
    before = game.campaign.state
    with pytest.raises(Refusal) as caught:
        game.perform(action)
    game.campaign.refresh()
    assert game.campaign.state == before
    return explain(caught.value)


def set_columns(game, table_id, **columns):
    game.perform(lambda work: items.set_table(work, table_id, columns))


def limits(game, row, limit):
    values = list(game.campaign.rules.drafts.conversion)
    values[row - 1] = limit
    return values


def pool(game, dice):
    return game.campaign.rules.conversion().convert(Dice.parse(dice)).pool


def test_an_own_weapon_is_wielded_converted_and_there_after_a_restart(game):
    keep(game, "weapon", "Katana", damage="1k10", versatile=True)
    game.reopen()
    game.create("Ren", attacks="Katana; Katana two-handed")
    assert [each.pool.total for each in game.view("Ren").actor.attacks[:2]] == [5, 6]


def test_own_gear_counts_under_grim(new_game):
    game = new_game("grim")
    keep(game, "weapon", "Estoc", damage="1d8", threat=18, penetration=4)
    keep(game, "armour", "Brigandine", bonus=6, weight="medium")
    keep(game, "shield", "Targe", melee=3)
    game.create("Ren", attacks="Estoc", armour="Brigandine +1", shield="Targe")
    actor = game.view("Ren").actor
    assert (actor.attacks[0].penetration, actor.armour_bonus, actor.shield_bonus(ranged=False)) == (4, 7, 3)


def test_an_import_knows_own_gear(game, tmp_path):
    keep(game, "armour", "Brigandine", bonus=5)
    (tmp_path / "one.csv").write_text("name,armour\nRen,brigandine\n")
    game.take_in(tmp_path / "one.csv")
    assert game.view("Ren").actor.armour_dice.total == 5


def test_an_own_spell_is_cast_from_a_higher_slot(game):
    keep(game, "spell", "Ember storm", level=2, damage="4d6", per_slot=2, half=True)
    game.create("Ren", classes="Wizard 9")
    game.create("Ogre", size="huge")
    game.run('cast Ren "Ember storm" Ogre slot=4')
    (rolled,) = [step for entry in game.campaign.log(3) for step in entry.steps if step.roll.name == "damage"]
    assert rolled.roll.dice.count == pool(game, "8d6") == 15


def test_an_own_healing_spell_rolls_its_own_dice(game):
    keep(game, "spell", "Balm", delivery="cure", damage="2d8")
    game.create("Ren", classes="Cleric 3")
    game.run("hurt Ren 4", "cast Ren Balm Ren")
    assert game.steps("dice")[0].roll.dice.count == 7


def test_each_change_is_one_undo_step(game):
    item_id = keep(game, "armour", "Brigandine", bonus=5)
    game.create("Ren", armour="Brigandine")
    keep(game, "armour", "Brigandine", item_id, bonus=6)
    assert game.view("Ren").actor.armour_dice.total == 6
    game.run("undo")
    assert game.view("Ren").actor.armour_dice.total == 5
    game.run("undo", "undo")
    assert item_id not in game.campaign.rules.edition.armour
    game.run("redo", "redo")
    assert game.view("Ren").actor.armour_dice.total == 5


def test_a_renamed_weapon_is_renamed_wherever_it_is_carried(game):
    item_id = keep(game, "weapon", "Katana")
    game.create("Ren", attacks="Katana")
    ren = game.view("Ren").creature
    game.perform(lambda work: work.new_monsters.append(ren))
    game.perform(lambda work: encounters.prepare(work, Encounter("Duel", (EncounterGroup(ren),))))
    keep(game, "weapon", "Tachi", item_id)
    state = game.campaign.state
    bearers = (
        state.creatures[ren.id],
        state.encounters["Duel"].bands[0].pattern,
        *game.campaign.own_monsters(),
    )
    assert [each.sheet.attacks[0].name for each in bearers] == ["Tachi"] * 3


def test_gear_in_use_is_not_deleted_and_its_users_are_named(game):
    item_id = keep(game, "shield", "Targe")
    sheet = Sheet(shield=Gear(item_id))
    game.create("Ren", shield="Targe")
    game.create("Druid")

    def spread(work):
        work.put(work.actor(game.view("Druid").id).shaped(AlternateForm("Ape", sheet)))
        work.new_monsters.append(Creature("Raider", sheet=sheet))
        encounters.prepare(work, Encounter("Ford", (EncounterGroup(Creature("Guard", sheet=sheet)),)))

    game.perform(spread)
    assert "Ren, Druid, Raider, Guard (Ford)" in refused(game, lambda work: items.discard_item(work, item_id))


def test_reinforcements_on_their_way_keep_their_gear(game):
    item_id = keep(game, "shield", "Targe")
    bands = (
        EncounterGroup(Creature("Scout")),
        EncounterGroup(Creature("Guard", sheet=Sheet(shield=Gear(item_id))), round=3),
    )
    game.perform(lambda work: encounters.prepare(work, Encounter("Ford", bands)))
    game.run("start Ford")
    game.perform(lambda work: encounters.discard(work, "Ford"))
    assert "Guard" in refused(game, lambda work: items.discard_item(work, item_id))


def test_nobody_comes_in_with_deleted_gear(game):
    item_id = keep(game, "armour", "Brigandine")
    game.perform(lambda work: items.discard_item(work, item_id))
    late = Creature("Late", sheet=Sheet(armour=Gear(item_id)))
    assert "Late" in refused(game, lambda work: work.add(late))
    assert "Late" in refused(game, lambda work: work.new_monsters.append(late))


def test_a_reversal_brings_back_no_form_whose_gear_is_deleted(game):
    item_id = keep(game, "armour", "Barding")
    game.create("Ren", classes="Druid 5")
    ape = AlternateForm("Ape", Sheet(armour=Gear(item_id)))
    game.perform(lambda work: work.put(work.actor(game.view("Ren").id).shaped(ape)))
    game.run("hurt Ren 10")
    game.perform(lambda work: items.discard_item(work, item_id))
    assert game.refused("reverse Ren").code == "own-gear-unknown"


@pytest.mark.parametrize(
    ("kind", "name", "figures", "words"),
    [
        ("weapon", " ", {}, "name is needed"),
        ("weapon", "SZTYLET", {}, "already"),
        ("weapon", "Crossbow, light", {}, "already"),
        ("weapon", "Axe; big", {}, "read as something else"),
        ("weapon", "Axe", {"damage": "lots"}, "not dice"),
        ("weapon", "Axe", {"damage": "1d4-9"}, "will not do"),
        ("weapon", "Axe", {"damage": "2d6", "versatile": True}, "versatile"),
        ("armour", "Mail +1", {}, "read as something else"),
        ("armour", "Shell", {"bonus": 99}, "out of range"),
        ("spell", "Fireball", {}, "already"),
        ("spell", "Zap", {"delivery": "ray", "damage": ""}, "its dice"),
        ("spell", "Zap", {"ability": ""}, "which save"),
        ("spell", "Zap", {"condition": "prone"}, "how many rounds"),
    ],
)
def test_a_bad_item_is_refused(game, kind, name, figures, words):
    assert words in refused(game, lambda work: items.save_item(work, Homebrew(kind, name, figures)))


def test_changed_rows_convert_attacks_until_the_defaults_are_back(game):
    game.create("Ren", attacks="Longsword")
    set_columns(game, "conversion", conversion=limits(game, 3, 4.5))
    game.reopen()
    assert game.view("Ren").actor.attacks[0].pool.total == 3
    game.perform(lambda work: items.restore_table(work, "conversion"))
    assert game.view("Ren").actor.attacks[0].pool.total == 4
    assert not game.campaign.state.house.drafts


def test_an_odd_entry_follows_limits_that_move_it(game):
    set_columns(game, "conversion", conversion=[*range(30, 55)])
    assert pool(game, "8d6") == 1


@pytest.mark.parametrize(
    ("limit", "words"), [(3, "more than the row"), (4.2, "a half"), (-1, "out of range")]
)
def test_a_bad_row_is_refused_by_its_number(game, limit, words):
    told = refused(
        game, lambda work: items.set_table(work, "conversion", {"conversion": limits(game, 3, limit)})
    )
    assert "row 3" in told
    assert words in told


def test_monsters_take_their_health_from_the_campaigns_figures(game):
    game.create("Ogre", size="large", hit_dice="7d10")
    set_columns(game, "sizes", light_levels=[1, 4, 6, 20, 10, 12])
    set_columns(game, "hit-dice", monster_bonus=[0, 5, 6, 7])
    assert game.health("Ogre") == [28]


def test_a_new_maximum_neither_fells_nor_raises(game):
    game.create("Ogre", size="large", hit_dice="2d10")
    game.create("Ren", classes="Wizard 1")
    game.run("hurt Ogre 8", "hurt Ren 9")
    set_columns(game, "sizes", light_levels=[1, 4, 12, 1, 10, 12])
    assert game.health("Ogre", "Ren") == [1, 0]


def test_all_76_printed_examples_stand_in_the_table_and_four_are_odd():
    work = rule_set("levels").conversion()
    assert sum(len(row.examples) for row in work.rows) == 76
    assert [(each.printed - each.by_average) for each in work.oddities] == [1] * 4


@pytest.mark.parametrize(
    ("spell", "slot", "level", "cells"),
    [
        ("fireball", 1, 1, ("8d6 fire", "15 dice*")),
        ("fireball", 5, 1, ("10d6 fire", "16 dice")),
        ("fire-bolt", 9, 11, ("3d10 fire", "11 dice")),
        ("magic-missile", 1, 1, ("3d4+3 force", "8 dice")),
        ("scorching-ray", 3, 1, ("4 × 2d6 fire", "4 × 6 dice")),
        ("cure-wounds", 2, 1, ("–", "7 dice + Wis")),
    ],
)
def test_spells_are_listed_converted_at_a_slot_and_level(spell, slot, level, cells):
    rules = rule_set("levels")
    chosen = [each for each in conversions.item_rows(rules, "spell", slot, level) if each.id == spell]
    assert homebrew_lists.rows(rules, "spell", chosen)[0][2:4] == cells


@pytest.mark.parametrize("rules_id", ["grim", "levels"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_built_in_item_can_be_described_and_the_blank_form_can_be_saved(new_game, rules_id, kind):
    game = new_game(rules_id)
    keep(game, kind, "Novelty")
    rules = game.campaign.rules
    for each in conversions.item_rows(rules, kind):
        assert homebrew_lists.details(rules, each)
        homebrew_lists.growth(conversions.upcasts(rules, each.item))
