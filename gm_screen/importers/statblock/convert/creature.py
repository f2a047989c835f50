"""A stat block made into a creature."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, Creature, Sheet
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.numbers import plain, within
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells, columns
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock import labels
from gm_screen.importers.statblock.convert import (
    actions_5e,
    actions_35,
    armour,
    defences_5e,
    defences_35,
    skills,
)
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.features import sections
from gm_screen.importers.statblock.model import FIFTH, StatBlock
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_LONGEST_FIELD = 3000
_DIE_OF_SIZE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
_HIT_DICE = re.compile(r"(?<![\d/])(\d{1,6}|1/\d{1,2}) ?[dk] ?(\d{1,3})\b")
_CASTING = ("spell_dc", "spell_attack", "caster_level")
_NOT_NOTES = {"size", "type", "ac", "hp", "hit_dice", "saves", *_CASTING, *ABILITIES}
_SAVE = re.compile(r"([a-z]{3,14})[ .:]{0,3}([+-] ?\d{1,3}|\d{1,3})")
_THIRD_SAVES = {"for": "fortitude", "wyt": "fortitude", "ref": "reflex", "wil": "will", "wol": "will"}
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def to_creature(block: StatBlock, edition: Edition) -> ImportedCreature:
    """Converts a block to a creature. A refusal is placed `in-field`, but for `other-edition`."""
    if block.edition != edition.name:
        raise Refusal("other-edition", found=block.edition, played=edition.name)
    fields = {key: plain(columns.storable(text[:_LONGEST_FIELD])) for key, text in block.fields.items()}
    fields = {key: text for key, text in fields.items() if text}
    remarks: list[Message] = []
    with _field("name"):
        creature = columns.with_column(Creature(""), "name", block.name, edition, remarks)
    with _field("size"):
        sheet = Sheet(size=_size(fields, edition, remarks))
    sheet = replace(sheet, type=_type(fields, edition, remarks), abilities=_abilities(fields, remarks))
    with _field("hit_dice"):
        sheet = _with_hit_dice(sheet, fields, remarks)
    with _field("speed"):
        sheet = replace(sheet, speed=_speed(fields.get("speed", ""), remarks))
    with _field("ac"):
        sheet = armour.with_armour(sheet, fields, edition, remarks)
    with _field("saves"):
        sheet = replace(sheet, overrides=_totals(fields, edition, remarks), original=_original(fields))
    sheet = skills.with_skills(sheet, fields, edition, remarks)
    features = [
        replace(each, name=columns.storable(each.name), text=columns.storable(each.text))
        for each in block.features
    ]
    features = list(sections.separated(features))
    with _field("attacks"):
        if edition.name == FIFTH:
            sheet = defences_5e.with_defences(sheet, fields, remarks)
            sheet = actions_5e.with_actions(sheet, fields | {"name": block.name}, features, edition, remarks)
        else:
            sheet, qualities = defences_35.with_defences(sheet, fields)
            rest = fields | {"special_qualities": "; ".join(qualities)}
            sheet = actions_35.with_actions(sheet, rest, features, edition, remarks)
            sheet = defences_35.with_bypassing_attacks(sheet, fields)
    if "unread" in fields:
        remarks.append(message("ward-to-notes", text=fields["unread"]))
    if not sheet.attacks:
        remarks.append(message("block-no-attacks"))
    notes = [
        text if key == "unread" else f"{labels.heading(key, block.language)}: {text}"
        for key, text in fields.items()
        if key not in _NOT_NOTES and not cells.is_nothing(text)
    ]
    own = (*sheet.features, *(feature for each in sheet.attacks for feature in each.features))
    sources = {each.source for each in own if each.source}
    sources |= {each.partition(". ")[2] for each in sources if edition.name != FIFTH} - {""}
    kept = [(each.section, each.name, each.text) for each in features if each.text not in sources]
    notes += _in_sections(kept, block.language)
    if unplayed := dict.fromkeys(each.name for each in own if not (each.is_played or each.minor)):
        remarks.append(message("block-reminders", text=", ".join(unplayed)))
    once = {repr(each): each for each in remarks}
    return ImportedCreature(replace(creature, sheet=sheet, notes="\n".join(notes)), tuple(once.values()))


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(message("in-field", field=name)) from None


def _in_sections(features: list[tuple[str, str, str]], language: str) -> Iterator[str]:
    last = ""
    for section, name, text in features:
        # Without its heading, a reaction would pass for an action.
        if section != last and section in ("bonus_actions", "reactions", "legendary_actions"):
            yield f"{labels.heading(section, language)}:"
        last = section
        yield f"{name}. {text}".strip() if name else text


def _size(fields: dict[str, str], edition: Edition, remarks: list[Message]) -> str:
    if "size" not in fields:
        raise Refusal("field-missing")
    text = simple(fields["size"])
    sizes = [match.lastgroup or "" for match in labels.SIZE.finditer(text)]
    size = sizes[0] if sizes else words("sizes").read(fields["size"], "unknown-size")
    dice = _HIT_DICE.search(simple(f"{fields.get('hit_dice', '')} {fields.get('hp', '')}"))
    # Polish translations use "ogromny" for Huge and for Gargantuan; in 5e the hit die tells which.
    doubtful = edition.name == FIFTH and text.startswith("ogromn")
    if doubtful and dice and int(dice[2]) == _DIE_OF_SIZE["huge"]:
        size = "huge"
    if size not in edition.sizes:
        size = edition.sizes[-1 if size == "colossal" else 0]
    if doubtful or len(sizes) > 1 or (sizes and size != sizes[0]):
        remarks.append(message("block-read-as", text=fields["size"], term=size))
    return size


def _type(fields: dict[str, str], edition: Edition, remarks: list[Message]) -> str:
    text = fields.get("type", "").partition("(")[0].strip()
    parts = re.findall(r"[a-z]+", simple(text))[:8]
    runs = (" ".join(parts[start : start + length]) for start in range(len(parts)) for length in (2, 1))
    known = (kind for each in runs if (kind := words("types").find(each)) in edition.types)
    if kind := next(known, None):
        return kind
    if text and edition.open_types:
        return text[: limits.NAME_LENGTH].lower()
    remarks.append(message("block-no-type"))
    return Sheet().type


def _abilities(fields: dict[str, str], remarks: list[Message]) -> dict[str, int | None]:
    scores: dict[str, int | None] = {}
    for ability in ABILITIES:
        with _field(ability):
            if ability not in fields:
                raise Refusal("field-missing")
            text = fields[ability]
            figure = re.match(r"([+-]?) ?(\d{1,6})(?!\d)", text)
            if not figure and not cells.is_nothing(text.partition("(")[0]):
                raise Refusal("not-a-number", text=text)
            score = int(figure[1] + figure[2]) if figure else None
            if figure and figure[1]:
                score = max(1, 10 + 2 * (score or 0))
                remarks.append(message("block-modifiers-only"))
            scores[ability] = None if score is None else within(score, 0, limits.ABILITY)
    return scores


def _with_hit_dice(sheet: Sheet, fields: dict[str, str], remarks: list[Message]) -> Sheet:
    stated, points = simple(fields.get("hit_dice", "")), simple(fields.get("hp", ""))
    groups = (
        _HIT_DICE.findall(stated) or _HIT_DICE.findall(points.partition(")")[0]) or _HIT_DICE.findall(points)
    )
    die = _DIE_OF_SIZE.get(sheet.size, 8)
    if groups:
        count = sum(int(each) if each.isdecimal() else 1 for each, _ in groups)
        die = int(groups[0][1])
        if len(groups) > 1:
            remarks.append(message("block-dice-summed", n=count))
    elif bare := re.search(r"(\d{1,4}) ?(?:hd|kw)\b", points) or re.fullmatch(r"(\d{1,4})(?: \(.*)?", stated):
        count, die = int(bare[1]), 8
    elif total := re.match(r"\d{1,6}", points):
        each = max(1.0, (die + 1) / 2 + ((sheet.abilities["con"] or 10) - 10) // 2)
        count = min(limits.LEVEL, max(1, round(int(total[0]) / each)))
        remarks.append(message("block-dice-guessed", n=count))
    elif stated or points:
        raise Refusal("not-hit-dice", text=stated or points)
    else:
        raise Refusal("field-missing")
    return replace(sheet, hit_dice=within(count, 1, limits.LEVEL), hit_die=within(die, 2, 20))


def _speed(text: str, remarks: list[Message]) -> int:
    """Reads the first speed that is not 0, so that a shark or a ghost has the one that it uses."""
    found = re.findall(
        r"(?<![\d,.])(\d{1,3}(?:[.,]\d)?)(?!\d) ?(m\b|metr)?", re.sub(r"\([^()]*\)", "", simple(text))
    )
    if not found:
        remarks.append(message("block-no-speed", n=Sheet().speed))
        return Sheet().speed
    figures = ((float(figure.replace(",", ".")), unit) for figure, unit in found)
    feet = (round(figure / 1.5) * 5 if unit else int(figure) for figure, unit in figures)
    return within(next(filter(None, feet), 0), 0, limits.BONUS)


def _totals(fields: dict[str, str], edition: Edition, remarks: list[Message]) -> dict[str, int]:
    totals: dict[str, int] = {}
    saves = simple(fields.get("saves", ""))
    if asides := re.findall(r"\(([^()]*[a-z][^()]*)\)", saves):
        remarks.append(message("block-part-unread", text=fields["saves"], rest="; ".join(asides)))
    saves = re.sub(r"\([^()]*\)", "", saves)
    if edition.name != FIFTH:
        # What follows the three saves is read with the defences.
        saves = defences_35.AFTER_SAVES.split(saves)[0]
        if base := re.match(r"\+?(\d{1,3})\b", fields.get("base_attack", "")):
            totals["base_attack"] = int(base[1])
    for name, figure in _SAVE.findall(saves):
        ability = words("abilities").find(name)
        key = (ability and f"save_{ability}") if edition.name == FIFTH else _THIRD_SAVES.get(name[:3])
        if key:
            totals.setdefault(key, int(figure.replace(" ", "")))
        else:
            cells.leave_to_gm(f"{name} {figure}", remarks)
    if not _SAVE.search(saves) and not cells.is_nothing(fields.get("saves", "")):
        cells.leave_to_gm(fields["saves"], remarks)
    for key in _CASTING:
        if stated := re.match(r"[+-]?\d{1,3}", fields.get(key, "")):
            totals[key] = int(stated[0])
    return totals


def _original(fields: dict[str, str]) -> dict[str, str]:
    points, dice = fields.get("hp", ""), fields.get("hit_dice", "")
    if both := re.fullmatch(r"([^()]+?) ?\((\d+) ?(?:hp|pw)\)", dice[:100]):
        points, dice = points or both[2], both[1]
    rating = re.match(r"\d{1,2}(?:[/.]\d{1,3})?", fields.get("challenge", "").replace("⁄", "/"))
    stated = {
        "ac": fields["ac"][:200],
        "hp": (f"{points} ({dice})" if points.isdecimal() and dice else points or dice)[:200],
        "challenge": _FRACTIONS.get(rating[0], rating[0].removesuffix(".0")) if rating else "",
    }
    return {key: text for key, text in stated.items() if text}
