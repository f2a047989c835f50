"""Riders, powers, spells and features in the roster's columns."""

import pytest

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Refusal
from gm_screen.importers.notation.writer import Notation
from gm_screen.rules import rule_set
from gm_screen.services.files import exporting
from gm_screen.services.roster.editing import edited
from gm_screen.srd.bestiary import built_in, built_in_polish
from gm_screen.text.render import explain

RULES = rule_set("levels")
CLAWS = "Claws +6 melee 2d6+3 slashing"

# A column, what someone typed, and how the program writes it.
READINGS = [
    (
        "attacks",
        f"{CLAWS}, DC 13 Con or paralyzed 10 rounds, save ends",
        f"{CLAWS}, DC 13 Con or paralysed 10 rounds, save ends",
    ),
    (
        "attacks",
        f"{CLAWS} (DC 13 Fort save or be Poisoned for 1 minute)",
        f"{CLAWS}, DC 13 Con or poisoned 10 rounds",
    ),
    (
        "attacks",
        f"{CLAWS}, restrained and grappled (escape DC 12)",
        f"{CLAWS}, grappled and restrained, escape DC 12",
    ),
    (
        "attacks",
        "Dagger, ST 9 ZRC lub powalenie, ST 8 MDR albo przerażenie 1k4+1 rund",
        "Dagger, DC 9 Dex or prone, DC 8 Wis or frightened 1d4+1 rounds",
    ),
    (
        "attacks",
        f"{CLAWS}, DC 11 Str or prone, Dagger, Whip, grappled",
        f"{CLAWS}, DC 11 Str or prone\nDagger\nWhip, grappled",
    ),
    (
        "attacks",
        f"{CLAWS} plus 2d6 poison DC 12 Con half, DC 12 Con or poisoned 1 hour",
        f"{CLAWS} plus 2d6 poison DC 12 Con half, DC 12 Con or poisoned 600 rounds",
    ),
    ("powers", "Wail DC 13 Wis or frightened 10 rounds", "Wail DC 13 Wis or frightened 10 rounds"),
    (
        "powers",
        "Din (2d8 thunder, DC 13 Con half or deafened)",
        "Din 2d8 thunder DC 13 Con half or deafened",
    ),
    ("powers", "Mire, restrained, escape DC 12", "Mire, restrained, escape DC 12"),
    ("spells", "fireball, Hold Person; Sleep (1/day)", "Fireball; Hold person; Sleep 1/day"),
    (
        "spells",
        "Ciemność do woli; Uśpienie 2/krótki odpoczynek komórka 3 ST 14",
        "Darkness at will; Sleep 2/short rest slot 3 DC 14",
    ),
    (
        "immunities",
        "poison, paralyzed, zatrucie, sleep, wyczerpanie",
        "poison, paralysed, poisoned, sleep, exhaustion",
    ),
]


def read(column, text):
    return edited(Creature("X"), {column: text}, RULES, [])


def written(creature, column, language="en"):
    return Notation(RULES.edition, language).columns(creature)[column]


def riders(game, who):
    return [each for attack in game.view(who).creature.sheet.attacks for each in attack.features]


@pytest.mark.parametrize(("column", "typed", "expected"), READINGS)
def test_a_cell_is_written_so_that_it_reads_back_in_both_languages(column, typed, expected):
    creature = read(column, typed)
    assert written(creature, column) == expected
    for language in ("en", "pl"):
        assert written(read(column, written(creature, column, language)), column) == expected


@pytest.mark.parametrize(
    ("column", "typed", "told"),
    [
        ("attacks", f"{CLAWS}, DC 13 Con or paralized", "Did you mean “paralyzed”?"),
        ("attacks", f"{CLAWS}, DC 13 Con or stunned 3 days", "Write a rider as"),
        ("attacks", f"{CLAWS}, DC 13 Con or stunned 0 rounds", "0"),
        ("attacks", f"{CLAWS}, prone, save ends", "repeated save"),
        ("attacks", f"{CLAWS} plus 2d6 poison DC 12 Con half or poisoned", "a save each"),
        ("powers", "DC 13 Wis or frightened", "is not a power"),
        ("spells", "Firebal", "Did you mean “Fireball”?"),
        ("spells", "Sleep; Sleep 1/day", "twice"),
        ("immunities", "frigtened", "Did you mean “frightened”?"),
        ("features", "Evasoin", "Did you mean “Evasion”?"),
        ("features", "no Wings", "no feature called “Wings”"),
    ],
)
def test_a_fault_is_named(column, typed, told):
    with pytest.raises(Refusal) as caught:
        read(column, typed)
    assert told in explain(caught.value)


def test_a_typed_rider_power_spell_and_immunity_are_played(new_game):
    game = new_game("levels")
    game.create(
        "Hag",
        side="foes",
        attacks=READINGS[0][1],
        powers=READINGS[6][1],
        spells="Sleep 1/day",
        features="Uchylanie",
    )
    game.create("Ola", max_health=50)
    game.create("Ewa", max_health=50, immunities="frightened")
    game.run("cast hag wail ola ewa save=2", "attack hag ola attack=15 damage=1 save=2")
    assert {"frightened", "paralyzed"} <= set(game.show("ola")["conditions"])
    assert game.show("ewa")["conditions"] == []
    game.run("cast hag sleep ewa", 'set hag counters="Ki: 2/day"')
    assert game.show("hag")["counters"] == {"Ki": 2, "Sleep": 0}
    assert game.view("hag").creature.sheet.traits == ("evasion",)
    game.run("set hag spells=")
    assert game.show("hag")["counters"] == {"Ki": 2}


@pytest.mark.parametrize("rules", [rule_set("grim"), RULES], ids=lambda each: each.id)
def test_retyping_every_line_of_a_built_in_monster_changes_no_feature(rules):
    for language, monsters in (("en", built_in), ("pl", built_in_polish)):
        for monster in monsters(rules.edition.name)[::3]:
            texts = Notation(rules.edition, language).columns(monster)
            fields = {
                each: texts[each].replace(" +", "  +")
                for each in ("attacks", "powers", "spells", "regeneration")
            }
            assert edited(monster, fields, rules, []) == monster


def test_setting_an_attack_keeps_its_rider_or_says_that_it_is_gone(levels):
    levels.run("add ghoul")
    [rider] = riders(levels, "ghoul")
    assert "keeps its rider" in levels.run(f'set ghoul attacks="{CLAWS}"').text
    assert riders(levels, "ghoul") == [rider]
    levels.run(f'set ghoul attacks="{CLAWS}, DC 15 Con or paralyzed 2 rounds"')
    assert [(each.when, each.steps[0].dc) for each in riders(levels, "ghoul")] == [(rider.when, 15)]
    assert "Claws loses" in levels.run("set ghoul attacks=Dagger").text
    levels.run("undo", 'set ghoul features="no claws"')
    assert riders(levels, "ghoul") == []


def test_taking_away_an_attack_that_a_feature_makes_is_remarked_on(levels):
    reply = levels.run('add "Adult red dragon"', "set adult attacks=Dagger")
    assert "Tail Attack cannot be played" in reply.text


@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_every_feature_survives_the_roster_sheet_in_its_order(new_game, rules, tmp_path):
    game, other = new_game(rules), new_game(rules)
    monsters = built_in(game.campaign.rules.edition.name)[::5]
    game.perform(lambda work: [work.add(each) for each in monsters])
    (file := tmp_path / "roster.csv").write_bytes(exporting.roster_csv(game.campaign))
    other.take_in(file)
    assert other.campaign.state.creatures == game.campaign.state.creatures


def test_an_edited_cell_wins_and_the_features_that_no_cell_shows_stay(new_game, tmp_path):
    game, other = new_game("levels"), new_game("levels")
    game.run('add "Adult red dragon"', 'add "Giant spider"')
    cells = (
        exporting.roster_csv(game.campaign)
        .replace(b"Breath 18d6", b"Breath 9d6")
        .replace(b"Bite +5", b"Bite +9")
    )
    (file := tmp_path / "roster.csv").write_bytes(cells)
    other.take_in(file)
    then, now = (each.view("adult").creature.sheet.features for each in (game, other))
    assert [(each.name, each.area) for each in now] == [(each.name, each.area) for each in then]
    assert written(other.view("adult").creature, "powers").startswith("Fire Breath 9d6")
    assert (riders(other, "giant"), other.show("giant")["attacks"][0]["bonus"]) == (riders(game, "giant"), 9)


def test_a_row_comes_in_without_the_spells_that_the_edition_lacks(new_game, tmp_path):
    game = new_game("levels")
    (file := tmp_path / "party.csv").write_text(
        'name,spells,features\nOla,"Sleep, Moonfall",Moonstruck; Evasion'
    )
    [found] = game.take_in(file).found
    assert [each.values["text"] for each in found.remarks] == ["Moonfall", "Moonstruck"]
    assert (game.show("ola")["spells"], found.creature.sheet.traits) == (["Sleep"], ("evasion",))
    assert "Moonfall" in found.creature.notes
