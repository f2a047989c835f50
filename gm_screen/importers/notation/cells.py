"""Readers of the small notations on a sheet: classes, Hit Dice, gear, saves and resistances."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from itertools import permutations

from gm_screen.domain import limits
from gm_screen.domain.creature import PHYSICAL, ClassLevel, DamageReduction, Gear, Resistance
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import fold, nearest
from gm_screen.domain.numbers import plain, whole_number, within
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary, words

_NOTHING = {"", "-", "--", "none", "no", "n/a", "na", "null", "brak", "nie"}
_NO_GEAR = re.compile(r"unarmou?red|no (armou?r|shield)|bez (zbroi|pancerza|tarczy)|false|falsz|0")
_CLASS = re.compile(
    r"(?:(?P<before>\d{1,6})(?:st|nd|rd|th)?[ .-]*(?:(?:level|lvl|lv|poz(?:iom)?)\b[ .]*)?)?"
    r"(?P<name>[^\W\d][^\d()]*?)(?: ?\((?![dk]\d)[^()]*\))?(?: (?:level|lvl|lv|poz(?:iom)?)\.?)? ?"
    r"(?P<after>\d{1,6})?(?: ?\(?[dk](?P<die>\d{1,3})\)?)?",
    re.IGNORECASE,
)
_HIT_DICE = re.compile(r"(\d{1,6}|1[/⁄]\d|0[.,]\d+)? ?(?:[dk](\d{1,3}))?(?: ?[+-] ?\d{1,6})?", re.IGNORECASE)
_MITHRAL = re.compile(r"\(?\b(?:z )?mith?r[ai]l\w*\)?", re.IGNORECASE)
_TYPO = 0.8
_MOST_ENHANCEMENT = 20


def is_nothing(text: str) -> bool:
    return fold(plain(text)) in _NOTHING


def leave_to_gm(text: str, remarks: list[Message]) -> None:
    """Adds a remark on a part of a cell that is not played. An import keeps the cell in the notes."""
    remarks.append(message("left-to-gm", text=text))


def items(text: str, separators: str = ",;\n") -> list[str]:
    return [item for part in re.split(f"[{separators}]", text) if not is_nothing(item := part.strip())]


def yes_or_no(text: str) -> bool:
    return not is_nothing(text) and words("answers").read(text, "not-yes-or-no") == "yes"


def find_gear(glossary: Glossary, text: str) -> str | None:
    """Finds gear by name, also as `Crossbow, light`, `kusza lekka` or `leather armor`."""
    parts = re.findall(r"[^\s,()]+", text)
    bare = [part for part in parts if fold(part) not in ("armor", "armour", "zbroja", "pancerz")]
    orders = [order for each in (parts, bare) for order in (permutations(each) if len(each) <= 3 else [each])]
    return next(filter(None, (glossary.find(" ".join(order)) for order in orders if order)), None)


def enhancement(text: str) -> int:
    return whole_number(text, 0, _MOST_ENHANCEMENT)


def gear(text: str, glossary: Glossary, unknown: str) -> Gear | None:
    if is_nothing(text) or _NO_GEAR.fullmatch(fold(text)):
        return None
    name, bonus = re.sub(r"(?i) ?\((?:AC|KP) ?\+?\d+\)", "", plain(text)), 0
    # The campaign's own gear may have the word in its name.
    if mithral := bool(_MITHRAL.search(name)) and not glossary.find(re.sub(r"\+ ?\d+", "", name)):
        name = " ".join(_MITHRAL.sub(" ", name).split())
    if words("answers").find(name) == "yes" and glossary.find("shield"):
        name = "shield"
    if match := re.search(r"^\+ ?(\d+) |\(?\+ ?(\d+)\)?$", name):
        name, bonus = name.replace(match[0], " ").strip(), enhancement(match[1] or match[2])
    return Gear(find_gear(glossary, name) or glossary.read(name, unknown), bonus, mithral)


def classes(text: str, edition: Edition, remarks: list[Message]) -> tuple[ClassLevel, ...]:
    # `Fighter (7)`, `Fighter: 7`, `Fighter 7.0` and `Ranger 5 Rogue 2` are brought to the usual form.
    text = re.sub(r"\((\d+)\)|: ?(\d+)|(\d+)\.0+\b", r" \1\2\3", plain(text.replace("\n", "/")))
    text = re.sub(r"(?<=[^\W\d] )(\d+) (?![dk]\d)(?=[^\W\d]+ \d)", r"\1/", plain(text))
    found = tuple(_class_level(part, edition, remarks) for part in items(text, "/,;+&"))
    within(sum(each.level for each in found), 0, limits.LEVEL)
    merged: dict[str, ClassLevel] = {}
    for each in found:
        earlier = merged[each.name].level if each.name in merged else 0
        merged[each.name] = ClassLevel(each.name, each.level + earlier, each.hit_die)
    return tuple(merged.values())


def _class_level(text: str, edition: Edition, remarks: list[Message]) -> ClassLevel:
    match = _CLASS.fullmatch(text) if len(text) <= limits.NAME_LENGTH else None
    if not match or (match["before"] and match["after"]):
        raise Refusal("not-classes", text=text)
    name, level = match["name"].strip(" :"), match["before"] or match["after"]
    if level is None:
        remarks.append(message("assumed-level-one", text=name))
    count = whole_number(level or "1", 1, limits.LEVEL)
    if class_id := edition.class_names.find(name):
        return ClassLevel(class_id, count, edition.classes[class_id].hit_die)
    if match["die"]:
        return ClassLevel(name, count, within(int(match["die"]), 2, 20))
    if close := nearest(name, (spelling for spelling, _ in edition.class_names.spellings()), _TYPO):
        raise Refusal("unknown-class", text=name, nearest=close)
    remarks.append(message("assumed-hit-die", text=name))
    return ClassLevel(name, count, 8)


def hit_dice(text: str) -> tuple[int, int]:
    """Reads the count and the die. A fraction of a die counts as one."""
    if is_nothing(text):
        return 0, 8
    # Stat blocks put the hit points beside them: "27 (6d8)", "6d8+12 (39 hp)".
    bare = re.sub(r"(?i)^\d+ ?\((\d+[dk].*)\)$| ?\(\d+(?: ?(?:hp|pż|pw))?\)$", r"\1", plain(text))
    match = _HIT_DICE.fullmatch(bare)
    if not match or not (match[1] or match[2]):
        raise Refusal("not-hit-dice", text=text)
    count = int(match[1]) if match[1] and match[1].isdecimal() else 1
    return within(count, 0, limits.LEVEL), within(int(match[2] or 8), 2, 20)


def challenge(text: str) -> str:
    """Reads `5`, `1/4`, `¼` or `0.25`. The XP that a stat block puts after it is left out."""
    bare = re.sub(r"(?i)^(?:cr|sw) ?| ?\(.*\)$", "", plain(unicodedata.normalize("NFKC", text)))
    if not re.fullmatch(r"[0-9]{1,2}(?:[/⁄][1-9]0?|[.,][0-9]{1,3})?", bare):
        raise Refusal("not-a-challenge", text=text)
    rating = Fraction(bare.replace("⁄", "/").replace(",", ".")).limit_denominator(10)
    if rating > 1 and rating.denominator > 1:
        raise Refusal("not-a-challenge", text=text)
    return str(rating)


def speed(text: str, remarks: list[Message]) -> int:
    """Reads the first speed, in feet. Metres are taken as the books convert them, 1.5 to 5 ft."""
    first, *others = re.split(r"[,;] (?=[^\W\d])| (?=\()", plain(text), maxsplit=1)
    if others:
        leave_to_gm(others[0], remarks)
    if match := re.fullmatch(r"(?i)(\d{1,3}(?:[.,]\d)?) ?(?:m|met(?:r|er)\w*)\.?", first):
        return within(round(float(match[1].replace(",", ".")) / 1.5) * 5, 0, limits.BONUS)
    return whole_number(re.sub(r"(?i) ?(ft|feet|st[oó]p\w?|')\.?$", "", first), 0, limits.BONUS)


def saves(text: str) -> dict[str, int]:
    totals = {}
    for part in items(re.sub(r"(?<=\d) (?=[^\W\d])", ",", plain(text))):
        match = re.fullmatch(r"([^\W\d]+)[ .:]*([+-]? ?\d+)", part)
        if not match:
            raise Refusal("not-saves", text=part)
        total = whole_number(match[2], -limits.BONUS, limits.BONUS)
        if (column := words("columns").find(match[1])) in ("fortitude", "reflex", "will"):
            totals[column] = total
        else:
            totals[f"save_{words('abilities').read(match[1], 'unknown-ability')}"] = total
    return totals


def _damage_type(name: str) -> str:
    return words("damage").read(name, "unknown-damage-type")


def immunity(name: str, edition: Edition) -> str:
    """Reads a damage type, a condition, or a kind of effect such as `sleep`."""
    damage, conditions, tags = words("damage"), words("conditions"), words("immunities")
    found = damage.find(name) or tags.find(name) or conditions.find(name)
    # Polish has one word for 3.5's condition and for 5e's levels of exhaustion.
    if found == "exhausted" and found not in edition.conditions:
        return "exhaustion"
    if found:
        return found
    known = [*damage.spellings(), *conditions.spellings(edition.srd_conditions), *tags.spellings()]
    raise Refusal("unknown-immunity", text=name, nearest=nearest(name, dict(known)))


def resistances(text: str, read_type: Callable[[str], str] = _damage_type) -> tuple[Resistance, ...]:
    """Reads `fire 10, cold; piercing and slashing from nonmagical attacks that aren't silvered`."""
    found = []
    for clause in items(fold(plain(text)), ";\n"):
        listed, *rest = re.split(r" ?\(?\b(?:from|unless|od broni|chyba ze)\b", clause, maxsplit=1)
        unless = _exceptions(rest[0]) if rest else ()
        for part in items(re.sub(r"\b(and|i|oraz)\b|/", ",", listed)):
            match = re.fullmatch(r"(.+?)(?: damage)? ?(\d{1,4})?", part)
            name, amount = (match[1], int(match[2] or 0)) if match else (part, 0)
            damage_type = read_type(name)
            # "fire, slashing from nonmagical attacks" spares only the weapons.
            found.append(Resistance(damage_type, amount, unless if damage_type in PHYSICAL else ()))
    return tuple(found)


def _exceptions(text: str) -> tuple[str, ...]:
    parts = re.findall(r"[a-z]+", re.sub(r"\b(non-?|nie)(?=magic)", "", text))
    qualities = tuple(dict.fromkeys(filter(None, map(words("qualities").find, parts))))
    if not qualities or "wielded" in parts:
        raise Refusal("not-a-ward", text=text.strip())
    return qualities


def damage_reduction(text: str) -> DamageReduction | None:
    if is_nothing(text):
        return None
    match = re.fullmatch(r"(?:dr |ro )?(\d{1,4})(?: ?/ ?(.*))?", fold(plain(text)))
    if not match:
        raise Refusal("not-damage-reduction", text=text)
    bypass = []
    for part in items(re.sub(r"\b(and|or|i|lub|albo)\b", ",", match[2] or "")):
        name = "magic" if re.fullmatch(r"\+\d", part) else part
        kind = words("damage").find(name)
        bypass.append(kind if kind in PHYSICAL else words("qualities").read(name, "unknown-quality"))
    return DamageReduction(int(match[1]), tuple(bypass), bool(re.search(r"\b(and|i)\b", match[2] or "")))
