"""What an Armor Class is made of: worn armour, a shield, natural armour and the rest."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Gear, Sheet
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.model import FIFTH
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary

_SHIELD_BONUS = 2
_SIZE_BONUS = {"fine": 8, "diminutive": 4, "tiny": 2, "small": 1, "large": -1, "huge": -2, "gargantuan": -4,
               "colossal": -8}  # fmt: skip
_SHIELD = re.compile(r"\b(?:shield|buckler|tarcz[aey]|puklerz|pawez)\b(?! (?:of faith|spell))")
_BY_SPELL = re.compile(r"mage armou?r|bracers|zbroj[ai] maga|karwasze|inertial")
_TERM = re.compile(r"([+-]) ?(\d{1,3}) ?((?:\+\d )?[a-z][^,;()]*?)(?= ?(?:[,;()]|$| [+-]\d+ [a-z]))")
_BY_STRENGTH = {1: "light-shield", 2: "heavy-shield", 4: "tower-shield"}


def with_armour(sheet: Sheet, fields: dict[str, str], edition: Edition, remarks: list[Message]) -> Sheet:
    if "ac" not in fields:
        raise Refusal("field-missing")
    text, gear = simple(fields["ac"][:400]), simple(fields.get("gear", "")[:600])
    # Pathfinder's monsters list what they wear among their treasure.
    gear = gear or simple(fields.get("treasure", "")[:600]).partition("(")[2]
    figure = re.search(r"\d{1,6}", text)
    if not figure:
        raise Refusal("not-a-number", text=fields["ac"])
    total = within(int(figure[0]), 0, limits.BONUS)
    reader = _for_5e if edition.name == FIFTH else _for_35
    return reader(sheet, total, text[figure.end() :], gear, edition, remarks)


def named_in(text: str, glossary: Glossary) -> str | None:
    """Finds the longest run of words that names an entry: `mithral chain shirt` is a chain shirt."""
    parts = re.findall(r"[a-z]+", text)[:12]
    for length in (3, 2, 1):
        for start in range(len(parts) - length + 1):
            run = parts[start : start + length]
            if found := glossary.find(" ".join(run)) or glossary.find(" ".join(reversed(run))):
                return found
    return None


def _worn(text: str, edition: Edition) -> str | None:
    if re.search(r"cwiekowan|cwiartowan", text):
        return "studded-leather"
    # A "thick hide" is the creature's own.
    items = (
        each for each in re.split(r"[,;()]| and | or ", text) if not _SHIELD.search(each) or "with" in each
    )
    items = (each for each in items if not re.search(r"natural|(?:thick|tough|scaly|armou?red) hide", each))
    return next(filter(None, (named_in(each, edition.armour_names) for each in items)), None)


def _for_5e(
    sheet: Sheet, total: int, text: str, gear: str, edition: Edition, remarks: list[Message]
) -> Sheet:
    # Of "12 (15 with mage armor)" or "11 in humanoid form, 12 in wolf form", the first counts.
    usual, *other = re.split(r"(?<![+\d])\d\d\b", text, maxsplit=1)
    if other:
        remarks.append(message("block-first-ac", n=total))
    worn = _worn(usual, edition) or (None if "natural" in usual else _worn(gear, edition))
    shielded = bool(_SHIELD.search(f"{usual} {gear}"))
    dex = _dex(sheet)
    unexplained = total - 10 - _SHIELD_BONUS * shielded
    if shielded or (other and _SHIELD.search(other[0])):
        sheet = replace(sheet, shield=Gear(edition.shield_names.read("shield", "unknown-shield")))
    if worn is None:
        natural = max(0, unexplained - dex)
        if natural and "natural" not in usual:
            remarks.append(message("block-natural-guessed", n=natural))
        return replace(sheet, natural_armour=natural)
    if worn == "chain-mail" and unexplained < edition.armour[worn].bonus and "kolczug" in usual + gear:
        worn = "chain-shirt"
        remarks.append(message("block-chain-shirt"))
    cap = edition.armour[worn].max_dex
    # Heavy armour ignores Dex in 5e, a penalty included.
    unexplained -= edition.armour[worn].bonus + (dex if cap is None else min(dex, cap) if cap else 0)
    magic = re.search(r"\+([1-3])\b(?! ?(?:dex|shield))", usual)
    enhancement = min(int(magic[1]), max(0, unexplained)) if magic else 0
    unexplained -= enhancement
    if unexplained:
        remarks.append(message("block-ac-over" if unexplained > 0 else "block-ac-under", n=abs(unexplained)))
    bonuses = {"other_ac": unexplained} if unexplained > 0 else {}
    return replace(sheet, armour=Gear(worn, enhancement), bonuses=bonuses)


def _for_35(
    sheet: Sheet, total: int, text: str, gear: str, edition: Edition, remarks: list[Message]
) -> Sheet:
    # Of "15 (…) or 17 (…)", the first.
    listed = re.search(r"\([^()]*[+-] ?\d[^()]*\)?", re.sub(r"\((?![+-])[^()]*\)(?=[^()]*\))", "", text))
    terms = _TERM.findall(listed[0] if listed else text)
    if not terms:
        dex = _dex(sheet)
        touch = re.search(r"(?:touch|dotyk\w*) (\d{1,3})", text) or re.search(r"(\d{1,3}) touch", text)
        natural = max(0, total - (int(touch[1]) if touch else 10 + dex + _SIZE_BONUS.get(sheet.size, 0)))
        if natural:
            remarks.append(message("block-natural-guessed", n=natural))
        return replace(sheet, natural_armour=natural)
    bonuses: dict[str, int] = {}
    for sign, figure, name in terms:
        amount, key = int(sign + figure), ""
        if re.match(r"dex|size|zr|rozm", name):
            continue
        if name.startswith("nat") or "natural" in name:
            sheet = replace(
                sheet, natural_armour=within(sheet.natural_armour + max(0, amount), 0, limits.BONUS)
            )
        elif _SHIELD.search(name) or name in ("heavy", "light"):
            carried = next((each for each in gear.split(",") if _SHIELD.search(each)), "")
            shield = named_in(name, edition.shield_names) or named_in(carried, edition.shield_names)
            if not shield:
                shield = _BY_STRENGTH.get(amount, "heavy-shield")
                remarks.append(message("block-shield-guessed", text=f"{sign}{figure} {name}"))
            sheet = replace(sheet, shield=Gear(shield, _plus(amount - edition.shields[shield].melee)))
        elif _BY_SPELL.search(name):
            key = "magic_armour"
        elif worn := _worn(name, edition) or (_worn(gear, edition) if name.startswith("armo") else None):
            sheet = replace(sheet, armour=Gear(worn, _plus(amount - edition.armour[worn].bonus)))
            if amount < edition.armour[worn].bonus:
                remarks.append(message("block-ac-under", n=edition.armour[worn].bonus - amount))
        elif re.search(r"armou?r|barding|mail|zbroj|pancerz", name):
            key = "magic_armour"
            remarks.append(message("block-armour-unnamed", text=f"{sign}{figure} {name}"))
        else:
            key = "dodge" if re.match("dodge|unik", name) else "other_defence"
        if key:
            bonuses[key] = within(bonuses.get(key, 0) + amount, -limits.BONUS, limits.BONUS)
    return replace(sheet, bonuses=bonuses)


def _plus(amount: int) -> int:
    return min(max(0, amount), 20)


def _dex(sheet: Sheet) -> int:
    score = sheet.abilities["dex"]
    return 0 if score is None else (score - 10) // 2
