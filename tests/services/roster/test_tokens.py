import pytest

from gm_screen.services import player_view, queries
from gm_screen.services.roster.tokens import COLOURS, initials
from gm_screen.srd.glossary import words
from gm_screen.text.render import explain


@pytest.mark.parametrize(
    ("name", "letters"),
    [("Świetlana", "Św"), ("Giant spider", "GS"), ("Ghoul 2", "G2"), ("Ghoul 12", "12"), ("?", "?")],
)
def test_a_token_bears_initials_or_the_number(name, letters):
    assert initials(name) == letters


def test_a_colour_is_set_by_name_or_in_hex_and_a_bad_one_is_refused(grim):
    assert list(words("colours").entries) == list(COLOURS)
    for text, colour in (("colour=Żółty", "#f0d23c"), ("color=#AB12CD", "#ab12cd"), ("colour=", "")):
        grim.run(f"set jagna {text}")
        assert grim.view("jagna").creature.state.colour == colour
    assert "Did you mean “green”?" in explain(grim.refused("set jagna colour=gren"))
    assert "is not a colour" in explain(grim.refused("set jagna colour=#12"))


def test_a_summoned_creature_names_its_summoner(new_game):
    game = new_game("levels")
    game.create("Ola", side="party", classes="Druid 9")
    game.run("fight ola=10", 'cast ola "conjure animals"')
    assert {(row.view.name == "Ola", row.summoner) for row in queries.order(game.campaign)} == {
        (True, ""),
        (False, "Ola"),
    }


def test_the_players_learn_nothing_from_the_features_of_a_hidden_creature(new_game):
    game = new_game("levels")
    game.create("Ola", side="party", classes="Fighter 9")
    game.run("add ghoul", "set ghoul hidden=yes", "fight ghoul=20 ola=10")
    game.run("attack ghoul ola claws attack=19 damage=2 soak=0 save=1")
    (row,) = player_view.player_rows(game.campaign)
    assert [(each.id, each.detail) for each in row.status_entries] == [("paralyzed", None)]
    assert row.defence_dice == game.view("ola").stats["defence_dice"]
    (entry,) = player_view.public_entries(game.campaign, game.campaign.log(1))
    assert entry.events
    assert not {"Ghoul", "Claws"} & {value for each in entry.events for value in each.values.values()}
