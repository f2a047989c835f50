"""Creatures and players of Improved Initiative: a list, a single one, or a whole exported library."""

import re
from collections.abc import Iterator
from typing import Any

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.messages import Message
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, listed, mapping, prose, text, unpacked
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_LIBRARY_KEY = re.compile(r"(?:^|\.)(?:Creatures|PlayerCharacters|PersistentCharacters)\.")
_SECTIONS = {
    "Traits": "traits",
    "Actions": "actions",
    "BonusActions": "bonus_actions",
    "Reactions": "reactions",
    "LegendaryActions": "legendary_actions",
    "MythicActions": "legendary_actions",
}
_LISTS = {
    "resistances": "DamageResistances",
    "immunities": "DamageImmunities",
    "vulnerabilities": "DamageVulnerabilities",
    "condition_immunities": "ConditionImmunities",
    "speed": "Speed",
    "senses": "Senses",
    "languages": "Languages",
}


def library(document: dict[str, Any]) -> list[Any]:
    """Picks the creatures of an export from among its spells, encounters and settings."""
    return [unpacked(value, name) for name, value in document.items() if _LIBRARY_KEY.search(name)]


def recognises(entry: Any) -> bool:
    return isinstance(entry, dict) and not {"StatBlock", "Abilities", "HP", "AC"}.isdisjoint(entry)


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    source = mapping(entry.get("StatBlock")) or entry
    size, kind, alignment = _kind(text(source.get("Type")))
    scores = {name.lower()[:3]: value for name, value in mapping(source.get("Abilities")).items()}
    fields = {
        "size": size,
        "type": kind,
        "alignment": alignment,
        "ac": _noted(source.get("AC")),
        "hp": _noted(source.get("HP")) or text(at(source, "HP", "Notes")).strip("()"),
        **{ability: text(scores.get(ability)) for ability in ABILITIES},
        **{name: text(source.get(field)) for name, field in _LISTS.items()},
        "saves": ", ".join(filter(None, map(_bonus, listed(source.get("Saves"))))),
        "skills": ", ".join(filter(None, map(_bonus, listed(source.get("Skills"))))),
        "description": prose(source.get("Description")),
        "notes": prose(entry.get("Notes")),
    }
    block = StatBlock(text(entry.get("Name") or source.get("Name")), FIFTH, fields, list(_features(source)))
    if text(source.get("Player")).lower() != "player":
        fields["challenge"] = json_values.challenge(source.get("Challenge"))
        return common.monster(block, edition)
    # A player's level is kept in the field for a monster's challenge.
    guesses: list[Message] = []
    level = text(source.get("Challenge"))
    classes = common.classes_named(f"{kind} {alignment}".strip(), level, edition, guesses)
    if not classes and (total := sum(common.levels_in(level))):
        fields["hit_dice"] = str(total)
    fields["type"] = f"humanoid ({kind})" if kind else "humanoid"
    return common.character(block, classes, edition, guesses)


def _kind(line: str) -> tuple[str, str, str]:
    """Splits `Small humanoid (goblinoid, shapechanger), neutral evil` into its fields."""
    kind, *alignment = re.split(r",(?![^()]{0,80}\))", line, maxsplit=1)
    sized = re.match(r"(\w+(?: or \w+)?)\s*(.*)", kind)
    if sized and words("sizes").find(sized[1].split()[0]):
        return sized[1], sized[2], "".join(alignment).strip()
    return "", kind, "".join(alignment).strip()


def _noted(value: Any) -> str:
    figure, notes = text(value), text(at(value, "Notes"))
    if not (figure and notes):
        return figure
    return f"{figure} {notes}" if notes.startswith("(") else f"{figure} ({notes})"


def _bonus(entry: Any) -> str:
    if not isinstance(entry, dict):
        return text(entry)
    return json_values.bonuses({text(entry): entry.get("Modifier")} if "Name" in entry else entry)


def _features(source: dict[str, Any]) -> Iterator[BlockEntry]:
    for field, section in _SECTIONS.items():
        for each in listed(source.get(field)):
            name = common.with_limit(prose(at(each, "Name")), text(at(each, "Usage")).strip("()"))
            yield BlockEntry(section, name, prose(each.get("Content") if isinstance(each, dict) else each))
