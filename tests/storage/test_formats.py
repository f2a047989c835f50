"""Campaigns as each released format saved them, with what that release exported of them."""

import json
import shutil
from contextlib import closing

import pytest

from gm_screen.domain.upgrade import upgraded
from gm_screen.services.files import exporting, importing
from gm_screen.storage import migrate
from tests.storage.formats import FOLDER
from tests.support import Game

FILES = sorted(FOLDER.glob("*.gmscreen"))


@pytest.fixture(params=FILES, ids=lambda file: file.stem)
def old(request, tmp_path):
    with closing(Game(shutil.copy(request.param, tmp_path / request.param.name))) as game:
        yield game


def export_of(game):
    return FOLDER / f"{game.path.stem}.json"


def lost(then, now, where=""):
    """A later format may add fields, but must keep every value."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [each for name in then for each in lost(then[name], now.get(name, ...), f"{where}.{name}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [each for pair in zip(then, now, strict=True) for each in lost(*pair, f"{where}[]")]
    # A feature leaves out the fields that have their default.
    return [] if then == now or (now is ... and then in ([], "", False)) else [where]


def test_every_format_has_its_fixtures():
    revisions = {file.name[:4] for file in (migrate.scripts() / "versions").glob("*.py")}
    assert {file.name[:4] for file in FILES} == revisions


def test_a_released_campaign_opens_whole(old):
    then = upgraded(json.loads(export_of(old).read_bytes()), old.campaign.state.rules)
    now = json.loads(exporting.campaign_file(old.campaign))
    assert [lost(then[part], now[part], part) for part in ("world", "bestiary", "log")] == [[], [], []]


def test_a_released_export_imports_as_the_same_campaign(old, new_game):
    campaign = new_game(old.campaign.state.rules).campaign
    importing.take(campaign, importing.read([export_of(old)], campaign.rules), bestiary=False)
    assert campaign.archive() == old.campaign.archive()


def test_a_released_campaign_can_be_read_and_played_on(old):
    assert "Kosa bojowa" in old.run("log last=99").text
    assert (old.status()["day"], old.show("dobromir")["injuries"]) == (2, ["left-eye"])
    old.run("next", "attack dobromir ogre", "end", "resume", "end", "rest 3d", "undo")
    assert (old.status()["day"], old.status()["round"]) == (2, None)


@pytest.mark.parametrize(
    "old", sorted(FOLDER.glob("0002-*.gmscreen")), indirect=True, ids=lambda file: file.stem
)
def test_a_campaign_with_features_keeps_what_they_left_behind(old):
    assert {"blinded", "grappled", "bless"} <= set(old.show("zolc")["conditions"])
    assert [each.inside for each in old.view("wiedzma").creature.state.reach] == [True, False]
    assert (old.show("dobromir")["ability_damage"], len(old.show("zolc")["afflictions"])) == (
        {"str": 2, "dex": 1},
        1,
    )
    assert old.view("zolc").creature.sheet.switched_off == ("turn-undead",)
    old.run("remove wiedzma")
    assert "grappled" not in old.show("zolc")["conditions"]
    assert "Wolf" not in old.status()["order"]
