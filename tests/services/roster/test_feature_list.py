import pytest
from msgspec import structs

from gm_screen.domain.creature import Resource
from gm_screen.domain.features.model import ApplyStep, Effect, Feature, Trigger
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.domain.structs import replace
from gm_screen.services.files import exporting, importing
from gm_screen.text.render import explain

FEATS = "Power Attack; Weapon Focus (longsword); no Uncanny Dodge"
MARK = Effect(modifiers=(Modifier(on=Selector.TAKEN, value="1d6", when=("target-is-source",)),))
CURSE = Feature(name="Klątwa; wiedźmy", trigger=Trigger.USE, uses="Klątwa", steps=(ApplyStep(effect=MARK),))
GRIP = Feature(name="Sticky hands", modifiers=(Modifier(on=Selector.CHECK, value=3, when=("skill=climb",)),))


@pytest.fixture
def game(new_game):
    game = new_game("grim")
    game.create("Kot", side="party", classes="Barbarian 4", attacks="Longsword", features=FEATS)
    return game


def sheet(game, who="Kot"):
    return game.view(who).creature.sheet


def give(game, *features):
    kot = game.view("Kot").creature
    made = replace(kot.sheet, features=features, counters=(Resource("Klątwa", 2),))
    game.perform(lambda work: (work.begin("edit"), work.update(replace(kot, sheet=made))))


def test_feats_are_picked_and_a_class_feature_is_switched_off(game):
    assert sheet(game).traits == ("power-attack", "weapon-focus:longsword")
    assert sheet(game).switched_off == ("uncanny-dodge",)
    assert game.show("Kot")["attacks"][0]["bonus"] == 5


def test_a_list_of_changes_keeps_the_other_picks(game):
    game.run("set Kot 'features=+Cleave; no Weapon Focus; +Uncanny Dodge'")
    assert (sheet(game).traits, sheet(game).switched_off) == (("power-attack", "cleave"), ())
    assert "Cleave is removed" in game.run("set Kot 'features=Power Attack'").text


def test_the_traits_column_leaves_feats_alone(game):
    game.run("set Kot traits=eva", "set Kot traits=weapon-finesse")
    assert sheet(game).traits == ("weapon-finesse", "power-attack", "weapon-focus:longsword")


@pytest.mark.parametrize("text", ["Weapon Focus", "Weapon Focus (spoon)"])
def test_a_pick_without_its_choice_is_refused_with_an_example(game, text):
    assert "Weapon Focus (longsword)" in explain(game.refused(f"set Kot 'features={text}'"))


def test_a_typed_skill_total_has_its_race_counted_already(game):
    game.run("set Kot features=Alertness 'skills=Spot +6, Listen 1 rank'")
    assert [game.show("Kot")["skills"][each] for each in ("spot", "listen")] == [6, 3]


def test_a_home_made_feature_is_given_to_another_by_name_with_its_counter(game):
    give(game, structs.replace(CURSE, name="Hex"), GRIP)
    game.create("Pies", features="Hex, sticky hands")
    assert (game.show("Pies")["counters"], game.show("Pies")["skills"]["climb"]) == ({"Klątwa": 2}, 3)
    cells = importing.PastedText("name,features\nMysz,Sticky hands; Run; Dodge")
    [found] = importing.read(cells, game.campaign.rules, own=importing.own_features(game.campaign)).found
    assert (found.creature.sheet.features, found.creature.sheet.traits) == ((GRIP,), ("dodge",))
    assert [each.values["text"] for each in found.remarks] == ["Run"]


def test_a_roster_with_home_made_features_exports_and_imports_back_the_same(game, new_game, tmp_path):
    gear = "'armour=Mithral breastplate +1' 'attacks=Composite longbow (Str +2); Claw dice 1d4'"
    game.run(f"set Kot {gear} 'skills=Climb 4 ranks, Spot +6' traits=evasion challenge=4 spells=Sleep xp=0")
    give(game, CURSE, GRIP)
    (file := tmp_path / "roster.csv").write_bytes(exporting.roster_csv(game.campaign))
    assert FEATS.lower() in file.read_text(encoding="utf-8-sig").lower()
    again = new_game("grim")
    assert not again.take_in(file).found[0].remarks
    assert again.campaign.state.creatures == game.campaign.state.creatures


def test_a_new_level_names_its_slots_uses_and_features(new_game):
    game = new_game("levels")
    game.create("Kot", side="party", classes="Paladin 4", counters="Slot 1: 9/day")
    reply = game.run("set Kot 'classes=Paladin 6'").text
    for told in ("Aura of Protection", "Attacks in a round 1 → 2", "keep their typed uses: Slot 1"):
        assert told in reply
    game.run("set Kot counters=")
    assert "Slot 2: 2 → 3" in game.run("set Kot 'classes=Paladin 7'").text
