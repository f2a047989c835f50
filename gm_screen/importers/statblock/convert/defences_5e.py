"""Reads a 5e block's resistances, immunities and vulnerabilities."""

import re
from collections.abc import Iterator, Mapping

from gm_screen.domain.creature import PHYSICAL, Resistance, Sheet
from gm_screen.domain.messages import Message, message
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert.attack_prose import damage_type, simple
from gm_screen.importers.statblock.features import polish
from gm_screen.importers.statblock.features.wording import CONDITIONS
from gm_screen.srd.glossary import words

_JOINERS = {"and", "or", "damage", "to", "i", "oraz", "od", "na", "obrazenia", "energy"}
_NONMAGICAL = re.compile(r"non-? ?magic\w*|niemagiczn\w*|(?:n't|not) magic\w*|mundane")
_METALS = {"silver": "silver|srebr", "adamantine": "adamant", "cold-iron": "cold[ -]?iron|zimnego zelaza"}
_PROVISO = re.compile(
    r"\b(?:from|while|when|except|unless|that|made|wielded|if|with|zadawane|z)\b|\(|non-? ?magic|mundane"
)
_PLAIN_PROVISO = re.compile(
    r"\b(?:from|that|which|are(?:n'?t)?|is(?:n'?t)?|not?n?|made|with|of|by|attacks?|weapons?|damage|and|or|nor"
    r"|un|non\w*|zadawan\w+|z|od|atak\w*|bron\w*|nie|sa|ktore|i|lub)\b"
)
_CONDITIONS = {
    "exhausted": "exhaustion", "fatigue": "exhaustion", "paralysed": "paralyzed", "paralysis": "paralyzed",
    "petrification": "petrified", "blindness": "blinded", "deafness": "deafened", "charm": "charmed",
    "oczarowany": "charmed", "przestraszony": "frightened", "ogluchly": "deafened",
}  # fmt: skip


def with_defences(sheet: Sheet, fields: Mapping[str, str], remarks: list[Message]) -> Sheet:
    def listed(*lines: str) -> tuple[Resistance, ...]:
        clauses = ((name, each) for name in lines for each in cells.items(fields.get(name, ""), ";"))
        return tuple(dict.fromkeys(each for name, text in clauses for each in _clause(text, name, remarks)))

    return replace(
        sheet,
        resistances=listed("resistances"),
        immunities=listed("immunities", "condition_immunities"),
        vulnerabilities=listed("vulnerabilities"),
    )


def _condition(text: str) -> str:
    word = polish.condition(text) or _CONDITIONS.get(text, text)
    if word in (*CONDITIONS, "exhaustion"):
        return word
    return words("immunities").find(text) or ""


def _clause(clause: str, line: str, remarks: list[Message]) -> Iterator[Resistance]:
    """Reads `cold, slashing from nonmagical attacks`. The 2024 form lists conditions among the immunities."""
    text, unread = simple(clause).replace("b/p/s", ", ".join(PHYSICAL)).strip(" ."), list[str]()
    items = [each.strip() for each in re.split(r",(?![^()]*\))", text)]
    if line.endswith("immunities"):
        for item in list(items):
            named = [_condition(each.strip()) for each in re.split(r"\b(?:and|i) ", item) if each]
            if named and all(named):
                yield from map(Resistance, named)
                items.remove(item)
    # "Charmed (with Mind Blank)" holds only at times.
    unread += (each for each in items if "(" in each and not _NONMAGICAL.search(each))
    text = ", ".join(each for each in items if each not in unread)
    listed = _PROVISO.split(text)[0]
    proviso, unless = text[len(listed) :], tuple[str, ...]()
    parts = [each for each in re.findall(r"\w+", listed) if each not in _JOINERS]
    unread += (each for each in parts if not damage_type(each))
    kinds = [kind for each in parts if (kind := damage_type(each))]
    if _NONMAGICAL.search(text) and "(from" not in text and "while" not in text:
        unless = ("magic", *(metal for metal, word in _METALS.items() if re.search(word, proviso)))
        rest = re.sub(rf"\w*(?:{'|'.join(_METALS.values())})\w*", "", _NONMAGICAL.sub("", proviso))
        for word in re.findall(r"[\w']+", _PLAIN_PROVISO.sub("", rest)):
            kinds += filter(None, [damage_type(word)])
            unread += [] if damage_type(word) else [proviso]
        kinds += PHYSICAL * (not set(PHYSICAL) & set(kinds))
    elif proviso:
        # The proviso hangs on the weapons, or else on the last type named.
        kinds = [each for each in kinds[:-1] if each not in PHYSICAL]
        unread = [text]
    if unread and not kinds and len(items) == clause.count(",") + 1:
        remarks.append(message("ward-to-notes", text=clause))
    elif unread:
        remarks.append(message("block-part-unread", text=clause, rest=", ".join(dict.fromkeys(unread))))
    yield from (Resistance(kind, 0, unless if kind in PHYSICAL else ()) for kind in kinds)
