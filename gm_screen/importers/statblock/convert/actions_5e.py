"""A 5e creature's attacks, multiattack, spell slots and legendary actions."""

import re
from collections.abc import Iterator

from gm_screen.domain import limits
from gm_screen.domain.creature import Attack, Reset, Resource, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import LEGENDARY_ACTIONS
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import one_line
from gm_screen.domain.numbers import plain
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert import attack_prose
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.convert.multiattack import MULTIATTACK, read_routine
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.importers.statblock.features.sheet import with_features
from gm_screen.importers.statblock.model import BlockEntry
from gm_screen.srd.edition import Edition

_LEGENDARY_ACTIONS = 3
_MAGICAL = re.compile(r"weapon attacks (?:are|count as) magical|ataki bronia.{0,30} sa magiczne")
_SLOTS = re.compile(r"([1-9])(?:st|nd|rd|th|\.)?[ -](?:level|krag|poziom) ?\((\d{1,2}) (?:slot|komor)")
_CASTING = {
    "spell_dc": re.compile(r"(?:spell save dc|st rzutu obronnego (?:na|przeciw) czar\w+):? ?(\d{1,2})"),
    "spell_attack": re.compile(
        r"([+-]\d{1,2}) (?:to hit with spell|do (?:testu ataku|trafienia atakami) czar)"
    ),
    "caster_level": re.compile(r"\b([1-9]\d?)(?:st|nd|rd|th)[ -]{1,2}level spell ?caster"),
}


def with_actions(
    sheet: Sheet, fields: dict[str, str], features: list[BlockEntry], edition: Edition, remarks: list[Message]
) -> Sheet:
    simplified = [(each, simple(each.name), simple(each.text)) for each in features]
    magical = any(_MAGICAL.search(text) for each, _, text in simplified if each.section == "traits")
    attacks: dict[BlockEntry, Attack] = {}
    for feature, name, _ in simplified:
        if feature.section == "lair_actions" or MULTIATTACK.match(name):
            continue
        try:
            if attack := _attack(feature, edition, magical, remarks):
                attacks[feature] = attack
        except Refusal:
            remarks.append(message("block-feature-unread", text=feature.name))
    if surplus := list(attacks)[limits.ATTACKS :]:
        cells.leave_to_gm(", ".join(attacks.pop(each).name for each in surplus), remarks)
    multiattack, *others = [each.text for each, name, _ in simplified if MULTIATTACK.match(name)] or [""]
    for each in others:
        cells.leave_to_gm(each, remarks)
    actions = [each.name for each in features]
    casting = " ".join(text for each, _, text in simplified if each.section != "lair_actions")
    stated = {name: pattern.findall(casting) for name, pattern in _CASTING.items()}
    evades = [each for each, name, _ in simplified if name in ("evasion", "uchylanie", "uchylenie")]
    sheet = replace(
        sheet,
        routine=read_routine(multiattack, tuple(attacks.values()), remarks, actions) if multiattack else (),
        counters=tuple(_shared_counters(simplified, remarks)),
        traits=("evasion",) * bool(evades),
        overrides={name: int(found[-1]) for name, found in stated.items() if found} | sheet.overrides,
    )
    taken = {*evades, *surplus}
    entries = [each for each in features if each not in taken]
    return with_features(sheet, fields, entries, attacks, remarks)


def _attack(feature: BlockEntry, edition: Edition, magical: bool, remarks: list[Message]) -> Attack | None:
    if not feature.name or not (
        feature.section in ("actions", "bonus_actions") or attack_prose.opens_attack(feature.text)
    ):
        return None
    parsed = attack_prose.read_attack(feature.text)
    if parsed is None:
        if re.search(r"\bhit: ?\d", simple(feature.text)):
            remarks.append(message("block-feature-unread", text=feature.name))
        return None
    name = plain(feature.name[:200]).strip("*_. ")
    # A form stays in the name, to tell two bites apart; a limit becomes a counter.
    name = bare_name(name) if re.search(r"[\d;:]", name) or len(name) > limits.NAME_LENGTH else one_line(name)
    if not name:
        return None
    if parsed.terms:
        remarks.append(message("block-part-unread", text=name, rest=parsed.terms))
    if parsed.bonus is None:
        remarks.append(message("block-no-bonus", text=name))
    if parsed.damage and not parsed.damage.type:
        remarks.append(message("block-no-damage-type", text=name))
    return Attack(
        name=name,
        weapon=cells.find_gear(edition.weapon_names, name)
        or cells.find_gear(edition.weapon_names, bare_name(name))
        or "",
        bonus=parsed.bonus,
        damage=parsed.damage.dice if parsed.damage else Dice(),
        damage_type=parsed.damage.type if parsed.damage else "",
        ranged=parsed.ranged,
        qualities=("magic",) if magical or parsed.spell else (),
        extras=parsed.extras,
    )


def _shared_counters(
    simplified: list[tuple[BlockEntry, str, str]], remarks: list[Message]
) -> Iterator[Resource]:
    """Reads the legendary actions and the spell slots."""
    legendary = [f"{name} {text}" for each, name, text in simplified if each.section == "legendary_actions"]
    if legendary:
        stated = re.search(r"(?:take|uses:?|legendarnej:?|wykonac) (\d)\b", legendary[0])
        if not stated:
            remarks.append(message("block-legendary-assumed", n=_LEGENDARY_ACTIONS))
        yield Resource(
            LEGENDARY_ACTIONS, max(1, int(stated[1])) if stated else _LEGENDARY_ACTIONS, Reset.TURN
        )
    for _, name, text in simplified:
        slots = _SLOTS.findall(f"{name} {text}")
        yield from (Resource(f"Slot {level}", int(uses)) for level, uses in slots if int(uses))
