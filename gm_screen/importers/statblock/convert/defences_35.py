"""Reads a 3.5 block's resistances, immunities, vulnerabilities and damage reduction, in whichever line."""

import re
from collections.abc import Iterator, Mapping

from gm_screen.domain.creature import PHYSICAL, DamageReduction, Resistance, Sheet
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert.attack_prose import damage_type, simple
from gm_screen.srd.glossary import words

_OPENINGS = {
    "resistances": r"(?:energy )?(?:resistances?|resist(?:ant)?|odpornosci?)",
    "immunities": r"immunity|immunities|immune|niewrazliwosci?",
    "vulnerabilities": r"vulnerability|vulnerabilities|vulnerable|weakness(?:es)?|podatnosci?|wrazliwosci?",
    "damage_reduction": r"damage reduction|dr|redukcja obrazen",
}
_LIST = "|".join(f"(?P<{name}>{each})" for name, each in _OPENINGS.items())
_OPENING = re.compile(rf"(?:{_LIST})\b:? (?:to |to$|na )?+(?!czary)")
_REVERSED = re.compile(rf"(?P<kinds>[a-z ,]+?) (?:{_LIST})(?P<amount> \d{{1,3}})?")
_BREAK = re.compile(
    r"(;(?![^()]*\)))|,(?![^()]*\))"
    r"|(?<=\d) (?=immun|resist|vulnera|weakness|spell resis|damage reduc|dr \d|sr \d|regenera|fast healing)"
    r"|(?<=[a-z-]) (?=(?:immun\w+|resistance|vulnerab\w+) to |(?:immune|resist) [a-z]|[ds]r \d)"
)
AFTER_SAVES = re.compile(r"[;,](?![^()]*\))(?! ?(?i:fort|wyt|ref|wil|wol))")
_AND = re.compile(r"(?:^| )(?:and|or|i|oraz) (?![^()]*\))")
_CONDITIONS = {
    "paralysis": "paralyzed", "petrification": "petrified", "stunning": "stunned", "stun": "stunned",
    "charm": "charm", "death": "death", "polymorph": "polymorph", "blindness": "blinded",
    "deafness": "deafened", "fatigue": "fatigued", "exhaustion": "exhausted", "nausea": "nauseated",
    "confusion": "confused", "daze": "dazed", "dazing": "dazed", "mind affecting": "mind",
}  # fmt: skip
_WORDED = {"resistances": "resistance to", "immunities": "immunity to", "vulnerabilities": "vulnerability to"}
_NOT_A_KIND = re.compile(r"(?:spell|turn|channel) resistance|\w+ traits$|sr \d")
_IMMUNE_TO_POISON = ("construct", "elemental", "ooze", "plant", "undead")


def with_defences(sheet: Sheet, fields: Mapping[str, str]) -> tuple[Sheet, list[str]]:
    """Gives the sheet its defences. Returns the other qualities too, with each defence that was not read."""
    found: dict[str, list[Resistance]] = {name: [] for name in _WORDED}
    others: list[str] = []
    for column, items in _lists(fields):
        if column == "damage_reduction":
            if not sheet.damage_reduction and (reduction := _reduction(items[0])):
                sheet = replace(sheet, damage_reduction=reduction)
            else:
                others.append(f"DR {items[0]}")
        elif column:
            found[column] += _resistances(column, items, others)
        else:
            others += items
    found["immunities"] += [Resistance("poison")] * (sheet.type in _IMMUNE_TO_POISON)
    resistances, immunities, vulnerabilities = (tuple(dict.fromkeys(each)) for each in found.values())
    return replace(
        sheet, resistances=resistances, immunities=immunities, vulnerabilities=vulnerabilities
    ), others


def _lines(fields: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yields each line that may hold a defence, with the list that its label opens."""
    yield "", fields.get("special_qualities", "")
    yield from ((name, fields.get(name, "")) for name in _OPENINGS)
    if not cells.is_nothing(fields.get("spell_resistance", "")):
        yield "", f"SR {fields['spell_resistance']}"
    # The later form goes on after the hit points and the saves.
    yield "", re.sub(r"^[^;,(]*(?:\([^()]*\))?(?: each)?", "", fields.get("hp", ""))
    yield "", "".join(AFTER_SAVES.split(fields.get("saves", ""), maxsplit=1)[1:])


def _lists(fields: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    """Groups the items of all lines under the defence that they belong to, or under none."""
    for label, line in _lines(fields):
        column, items = label, list[str]()
        for item in filter(None, _BREAK.split(simple(line).strip(" ."))):
            item = item.strip(" .")
            opening, reverse = _OPENING.match(item), None if label else _REVERSED.fullmatch(item)
            is_own = bool(_NOT_A_KIND.search(item))
            # Among the qualities, a list ends at the first item that is no kind of harm.
            goes_on = column == label or _AND.match(item) or _kind(re.split(r" \d| and ", item)[0], column)
            if item == ";" or opening or reverse or is_own or not goes_on or column == "damage_reduction":
                yield from [(column, items)] * bool(items)
                column, items = label, []
            if item == ";" or cells.is_nothing(item):
                continue
            if is_own:
                yield "", [item[opening.end() :] if opening else item]
            elif opening:
                column, items = opening.lastgroup or "", [item[opening.end() :]]
            elif reverse and not reverse["damage_reduction"] and not column:
                named = next(each for each in _WORDED if reverse[each])
                yield named, [reverse["kinds"] + (reverse["amount"] or "")]
            elif column == "damage_reduction" and not item[0].isdecimal():
                yield "", [item]
            else:
                items.append(item)
        yield from [(column, items)] * bool(items)


def _kind(text: str, column: str) -> str:
    name = re.sub(r"^(?:all|magic(?:al)?) | (?:damage|effects?|attacks?|spells)$", "", text.strip())
    kind = words("damage").find(name) or (damage_type(name) if name.isalpha() else "")
    if kind and kind != "psychic":
        return kind
    if column != "immunities":
        return ""
    return _CONDITIONS.get(name) or words("immunities").find(name) or words("conditions").find(name) or ""


def _resistances(column: str, items: list[str], others: list[str]) -> Iterator[Resistance]:
    """Reads `acid 10, cold and fire 5`, where a kind with no amount takes the next one's."""
    waiting: list[tuple[str, str]] = []
    others += [_WORDED[column]] * (not any(items))
    items = [re.sub(r"^weapon damage$", " and ".join(PHYSICAL), each) for each in items]
    for part in (each for item in items for each in _AND.split(item) if each):
        name, amount = (
            (stated[1], int(stated[2])) if (stated := re.fullmatch(r"(.+?) (\d{1,3})", part)) else (part, 0)
        )
        if not (kind := _kind(name, column)) or (amount and column != "resistances"):
            others.append(f"{_WORDED[column]} {part}")
        elif column != "resistances":
            yield Resistance(kind)
        elif amount:
            yield from (Resistance(each, amount) for each, _part in (*waiting, (kind, part)))
            waiting = []
        else:
            waiting.append((kind, part))
    others += (f"{_WORDED[column]} {part}" for _kind, part in waiting)


def _reduction(text: str) -> DamageReduction | None:
    try:
        return cells.damage_reduction(re.sub("/ ?(?:none)?$", "/-", text)) if "/" in text else None
    except Refusal:
        return None


def with_bypassing_attacks(sheet: Sheet, fields: Mapping[str, str]) -> Sheet:
    """Gives a creature's attacks its alignment subtypes, and natural ones the magic of its own DR."""
    aligned = re.findall(
        r"\b(?:good|evil|lawful|chaotic)\b", simple(fields.get("type", "")).partition("(")[2]
    )
    bypass = sheet.damage_reduction.bypass if sheet.damage_reduction else ()
    natural = ["magic"] * ("magic" in bypass or "epic" in bypass) + ["epic"] * ("epic" in bypass)
    attacks = []
    for each in sheet.attacks:
        gained = aligned if each.weapon or each.ranged else aligned + natural
        attacks.append(replace(each, qualities=tuple(dict.fromkeys([*each.qualities, *gained]))))
    return replace(sheet, attacks=tuple(attacks))
