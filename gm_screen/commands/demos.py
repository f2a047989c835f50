"""The demo campaigns: a roster, a monster of their own, and a script with every die typed."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

from gm_screen.bundled import bundled
from gm_screen.commands import execute
from gm_screen.domain.rolls import TypedDice
from gm_screen.services import importing
from gm_screen.services.campaign import Campaign
from gm_screen.text.catalogue import _


def create_demo(path: Path, rules_id: str) -> Campaign:
    folder, random = bundled("resources", "demos", rules_id), Random(0)
    campaign = Campaign.create(path, rules_id)
    with ExitStack() as on_failure:
        on_failure.callback(path.unlink)
        on_failure.callback(campaign.close)
        with campaign.setting_up():
            for sheet in ("party", "bestiary"):
                findings = importing.read([folder / f"{sheet}.csv"], campaign.rules)
                action = partial(importing.take_in, findings=findings, bestiary=sheet == "bestiary")
                campaign.perform(action, TypedDice(random))
            script = (folder / "script.txt").read_text(encoding="utf-8")
            for line in script.format(
                fight=_("Ambush at the ford"), encounter=_("Under the bridge")
            ).splitlines():
                execute(campaign, line, random)
        on_failure.pop_all()
    return campaign
