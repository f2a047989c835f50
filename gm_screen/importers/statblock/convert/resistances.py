"""Resistances, immunities, vulnerabilities and damage reduction."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gm_screen.domain.creature import PHYSICAL, Resistance, Sheet
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert.attack_prose import damage_type, simple
from gm_screen.importers.statblock.features import polish
from gm_screen.importers.statblock.features.wording import CONDITIONS
from gm_screen.importers.statblock.model import FIFTH
from gm_screen.srd.edition import Edition

_JOINERS = {"and", "or", "damage", "to", "i", "oraz", "od", "na", "obrazenia", "energy"}
_NONMAGICAL = re.compile(r"non-? ?magic|niemagiczn|(?:n't|not) magic|mundane")
_METALS = {"silver": "silver|srebr", "adamantine": "adamant", "cold-iron": "cold[ -]?iron|zimnego zelaza"}
_PROVISO = re.compile(r"\b(?:from|while|when|except|unless|that|made|wielded|if|zadawane|z)\b|\(")
_THIRD = {
    "resistances": r"(?<!spell )(?<!turn )\b(?:resistances?|resist|odpornosc) (?:to |na )?",
    "immunities": r"\b(?:immunity|immunities|immune|niewrazliwosc) (?:to |na )?",
    "vulnerabilities": r"\b(?:vulnerability|vulnerable|podatnosc) (?:to |na )?",
}
_IMMUNE_TO_POISON = ("construct", "elemental", "ooze", "plant", "undead")
_REDUCTION = re.compile(r"(?:damage reduction|\bdr|redukcja obrazen) (\d{1,3} ?/ ?[^,;()]{0,50})")


def with_resistances(sheet: Sheet, fields: dict[str, str], edition: Edition, remarks: list[Message]) -> Sheet:
    qualities = simple(f"{fields.get('special_qualities', '')}; {fields.get('vulnerabilities', '')}")
    found: dict[str, tuple[Resistance, ...]] = {}
    for column, opening in _THIRD.items():
        text = fields.get(column, "")
        if edition.name == FIFTH:
            parsed = list(_read_5e(text, remarks, quiet=column == "immunities"))
            if column == "immunities":
                parsed += _conditions(f"{text}; {fields.get('condition_immunities', '')}")
        else:
            parsed = [resistance for each in re.split(opening, qualities)[1:] for resistance in _listed(each)]
            parsed += [resistance for each in re.split("[,;]", simple(text)) for resistance in _listed(each)]
            if column == "resistances":
                reversed_ = re.findall(r"([a-z]+) resistance (\d{1,3})", qualities)
                parsed += [Resistance(kind, int(n)) for word, n in reversed_ if (kind := damage_type(word))]
                parsed = [each for each in parsed if each.amount]
            if column == "immunities" and sheet.type in _IMMUNE_TO_POISON:
                parsed.append(Resistance("poison"))
        found[column] = tuple(dict.fromkeys(parsed))
    sheet = replace(
        sheet,
        resistances=found["resistances"],
        immunities=found["immunities"],
        vulnerabilities=found["vulnerabilities"],
    )
    stated = simple(fields.get("damage_reduction", "")).partition(";")[0]
    reduction = _REDUCTION.search(f"dr {stated}; {qualities}")
    if reduction and edition.name != FIFTH:
        try:
            return replace(sheet, damage_reduction=cells.damage_reduction(reduction[1].strip(" .")))
        except Refusal:
            remarks.append(message("ward-to-notes", text=reduction[0]))
    return sheet


def with_bypassing_attacks(sheet: Sheet, fields: dict[str, str]) -> Sheet:
    """Gives a 3.5 creature's attacks its alignment subtypes, and natural ones the magic of its own DR."""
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


def _read_5e(text: str, remarks: list[Message], *, quiet: bool) -> Iterator[Resistance]:
    """Reads a 5e line. `quiet` passes other words, since 2024 lists conditions among immunities."""
    for clause in cells.items(text, ";"):
        plain = simple(clause).replace("b/p/s", " ".join(PHYSICAL))
        listed = _PROVISO.split(plain)[0]
        parts = [each for each in re.findall(r"[a-z]+", listed) if each not in _JOINERS]
        kinds = [kind for each in parts if (kind := damage_type(each))]
        unless: tuple[str, ...] = ()
        if _NONMAGICAL.search(plain) and "(from" not in plain and "while" not in plain:
            unless = ("magic", *(metal for metal, word in _METALS.items() if re.search(word, plain)))
            kinds = kinds or list(PHYSICAL)
        elif listed != plain:
            # The proviso hangs on the weapons, or else on the last type named.
            kinds = [each for each in kinds[:-1] if each not in PHYSICAL]
            remarks.append(message("ward-to-notes", text=clause))
        elif len(kinds) < len(parts) and not quiet:
            remarks.append(message("ward-to-notes", text=clause))
        yield from (Resistance(kind, 0, unless if kind in PHYSICAL else ()) for kind in kinds)


def _conditions(text: str) -> Iterator[Resistance]:
    """Reads the conditions in a 5e line. One with a proviso in brackets stays in the notes alone."""
    for item in re.split(r"[,;]| and ", simple(text)):
        word = polish.condition(item.strip(" .")) or item.strip(" .")
        word = {"exhausted": "exhaustion", "fatigue": "exhaustion", "paralysed": "paralyzed"}.get(word, word)
        if word in (*CONDITIONS, "exhaustion"):
            yield Resistance(word)


def _listed(text: str) -> Iterator[Resistance]:
    """Reads the types of `acid 10, cold and fire 5, scent`, up to the first item that is none."""
    waiting: list[str] = []
    for item in re.split(r",| and | i ", text.partition(";")[0]):
        parts = [each for each in re.findall(r"[a-z]+|\d{1,3}", item) if each not in _JOINERS]
        if not parts:
            continue
        kind = damage_type(parts[0])
        if kind and kind != "psychic" and not {"resistance", "subtype", "iron"} & {*parts}:
            waiting.append(kind)
            if parts[1:] and parts[1].isdecimal():
                yield from (Resistance(each, int(parts[1])) for each in waiting)
                waiting = []
        elif len(parts) > 1 and parts[0] not in ("sleep", "mind", "critical", "magic"):
            break
    yield from map(Resistance, waiting)
