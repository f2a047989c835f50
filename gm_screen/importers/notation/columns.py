"""The roster's columns. The spreadsheet, the `set` command and the editor all read through here."""

import re
from functools import partial
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, Creature, Sheet
from gm_screen.domain.messages import Message, Refusal
from gm_screen.domain.names import one_line
from gm_screen.domain.numbers import plain, whole_number
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells, features, lists, merging, skills
from gm_screen.importers.notation.attack_line import read_attacks
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

TOTALS = ("medicine", "fortitude", "reflex", "will", "spell_dc", "spell_attack")
RESISTANCE_COLUMNS = ("resistances", "immunities", "vulnerabilities")
_IDENTITY = ("name", "side", "group", "player", "notes", "xp", "own_dice", "away", "hidden", "defends_itself")
_SHEET = (
    "size", "type", "classes", "hit_dice", "armour", "shield", "natural_armour", "speed", "saves", "attacks",
    "damage_reduction", "powers", "regeneration", "routine", "counters", "spells", "skills",
    "challenge", *ABILITIES, *TOTALS, *RESISTANCE_COLUMNS,
)  # fmt: skip
COLUMNS = (*_IDENTITY, *_SHEET)
_BLANK = Sheet()


def storable(text: str) -> str:
    """Replaces NULs and lone surrogates, which can be pasted but not written to a file."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def with_column(
    creature: Creature, column: str, text: str, edition: Edition, remarks: list[Message]
) -> Creature:
    """Sets one column from text; empty text restores the default. Guesses are added to `remarks`."""
    text = text.strip()
    if column in _IDENTITY:
        return replace(creature, **{column: _identity(creature, column, text)})
    sheet, listed = creature.sheet, "" if cells.is_nothing(text) else storable(text)
    match column:
        case "spells":
            sheet = lists.with_spells(sheet, listed, edition)
        case "skills":
            sheet = skills.with_skills(sheet, listed, edition, remarks)
        case "counters":
            sheet = lists.with_counters(sheet, listed, edition)
        case "powers":
            typed = features.powers(listed, edition)
            sheet = replace(sheet, features=merging.with_powers(sheet.features, typed, edition, remarks))
        case "regeneration":
            healing = features.regeneration(listed, edition) if listed else None
            sheet = replace(sheet, features=merging.with_regeneration(sheet.features, healing))
        case _:
            sheet = replace(sheet, **_sheet(sheet, column, text, edition, remarks))
    return replace(creature, sheet=sheet)


def _identity(creature: Creature, column: str, text: str) -> Any:
    match column:
        case "name" if not one_line(text):
            raise Refusal("name-needed")
        case "side":
            return words("sides").read(text, "unknown-side") if text else creature.side
        case "notes":
            return storable(text)
        case "xp":
            bare = re.sub(r"(?i) ?(xp|pd)$", "", text)
            return 0 if cells.is_nothing(bare) else whole_number(bare, 0, limits.EXPERIENCE)
        case "own_dice":
            return cells.yes_or_no(text) if text else None
        case "away" | "hidden" | "defends_itself":
            return cells.yes_or_no(text)
    return one_line(text)


def _sheet(sheet: Sheet, column: str, text: str, edition: Edition, remarks: list[Message]) -> dict[str, Any]:
    value: Any
    nothing = cells.is_nothing(text)
    match column:
        case _ if column in ABILITIES:
            return {"abilities": {**sheet.abilities, column: _score(text)}}
        case _ if column in TOTALS:
            others = {key: total for key, total in sheet.overrides.items() if key != column}
            own = {} if nothing else {column: whole_number(text, -limits.BONUS, limits.BONUS)}
            return {"overrides": others | own}
        case "saves":
            others = {key: total for key, total in sheet.overrides.items() if not key.startswith("save_")}
            return {"overrides": others | cells.saves(text)}
        case "challenge":
            printed = {key: said for key, said in sheet.original.items() if key != column}
            return {"original": printed if nothing else printed | {column: cells.challenge(text)}}
        case "hit_dice":
            return dict(zip(("hit_dice", "hit_die"), cells.hit_dice(text), strict=True))
        case _ if nothing:
            value = getattr(_BLANK, column)
        case "immunities":
            value = cells.resistances(text, partial(cells.immunity, edition=edition))
        case _ if column in RESISTANCE_COLUMNS:
            value = cells.resistances(text)
        case "routine":
            value = features.routine(storable(text))
        case "size":
            value = words("sizes").read(text, "unknown-size", edition.sizes)
        case "type":
            value = creature_type(text, edition)
        case "classes":
            value = cells.classes(text, edition, remarks)
        case "armour":
            value = cells.gear(text, edition.armour_names, "unknown-armour")
        case "shield":
            value = cells.gear(text, edition.shield_names, "unknown-shield")
        case "natural_armour":
            value = whole_number(text, 0, limits.BONUS)
        case "speed":
            value = cells.speed(text, remarks)
        case "attacks":
            value = read_attacks(text, edition, remarks)
        case _:
            value = cells.damage_reduction(text)
    return {column: value}


def _score(text: str) -> int | None:
    if not text:
        return 10
    if cells.is_nothing(text):
        return None
    # Sheets often show the modifier beside the score; a modifier alone would pass for a very low score.
    score = re.sub(r"(?<=\d)(?: ?\([+-]? ?\d+\)|(?: | ?/ ?)[+-]\d+)$", "", plain(text))
    if score.startswith(("+", "-")):
        raise Refusal("modifier-not-score", text=text)
    return whole_number(score, 0, limits.ABILITY)


def creature_type(text: str, edition: Edition) -> str:
    bare = text.partition("(")[0].strip() or text
    if edition.open_types:
        return words("types").find(bare) or one_line(text)
    return words("types").read(bare, "unknown-type", edition.types)
