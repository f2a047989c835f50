"""Monsters and characters in the XML of Fight Club 5 and Game Master 5."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import number
from gm_screen.importers.lenient_json import DEEPEST
from gm_screen.importers.result import ImportedCreature, ImportResult, Progress, each_entry
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition

_OPENING = re.compile(
    r"(?:\s|<\?[^>]*+>|<!--(?>.*?-->))*+<(?:!DOCTYPE\s+)?(?:compendium|campaign|monsters?|npc|pc|data)\b",
    re.DOTALL | re.IGNORECASE,
)
_BARE_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x\w+);)", re.DOTALL
)
_CREATURES = ("monster", "npc", "pc")
_SIZES = {"T": "tiny", "S": "small", "M": "medium", "L": "large", "H": "huge", "G": "gargantuan"}
_SECTIONS = {"trait": "traits", **common.SECTIONS}
_FIELDS = {
    "resistances": "resist",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
    "condition_immunities": "conditionimmune",
    "saves": "save",
    "skills": "skill",
    "challenge": "cr",
    "hit_dice": "hd",
    **{name: name for name in ("type", "alignment", "ac", "hp", "speed", "senses", "languages", *ABILITIES)},
    **{name: name for name in ("spells", "description")},
}
_RESTS = {"SHORT": common.AFTER_A_REST, "LONG": "1/Day"}


def looks_like(text: str) -> bool:
    return bool(_OPENING.match(text)) or (text.lstrip().startswith("<?xml") and "<html" not in text[:2000])


def read(text: str, file: str, edition: Edition, progress: Progress) -> ImportResult:
    root = _parsed(text, file, progress)
    creatures = [each for each in root.iter() if each.tag in _CREATURES and each.find("name") is not None]
    if not creatures:
        raise Refusal("xml-without-monsters")
    common.require_fifth(edition)
    entries = [{"name": _text(each, "name"), "element": each} for each in creatures]
    imported = each_entry(entries, lambda entry: _read_entry(entry["element"], edition), file, progress)
    others = sum(len(each) > 0 and each.tag not in _CREATURES for each in root)
    if others and root.tag not in _CREATURES:
        imported.remarks.append(message("others-passed-over", file=file, n=others))
    return imported


def _parsed(text: str, file: str, progress: Progress) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    # It is decoded already, whatever its declaration says; and hand-written files have a bare "&".
    text = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text)
    text = _BARE_AMPERSAND.sub(lambda match: "&amp;" if match[0] == "&" else match[0], text)
    events: Any = iterparse(io.StringIO(text), ("start", "end"))
    depth = 0
    try:
        for event, element in events:
            depth += 1 if event == "start" else -1
            if depth > DEEPEST:
                raise Refusal("nested-too-deeply", n=DEEPEST)
            element.tag = element.tag.rpartition("}")[2].lower()
            progress(0, 1)
    except ParseError as error:
        row, column = error.position
        raise Refusal("broken-xml").at(message("in-line", file=file, row=row, column=column + 1)) from None
    except DefusedXmlException:
        raise Refusal("xml-with-entities") from None
    root: Element = element
    return root


def _text(element: Element, tag: str, between: str = ", ") -> str:
    return between.join(filter(None, ("".join(each.itertext()).strip() for each in element.findall(tag))))


def _read_entry(element: Element, edition: Edition) -> ImportedCreature:
    fields = {name: _text(element, tag) for name, tag in _FIELDS.items()}
    # Game Master 5 saves the same things under other names.
    scores = dict(zip(ABILITIES, _text(element, "abilities").split(","), strict=False))
    fields |= {ability: score for ability, score in scores.items() if not fields[ability]}
    size, armour = _text(element, "size"), _text(element, "armor")
    fields["size"] = (_SIZES | dict(zip("012345", _SIZES.values(), strict=True))).get(size.upper(), size)
    fields["hp"] = fields["hp"] or _text(element, "hpmax")
    fields["ac"] += f" ({armour})" if armour and fields["ac"] else ""
    fields["challenge"] = json_values.challenge(fields["challenge"].replace("00", "0"))
    fields["spells"] = re.sub(r", ?", ", ", fields["spells"])
    if passive := _text(element, "passive"):
        fields["senses"] = f"{fields['senses']}, passive Perception {passive}".removeprefix(", ")
    name = _text(element, "name")
    block = StatBlock(_text(element, "label") or name, FIFTH, fields, list(_features(element)))
    if element.tag != "pc":
        return common.monster(block, edition)
    guesses: list[Message] = []
    classes = common.classes_named(name, _text(element, "level"), edition, guesses)
    return common.character(block, classes, edition, guesses)


def _features(element: Element) -> Iterator[BlockEntry]:
    slots = _slots(_text(element, "slots"))
    for each in element:
        if section := _SECTIONS.get(each.tag):
            name, description = _text(each, "name"), json_values.prose(_text(each, "text", "\n"))
            if bonus := re.fullmatch(r"(?i)(.+) \(bonus action\)", name):
                name, section = bonus[1], "bonus_actions"
            if name == "Spellcasting" and "slot" not in description:
                description, slots = f"{description}\n{slots}".strip(), ""
            description = description or _attack_text(_text(each, "attack", "\n").partition("\n")[0])
            yield BlockEntry(section, common.with_limit(name, _limit(_text(each, "recharge"))), description)


def _slots(listed: str) -> str:
    """Reads the spell slots. The first number counts cantrips."""
    counts = enumerate(map(number, listed.split(",")[1:10]), 1)
    return "\n".join(common.spell_level(level, n, "").rstrip(":") for level, n in counts if n)


def _attack_text(roll: str) -> str:
    """Words `Bite|5|1d6+3` as prose, for an action that has no description."""
    _name, _bar, figures = roll.partition("|")
    bonus, _bar, dice = figures.partition("|")
    if (total := number(bonus)) is None or not dice.strip():
        return ""
    return f"Melee Weapon Attack: {total:+} to hit. Hit: {common.damage_text(Dice.parse(dice), '')}."


def _limit(recharge: str) -> str:
    if rolled := re.fullmatch(r"[Dd]([1-6])", recharge):
        return common.recharge(rolled[1])
    return _RESTS.get(recharge.upper()) or (recharge.title() if "/" in recharge else "")
