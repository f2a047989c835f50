"""Monsters of Open5e: the data files and the API pages, in versions 1 and 2."""

import re
from collections.abc import Iterator
from typing import Any

from gm_screen.domain.creature import ABILITIES, PHYSICAL
from gm_screen.domain.messages import Message
from gm_screen.domain.structs import replace
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, first, listed, mapping, number, prose, text, unpacked
from gm_screen.importers.notation import cells
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition

COMPANIONS = {"CreatureAction.json": "actions", "CreatureTrait.json": "traits"}
"""Version 2 keeps these parts of its creatures in files of their own."""
_MARKS = {
    "slug", "armor_desc", "armor_detail", "ability_scores", "ability_score_strength", "actions_json",
    "speed_json", "document__slug", "perception", *(f"{score}_save" for score in common.SCORES),
}  # fmt: skip
_SECTIONS = {
    "special_abilities": "traits",
    "traits": "traits",
    "actions": "actions",
    "bonus_actions": "bonus_actions",
    "reactions": "reactions",
    "legendary_actions": "legendary_actions",
    "mythic_actions": "legendary_actions",
    "lair_actions": "lair_actions",
}
_LINK = re.compile(r"https?://\S{1,200}?/([\w-]+)/(?:\?[\w=&]*)?(?=,|$)")
_NAME_IN_TEXT = re.compile(r"\[\+\](.{1,80}?)\[/\+\]\.? ?|([A-Z][^.:]{1,50})\. (?=Melee|Ranged)")
_RUN_ON = re.compile(r"(?<=[.)]\s)([A-Z][^.:]{1,60})\. ((?:Melee|Ranged)(?: or Ranged)? (?:Weapon|Spell))$")
_MODES = ("walk", "burrow", "climb", "fly", "swim", "hover")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")


def _fields(entry: Any) -> dict[str, Any]:
    return mapping(at(entry, "fields") or entry)


def recognises(entry: Any) -> bool:
    fields = _fields(entry)
    if fields.keys().isdisjoint(("strength", "hit_dice", "ability_scores", "ability_score_strength")):
        return False
    # The 5e-bits database has the same names, but lists where these are text.
    as_text = any(isinstance(fields.get(name), str) for name in ("speed", "damage_immunities"))
    return "fields" in entry or as_text or not _MARKS.isdisjoint(fields)


def lacks_actions(entry: Any) -> bool:
    return "ability_score_strength" in _fields(entry) and "actions" not in _fields(entry)


def is_companion(entry: Any) -> bool:
    return text(at(entry, "model")).startswith(("api_v2.creatureaction", "api_v2.creaturetrait"))


def attach(entries: list[Any], parts: list[Any], section: str) -> None:
    by_key = {text(at(entry, "pk")): _fields(entry) for entry in entries}
    for part in map(_fields, parts):
        if (parent := by_key.get(text(part.get("parent")))) is not None:
            parent[section] = [*listed(parent.get(section)), part]


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    source = {
        name.removesuffix("_json"): unpacked(value, name) if name.endswith("_json") else value
        for name, value in _fields(entry).items()
    }
    armour = text(first(source, "armor_desc", "armor_detail"))
    armour = armour if not armour or armour.startswith("(") else f"({armour})"
    kind, subtype = _unlinked(source.get("type")), text(source.get("subtype"))
    languages = first(source.get("languages"), "as_string") or first(source, "languages_desc", "languages")
    rating = first(source, "challenge_rating", "challenge_rating_text", "challenge_rating_decimal", "cr")
    fields = {
        "size": _unlinked(source.get("size")),
        "type": f"{kind} ({subtype})" if kind and subtype else kind,
        "alignment": text(source.get("alignment")),
        "ac": f"{text(source['armor_class'])} {armour}".strip() if text(source.get("armor_class")) else "",
        "hp": text(source.get("hit_points")),
        "hit_dice": text(source.get("hit_dice")).lstrip("0"),
        "speed": _speed(source),
        "skills": _skills(source),
        "senses": text(source.get("senses")) or _senses(source),
        "languages": _unlinked(languages),
        "description": prose(source.get("desc")),
        "challenge": json_values.challenge(rating),
    }
    for ability, score in zip(ABILITIES, common.SCORES, strict=True):
        stated = text(first(source, score, f"ability_score_{score}"))
        fields[ability] = stated or text(at(source, "ability_scores", score))
    remarks: list[Message] = []
    fields["saves"] = json_values.bonuses(_whole_saves(_saves(source), fields, remarks))
    defences = mapping(source.get("resistances_and_immunities")) or source
    for name in ("damage_resistances", "damage_immunities", "damage_vulnerabilities", "condition_immunities"):
        fields[name.removeprefix("damage_")] = text(first(defences, f"{name}_display", name))
    for name, flag in (("resistances", "resistance"), ("immunities", "immunity")):
        # Version 2 lists the types bare, and keeps their proviso as a flag.
        if source.get(f"nonmagical_attack_{flag}") is True and "magic" not in fields[name].lower():
            others = [each for each in fields[name].split(", ") if each and each.lower() not in PHYSICAL]
            fields[name] = f"{', '.join([*others, *PHYSICAL])} from nonmagical attacks"
    block = StatBlock(text(source.get("name")), FIFTH, fields, _rejoined(_features(source)))
    return common.monster(block, edition, remarks)


def _unlinked(value: Any) -> str:
    """Takes the name from a link, which some pages of version 2 give in its place."""
    return _LINK.sub(r"\1", text(value))


def _whole_saves(saves: dict[str, Any], scores: dict[str, str], remarks: list[Message]) -> dict[str, Any]:
    """Drops a save of +1 below its modifier: some files keep only the first digit of +10 or more."""
    kept = {}
    for ability, value in saves.items():
        total, score = number(value), number(scores[ability]) or 0
        if total == 1 and (score - 10) // 2 > 1:
            cells.leave_to_gm(json_values.bonuses({ability: total}), remarks)
        else:
            kept[ability] = value
    return kept


def _speed(source: dict[str, Any]) -> str:
    speed = source.get("speed", {mode: source.get(mode) for mode in _MODES})
    return json_values.speeds(speed) if isinstance(speed, dict) else text(speed)


def _saves(source: dict[str, Any]) -> dict[str, Any]:
    together = {f"{score}_save": total for score, total in mapping(source.get("saving_throws")).items()}
    return {
        ability: first(source | together, f"{score}_save", f"saving_throw_{score}")
        for ability, score in zip(ABILITIES, common.SCORES, strict=True)
    }


def _skills(source: dict[str, Any]) -> str:
    skills = first(source, "skills", "skill_bonuses") or {
        name.removeprefix("skill_bonus_"): value
        for name, value in source.items()
        if name.startswith("skill_bonus_") or name in ("medicine", "perception")
    }
    return json_values.bonuses(skills) if isinstance(skills, dict) else text(skills)


def _senses(source: dict[str, Any]) -> str:
    ranges = {sense: number(source.get(f"{sense}_range")) for sense in _SENSES}
    return ", ".join(f"{sense} {feet} ft." for sense, feet in ranges.items() if feet)


def _features(source: dict[str, Any]) -> Iterator[BlockEntry]:
    for name, section in _SECTIONS.items():
        entries = listed(unpacked(source.get(name), name))
        if entries and name == "legendary_actions" and (preamble := prose(source.get("legendary_desc"))):
            yield BlockEntry(section, "", preamble)
        for each in sorted(entries, key=lambda each: number(first(each, "order_in_statblock", "order")) or 0):
            if not isinstance(each, dict):
                title, _stop, description = prose(each).partition(". ")
                yield BlockEntry(section, title if description else "", description or title)
                continue
            own = f"{text(each.get('action_type')).lower()}s"
            title = prose(each.get("name"))
            description = prose(_with_commas(first(each, "desc", "description")))
            if not title and (inside := _NAME_IN_TEXT.match(description)):
                title, description = inside[1] or inside[2], description[inside.end() :]
            yield BlockEntry(_SECTIONS.get(own, section), common.with_limit(title, _limit(each)), description)


def _rejoined(features: Iterator[BlockEntry]) -> list[BlockEntry]:
    """Gives an action called "Attack" the name and first words that it left in the one before."""
    whole: list[BlockEntry] = []
    for each in features:
        if each.name == "Attack" and whole and (start := _RUN_ON.search(whole[-1].text)):
            whole[-1] = replace(whole[-1], text=whole[-1].text[: start.start()].rstrip())
            whole.append(BlockEntry(each.section, start[1], f"{start[2]} Attack: {each.text}"))
        else:
            whole.append(each)
    return whole


def _limit(action: dict[str, Any]) -> str:
    kind = text(at(action, "usage_limits", "type") or action.get("uses_type"))
    count = number(at(action, "usage_limits", "param") or action.get("uses_param"))
    if kind == "PER_DAY":
        return f"{count or 1}/Day"
    if kind == "RECHARGE_AFTER_REST":
        return common.AFTER_A_REST
    return common.recharge(count) if kind.startswith("RECHARGE") and count else ""


def _with_commas(description: Any) -> Any:
    """Puts back the commas that some files have turned into a second space."""
    is_text = isinstance(description, str)
    return re.sub(r"(?<=[a-z)])  (?=[a-z\d])", ", ", description) if is_text else description
