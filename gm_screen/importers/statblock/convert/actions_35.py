"""A 3.5 creature's attack lines and feats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from gm_screen.domain import limits
from gm_screen.domain.creature import Attack, DamagePart, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Ability, DrainStep, Feature, Trigger
from gm_screen.domain.messages import Message, message
from gm_screen.domain.names import key
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert.armour import named_in
from gm_screen.importers.statblock.convert.attack_prose import DICE, damage_type, simple
from gm_screen.importers.statblock.convert.special_35 import LOSS
from gm_screen.importers.statblock.convert.specials_35 import with_specials
from gm_screen.importers.statblock.features.limited_uses import bare_name
from gm_screen.importers.statblock.model import BlockEntry
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_JOINT = re.compile(r"[()]|[;,]? ?\b(?:or|and|lub|albo|i)\b |[;,]")
_BONUS = re.compile(r"(?<=[^\s\d/]) ?([+-]) ?(\d{1,3})((?: ?/ ?[+-]\d{1,3}){0,8})(?![\ddk]| (?:str|si))")
_ABILITY_DAMAGE = re.compile(
    r" ?(?:points? of )?(?:str|dex|con|int|wis|cha)(?:\b|ength|terity|stitution|ellig|dom|risma)"
)
_TRAITS = {
    "improved initiative": "improved-initiative",
    "weapon finesse": "weapon-finesse",
    "improved evasion": "improved-evasion",
    "(?<!improved )evasion": "evasion",
    "uncanny dodge": "uncanny-dodge",
    "immun[^;]{0,60}critical hits": "immune-to-criticals",
}
_NATURAL_TYPES = {
    "bite|sting|gore|horn|talon|quill|spike|tusk|beak|ugryz|zadl": "piercing",
    "claw|rake|pazur": "slashing",
    "slam|hoof|tail|tentacle|wing|rock|butt|stamp|pincer|fist|kopyt|walniec": "bludgeoning",
}
_COUNTS = {"two ": 2, "three ": 3, "four ": 4}
_TOUGHNESS = 3


@dataclass(frozen=True, slots=True)
class _ListedAttack:
    attack: Attack
    count: int
    later: str
    """The bonuses of the later iterative attacks."""
    riders: tuple[str, ...] = ()
    """What else its line says that a hit does: `poison`."""


def with_actions(
    sheet: Sheet, fields: dict[str, str], features: list[BlockEntry], edition: Edition, remarks: list[Message]
) -> Sheet:
    powers: list[Feature] = []
    lines = {
        name: list(_ways(_with_damage(fields, name), name == "ranged", edition, powers, remarks))
        for name in ("attack", "full_attack", "melee", "ranged")
    }
    attacks: dict[tuple[str, bool | None], Attack] = {}
    for entry in (entry for ways in lines.values() for way in ways for entry in way):
        attack = entry.attack
        # A spear that is also thrown needs a second name.
        if (key(attack.name), not attack.ranged) in attacks:
            attack = replace(attack, name=f"{attack.name[:70]} ({'thrown' if attack.ranged else 'held'})")
        known = attacks.setdefault((key(entry.attack.name), attack.ranged), attack)
        if known.damage in (None, Dice()) and attack.damage:
            attacks[key(entry.attack.name), attack.ranged] = attack
    for attack in attacks.values():
        if attack.damage is None:
            remarks.append(message("block-damage-derived", text=attack.name))
        elif attack.damage == Dice():
            remarks.append(message("block-no-damage", text=attack.name))
    attacks = dict(list(attacks.items())[: limits.ATTACKS])
    ways = lines["full_attack"] or lines["melee"] or lines["attack"] or lines["ranged"]
    qualities = simple("; ".join(fields.get(each, "") for each in ("special_qualities", "hp", "immunities")))
    feats = simple(fields.get("feats", ""))
    tough = re.search(r"(?<!improved )toughness(?: ?\(?x? ?(\d)\b)?", feats)
    sheet = replace(
        sheet,
        attacks=tuple(attacks.values()),
        routine=_routine(ways[0], attacks, remarks) if ways else (),
        features=tuple({each.name: each for each in powers}.values()),
        traits=tuple(trait for word, trait in _TRAITS.items() if re.search(word, f"{feats}; {qualities}")),
        bonuses=sheet.bonuses | ({"bonus_hp": _TOUGHNESS * int(tough[1] or 1)} if tough else {}),
    )
    riders: dict[str, list[str]] = {}
    for entry in (entry for ways in lines.values() for way in ways for entry in way):
        if kept := attacks.get((key(entry.attack.name), entry.attack.ranged)):
            riders.setdefault(kept.name, []).extend(entry.riders)
    sheet = with_specials(sheet, fields, features, riders)
    return replace(
        sheet, attacks=tuple(_with_riders(each, riders.get(each.name, [])) for each in sheet.attacks)
    )


def _with_riders(attack: Attack, riders: list[str]) -> Attack:
    """Adds what its line names and no special attack has explained: ability damage, or a reminder."""
    features = list(attack.features)
    for text in dict.fromkeys(riders):
        if loss := re.fullmatch(rf"{LOSS}(?: damage)?( drain)?", text):
            drain = DrainStep(of=cast(Ability, loss[2]), amount=loss[1], permanent=bool(loss[3]))
            features.append(Feature(name="Ability damage", trigger=Trigger.HIT, steps=(drain,), source=text))
        elif not any(each.name.lower() in text for each in features) and re.search("[a-z]", text):
            features.append(Feature(name=bare_name(text).capitalize(), trigger=Trigger.HIT, source=text))
    return replace(attack, features=tuple(features))


def _with_damage(fields: dict[str, str], name: str) -> str:
    """Joins 3.0's separate line of damage to the attacks, by name or else in order."""
    text = fields.get(name, "")
    if name != "attack" or "damage" not in fields or "(" in text:
        return text
    items = re.split(r"[,;]| or ", simple(fields["damage"]))
    found = (re.search(rf"(?:([a-z]+?)s? )?((?! ){DICE}.*)", each) for each in items)
    amounts = [(each[1] if each[1] and each[1] in simple(text) else "", each[2]) for each in found if each]

    def with_amount(attack: re.Match[str]) -> str:
        own = [each for each in amounts if each[0] and each[0] in simple(attack[0])]
        taken = next(iter(own or [each for each in amounts if not each[0]]), None)
        if taken and len(own) != 1:
            amounts.remove(taken)
        return f"{attack[0]} ({taken[1].strip() if taken else ''})"

    return re.sub(r".{0,120}?\b(?:melee|ranged)(?: touch)?", with_amount, text)


def _pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Yields each attack in a line, and whether it starts an alternative."""
    depth, start, other = 0, 0, False
    for joint in _JOINT.finditer(text):
        if joint[0] in "()":
            depth = 1 if joint[0] == "(" else 0
        elif not depth:
            piece, rest = text[start : joint.start()], text[joint.end() :].lstrip()
            # "Slam +2 melee, (1d6)" and "tail and claw +4" are one attack each.
            if re.search(r"[+-] ?\d|\)", piece) and not rest.startswith("("):
                yield other, piece
                start, other = joint.end(), bool(re.search("or|lub|albo", joint[0]))
    yield other, text[start:]


def _ways(
    text: str, ranged: bool, edition: Edition, powers: list[Feature], remarks: list[Message]
) -> Iterator[list[_ListedAttack]]:
    way: list[_ListedAttack] = []
    for other, piece in _pieces(text.replace("*", "")):
        piece = piece.strip(" .,;")[:400]
        if other and way:
            yield way
            way = []
        if cells.is_nothing(piece):
            continue
        if entry := _entry(piece, ranged, edition):
            way.append(entry)
        elif swarm := re.match(rf"([^\d()]+)\(({DICE})", piece):
            harm = DamagePart(Dice.parse(swarm[2]))
            powers.append(stock_features.power(bare_name(swarm[1]).capitalize(), harm))
            remarks.append(message("block-no-roll", text=piece))
        else:
            cells.leave_to_gm(piece, remarks)
    if way:
        yield way


def _entry(piece: str, ranged: bool, edition: Edition) -> _ListedAttack | None:
    piece = re.sub(r"(?i)^(?:two|three|four) ", lambda word: f"{_COUNTS[word[0].lower()]} ", piece)
    # The one-paragraph form names the weapon last: "+4 melee (1d8+1, longsword)".
    piece = re.sub(r"^([+-]\d[^(a-z]*(?:melee|ranged)[^(]*\([^()]*), ([^(),]+)\)", r"\2 \1)", piece)
    lead = re.match(r"(?:([1-9]\d?(?:d[1-9]\d?)?) )?(?:\+(\d) (?=[^\W\d]))?", piece)
    count, magic, rest = (lead[1], lead[2], piece[lead.end() :]) if lead else ("", "", piece)
    masked = re.sub(r"\([^()]*\)?", lambda aside: "_" * len(aside[0]), rest)
    bonuses = list(_BONUS.finditer(masked))
    if not bonuses:
        return None
    # In "longsword +1 +7 melee" the first figure is the weapon's own.
    aimed = (each for each in bonuses if masked.startswith((" melee", " ranged"), each.end()))
    bonus = next(aimed, bonuses[-1])
    name, after = bare_name(rest[: bonuses[0].start()]), simple(rest[bonus.end() :])
    manner, _, harm = after.partition("(")
    if not harm and (unmatched := re.search(DICE, after)):
        harm = after[unmatched.start() :]
    name = re.sub(r"(?i) (?:melee|ranged)$", "", _singular(name) if count and count != "1" else name)
    said = simple(name)
    # A touch attack called "ice lance" is no lance.
    weapon = (
        edition.weapon_names.find(said) if "touch" in manner else named_in(said, edition.weapon_names)
    ) or ""
    found = (words("qualities").find(each) for each in (*said.split(), *re.findall("cold iron", said)))
    qualities = [each for each in found if each and each != "touch"]
    qualities += ["touch"] * bool(re.search("touch|dotyk", manner) or "incorporeal touch" in said)
    qualities += [each for word, each in (("holy", "good"), ("unholy", "evil")) if word in said.split()]
    attack = Attack(
        name=name[:1].upper() + name[1:],
        weapon=weapon,
        bonus=int(bonus[1] + bonus[2]),
        ranged=bool(re.search("ranged|dystans", manner)) or (ranged and "melee" not in manner),
        enhancement=int(magic or 0),
        qualities=tuple(dict.fromkeys(qualities)),
    )
    times = min(limits.ATTACKS, int(Dice.parse(count).average)) if count else 1
    riders: list[str] = []
    attack = _harming(attack, harm, riders)
    return _ListedAttack(attack, times, bonus[3].strip(" /"), tuple(riders))


def _singular(name: str) -> str:
    if name.lower().endswith("hooves"):
        return f"{name[:-3]}f"
    return re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", name)


def _harming(attack: Attack, harm: str, others: list[str]) -> Attack:
    """Gives the attack its damage, and adds to `others` what is no damage."""
    main, *riders = re.split(r"\bplus\b|\band\b|\+ ?(?=\d+[dk]\d+ [a-z])", harm.replace(")", " "))
    amount = re.match(rf" ?({DICE}|\d{{1,3}}\b)", main)
    if not amount or _ABILITY_DAMAGE.match(main, amount.end()):
        if not harm and attack.weapon and attack.weapon != "net":
            return attack
        others += filter(None, map(str.strip, (main, *riders)))
        return replace(attack, damage=Dice())
    extras = []
    for rider in riders:
        more = re.match(rf" ?({DICE}|\d{{1,3}}\b)(?: points of)? ?([a-z]*)", rider)
        if (
            more
            and not _ABILITY_DAMAGE.match(more[2])
            and (more[1].strip("0123456789 ") or damage_type(more[2]))
        ):
            extras.append(DamagePart(Dice.parse(more[1]), damage_type(more[2])))
        elif rider.strip():
            others.append(rider.strip())
    tail = main[amount.end() :]
    threat = re.search(r"\b(1\d) ?- ?20", harm)
    multiplier = re.search(r"(?:/ ?x? ?|\bx)([2-6])\b", harm)
    kind = next(filter(None, map(damage_type, re.findall("[a-z]+", tail))), "")
    if not kind and not attack.weapon:
        said = simple(attack.name)
        kind = next((each for word, each in _NATURAL_TYPES.items() if re.search(word, said)), "")
        kind = kind or next(filter(None, map(damage_type, said.split())), "")
    return replace(
        attack,
        damage=Dice.parse(amount[1]),
        damage_type=kind,
        threat=int(threat[1]) if threat else None,
        multiplier=int(multiplier[1]) if multiplier else None,
        extras=tuple(extras),
    )


def _routine(
    way: list[_ListedAttack], attacks: dict[tuple[str, bool | None], Attack], remarks: list[Message]
) -> tuple[str, ...]:
    """Lists a full attack. A lone weapon needs none, since the rules give it iterative attacks."""
    if len(way) == 1 and way[0].count == 1 and (way[0].attack.weapon or not way[0].later):
        return ()
    names: list[str] = []
    for entry in way:
        if attack := attacks.get((key(entry.attack.name), entry.attack.ranged)):
            names += [attack.name] * entry.count
            if entry.later:
                cells.leave_to_gm(f"{attack.name} {entry.later}", remarks)
            if (attack.bonus, attack.damage) != (entry.attack.bonus, entry.attack.damage):
                remarks.append(message("block-routine-differs", text=attack.name))
    return tuple(names[: limits.ATTACKS])
