"""Actors of Foundry's dnd5e system. They store what goes into a figure, so the totals are worked out here."""

import math
import re
from collections.abc import Iterator
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, PHYSICAL, ClassLevel
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import key, one_line
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.foundry_items import FoundryActor, features, system_of
from gm_screen.importers.external.json_values import at, first, listed, mapping, number, text
from gm_screen.importers.notation import cells
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.features.spellcasting import is_spell_list
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_DEFENCES = {"resistances": "dr", "immunities": "di", "vulnerabilities": "dv", "condition_immunities": "ci"}
_BYPASSES = {"sil": " that aren't silvered", "ada": " that aren't adamantine"}
_SKILLS = {
    "acr": ("Acrobatics", "dex"), "ani": ("Animal Handling", "wis"), "arc": ("Arcana", "int"),
    "ath": ("Athletics", "str"), "dec": ("Deception", "cha"), "his": ("History", "int"),
    "ins": ("Insight", "wis"), "itm": ("Intimidation", "cha"), "inv": ("Investigation", "int"),
    "med": ("Medicine", "wis"), "nat": ("Nature", "int"), "prc": ("Perception", "wis"),
    "prf": ("Performance", "cha"), "per": ("Persuasion", "cha"), "rel": ("Religion", "int"),
    "slt": ("Sleight of Hand", "dex"), "ste": ("Stealth", "dex"), "sur": ("Survival", "wis"),
}  # fmt: skip
_DEX_CAPS = {"light": 99, "medium": 2, "heavy": 0, "natural": 99}
_UNARMOURED = {"unarmoredMonk": "wis", "unarmoredBarb": "con", "unarmoredBard": "cha"}
_READ = ("weapon", "feat", "spell", "class", "race")
_AC_BONUS = "attributes.ac.bonus"
_ADDS = 2


def recognises(entry: Any) -> bool:
    return "type" in mapping(entry) and not {"abilities", "attributes"}.isdisjoint(system_of(entry))


def is_of_another_system(entry: Any) -> bool:
    """The actors of the 3.5 and Pathfinder systems have the same outline."""
    system = system_of(entry)
    return at(system, "attributes", "bab") is not None or at(system, "saves", "fortitude") is not None


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    system = system_of(entry)
    if is_of_another_system(entry):
        raise Refusal("other-foundry-actor")
    if (kind := _kind(entry)) not in ("npc", "character"):
        raise Refusal("not-a-creature")
    items = [each | {"type": _kind(each)} for each in listed(entry.get("items")) if isinstance(each, dict)]
    guesses: list[Message] = []
    classes = tuple(_classes(items, edition))
    rating = at(system, "details", "cr")
    level = sum(each.level for each in classes) or number(rating) or 1
    actor = FoundryActor(text(entry.get("name")), system, items, math.ceil(max(level, 1) / 4) + 1)
    race = next((each for each in items if each.get("type") == "race"), {})
    size = text(at(system, "traits", "size"))
    fields = {
        "size": _SIZES.get(size, size),
        "type": _type(at(system, "details", "type"), race),
        "alignment": text(at(system, "details", "alignment")),
        "ac": _armour_class(actor, _ac_bonus(entry, items, guesses), edition, guesses),
        "hp": text(at(system, "attributes", "hp", "max")),
        "hit_dice": text(at(system, "attributes", "hp", "formula")),
        "speed": _ranges(system, race, "movement"),
        "senses": _ranges(system, race, "senses"),
        **{ability: text(at(system, "abilities", ability)) for ability in ABILITIES},
        "saves": _saves(actor),
        "skills": _skills(actor),
        **{name: _traits(at(system, "traits", short)) for name, short in _DEFENCES.items()},
        "languages": _traits(at(system, "traits", "languages")),
        "challenge": json_values.challenge(rating),
        "spells": ", ".join(text(each.get("name")) for each in items if each.get("type") == "spell"),
        "also has": ", ".join(text(each.get("name")) for each in items if each["type"] not in _READ),
    }
    if fields["spells"] and actor.casts_with:
        fields["spell_dc"] = str(8 + actor.proficiency + actor.modifier(actor.casts_with))
        fields["spell_attack"] = f"{actor.proficiency + actor.modifier(actor.casts_with):+}"
    block = StatBlock(actor.name, FIFTH, fields, list(features(actor, guesses)))
    if not any(map(is_spell_list, block.features)) and (lists := "\n".join(_spell_lists(actor))):
        block.features.append(BlockEntry("traits", "Spellcasting", lists))
    if kind == "npc":
        return common.monster(block, edition, guesses)
    found = common.character(block, classes, edition, guesses)
    xp = within(number(at(system, "details", "xp")) or 0, 0, limits.EXPERIENCE)
    return replace(found, creature=replace(found.creature, xp=xp))


def _kind(document: dict[str, Any]) -> str:
    return key(text(document.get("type")))


def _spell_lists(actor: FoundryActor) -> Iterator[str]:
    """Words the spells that are ready, with the slots that the file states. The rules derive the others."""
    levels: dict[int, list[str]] = {}
    for item in (each for each in actor.items if each["type"] == "spell"):
        system, name = system_of(item), text(item.get("name"))
        level, uses = number(system.get("level")) or 0, number(at(system, "uses", "max"))
        mode = text(at(system, "preparation", "mode") or system.get("method"))
        is_ready = at(system, "preparation", "prepared") is not False and system.get("prepared") != 0
        if mode in ("atwill", "innate"):
            yield f"{uses}/day: {name}" if uses else f"At will: {name}"
        elif is_ready or not level or mode in ("always", "pact") or not actor.prepares:
            levels.setdefault(level, []).append(name)
    stated = {n: at(actor.system, "spells", f"spell{n}") for n in range(1, limits.SLOT + 1)}
    slots = {level: number(first(each, "override", "max")) or 0 for level, each in stated.items()}
    pact = at(actor.system, "spells", "pact")
    if (level := number(at(pact, "level")) or 0) in slots:
        slots[level] += number(first(pact, "override", "max")) or 0
    for level in range(limits.SLOT + 1):
        if level in levels or slots.get(level):
            yield common.spell_level(level, slots.get(level), ", ".join(levels.get(level, ())))


def _classes(items: list[dict[str, Any]], edition: Edition) -> Iterator[ClassLevel]:
    for item in items:
        if item.get("type") == "class":
            system, name = system_of(item), one_line(text(item.get("name")))
            level = within(number(system.get("levels")) or 1, 1, limits.LEVEL)
            die = number(text(system.get("hitDice") or at(system, "hd", "denomination")).removeprefix("d"))
            known = edition.class_names.find(text(system.get("identifier"))) or edition.class_names.find(name)
            hit_die = edition.classes[known].hit_die if known else within(die or 8, 2, 20)
            yield ClassLevel(known or name, level, hit_die)


def _type(kind: Any, race: dict[str, Any]) -> str:
    name = text(at(kind, "custom")) or text(kind) or text(system_of(race).get("type")) or "humanoid"
    if swarm := text(at(kind, "swarm")):
        return f"swarm of {_SIZES.get(swarm, swarm).title()} {name}s"
    subtype = text(at(kind, "subtype")) or text(race.get("name"))
    return f"{name} ({subtype})" if subtype else name


def _ranges(system: dict[str, Any], race: dict[str, Any], name: str) -> str:
    """Reads speeds or senses. A character leaves empty those that come from its race."""
    own = at(system, "attributes", name)
    ranges = mapping(system_of(race).get(name)) | mapping(own)
    ranges |= mapping(ranges.pop("ranges", None))
    older = text(at(system, "attributes", "speed")) if name == "movement" else ""
    return json_values.speeds(ranges, "m" if ranges.get("units") == "m" else "ft.") or older


def _proficient(actor: FoundryActor, ability: str, times: Any, bonus: Any) -> int | None:
    share = 0.5 if times == 0.5 else number(times) or int(times is True)
    if not (share or number(bonus)):
        return None
    return actor.modifier(ability) + int(actor.proficiency * share) + (number(bonus) or 0)


def _saves(actor: FoundryActor) -> str:
    totals = {}
    for ability in ABILITIES:
        score = at(actor.system, "abilities", ability)
        totals[ability] = _proficient(actor, ability, at(score, "proficient"), at(score, "bonuses", "save"))
    return json_values.bonuses(totals)


def _skills(actor: FoundryActor) -> str:
    totals = {}
    for short, (name, ability) in _SKILLS.items():
        skill = at(actor.system, "skills", short)
        used = text(at(skill, "ability")) or ability
        totals[name] = _proficient(actor, used, at(skill, "value"), at(skill, "bonuses", "check"))
    return json_values.bonuses(totals)


def _traits(trait: Any) -> str:
    named = [text(each) for each in listed(at(trait, "value")) if each != "custom"]
    bypasses = [text(each) for each in listed(at(trait, "bypasses"))]
    if "physical" in named:
        named, bypasses = [*(each for each in named if each != "physical"), *PHYSICAL], [*bypasses, "mgc"]
    weapons = [each for each in named if each in PHYSICAL and bypasses]
    proviso = " from nonmagical attacks" + "".join(_BYPASSES.get(each, "") for each in bypasses)
    others = ", ".join(each for each in named if each not in weapons)
    clauses = (others, ", ".join(weapons) + proviso if weapons else "", text(at(trait, "custom")))
    return "; ".join(filter(None, clauses))


def _label(effect: Any) -> str:
    return text(first(effect, "name", "label"))


def _ac_bonus(entry: dict[str, Any], items: list[dict[str, Any]], guesses: list[Message]) -> int:
    """Sums the AC bonuses of active effects. Effects on other figures are named, and not applied."""
    effects = listed(entry.get("effects"))
    names = {_label(each) for each in effects}
    for item in items:
        if system_of(item).get("equipped", True):
            # Before version 3 an item's effects were copied to its owner.
            transferred = (each for each in listed(item.get("effects")) if at(each, "transfer"))
            effects += [each for each in transferred if _label(each) not in names]
    total = 0
    for effect in (each for each in effects if not at(each, "disabled")):
        changes = listed(at(effect, "changes"))
        added = [
            bonus
            for each in changes
            if text(at(each, "key")).endswith(_AC_BONUS) and at(each, "mode") == _ADDS
            if (bonus := number(at(each, "value"))) is not None
        ]
        total += sum(added)
        if len(added) < len(changes):
            guesses.append(message("effect-not-applied", text=_label(effect)))
    return total


def _armour_class(actor: FoundryActor, bonus: int, edition: Edition, guesses: list[Message]) -> str:
    stated = at(actor.system, "attributes", "ac")
    method, flat = text(at(stated, "calc")), number(first(stated, "flat", "value"))
    dex = actor.modifier("dex")
    base, worn, shield = 10 + dex, "", 0
    for item in actor.items:
        system = system_of(item)
        if item.get("type") != "equipment" or not system.get("equipped"):
            continue
        kind = text(at(system, "armor", "type") or at(system, "type", "value"))
        value = sum(number(at(system, "armor", part)) or 0 for part in ("value", "magicalBonus"))
        if kind == "shield":
            shield = value
        elif kind in _DEX_CAPS and not worn:
            cap = number(at(system, "armor", "dex"))
            base = value + (0 if kind == "heavy" else min(dex, _DEX_CAPS[kind] if cap is None else cap))
            worn = _armour_name(item, edition)
    if flat and method in ("flat", ""):
        base, bonus = flat - shield, 0
    elif flat and method == "natural":
        base, worn = flat, "natural armor"
    elif method in ("mage", "draconic"):
        base, worn = 13 + dex, "natural armor" if method == "draconic" else ""
    elif method in _UNARMOURED and not worn:
        base += actor.modifier(_UNARMOURED[method])
    elif method == "custom":
        formula = text(at(stated, "formula"))
        dice = actor.dice(formula.replace("@attributes.ac.armor", "10"), dex, guesses) if not worn else None
        base = dice.modifier if dice and dice.modifier else base
        guesses.append(message("ac-from-formula", text=formula, n=base + shield + bonus))
    named = ", ".join(filter(None, (worn, "shield" * bool(shield))))
    return f"{base + shield + bonus} ({named})" if named else str(base + bonus)


def _armour_name(item: dict[str, Any], edition: Edition) -> str:
    """Finds the SRD's name within `City Guard Chain Mail`."""
    system, name = system_of(item), text(item.get("name"))
    parts = re.findall(r"[^\W\d]+", name)[:8]
    runs = (" ".join(parts[start : start + n]) for n in (3, 2, 1) for start in range(len(parts)))
    base = text(system.get("baseItem") or at(system, "type", "baseItem"))
    for each in (base.replace("studded", "studded leather"), *runs):
        if found := cells.find_gear(edition.armour_names, each):
            return edition.armour[found].name("en")
    return name
