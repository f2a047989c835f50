"""Monsters in the JSON of the 5e-bits database and its API."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, Attack, Creature, DamagePart, Gear, Resistance, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.numbers import within
from gm_screen.importers.external import json_values
from gm_screen.importers.external.fivee_bits_features import with_specials
from gm_screen.importers.external.fivee_bits_schema import (
    ArmourClass,
    Damage,
    Monster,
    MonsterAction,
    Reference,
)
from gm_screen.importers.notation import cells, columns
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.convert import attack_prose
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_SHIELD_BONUS = 2
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def recognises(entry: Any) -> bool:
    return isinstance(entry, dict) and not {"hit_dice", "strength"}.isdisjoint(entry)


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(message("in-field", field=name)) from None


def _typed(entry: Any) -> Monster:
    try:
        monster = msgspec.convert(entry, Monster, strict=False)
        msgspec.json.encode(monster)  # a lone surrogate would pass until the file refused to store it
    except UnicodeError:
        raise Refusal("not-text") from None
    except msgspec.ValidationError as error:
        path = re.search(r"at `\$\.(.+)`", str(error))
        missing = re.search(r"missing required field `(.+?)`", str(error))
        with _field(".".join(match[1] for match in (path, missing) if match) or "–"):
            raise Refusal("field-missing" if missing else "field-of-wrong-kind") from None
    return monster


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    monster = _typed(entry)
    remarks: list[Message] = []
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
        sheet = with_specials(replace(sheet, attacks=tuple(_attacks(monster, edition))), monster)
    text = columns.storable("\n".join([*notes, *_for_the_gm(monster)]))
    sheet = replace(sheet, original=_original(monster))
    return ImportedCreature(replace(creature, sheet=sheet, notes=text), tuple(remarks))


def _original(monster: Monster) -> dict[str, str]:
    listed = monster.armor_class
    usual = ArmourClass(listed, "") if isinstance(listed, int) else listed[0]
    worn = [each.name.lower() or each.index.replace("-", " ") for each in usual.armor]
    named = ", ".join(["natural armor"] * (usual.type == "natural") + worn)
    roll = monster.hit_points_roll or monster.hit_dice
    stated = {
        "ac": f"{usual.value} ({named})" if named else str(usual.value),
        "hp": f"{monster.hit_points} ({roll})" if monster.hit_points else roll,
        "challenge": json_values.challenge(monster.challenge_rating),
    }
    return {name: text for name, text in stated.items() if text}


def _for_the_gm(monster: Monster) -> Iterator[str]:
    """The rest of the stat block, labelled in the language of its source."""
    senses, challenge = monster.senses, json_values.challenge(monster.challenge_rating)
    if isinstance(senses, dict):
        senses = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in sorted(senses.items()))
    lines = {
        "Challenge": challenge and f"{challenge} ({monster.xp} XP)" if monster.xp else challenge,
        "Skills": ", ".join(
            f"{each.proficiency.name.removeprefix('Skill: ')} {each.value:+}"
            for each in monster.proficiencies
            if each.proficiency.index.startswith("skill-")
        ),
        "Condition immunities": ", ".join(each.name for each in monster.condition_immunities),
        "Senses": senses,
        "Languages": monster.languages,
    }
    yield from (f"{label}: {text}" for label, text in lines.items() if text)
    for listed in (monster.special_abilities, monster.actions, monster.reactions, monster.legendary_actions):
        yield from (f"{each.name}. {each.desc}" for each in listed)


def _armoured(sheet: Sheet, monster: Monster, edition: Edition, notes: list[str]) -> Sheet:
    listed = (
        [ArmourClass(monster.armor_class)] if isinstance(monster.armor_class, int) else monster.armor_class
    )
    if not listed:
        raise Refusal("field-missing")
    usual = listed[0]
    names = [name for each in usual.armor for name in (each.index.replace("-", " "), each.name)]
    worn = next(filter(None, (cells.find_gear(edition.armour_names, name) for name in names)), None)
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


def _totals(monster: Monster) -> dict[str, int]:
    keys = {f"saving-throw-{ability}": f"save_{ability}" for ability in ABILITIES} | {
        "skill-medicine": "medicine"
    }
    totals = {keys.get(each.proficiency.index): each.value for each in monster.proficiencies}
    for casting in filter(None, (each.spellcasting for each in monster.special_abilities)):
        stated = {"spell_dc": casting.dc, "spell_attack": casting.modifier}
        totals |= {name: total for name, total in stated.items() if total is not None}
    return {name: within(total, -limits.BONUS, limits.BONUS) for name, total in totals.items() if name}


def _warded(sheet: Sheet, column: str, listed: list[str], notes: list[str], remarks: list[Message]) -> Sheet:
    wards: list[Resistance] = []
    for text in listed:
        try:
            if "(from " in text:  # granted by a spell that it may not have cast
                raise Refusal("not-a-ward", text=text)
            wards += cells.wards(text)
        except Refusal:
            notes.append(f"{column.capitalize()}: {text}")
            remarks.append(message("ward-to-notes", text=text))
    changes: dict[str, Any] = {column: tuple(wards)}
    return replace(sheet, **changes)


def _attacks(monster: Monster, edition: Edition) -> Iterator[Attack]:
    magical = any(
        re.fullmatch(r"(Magic|Angelic|Hellish) Weapons", each.name) for each in monster.special_abilities
    )
    for action in monster.actions:
        parsed = attack_prose.read_attack(action.desc)
        bonus = parsed.bonus if parsed and action.attack_bonus is None else action.attack_bonus
        if bonus is None or (action.desc and not parsed):
            continue
        if not (name := columns.one_line(action.name)):
            raise Refusal("name-needed")
        damage = _first_damage(action, parsed.damage if parsed else None)
        yield Attack(
            name=name,
            weapon=cells.find_gear(edition.weapon_names, action.name) or "",
            bonus=within(bonus, -limits.BONUS, limits.BONUS),
            damage=damage.dice,
            damage_type=damage.type,
            ranged=bool(parsed and parsed.ranged),
            qualities=("magic",) if magical or (parsed and parsed.spell) else (),
            extras=parsed.extras if parsed else (),
        )


def _first_damage(action: MonsterAction, described: DamagePart | None) -> DamagePart:
    """From the fields, and where they are silent, from the description."""
    damage = action.damage[0] if action.damage else Damage()
    damage = damage.choice.options[0] if damage.choice and damage.choice.options else damage
    named = damage.damage_type or Reference()
    kind = words("damage").find(named.index) or words("damage").find(named.name)
    told = described or DamagePart(Dice())
    if not damage.damage_dice:
        return DamagePart(told.dice, kind or told.type)
    dice = Dice.parse(damage.damage_dice)
    apart = 0 if dice.modifier else within(damage.damage_bonus or 0, -limits.BONUS, limits.BONUS)
    return DamagePart(dice.plus(apart), kind or told.type)
