"""Faulty features in a campaign, its JSON, a bestiary file and a roster's details."""

import csv
import json
from functools import reduce

import pytest

from gm_screen.domain.homebrew import SPELL, Homebrew
from gm_screen.domain.messages import Refusal
from gm_screen.services.campaign import Campaign
from gm_screen.services.files import exporting, importing
from gm_screen.services.homebrew import items
from gm_screen.text.render import explain
from tests.storage.spoiling import written


def wail(**fields):
    return "sheet", {"features": [{"name": "Wail", "trigger": "use", **fields}]}


DEEP = reduce(lambda inner, _: [{"kind": "save", "ability": "con", "on_failure": inner}], range(26), [])
FAULTS = {
    "unknown condition": (*wail(steps=[{"kind": "apply", "effect": "parlyzed"}]), ("Wail", "paralyzed")),
    "unknown field": (*wail(stepz=[]), ("Wail", "stepz")),
    "unknown step": (*wail(steps=[{"kind": "explode"}]), ("Wail", "explode")),
    "bad dice": (*wail(steps=[{"kind": "damage", "amount": "lots"}]), ("Wail", "lots")),
    "unknown spell used": (*wail(steps=[{"kind": "use", "spell": "moonfall"}]), ("Wail", "moonfall")),
    "many parts": (*wail(steps=[{"kind": "succeed"}] * 500), ("Wail", "400")),
    "long text": (*wail(gist=["x" * 200_000]), ("Wail", "characters")),
    "deep": (*wail(steps=DEEP), ("Wail", "deep")),
    "unknown spell known": ("sheet", {"spells": [{"spell": "moonfall"}]}, ("moonfall",)),
    "unknown condition borne": ("state", {"conditions": [{"id": "sleepy"}]}, ("sleepy",)),
    "bad effect": (
        "state",
        {"conditions": [{"id": "named:Hex", "effect": {"implies": ["x"]}}]},
        ("Hex", "“x”"),
    ),
    "colour": ("state", {"colour": "red; x"}, ("red; x", "colour")),
}
each_fault = pytest.mark.parametrize(("part", "values", "told"), FAULTS.values(), ids=FAULTS)


@pytest.fixture
def game(new_game):
    game = new_game("levels")
    game.create("Hag")
    return game


def refusal_of(file, game):
    with pytest.raises(Refusal) as caught:
        importing.read([file], game.campaign.rules)
    return explain(caught.value)


@each_fault
def test_an_import_names_the_feature_and_the_cause(game, tmp_path, part, values, told):
    whole = json.loads(exporting.campaign_file(game.campaign))
    whole["world"]["creatures"]["1"][part] |= values
    (tmp_path / "a.json").write_text(json.dumps(whole))
    head = {"format": "gm-screen-bestiary", "version": 2, "edition": "5e"}
    (tmp_path / "b.json").write_text(json.dumps(head | {"monsters": [{"name": "Hag", part: values}]}))
    details = json.dumps({"version": 2} | {f"{part}.{name}": value for name, value in values.items()})
    with (tmp_path / "c.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("name", "overrides", "details"), ("Hag", "", details)])
    for name in ("a.json", "b.json", "c.csv"):
        said = refusal_of(tmp_path / name, game)
        assert [each for each in told if each not in said] == [], said


@each_fault
def test_a_campaign_names_them_too_and_is_left_as_it_is(game, part, values, told):
    game.close()
    written(f"UPDATE creature SET {part} = '{json.dumps(values)}'")(game.path)
    before = game.path.read_bytes()
    with pytest.raises(Refusal, match="campaign-damaged") as caught:
        Campaign(game.path)
    assert [each for each in told if each not in explain(caught.value)] == []
    assert game.path.read_bytes() == before


def test_a_nesting_that_no_reader_can_follow_is_refused(game):
    game.close()
    steps = '[{"kind": "save", "ability": "con", "on_failure": ' * 5000 + "[]" + "}]" * 5000
    written(f"""UPDATE creature SET sheet = '{{"features": [{{"name": "Wail", "steps": {steps}}}]}}'""")(
        game.path
    )
    with pytest.raises(Refusal) as caught:
        Campaign(game.path)
    assert "deep" in explain(caught.value)


def test_a_faulty_pattern_is_never_copied_to_the_roster(game):
    sheet = json.dumps(FAULTS["unknown condition"][1])
    game.close()
    written(f"INSERT INTO monster VALUES (1, 'Banshee', 'banshee', '', '{sheet}')")(game.path)
    game.campaign = Campaign(game.path)
    assert "Wail" in explain(game.refused("add banshee"))


def test_an_own_spell_that_someone_knows_cannot_be_deleted(game):
    game.perform(lambda work: items.save_item(work, Homebrew(SPELL, "Moonfall", {"damage": "3d6"})))
    game.run("set hag spells=moonfall")
    with pytest.raises(Refusal, match="own-item-in-use"):
        game.perform(lambda work: items.discard_item(work, *work.house.items))
