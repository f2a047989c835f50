import pytest

from gm_screen.importers.notation.writer import Notation
from gm_screen.services.roster import creatures


def names(game):
    return [each["name"] for each in game.run("show").data]


@pytest.fixture
def lair(new_game, tmp_path):
    sheet = tmp_path / "monsters.csv"
    sheet.write_text("name,hit dice,con\nGoblin,1d8,12\nGoblin chief,3d8,14\n")
    game = new_game("grim")
    game.take_in(sheet, bestiary=True)
    return game


def test_copies_are_numbered_on_from_those_already_there_and_a_lone_one_is_not(lair):
    lair.run("add goblin count=2", "add goblin side=party", "add 'goblin ch'")
    assert names(lair) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin chief"]
    assert [each["side"] for each in lair.run("show").data] == ["foes", "foes", "party", "foes"]


def test_wounding_or_editing_one_copy_changes_neither_the_others_nor_the_bestiary(lair):
    bestiary = lair.campaign.bestiary()
    lair.run("add goblin count=3", "hurt goblin2 5", "set goblin2 str=18", "add goblin")
    shown = [(each["health"], each["abilities"]["str"]) for each in lair.run("show").data]
    assert shown == [(12, 10), (7, 18), (12, 10), (12, 10)]
    assert lair.campaign.bestiary() == bestiary


def test_a_copy_of_someone_on_the_roster_is_unhurt_and_does_not_join_the_fight(grim):
    grim.run("fight sergeant", "hurt sergeant 5", "add sergeant")
    assert (grim.show("sergeant 2")["health"], grim.status()["order"]) == (18, ["Sergeant"])


def test_setting_health_is_a_correction_with_no_side_effect(grim):
    dice = grim.random.getstate()
    grim.run("set dobromir health=2")
    assert (grim.show("dobromir")["health"], grim.show("dobromir")["conditions"]) == (2, [])
    grim.run("condition dobromir bleeding", "condition dobromir head", "set dobromir health=")
    shown = grim.show("dobromir")
    assert (shown["health"], shown["conditions"], shown["injuries"]) == (21, ["bleeding"], ["head"])
    assert grim.random.getstate() == dice


def test_setting_health_keeps_a_dressing_and_revives_the_mistakenly_dead(levels):
    levels.run("hurt zaneta 8", "dress zaneta by=radzim check=15", "set zaneta health=1")
    assert levels.show("zaneta")["dressed"]
    levels.run("hurt zaneta 99", "set zaneta health=5")
    assert levels.show("zaneta")["state"] == "up"


def test_a_new_maximum_keeps_the_damage_and_health_is_judged_against_it(grim):
    grim.run("hurt dobromir 5", "set dobromir con=16")
    assert grim.show("dobromir")["health"] == 18
    grim.run('set dobromir health=24 classes="Fighter 9"')
    assert (grim.show("dobromir")["health"], grim.show("dobromir")["max_health"]) == (24, 25)


@pytest.mark.parametrize(
    "pair",
    [
        "natural armour=3",
        "natural-armor=3",
        '"natural armour"=3',
        '"natural armour=3"',
        "naturalny pancerz=3",
        "nat=3",
    ],
)
def test_a_column_is_named_as_on_a_sheet_with_or_without_quotes(grim, pair):
    grim.run(f"set jagna str=9 {pair}")
    assert grim.show("jagna")["protection"] == 8


def test_an_override_stands_until_it_is_emptied(levels):
    levels.run("set zaneta ac=17")
    assert levels.show("zaneta")["ac"] == 17
    levels.run("set zaneta ac=")
    assert levels.show("zaneta")["ac"] == 12


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_saving_a_sheet_as_it_is_shown_changes_nothing(request, rules, language):
    game = request.getfixturevalue(rules)
    state, notation = game.campaign.state, Notation(game.campaign.rules.edition, language)
    for creature in state.creatures.values():
        game.perform(lambda work, each=creature: creatures.edit(work, each.id, notation.columns(each)))
    assert (game.campaign.state, game.campaign.step_label(undo=True)) == (state, "import")


def test_xp_adds_up_and_tells_when_a_level_is_due(levels):
    assert "Level 8 is due" not in levels.run("xp zaneta 29").text
    assert "Level 8 is due" in levels.run("xp zaneta 1").text
    assert (levels.show("zaneta")["xp"], levels.show("zaneta")["level"]) == (1020, 7)


def test_a_ruling_changes_the_figures_at_once_and_undo_changes_them_back(levels):
    levels.run("set zaneta size=huge", "rule size-ac=steep")
    assert levels.show("zaneta")["ac"] == 7
    levels.run("undo")
    assert levels.show("zaneta")["ac"] == 8


@pytest.mark.parametrize(
    ("line", "code", "nearest"),
    [
        ("set jagna str=9 dex=nimble", "not-a-number", ""),
        ("set jagna helth=3", "unknown-column", "health"),
        ("set jagna hp=3", "unknown-column", "health"),
        ("set jagna level=8", "unknown-column", "classes"),
        ("set jagna health=19", "out-of-range", ""),
        ("set jagna name=DOBROMIR", "name-taken", ""),
        ("set jagna name=", "name-needed", ""),
        ("set jagna str=9 Strength=8", "given-twice", ""),
        ("set jagna notes=very tall str=9", "stray-word", ""),
        ("set jagna", "usage", ""),
        ("add sargeant", "unknown-monster", "Sergeant"),
        ("add sergeant count=0", "out-of-range", ""),
        ("add sergeant side=partty", "unknown-side", "party"),
        ("xp jagna -99999", "out-of-range", ""),
        ("supplies -1", "out-of-range", ""),
        ("rule confrim=none", "unknown-ruling", "confirm"),
        ("rule ear=deafened confirm=maybe", "unknown-option", ""),
    ],
)
def test_a_bad_change_is_refused_whole(grim, line, code, nearest):
    refusal = grim.refused(line)
    assert (refusal.code, refusal.nearest) == (code, nearest)
