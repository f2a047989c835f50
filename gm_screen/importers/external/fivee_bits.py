"""Maps a monster in the JSON of the 5e-bits database, or of its API, to a stat block."""

from collections.abc import Iterator
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.messages import Message, message
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, first, listed, mapping, number, text
from gm_screen.importers.notation import cells
from gm_screen.importers.notation.columns import RESISTANCE_COLUMNS
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.convert.attack_prose import read_attack, read_save
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition

_LISTS = ("special_abilities", "actions", "bonus_actions", "reactions", "legendary_actions")
_CASTING = {"spell_dc": "dc", "spell_attack": "modifier", "caster_level": "level"}


def recognises(entry: Any) -> bool:
    return isinstance(entry, dict) and not {"hit_dice", "strength"}.isdisjoint(entry)


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    remarks: list[Message] = []
    kind, subtype, senses = text(entry.get("type")), text(entry.get("subtype")), entry.get("senses")
    if isinstance(senses, dict):
        senses = [f"{name.replace('_', ' ')} {text(reach)}" for name, reach in sorted(senses.items())]
    rating, xp = json_values.challenge(entry.get("challenge_rating")), text(entry.get("xp"))
    casting = [at(each, "spellcasting") for each in listed(entry.get("special_abilities"))]
    fields = {
        "size": text(entry.get("size")),
        "type": f"{kind} ({subtype})" if kind and subtype else kind,
        "alignment": text(entry.get("alignment")),
        "ac": ", ".join(map(_armour_class, listed(entry.get("armor_class")))),
        "hp": text(entry.get("hit_points")),
        "hit_dice": _hit_dice(entry),
        "speed": json_values.speeds(mapping(entry.get("speed"))),
        **{each: text(entry.get(score)) for each, score in zip(ABILITIES, common.SCORES, strict=True)},
        "saves": _proficiencies(entry, "saving-throw-"),
        "skills": _proficiencies(entry, "skill-") or json_values.bonuses(mapping(entry.get("skills"))),
        "gear": text(entry.get("gear")),
        **{each: text(entry.get(f"damage_{each}"), "; ") for each in RESISTANCE_COLUMNS},
        "condition_immunities": text(entry.get("condition_immunities")),
        "senses": text(senses),
        "languages": text(entry.get("languages")),
        "challenge": f"{rating} ({xp} XP)" if rating and xp else rating,
        "description": json_values.prose(entry.get("desc")),
        **{key: text(at(each, name)) for each in casting for key, name in _CASTING.items() if at(each, name)},
    }
    features = [
        BlockEntry(section, common.with_limit(text(at(each, "name")), _limit(each)), _text(each, remarks))
        for name, section in zip(_LISTS, ("traits", *_LISTS[1:]), strict=True)
        for each in listed(entry.get(name))
    ]
    found = common.monster(StatBlock(text(entry.get("name")), FIFTH, fields, features), edition, remarks)
    return _with_listed_routine(found, listed(entry.get("actions")))


def _with_listed_routine(found: ImportedCreature, actions: list[Any]) -> ImportedCreature:
    """The 2024 files list a multiattack as its fixed attacks and a choice. That counts if it has more."""
    sheet = found.creature.sheet
    names = {key(each.name.partition("(")[0]): each.name for each in sheet.attacks}
    for action in (each for each in actions if at(each, "actions") and at(each, "action_options")):
        made = ((names.get(key(text(at(each, "action_name")))), at(each, "count")) for each in _made(action))
        routine = [
            name for name, count in made if name for _ in range(min(number(count) or 1, limits.ATTACKS))
        ]
        if len(routine) > len(sheet.routine):
            sheet = replace(sheet, routine=tuple(routine[: limits.ATTACKS]))
            remarks = [each for each in found.remarks if not each.code.startswith("block-routine")]
            remarks.append(message("block-routine-chosen", text=", ".join(sheet.routine)))
            return replace(found, creature=replace(found.creature, sheet=sheet), remarks=tuple(remarks))
    return found


def _made(action: Any) -> list[Any]:
    """Lists a multiattack's fixed actions, and the first of its choices as often as it may choose."""
    choice = next(iter(listed(at(action, "action_options", "from", "options"))), None)
    times = min(number(at(action, "action_options", "choose")) or 1, limits.ATTACKS)
    return [*listed(at(action, "actions")), *listed(first(choice, "items") or choice) * times]


def _hit_dice(entry: Any) -> str:
    """Gives the dice with their modifier, unless the two fields disagree."""
    dice, roll = text(entry.get("hit_dice")), text(entry.get("hit_points_roll"))
    return roll if roll.startswith(dice) else dice


def _armour_class(armour: Any) -> str:
    """Words one AC: `16 (chain shirt, shield)`, `15 with mage armor`."""
    parts = ["natural armor"] * (at(armour, "type") == "natural") + [text(at(armour, "desc"))]
    parts += [text(first(each, "name", "index")).replace("-", " ") for each in listed(at(armour, "armor"))]
    worn, cause = text(parts), text(first(armour, "spell", "condition"))
    return (text(armour) + f" ({worn})" * bool(worn) + f" with {cause}" * bool(cause)).lower()


def _proficiencies(entry: Any, prefix: str) -> str:
    rows = ((text(at(each, "proficiency", "index")), each) for each in listed(entry.get("proficiencies")))
    totals = {name.removeprefix(prefix): at(row, "value") for name, row in rows if name.startswith(prefix)}
    return json_values.bonuses({name.replace("-", " "): total for name, total in totals.items()})


def _limit(action: Any) -> str:
    usage = mapping(at(action, "usage"))
    rest = "Long" if usage.get("rest_types") == ["long"] else "Short or Long"
    return {
        "per day": f"{number(usage.get('times')) or 1}/Day",
        "recharge on roll": common.recharge(number(usage.get("min_value")) or 6),
        "recharge after rest": f"Recharges after a {rest} Rest",
    }.get(text(usage.get("type")), "")


def _text(action: Any, remarks: list[Message]) -> str:
    """Gives an action's description, or words its fields where there is none."""
    description = json_values.prose(action.get("desc") if isinstance(action, dict) else action)
    bonus = number(at(action, "attack_bonus"))
    if description and bonus and f"{bonus:+}" not in description:
        cells.leave_to_gm(f"{text(action)}: attack_bonus {bonus:+}", remarks)
    # A scanning error, as in "22 (Sd8) acid damage", can spoil the description and spare the fields.
    if at(action, "dc") and at(action, "damage") and not (read_attack(description) or read_save(description)):
        return " ".join([*_worded_fields(action, bonus), description]).strip()
    if description.endswith(":") and (spells := listed(at(action, "spellcasting", "spells"))):
        uses = (number(at(each, "usage", "times")) for each in spells)
        lines = (
            f"{f'{n}/day' if n else 'At will'}: {text(each)}" for n, each in zip(uses, spells, strict=True)
        )
        return "\n".join([description, *lines])
    return description or " ".join(_worded_fields(action, bonus))


def _worded_fields(action: Any, bonus: int | None) -> Iterator[str]:
    damage = " plus ".join(filter(None, map(_damage, listed(at(action, "damage")))))
    if bonus or (bonus == 0 and damage):
        yield f"Melee Weapon Attack: {bonus:+} to hit. Hit: {damage}."
    elif save := at(action, "dc"):
        half = ", or half as much on a success" * (at(save, "success_type") == "half")
        yield f"DC {text(at(save, 'dc_value'))} {text(at(save, 'dc_type', 'index'))} save: {damage}{half}."
    made = _made(action)
    if parts := [f"{text(at(each, 'count')) or 1} {text(at(each, 'action_name'))}" for each in made]:
        yield f"Makes attacks: {' and '.join(parts)}."
    for level, slots in mapping(at(action, "spellcasting", "slots")).items():
        yield f"{level} level ({text(slots)} slots)."
    if spells := text(at(action, "spellcasting", "spells")):
        yield f"Spells: {spells}."


def _damage(part: Any) -> str:
    """Words the dice, or the first of a choice. Older releases keep the modifier apart."""
    part = next(iter(listed(at(part, "from", "options"))), part)
    dice, bonus = text(at(part, "damage_dice")), number(at(part, "damage_bonus"))
    dice += f"{bonus:+}" if bonus and dice.replace("d", "").isdecimal() else ""
    return dice and f"{dice} {text(first(at(part, 'damage_type'), 'index', 'name'))} damage"
