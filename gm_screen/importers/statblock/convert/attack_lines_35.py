"""Reads a 3.5 attack line: `Bite +5 melee (1d8+3 plus poison) and 2 claws +0 melee (1d4+1)`."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.creature import Attack, DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, message
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert.armour import named_in
from gm_screen.importers.statblock.convert.attack_prose import DICE, damage_type, simple
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_LONGEST = 400
_JOINT = re.compile(r"[()]|[;,]? ?\b(?:or|and|lub|albo|i|oraz)\b |[;,]")
_NEXT_ATTACK = re.compile(
    r" ?(?!(?:or|and|plus|lub|albo|i|oraz)\b)(?:\d{1,2} |\+\d )?[^\W\d][^();,]{1,60}?[+-] ?\d{1,3}(?![\ddk])"
)
_BONUS = re.compile(r"(?<=[^\s\d/]) ?([+-]) ?(\d{1,3})((?: ?/ ?[+-]\d{1,3}){0,8})(?![\ddk]| (?:str|si))")
_MANNER = r"melee|ranged|touch|incorporeal|attacks?|to hit|wrecz|(?:na )?dystans\w*|dotyk\w*|atak"
_ASIDE = re.compile(r"\([^()]*\)")
_THREAT = re.compile(r"(?<![\d+-])(1\d) ?- ?20")
# A PDF's multiplication sign may copy as any symbol.
_MULTIPLIER = re.compile(r"(?:/ ?(?:x|[^\w\s/+-])? ?|(?<![a-z])x ?)([2-6])(?![\ddk])")
_NO_NEWS = re.compile(
    r"\b(?:damage|dmg|points? of|crit(?:ical)?|energy|obrazen\w*|od|nonlethal|subdual|20)\b"
)
_ABILITY_DAMAGE = re.compile(
    r" ?(?:points? of )?(?:str|dex|con|int|wis|cha)(?:\b|ength|terity|stitution|ellig|dom|risma)"
)
_NATURAL_TYPES = {
    "bite|sting|gore|horn|talon|quill|spike|tusk|beak|ugryz|zadl": "piercing",
    "claw|rake|pazur|szpon": "slashing",
    "slam|hoof|tail|tentacle|wing|rock|butt|stamp|pincer|fist|kopyt|walniec": "bludgeoning",
}
_COUNTS = {"two ": 2, "three ": 3, "four ": 4}
_MOST_ENHANCEMENT = 10


class ListedAttack(Struct, frozen=True):
    text: str
    attack: Attack
    count: int
    later: tuple[int, ...]
    """The bonuses of the later iterative attacks."""
    riders: tuple[str, ...]
    """What else its line says that a hit does: `poison`."""


def with_damage(fields: Mapping[str, str], remarks: list[Message]) -> str:
    """Gives the `attack` line with 3.0's separate line of damage joined to it, by name or else in order."""
    text = fields.get("attack", "")
    if cells.is_nothing(fields.get("damage", "")):
        return text
    if re.search(rf"\( ?{DICE}", text):
        cells.leave_to_gm(fields["damage"], remarks)
        return text
    amounts: list[tuple[str, str]] = []
    for item in re.split(r"[,;](?![^()]*\))| or | lub ", simple(fields["damage"])):
        if found := re.search(rf"(?:([a-z]+?)s? )?\(?((?! ){DICE}.*)", item):
            amounts.append((found[1] if found[1] and found[1] in simple(text) else "", found[2].strip()))
        elif item.strip():
            cells.leave_to_gm(item.strip(), remarks)
    unused = list(amounts)

    def with_amount(piece: str) -> str:
        own = [each for each in amounts if each[0] and each[0] in simple(piece)]
        taken = next(iter(own or [each for each in amounts if not each[0]]), None)
        if taken and len(own) != 1:
            amounts.remove(taken)
        if taken in unused:
            unused.remove(taken)
        # The count may stand on either line.
        count = re.search(rf"\b([2-9] ){taken[0]}", simple(fields["damage"])) if taken and taken[0] else None
        lead = count[1] if count and not piece[:1].isdecimal() else ""
        return f"{lead}{piece} ({taken[1] if taken else ''})"

    joined = "".join(
        (" or " if other else ", ") + with_amount(piece.strip()) for other, piece in _pieces(text)
    )
    for each in unused:
        cells.leave_to_gm(" ".join(each).strip(), remarks)
    return joined.removeprefix(", ")


def _pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Yields each attack in a line, and whether it starts an alternative."""
    depth, start, other = 0, 0, False
    is_balanced = text.count("(") == text.count(")")
    for joint in _JOINT.finditer(text):
        piece = text[start : joint.start()]
        if joint[0] == "(":
            depth = depth * is_balanced + 1
        elif joint[0] == ")":
            depth = max(0, depth - 1)
            # A line break may have taken the place of the comma.
            if not depth and _BONUS.search(_masked(piece)) and _NEXT_ATTACK.match(text, joint.end()):
                yield other, text[start : joint.end()]
                start, other = joint.end(), False
        # "Slam +2 melee, (1d6)" and "tail and claw +4" are one attack each.
        elif not depth and re.search(r"[+-] ?\d|\)", piece) and text[joint.end() :].lstrip()[:1] != "(":
            yield other, piece
            start, other = joint.end(), bool(re.search(r"\b(?:or|lub|albo)\b", joint[0]))
    yield other, text[start:]


def _masked(text: str) -> str:
    return re.sub(r"\((?:[^()]|\([^()]*\))*\)?", lambda aside: "_" * len(aside[0]), text)


def read_line(
    text: str, ranged: bool, edition: Edition, unrolled: list[str], remarks: list[Message]
) -> Iterator[list[ListedAttack]]:
    """Yields each alternative's attacks. The pieces that have no attack bonus go to `unrolled`."""
    way: list[ListedAttack] = []
    for other, piece in _pieces(text.replace("*", "")):
        piece = piece.strip(" .,;")
        if other and way:
            yield way
            way = []
        if cells.is_nothing(piece):
            continue
        unread = [piece[_LONGEST:]]
        if entry := _entry(piece[:_LONGEST], ranged, edition, unread):
            way.append(entry)
            if rest := [each for part in unread if re.search(r"\w", each := part.strip(" ,;/.:()"))]:
                remarks.append(message("block-part-unread", text=entry.text, rest="; ".join(rest)))
        else:
            unrolled.append(piece[:_LONGEST])
    if way:
        yield way


def _entry(text: str, ranged: bool, edition: Edition, unread: list[str]) -> ListedAttack | None:
    piece = re.sub(r"(?i)^(?:two|three|four) ", lambda word: f"{_COUNTS[word[0].lower()]} ", text)
    # The one-paragraph form names the weapon last: "+4 melee (1d8+1, longsword)".
    named_last = r"^([+-]\d[^(a-z]*(?:melee|ranged|wręcz|dystans)[^(]*\([^()]*), ([^(),]+)\)"
    piece = re.sub(named_last, r"\2 \1)", piece)
    lead = re.match(r"(?:([1-9]\d?(?:d[1-9]\d?)?) )?(?:\+(\d) (?=[^\W\d]))?", piece)
    count, magic, rest = (lead[1], lead[2], piece[lead.end() :]) if lead else ("", "", piece)
    masked = _masked(rest)
    bonuses = list(_BONUS.finditer(masked))
    if not bonuses:
        return None
    # In "longsword +1 +7 melee" and "Huge +3 warhammer +20" the first figure is the weapon's own.
    is_own = bonuses[1:] and bonuses[0][1] == "+" and int(bonuses[0][2]) <= _MOST_ENHANCEMENT
    is_own = is_own and not re.search(r"_|melee|ranged|/", masked[bonuses[0].start() : bonuses[1].start()])
    bonus = bonuses[1] if is_own else bonuses[0]
    magic = magic or (bonuses[0][2] if is_own else "")
    title, after = rest[: bonus.start()], simple(rest[bonus.end() :])
    unread += (each for each in re.findall(r"\(([^()]*)", title) if not re.search(r"(?i)\bstr|\bs\b", each))
    manner, _, harm = after.partition("(")
    if not harm and (unmatched := re.search(DICE, after)):
        manner, harm = after[: unmatched.start()], after[unmatched.start() :]
    unread.append(re.sub(rf"\b(?:{_MANNER})\b", "", manner))
    name = re.sub(r"(?i) (?:melee|ranged)$", "", bare_name(title))
    name = _singular(name) if count and count != "1" else name
    said = simple(name)
    # A touch attack called "ice lance" is no lance.
    weapon = edition.weapon_names.find(said) if "touch" in manner else named_in(said, edition.weapon_names)
    found = (words("qualities").find(each) for each in (*said.split(), *re.findall("cold iron", said)))
    qualities = [each for each in found if each and each != "touch"]
    qualities += ["touch"] * bool(re.search("touch|dotyk", manner) or "incorporeal touch" in said)
    qualities += [each for word, each in (("holy", "good"), ("unholy", "evil")) if word in said.split()]
    qualities += ["nonlethal"] * bool(re.match(rf" ?{DICE} (?:nonlethal|subdual)", harm))
    attack = Attack(
        name=name[:1].upper() + name[1:],
        weapon=weapon or "",
        bonus=int(bonus[1] + bonus[2]),
        ranged=bool(re.search("ranged|dystans", manner)) or (ranged and "melee" not in manner),
        enhancement=int(magic or 0),
        qualities=tuple(dict.fromkeys(qualities)),
    )
    times = min(limits.ATTACKS, int(Dice.parse(count).average)) if count else 1
    unread += [count] if count and not count.isdecimal() else []
    riders: list[str] = []
    attack = _harming(attack, harm, riders, unread)
    later = tuple(map(int, re.findall(r"[+-]\d+", bonus[3])))
    # Pathfinder's name for it.
    riders = [re.sub(r"^grab$", "improved grab", each) for each in riders]
    return ListedAttack(text, attack, times, later, tuple(riders))


def _singular(name: str) -> str:
    if name.lower().endswith("hooves"):
        return f"{name[:-3]}f"
    return re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", name)


def _harming(attack: Attack, harm: str, others: list[str], unread: list[str]) -> Attack:
    """Gives the attack its damage, and adds to `others` what is no damage."""
    # A rider's own brackets stay whole: "plus poison (DC 14, 1d6 Con)".
    asides = iter(_ASIDE.findall(harm))
    harm = _ASIDE.sub("\x01", harm)
    threat, multiplier = _THREAT.search(harm), _MULTIPLIER.search(harm)
    harm = _MULTIPLIER.sub(" ", _THREAT.sub(" ", harm.replace(")", " ")))
    between = r",? (?:plus|and|i|oraz)\b|^plus\b|,(?= [a-z])|\+ ?(?=\d+[dk]\d+ [a-z]|[a-z]{3})"
    parts = (each.strip(" /,") for each in re.split(between, harm))
    main, *riders = (re.sub("\x01", lambda _mark: next(asides, ""), each) for each in parts)
    amount = re.match(rf"{DICE}|\d{{1,3}}\b", main)
    if not amount or _ABILITY_DAMAGE.match(main, amount.end()):
        if not main and not riders and attack.weapon and attack.weapon != "net":
            return attack
        others += filter(None, (main, *riders))
        return replace(attack, damage=Dice())
    extras = []
    for rider in filter(None, riders):
        more = re.match(rf"({DICE}|\d{{1,3}}\b)(?: points of)? ?([a-z]*)", rider)
        is_damage = more and not _ABILITY_DAMAGE.match(more[2]) and more[2] != "bleed"
        if more and is_damage and (more[1].strip("0123456789 ") or damage_type(more[2])):
            extras.append(DamagePart(Dice.parse(more[1]), _typed(rider[more.end(1) :], unread)))
        else:
            others.append(rider)
    kind = _typed(main[amount.end() :], unread)
    if not kind and not attack.weapon:
        said = simple(attack.name)
        kind = next((each for word, each in _NATURAL_TYPES.items() if re.search(word, said)), "")
        kind = kind or next(filter(None, map(damage_type, said.split())), "")
    return replace(
        attack,
        damage=Dice.parse(amount[0]),
        damage_type=kind,
        threat=int(threat[1]) if threat else None,
        multiplier=int(multiplier[1]) if multiplier else None,
        extras=tuple(extras),
    )


def _typed(tail: str, unread: list[str]) -> str:
    """Finds the damage type in the words after some dice, and adds the others to `unread`."""
    tail = _NO_NEWS.sub("", tail).strip(" /,")
    first = re.match("[a-z]+", tail)
    kind = damage_type(first[0]) if first else ""
    unread.append(tail[first.end() :] if first and kind else tail)
    return kind
