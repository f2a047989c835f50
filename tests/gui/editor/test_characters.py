"""Characters and features entered by mouse, as players build them, and then played."""

from tests.gui.editor.editing import Editing

MOST_INPUTS = 24


def new(gm, name, classes, **scores):
    gm.press("Ctrl+N")
    editor = Editing(gm)
    gm.type(name)
    for each, level in classes.items():
        editor.pick("Add a class", each)
        editor.fill("Level", level)
    editor.scores(**scores)
    return editor


def test_a_wizard_has_her_slots_untyped_and_a_curse_of_her_own_adds_to_her_hits(new_game, drive):
    game = new_game("levels")
    gm = drive(game, "roster")
    editor = new(gm, "Ida", {"wiz": 7}, Int=18)
    editor.tab("Attacks")
    editor.pick("Add a weapon", "dag")
    editor.menu("Make your own", "A mark or curse")
    editor.fill("Name", "Hex")
    editor.tab("Spells")
    editor.pick("Add a spell", "fireba", "shie")
    editor.apply()
    assert editor.inputs <= MOST_INPUTS
    counters = {each.name: each.uses for each in game.view("ida").actor.counters}
    assert [counters[f"Slot {level}"] for level in (1, 2, 3, 4)] == [4, 3, 3, 1]
    assert game.show("ida")["spells"] == ["Shield", "Fireball"]

    def damage_dice():
        game.run("attack ida ogre attack=19 spend=0")
        return sum(each.roll.dice.count for name in ("damage", "extra") for each in game.steps(name))

    game.run("add ogre", "set ogre max_health=200")
    plain = damage_dice()
    game.run("cast ida hex ogre")
    assert damage_dice() == plain + 3


def test_a_fighter_takes_feats_with_their_choices_and_one_of_the_gms_own(new_game, drive):
    game = new_game("grim")
    gm = drive(game, "roster")
    editor = new(gm, "Bo", {"figh": 6}, Str=18)
    editor.choose("Armour", "Breastplate")
    editor.tab("Attacks")
    editor.pick("Add a weapon", "greats")
    editor.pick("Add a feat", "power at")
    editor.pick("Add a feat", "weapon fo", "")
    editor.menu("Make your own", "A switch that trades")
    assert "Greatsword +11" in editor.preview()
    editor.apply()
    assert editor.inputs <= MOST_INPUTS
    assert game.view("bo").creature.sheet.traits == ("power-attack", "weapon-focus:greatsword")
    game.run("add ogre", "attack bo ogre mighty-swing attack=15 defence=2 damage=7")
    assert [game.steps(each)[0].total for each in ("attack", "damage")] == [15 + 11 - 5, 7 + 6 + 10]
