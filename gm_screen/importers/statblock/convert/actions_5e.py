"""A 5e creature's attacks, multiattack, powers, limited uses and regeneration."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import Attack, Power, Regeneration, Reset, Resource, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import key
from gm_screen.domain.numbers import plain
from gm_screen.importers.notation import cells, columns
from gm_screen.importers.statblock.convert import attack_prose
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.convert.multiattack import read_routine
from gm_screen.importers.statblock.model import BlockEntry
from gm_screen.srd.edition import Edition

_LEGENDARY_ACTIONS = 3
_MULTIATTACK = re.compile(r"multi-? ?attack|atak wielokrotny|wielokrotny atak|wieloatak|multiatak")
_MAGICAL = re.compile(r"weapon attacks (?:are|count as) magical|ataki bronia.{0,30} sa magiczne")
_RECHARGE = re.compile(r"(?:recharges?|ladowanie|odnowienie|odnawia sie)[a-z :]{0,12}([1-6])")
_DAILY = re.compile(r"(\d{1,2}) ?(?:/|per |na ) ?(day|dzien|long rest|short|rest)")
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
    attacks: list[Attack] = []
    powers: dict[int, Power] = {}
    for place, (feature, name, _) in enumerate(simplified):
        if feature.section == "lair_actions" or _MULTIATTACK.match(name):
            continue
        try:
            if attack := _attack(feature, edition, magical, remarks):
                attacks.append(attack)
            elif power := _power(feature, remarks):
                powers[place] = power
        except Refusal:
            remarks.append(message("block-feature-unread", text=feature.name))
    if len(attacks) > limits.ATTACKS:
        cells.leave_to_gm(", ".join(each.name for each in attacks[limits.ATTACKS :]), remarks)
    sheet = replace(sheet, attacks=tuple(attacks[: limits.ATTACKS]))
    multiattack = next((each.text for each, name, _ in simplified if _MULTIATTACK.match(name)), "")
    casting = " ".join(text for each, _, text in simplified if each.section != "lair_actions")
    stated = {name: pattern.findall(casting) for name, pattern in _CASTING.items()}
    return replace(
        sheet,
        routine=read_routine(multiattack, sheet.attacks, remarks) if multiattack else (),
        powers=tuple({key(each.name): each for each in powers.values()}.values()),
        counters=tuple({key(each.name): each for each in _counters(simplified, powers, remarks)}.values()),
        regeneration=next(filter(None, (_regeneration(name, text) for _, name, text in simplified)), None),
        traits=("evasion",) * any(name in ("evasion", "uchylanie", "uchylenie") for _, name, _ in simplified),
        overrides={name: int(found[-1]) for name, found in stated.items() if found} | sheet.overrides,
    )


def bare_name(text: str) -> str:
    """Strips a name of the brackets and marks that the sheet's notation would misread."""
    bare = re.sub(r"\(.*\)|[;:\d+*_]", " ", plain(text[:200]))[: limits.NAME_LENGTH]
    return columns.one_line(bare).strip(" ,(.") or "?"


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
    name = (
        bare_name(name)
        if re.search(r"[\d;:]", name) or len(name) > limits.NAME_LENGTH
        else columns.one_line(name)
    )
    if not name:
        return None
    if parsed.bonus is None:
        remarks.append(message("block-no-bonus", text=name))
    if parsed.damage is None and not parsed.extras:
        remarks.append(message("block-no-damage", text=name))
    elif parsed.damage and not parsed.damage.type:
        remarks.append(message("block-no-damage-type", text=name))
    if parsed.unused:
        remarks.append(message("block-other-damage", text=name, dice=", ".join(parsed.unused)))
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


def _power(feature: BlockEntry, remarks: list[Message]) -> Power | None:
    saved = attack_prose.read_save(feature.text) if feature.name else None
    if not saved:
        return None
    name = feature.name
    # "Breath Weapons" lists each breath under a name of its own.
    for part in feature.text[:3000].split("\n")[1:] if "following" in feature.text else ():
        if (own := re.match(r"[\s*_]*([A-Z][\w ]{2,30})\.", part)) and attack_prose.read_save(part):
            name = own[1]
            break
    if saved[1]:
        remarks.append(message("block-other-damage", text=bare_name(name), dice=", ".join(saved[1])))
    return Power(bare_name(name), saved[0])


def _counters(
    simplified: list[tuple[BlockEntry, str, str]], powers: dict[int, Power], remarks: list[Message]
) -> Iterator[Resource]:
    legendary = [f"{name} {text}" for each, name, text in simplified if each.section == "legendary_actions"]
    if legendary:
        stated = re.search(r"(?:take|uses:?|legendarnej:?|wykonac) (\d)\b", legendary[0])
        if not stated:
            remarks.append(message("block-legendary-assumed", n=_LEGENDARY_ACTIONS))
        yield Resource(
            "Legendary actions", max(1, int(stated[1])) if stated else _LEGENDARY_ACTIONS, Reset.TURN
        )
    for place, (feature, name, text) in enumerate(simplified):
        yield from (
            Resource(f"Slot {level}", int(uses))
            for level, uses in _SLOTS.findall(f"{name} {text}")
            if int(uses)
        )
        # Named after its power, so that using the power spends it.
        power = powers.get(place) or (powers.get(place + 1) if "following breath" in text else None)
        title = power.name if power else bare_name(feature.name)
        limit = name.partition("(")[2]
        if rolled := _RECHARGE.search(limit):
            yield Resource(title, 1, Reset.ROLL, int(rolled[1]))
        elif daily := _DAILY.search(limit):
            yield Resource(
                title, max(1, int(daily[1])), Reset.SHORT if daily[2] in ("short", "rest") else Reset.DAY
            )
        elif re.search(r"\brest\b|odpoczyn", limit):
            yield Resource(title, 1, Reset.SHORT if re.search("short|krotk", limit) else Reset.DAY)


def _regeneration(name: str, text: str) -> Regeneration | None:
    amount = re.search(
        r"(?:regains|odzyskuje) ([1-9]\d{0,2}) ?(?:\([^()]*\) )?(?:hit point|hp|punkt|pw)", text
    )
    if not amount or not name.startswith("regenera"):
        return None
    stoppers = re.search(r"(?:takes|taken|otrzyma\w*) ([a-z, ]{1,80})", text)
    kinds = map(
        attack_prose.damage_type, re.findall("[a-z]+", stoppers[1].partition("damage")[0]) if stoppers else ()
    )
    revives = bool(re.search("dies only if|(?:umiera|ginie) tylko", text))
    return Regeneration(int(amount[1]), tuple(dict.fromkeys(filter(None, kinds))), revives)
