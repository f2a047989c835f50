"""The demo campaigns: a roster, a monster of their own, and a script with every die typed."""

from functools import partial
from pathlib import Path
from random import Random
from string import Formatter

from msgspec import structs

from gm_screen.bundled import bundled
from gm_screen.commands import execute
from gm_screen.domain.creature import Attack, Creature
from gm_screen.domain.rolls import TypedDice
from gm_screen.domain.structs import replace
from gm_screen.importers.result import ImportedCreature
from gm_screen.services.campaign import Campaign
from gm_screen.services.files import importing
from gm_screen.srd.bestiary import built_in, built_in_polish
from gm_screen.srd.edition import Edition
from gm_screen.text.i18n import _, language
from gm_screen.text.terms import attack_name


def _made_up_names() -> dict[str, str]:
    return {
        "fight": _("Ambush at the ford"),
        "encounter": _("Under the bridge"),
        "sergeant": _("Orc sergeant"),
        "thug": _("Ferry thug"),
        "hook": _("Boat hook"),
    }


def _translated(attack: Attack, edition: Edition) -> Attack:
    name = attack_name(attack.name, edition)
    return replace(
        attack, name=name, features=tuple(structs.replace(each, name=name) for each in attack.features)
    )


def _with_translated_attacks(found: ImportedCreature, edition: Edition) -> ImportedCreature:
    """Retype attacks in the language in use, since the editor shows them as they were typed."""
    sheet = found.creature.sheet
    attacks = tuple(_translated(each, edition) for each in sheet.attacks)
    return replace(found, creature=replace(found.creature, sheet=replace(sheet, attacks=attacks)))


def create_demo(path: Path, rules_id: str) -> Campaign:
    return Campaign.create_with(path, rules_id, _fill)


def _fill(campaign: Campaign) -> None:
    folder, random = bundled("resources", "demos", campaign.rules.id), Random(0)
    for sheet in ("party", "bestiary"):
        cells = (folder / f"{sheet}.csv").read_text(encoding="utf-8").format_map(_made_up_names())
        imported = importing.read(importing.PastedText(cells), campaign.rules)
        imported.found = [_with_translated_attacks(each, campaign.rules.edition) for each in imported.found]
        action = partial(importing.take_in, imported=imported, bestiary=sheet == "bestiary")
        campaign.perform(action, TypedDice(random))
    _run_script(campaign, (folder / "script.txt").read_text(encoding="utf-8"), random)


def _run_script(campaign: Campaign, script: str, random: Random) -> None:
    names = {name: name for _text, name, _spec, _conversion in Formatter().parse(script) if name}
    polish_monsters: dict[str, Creature] = {}
    if language() == "pl":
        edition = campaign.rules.edition.name
        pairs = zip(built_in(edition), built_in_polish(edition), strict=True)
        polish_monsters = {english.name: polish for english, polish in pairs if english.name in names}
    names |= {name: each.name for name, each in polish_monsters.items()} | _made_up_names()
    # To a command `Goblin` is the English one, so the Polish monsters are the GM's own while the script runs.
    campaign.perform(lambda work: work.new_monsters.extend(polish_monsters.values()), TypedDice(random))
    for line in script.format_map(names).splitlines():
        execute(campaign, line, random)
    temporary = [each.name for each in polish_monsters.values()]
    campaign.perform(lambda work: work.gone_monsters.extend(temporary), TypedDice(random))
