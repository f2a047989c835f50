"""The demo campaigns: a roster, a monster of their own, and a script with every die typed."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from string import Formatter

from gm_screen.bundled import bundled
from gm_screen.commands import execute
from gm_screen.domain.creature import Creature
from gm_screen.domain.rolls import TypedDice
from gm_screen.reference.bestiary import built_in, built_in_polish
from gm_screen.reference.words import read_resource
from gm_screen.services import importing
from gm_screen.services.campaign import Campaign
from gm_screen.text.catalogue import _, language


def create_demo(path: Path, rules_id: str) -> Campaign:
    folder, random = bundled("resources", "demos", rules_id), Random(0)
    campaign, is_polish = Campaign.create(path, rules_id), language() == "pl"
    with ExitStack() as on_failure:
        on_failure.callback(path.unlink)
        on_failure.callback(campaign.close)
        with campaign.setting_up():
            for sheet in ("party", "bestiary"):
                findings = importing.read([folder / f"{sheet}.csv"], campaign.rules)
                if is_polish and sheet == "bestiary":
                    findings.found = [
                        replace(each, creature=_in_polish(each.creature)) for each in findings.found
                    ]
                action = partial(importing.take_in, findings=findings, bestiary=sheet == "bestiary")
                campaign.perform(action, TypedDice(random))
            _play(campaign, (folder / "script.txt").read_text(encoding="utf-8"), random, is_polish=is_polish)
        on_failure.pop_all()
    return campaign


def _own_names() -> dict[str, str]:
    return read_resource("demos/polish.toml")


def _in_polish(monster: Creature) -> Creature:
    names, sheet = _own_names(), monster.sheet
    attacks = tuple(replace(each, name=names.get(each.name, each.name)) for each in sheet.attacks)
    return replace(monster, name=names[monster.name], sheet=replace(sheet, attacks=attacks))


def _play(campaign: Campaign, script: str, random: Random, *, is_polish: bool) -> None:
    names = {name: name for _text, name, _spec, _conversion in Formatter().parse(script) if name}
    lent: dict[str, Creature] = {}
    if is_polish:
        edition = campaign.rules.edition.name
        pairs = zip(built_in(edition), built_in_polish(edition), strict=True)
        lent = {english.name: polish for english, polish in pairs if english.name in names}
        names |= _own_names() | {name: each.name for name, each in lent.items()}
    names |= {"fight": _("Ambush at the ford"), "encounter": _("Under the bridge")}
    # To a command `Goblin` is the English one, so the Polish monsters are the GM's own while the script runs.
    campaign.perform(lambda table: table.new_monsters.extend(lent.values()), TypedDice(random))
    for line in script.format_map(names).splitlines():
        execute(campaign, line, random)
    borrowed = [each.name for each in lent.values()]
    campaign.perform(lambda table: table.gone_monsters.extend(borrowed), TypedDice(random))
