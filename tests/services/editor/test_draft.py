"""Changes to a draft that touch more than the field in hand."""

from functools import partial

import pytest

from gm_screen.domain.creature import PARTY, Creature, Reset, Resource
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import ApplyStep, Feature, Trigger
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.domain.messages import Refusal
from gm_screen.rules import rule_set
from gm_screen.services.editor import attacks, basics, features, picks, saving, spells
from gm_screen.services.editor.draft import Draft
from gm_screen.services.editor.remarks import remarks
from gm_screen.srd.bestiary import built_in, built_in_polish


def monster(name, rules="levels"):
    rules = rule_set(rules)
    return Draft(next(each for each in built_in(rules.edition.name) if each.name == name), rules)


def typed(draft, ref, text, take):
    """Type a text letter by letter, as the window reads it."""
    for length in range(1, len(text) + 1):
        draft.change(partial(draft.type, ref.path, text[:length], partial(take, ref)))


def named(listed, name):
    return next(each for each in listed if each.value.name == name)


def test_a_renamed_attack_keeps_its_riders_its_place_in_the_full_attack_and_the_actions_that_make_it():
    draft = monster("Adult Red Dragon")
    tail, claw = (named(draft.sheet / "attacks", name) for name in ("Tail", "Claw"))
    typed(draft, claw, "Bite marks", attacks.rename)
    typed(draft, tail, "Lash", attacks.rename)
    assert draft.creature.sheet.routine == ("Bite", "Bite marks", "Bite marks")
    assert named(draft.sheet / "features", "Tail Attack").value.steps[0].attack == "Lash"
    assert (draft.faults, remarks(draft)) == ({}, [])
    attacks.remove(tail)
    assert remarks(draft) == [("needs-attack", "Tail Attack")]


def test_a_features_own_counter_follows_its_name_and_goes_with_it():
    draft = monster("Young Red Dragon")
    breath = named(draft.sheet / "features", "Fire Breath")
    typed(draft, breath, "Cinders", features.rename)
    features.set_uses(breath, Resource("", 2))
    assert (breath.value.uses, draft.creature.sheet.counters) == ("Cinders", (Resource("Cinders", 2),))
    features.remove(breath)
    assert draft.creature.sheet.counters == ()


def test_an_innate_spells_counter_goes_with_it():
    draft = monster("Wolf")
    spells.toggle(draft, "sleep")
    spells.set_rate(draft.sheet / "spells" / 0, Resource("", 1, Reset.SHORT))
    assert draft.creature.sheet.counters == (Resource("Sleep", 1, Reset.SHORT),)
    spells.toggle(draft, "sleep")
    assert draft.creature == draft.original


def test_a_fault_stays_with_its_row_when_an_earlier_row_is_removed():
    draft = monster("Troll")
    first, second = draft.sheet / "attacks"
    draft.type((second / "damage").path, "lots", partial(attacks.set_damage, second))
    attacks.remove(first)
    assert saving.first_fault(draft)[0] == (first / "damage").path
    attacks.remove(first)
    assert saving.first_fault(draft) is None


def test_an_unsound_feature_is_named_and_left_out_of_the_preview_alone():
    draft = monster("Wolf")
    repeated = ApplyStep(effect="prone", save_ends=(Trigger.TURN_END,))
    added = features.add(
        draft.sheet / "features", Feature(name="Howl", trigger=Trigger.USE, steps=(repeated,))
    )
    assert draft.faults[added.path].cause.code == "repeat-needs-save"
    assert draft.view.creature.sheet == draft.original.sheet


def test_a_bonus_that_would_do_nothing_is_pointed_out():
    draft, bonus = monster("Wolf"), Modifier(on=Selector.ATTACK, value=2)
    features.add(draft.sheet / "features", Feature(name="Howl", trigger=Trigger.USE, modifiers=(bonus,)))
    assert [code for code, _feature in remarks(draft)] == ["bonus-needs-effect"]


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [("2d6", "2d6", None), ("2d6+4", None, "2d6+4"), ("2k6+0", None, "2d6"), ("3", None, "3")],
)
def test_dice_alone_leave_the_modifier_derived_and_a_total_stands(text, dice, total):
    draft = monster("Wolf")
    bite = draft.sheet / "attacks" / 0
    typed(draft, bite, text, attacks.set_damage)
    assert (bite.value.dice, bite.value.damage) == tuple(each and Dice.parse(each) for each in (dice, total))


def test_a_troll_given_levels_and_strength_moves_its_printed_claw_once():
    draft = monster("Troll", "grim")
    draft.change(partial(basics.add_class, draft, "barbarian"))
    typed(draft, draft.sheet / "classes" / 0, "4", basics.set_level)
    typed(draft, draft.sheet / "abilities" / "str", "27", basics.set_column)
    claw = named(draft.sheet / "attacks", "Claw").value
    assert (claw.bonus, str(claw.damage)) == (15, "1d6+8")


def test_the_totals_of_a_monster_that_is_still_being_entered_stand():
    draft = Draft(Creature("", sheet=monster("Troll").creature.sheet), rule_set("levels"))
    typed(draft, draft.sheet / "abilities" / "str", "27", basics.set_column)
    assert draft.creature.sheet.attacks == draft.original.sheet.attacks


def test_magic_weapons_keep_their_names_through_an_edit(grim):
    grim.create("Knight", classes="Fighter 4", attacks="+1 keen longsword; masterwork greatsword")
    before = grim.view("knight").creature
    draft = Draft(before, grim.campaign.rules)
    typed(draft, draft.sheet / "classes" / 0, "6", basics.set_level)
    report = grim.perform(partial(saving.update, draft=draft))
    assert grim.view("knight").creature.sheet.attacks == before.sheet.attacks
    assert [each.code for each in report.entries[0].events[:2]] == ["edited", "now-of-level"]


def test_an_edit_keeps_the_wounds_and_refuses_anothers_name(levels):
    levels.run("hurt borzywoj 2")
    before = levels.view("borzywoj").creature
    draft = Draft(before, levels.campaign.rules)
    attacks.add_weapon(draft, "greataxe", "en")
    levels.perform(partial(saving.update, draft=draft))
    assert levels.view("borzywoj").creature.state == before.state
    assert levels.show("borzywoj")["attacks"][1] == {
        "name": "Greataxe",
        "bonus": 6,
        "damage": "1d12+3",
        "pool": 9,
    }
    (draft.root / "name").set("żaneta")
    with pytest.raises(Refusal, match="name-taken"):
        levels.perform(partial(saving.update, draft=draft))


def character(rules, classes):
    draft = Draft(Creature("", side=PARTY), rule_set(rules))
    for place, (name, level) in enumerate(classes.items()):
        basics.add_class(draft, name)
        basics.set_level(draft.sheet / "classes" / place, str(level))
    return draft


def uses(draft):
    return {each.name: each.uses for each in draft.view.actor.counters}


def test_a_typed_number_of_slots_stands_until_it_is_emptied():
    draft = character("levels", {"wizard": 7, "warlock": 2})
    slots = spells.slots(draft)
    assert ({owner: each[1].uses for owner, each in slots.items()}, slots[""][5].uses) == (
        {"": 4, "pact": 2},
        0,
    )
    spells.override_uses(draft, slots[""][1], 6)
    assert (uses(draft)["Slot 1"], uses(draft)["Pact slot 1"], spells.slots(draft)) == (6, 2, slots)
    spells.override_uses(draft, slots[""][1], None)
    assert draft.creature.sheet.counters == ()


def test_the_spells_that_suit_are_those_of_its_classes_and_slots():
    suitable = spells.suitable(character("levels", {"ranger": 5, "rogue": 2}))
    assert suitable & {"hunters-mark", "spike-growth", "conjure-animals", "magic-missile"} == {
        "hunters-mark",
        "spike-growth",
    }


def test_a_class_feature_can_be_switched_off_or_copied_with_its_uses():
    draft = character("levels", {"barbarian": 3})
    picks.switch(draft, "reckless-attack", False)
    assert "Reckless Attack" not in [each.name for each in draft.view.actor.features]
    before = set(draft.view.actor.features), uses(draft)
    picks.copy_as_features(draft, "rage", "Rage")
    assert draft.creature.sheet.features[0].name == "Rage"
    assert (set(draft.view.actor.features), uses(draft)) == before


def test_a_better_ring_takes_the_place_of_the_old_and_a_second_focus_does_not():
    draft = character("grim", {"fighter": 4})
    for trait in ("ring-of-protection:1", "weapon-focus:dagger", "ring-of-protection:2", "weapon-focus:club"):
        picks.add(draft, *trait.split(":"))
    assert draft.creature.sheet.traits == ("weapon-focus:dagger", "ring-of-protection:2", "weapon-focus:club")


def test_undo_takes_back_a_removal_or_all_that_was_typed_into_one_field():
    draft = monster("Troll")
    claw = named(draft.sheet / "attacks", "Claw")
    typed(draft, claw, "Talon", attacks.rename)
    renamed = draft.creature
    draft.change(partial(attacks.remove, claw))
    draft.undo()
    assert draft.creature == renamed
    draft.undo()
    assert (draft.creature, draft.history) == (draft.original, [])


def test_a_typed_total_that_hides_a_new_pick_is_pointed_out():
    draft = monster("Goblin")
    picks.add(draft, "archery")
    assert remarks(draft) == [("attack-is-typed", "Shortbow")]
    (named(draft.sheet / "attacks", "Shortbow") / "bonus").set(None)
    assert remarks(draft) == []


def test_a_monster_in_polish_keeps_one_counter_for_its_breath():
    rules = rule_set("levels")
    place = [each.name for each in built_in("5e")].index("Young Red Dragon")
    draft = Draft(built_in_polish("5e")[place], rules)
    breath = next(each for each in draft.sheet / "features" if each.value.uses)
    assert features.uses_of(breath) == Resource("", 1, Reset.ROLL, 5)
    features.set_uses(breath, Resource("", 2))
    assert draft.creature.sheet.counters == (Resource(breath.value.uses, 2),)
