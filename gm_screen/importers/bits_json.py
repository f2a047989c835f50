"""Monsters in the JSON of the 5e-bits database and its API."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, Attack, Creature, Gear, Sheet, Ward
from gm_screen.domain.dice import Dice
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.importers import attack_prose, cells, columns
from gm_screen.importers.findings import Findings, Found
from gm_screen.reference.edition import Edition
from gm_screen.reference.words import words

_EDITION = "5e"
_SHIELD_BONUS = 2
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class _Reference(msgspec.Struct):
    index: str = ""
    name: str = ""


class _Options(msgspec.Struct):
    options: list["_Damage"]


class _Damage(msgspec.Struct):
    damage_dice: str | None = None
    damage_type: _Reference | None = None
    choice: _Options | None = msgspec.field(name="from", default=None)


class _Action(msgspec.Struct):
    name: str
    desc: str = ""
    attack_bonus: int | None = None
    damage: list[_Damage] = []


class _ArmourClass(msgspec.Struct):
    value: int
    type: str = "natural"
    armor: list[_Reference] = []
    spell: _Reference | None = None


class _Proficiency(msgspec.Struct):
    value: int
    proficiency: _Reference


class _Monster(msgspec.Struct):
    name: str
    size: str
    hit_dice: str
    armor_class: list[_ArmourClass] | int
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int
    type: str = "humanoid"
    speed: dict[str, str | int | bool] = {}
    proficiencies: list[_Proficiency] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    damage_vulnerabilities: list[str] = []
    condition_immunities: list[_Reference] = []
    special_abilities: list[_Action] = []
    actions: list[_Action] = []
    reactions: list[_Action] = []
    legendary_actions: list[_Action] = []


def looks_like(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*[\[\]{"\d]|\[\s*$)', text))


def read(text: str, file: str, edition: Edition) -> Findings:
    entries = _entries(text, file)
    if not any(isinstance(entry, dict) and {"hit_dice", "strength"} & entry.keys() for entry in entries):
        raise Refusal("json-without-monsters")
    if edition.name != _EDITION:
        raise Refusal("other-edition", found=_EDITION, played=edition.name)
    findings = Findings(are_monsters=True)
    for number, entry in enumerate(entries, 1):
        try:
            findings.found.append(_read_monster(entry, edition))
        except Refusal as refusal:
            name = entry.get("name") if isinstance(entry, dict) else None
            field = refusal.place.values["column"] if refusal.place else "–"
            who = ascii(name) if isinstance(name, str) and not name.isprintable() else str(name or "–")
            findings.skipped.append(
                refusal.at(phrase("in-entry", file=file, row=number, who=who[:40], column=field))
            )
    return findings


def _entries(text: str, file: str) -> list[Any]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal("broken-json").at(
            phrase("in-line", file=file, row=error.lineno, column=error.colno)
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("broken-json") from None
    if isinstance(document, dict):
        document = document.get("results") or document.get("monsters") or [document]
    return document if isinstance(document, list) else []


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(phrase("in-field", column=name)) from None


def _typed(entry: Any) -> _Monster:
    if isinstance(entry, dict):
        entry = {name: value for name, value in entry.items() if value is not None}
    try:
        monster = msgspec.convert(entry, _Monster, strict=False)
        msgspec.json.encode(monster)  # a lone surrogate would pass until the file refused to store it
    except UnicodeError:
        raise Refusal("not-text") from None
    except msgspec.ValidationError as error:
        path = re.search(r"at `\$\.(.+)`", str(error))
        missing = re.search(r"missing required field `(.+?)`", str(error))
        with _field(".".join(match[1] for match in (path, missing) if match) or "–"):
            raise Refusal("field-missing" if missing else "field-of-wrong-kind") from None
    return monster


def _read_monster(entry: Any, edition: Edition) -> Found:
    monster = _typed(entry)
    remarks: list[Phrase] = []
    creature = Creature("")
    speeds = {mode: str(speed) for mode, speed in monster.speed.items() if not isinstance(speed, bool)}
    walk = speeds.get("walk", "0") if speeds else ""
    # A shark or a ghost moves at the speed that it really uses.
    speed = next((each for each in (walk, *speeds.values()) if not each.startswith("0")), walk)
    kind = "swarm" if monster.type.lower().startswith("swarm") else monster.type
    given = [("name", "name", monster.name), ("size", "size", monster.size), ("type", "type", kind)]
    given += [("hit_dice", "hit_dice", monster.hit_dice), ("speed", "speed", speed)]
    given += [
        (column, name, str(getattr(monster, name))) for column, name in zip(ABILITIES, _SCORES, strict=True)
    ]
    for column, name, text in given:
        with _field(name):
            creature = columns.with_column(creature, column, text, edition, remarks)

    notes = [f"Speed: {', '.join(f'{mode} {each}' for mode, each in speeds.items())}"] * (len(speeds) > 1)
    with _field("armor_class"):
        sheet = _armoured(creature.sheet, monster, edition, notes)
    with _field("proficiencies"):
        sheet = replace(sheet, overrides=_totals(monster))
    for column in columns.WARDS:
        sheet = _warded(sheet, column, getattr(monster, f"damage_{column}"), notes, remarks)
    with _field("actions"):
        sheet = replace(sheet, attacks=tuple(_attacks(monster, edition)))
    if monster.condition_immunities:
        notes.append(f"Condition immunities: {', '.join(each.name for each in monster.condition_immunities)}")
    everything = (
        *monster.special_abilities,
        *monster.actions,
        *monster.reactions,
        *monster.legendary_actions,
    )
    notes += [f"{each.name}. {each.desc}" for each in everything]
    return Found(replace(creature, sheet=sheet, notes="\n".join(notes)), tuple(remarks))


def _armoured(sheet: Sheet, monster: _Monster, edition: Edition, notes: list[str]) -> Sheet:
    listed = (
        [_ArmourClass(monster.armor_class)] if isinstance(monster.armor_class, int) else monster.armor_class
    )
    if not listed:
        raise Refusal("field-missing")
    usual = listed[0]
    worn = next(
        filter(None, (cells.find_gear(edition.armour_names, each.name) for each in usual.armor)), None
    )
    shielded = [any(each.index == "shield" for each in entry.armor) for entry in listed]
    dex = (monster.dexterity - 10) // 2
    unexplained = within(usual.value, 0, limits.BONUS) - 10 - _SHIELD_BONUS * shielded[0]
    notes += [f"AC {entry.value} with {entry.spell.name}" for entry in listed[1:] if entry.spell]
    sheet = replace(
        sheet, shield=Gear(edition.shield_names.read("shield", "unknown-shield")) if any(shielded) else None
    )
    if worn is None:
        return replace(sheet, natural_armour=max(0, unexplained - dex))
    cap = edition.armour[worn].max_dex
    # Heavy armour ignores Dex in 5e, a penalty included.
    unexplained -= edition.armour[worn].bonus + (dex if cap is None else min(dex, cap) if cap else 0)
    return replace(sheet, armour=Gear(worn), bonuses={"other_ac": unexplained} if unexplained > 0 else {})


def _totals(monster: _Monster) -> dict[str, int]:
    keys = {f"saving-throw-{ability}": f"save_{ability}" for ability in ABILITIES} | {
        "skill-medicine": "medicine"
    }
    return {
        keys[each.proficiency.index]: within(each.value, -limits.BONUS, limits.BONUS)
        for each in monster.proficiencies
        if each.proficiency.index in keys
    }


def _warded(sheet: Sheet, column: str, listed: list[str], notes: list[str], remarks: list[Phrase]) -> Sheet:
    wards: list[Ward] = []
    for text in listed:
        try:
            if "(from " in text:  # granted by a spell that it may not have cast
                raise Refusal("not-a-ward", text=text)
            wards += cells.wards(text)
        except Refusal:
            notes.append(f"{column.capitalize()}: {text}")
            remarks.append(phrase("ward-to-notes", text=text))
    changes: dict[str, Any] = {column: tuple(wards)}
    return replace(sheet, **changes)


def _attacks(monster: _Monster, edition: Edition) -> Iterator[Attack]:
    magical = any(
        re.fullmatch(r"(Magic|Angelic|Hellish) Weapons", each.name) for each in monster.special_abilities
    )
    for action in monster.actions:
        if action.attack_bonus is None or (action.desc and not attack_prose.is_attack(action.desc)):
            continue
        damage = action.damage[0] if action.damage else _Damage()
        damage = damage.choice.options[0] if damage.choice and damage.choice.options else damage
        yield Attack(
            name=columns.one_line(action.name),
            weapon=cells.find_gear(edition.weapon_names, action.name) or "",
            bonus=within(action.attack_bonus, -limits.BONUS, limits.BONUS),
            damage=Dice.parse(damage.damage_dice or "0"),
            damage_type=words("damage").find(damage.damage_type.index) or "" if damage.damage_type else "",
            ranged=attack_prose.is_ranged(action.desc),
            qualities=("magic",) if magical or "spell attack" in action.desc.lower() else (),
            extras=attack_prose.extra_damage(action.desc),
        )
