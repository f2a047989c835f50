"""The fixtures of each format. Run as a module, it adds those of the present format."""

from contextlib import closing

from gm_screen.rules import RULE_SET_IDS
from gm_screen.services.campaign import Campaign
from gm_screen.services.files import exporting
from gm_screen.storage.migrate import HEAD
from tests.evening import play_an_evening, play_features
from tests.support import ROOT, Game

FOLDER = ROOT / "tests" / "fixtures" / "formats"

if __name__ == "__main__":
    for rules in RULE_SET_IDS:
        if not (path := FOLDER / f"{HEAD}-{rules}.gmscreen").exists():
            Campaign.create(path, rules, "Bród").close()
            with closing(play_features(play_an_evening(Game(path)))) as game:
                path.with_suffix(".json").write_bytes(exporting.campaign_file(game.campaign))
