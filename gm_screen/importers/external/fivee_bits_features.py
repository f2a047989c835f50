"""A 5e-bits monster's multiattack, breath weapons, limited uses and regeneration."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.creature import DamagePart, Power, Regeneration, Resource, Save, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import key, place_among
from gm_screen.domain.numbers import plain, within
from gm_screen.importers.external.fivee_bits_schema import Monster, MonsterAction, OptionSet
from gm_screen.importers.notation import columns
from gm_screen.importers.statblock.convert import attack_prose
from gm_screen.srd.glossary import words

_LEGENDARY_ACTIONS = 3
_HEADS = 5
_RESETS = {"per day": "day", "recharge after rest": "short", "recharge on roll": "roll"}


def with_specials(sheet: Sheet, monster: Monster) -> Sheet:
    counters = {key(each.name): each for each in _counters(monster)}
    return replace(
        sheet,
        routine=_routine(monster, sheet),
        powers=tuple(_powers(monster)),
        counters=tuple(counters.values()),
        regeneration=_regeneration(monster),
        traits=("evasion",) * any(each.name == "Evasion" for each in monster.special_abilities),
    )


def _name(text: str) -> str:
    """Less the brackets and marks that the sheet's notation would trip over."""
    return columns.one_line(re.sub(r"\(.*\)|[;:\d]", " ", plain(text))).strip(" ,(") or "?"


def _count(text: str) -> int:
    """A hydra starts with five heads, and a rolled number of attacks counts as its average."""
    if "heads" in text.lower():
        return _HEADS
    return int(Dice.parse(text).average) if re.fullmatch(r"[1-9]\d?(d[1-9]\d?)?", text) else 1


def _routine(monster: Monster, sheet: Sheet) -> tuple[str, ...]:
    """Of several ways to multiattack, the first."""
    action = next((each for each in monster.actions if each.name.startswith("Multiattack")), None)
    if action is None:
        return ()
    listed = action.actions
    if action.action_options and action.action_options.among.options:
        first = action.action_options.among.options[0]
        listed = first.items or [first]
    names: list[str] = []
    for each in listed:
        bare = (known.name.partition("(")[0] for known in sheet.attacks)
        place = place_among(each.action_name.partition("(")[0], bare)
        if place is not None:
            names += [sheet.attacks[place].name] * min(_count(str(each.count)), limits.ATTACKS)
    return tuple(names[: limits.ATTACKS])


def _power(name: str, source: MonsterAction | OptionSet, description: str) -> Power | None:
    ability = words("abilities").find(source.dc.dc_type.index) if source.dc else None
    if not (source.dc and ability and source.damage and source.damage[0].damage_dice):
        return None
    kind = source.damage[0].damage_type
    # Several breath weapons are marked as doing nothing on a save, against their own description.
    half = source.dc.success_type == "half" or "half as much" in description
    save = Save(ability, within(source.dc.dc_value, 1, limits.BONUS), half)
    damage_type = (words("damage").find(kind.index) if kind else "") or ""
    return Power(_name(name), DamagePart(Dice.parse(source.damage[0].damage_dice), damage_type, save))


def _powers_of(action: MonsterAction) -> list[Power]:
    if attack_prose.read_attack(action.desc):
        return []
    options = action.options.among.options if action.options else []
    found = [
        _power(action.name, action, action.desc),
        *(_power(each.name, each, action.desc) for each in options),
    ]
    return [each for each in found if each]


def _powers(monster: Monster) -> Iterator[Power]:
    for action in (*monster.actions, *monster.legendary_actions, *monster.special_abilities):
        yield from _powers_of(action)


def _counters(monster: Monster) -> Iterator[Resource]:
    if monster.legendary_actions:
        yield Resource("Legendary actions", _LEGENDARY_ACTIONS, "turn")
    for action in (*monster.actions, *monster.special_abilities, *monster.reactions):
        for level, uses in action.spellcasting.slots.items() if action.spellcasting else ():
            if uses > 0 and level.isdecimal():
                yield Resource(f"Slot {level[:2]}", min(uses, limits.BONUS))
        if action.usage and (reset := _RESETS.get(action.usage.type)):
            # Named after its power, so that using the power spends it.
            name = next((each.name for each in _powers_of(action)), _name(action.name))
            rolled = reset == "roll"
            uses = 1 if rolled else within(action.usage.times, 1, limits.BONUS)
            yield Resource(name, uses, reset, within(action.usage.min_value, 1, 6) if rolled else 0)


def _regeneration(monster: Monster) -> Regeneration | None:
    told = next((each.desc.lower() for each in monster.special_abilities if each.name == "Regeneration"), "")
    if not (amount := re.search(r"regains ([1-9]\d{0,2}) hit points", told)):
        return None
    stoppers = re.search(r"takes ([a-z ]+?) damage", told)
    stopped_by = filter(None, map(words("damage").find, stoppers[1].split() if stoppers else ()))
    return Regeneration(int(amount[1]), tuple(stopped_by), "dies only if" in told)
