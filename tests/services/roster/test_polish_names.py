"""Monsters, and what they do, answer to both of their names."""

import pytest

from gm_screen.domain.names import key
from gm_screen.services import lookups, queries
from gm_screen.services.roster import bestiary
from gm_screen.srd.bestiary import built_in_polish
from gm_screen.text.i18n import use_language
from gm_screen.text.terms import attack_name


@pytest.fixture(params=["grim", "levels"])
def game(request, new_game):
    return new_game(request.param)


def attacks(game, who):
    return [each["name"] for each in game.show(who)["attacks"]]


def keep(game, name):
    pattern = lookups.pattern_named(game.campaign, "Troll")
    game.perform(lambda work: bestiary.save(work, pattern, {"name": name}))


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_name_typed_decides_the_language_of_a_monster(game, language):
    use_language(language)
    game.run("add Wolf", "add Wilk", "add Troll")
    assert (attacks(game, "Wolf"), attacks(game, "Wilk")) == (["Bite"], ["Ugryzienie"])
    assert "Claw" in attacks(game, "Troll")


def test_every_polish_name_finds_its_own_monster(game):
    others = bestiary.other_names(game.campaign.rules)
    for each in built_in_polish(game.campaign.rules.edition.name):
        assert lookups.pattern_named(game.campaign, each.name).name in (each.name, others[key(each.name)])


def test_an_english_prefix_goes_before_polish_names(levels):
    found = [lookups.pattern_named(levels.campaign, each).name for each in ("wil", "kra", "ogr", "sowon")]
    assert found == ["Will-o'-Wisp", "Kraken", "Ogr", "Sowoniedźwiedź"]
    assert levels.refused("add olbrzymi").code == "ambiguous"


def test_an_own_entry_replaces_the_built_in_one_of_its_name(game):
    keep(game, "Wolf")
    keep(game, "Ork")
    polish = [each.name for each in bestiary.listed(game.campaign, "pl")]
    assert (polish.count("Wolf"), polish.count("Wilk"), polish.count("Ork")) == (1, 0, 1)
    found = [lookups.pattern_named(game.campaign, each) for each in ("Wilk", "Ork", "Orc")]
    assert [each in game.campaign.own_monsters() for each in found] == [True, True, False]


def test_copies_in_either_language_are_not_offered_beside_the_bestiary(game):
    game.run("add Wilk count=2", "add Wolf")
    assert queries.roster_patterns(game.campaign) == []


@pytest.mark.parametrize("name", ["Young red dragon", "Młody czerwony smok"])
def test_attacks_powers_and_counters_answer_to_both_names(game, name):
    game.run(f'add "{name}"')
    dragon = game.view(name)
    assert lookups.attack_named(dragon, "claw") == lookups.attack_named(dragon, "paz")
    for find in (lookups.spell_named, lookups.resource_named):
        assert find(dragon, "fire breath") == find(dragon, "zionięcie")
    game.run(f'use "{name}" zion')
    assert game.refused(f'use "{name}" "fire breath"').code == "too-few-uses"


def test_a_feature_named_as_a_spell_is_the_monsters_own(levels):
    levels.run('add "Diabeł lodowy"')
    devil = levels.view("Diabeł")
    assert lookups.spell_named(devil, "Ściana lodu") in devil.actor.sheet.features


@pytest.mark.parametrize(("language", "shown"), [("en", "Claw"), ("pl", "Pazur")])
def test_a_monsters_attack_is_shown_in_the_language_in_use(game, language, shown):
    use_language(language)
    edition = game.campaign.rules.edition
    assert [attack_name(each, edition) for each in ("Claw", "Pazur", "Hug")] == [shown, shown, "Hug"]
