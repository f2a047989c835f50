"""Reads the poisons, diseases and curses of 3.0, 3.5 and Pathfinder stat blocks, field by field."""

import re
from typing import Any, cast

from msgspec.structs import replace

from gm_screen.domain import structs
from gm_screen.domain.creature import SIZES
from gm_screen.domain.features.model import (
    Ability,
    AfflictStep,
    DamageStep,
    Feature,
    RemindStep,
    RemoveStep,
    SaveStep,
    Steps,
    Targets,
    Trigger,
    mapped,
)
from gm_screen.importers.statblock.convert.losses_35 import (
    COUNT,
    LOSSES,
    SAVE,
    SAVES,
    UNIT,
    amount_of,
    read_outcome,
    span_of,
)
from gm_screen.importers.statblock.convert.special_35 import ReadSpecial, Special, Unread
from gm_screen.importers.statblock.features.drafts import SEE_TEXT
from gm_screen.srd import afflictions

_THROW = r"(?:saves?|saving throws?)"
_FIRST_SAVE = (
    rf"(?:save:? )?(?P<save>{SAVE})(?: {_THROW})?(?: negates)?[ ,(]*dc:? ?(?P<dc>\d\d?)\)?(?: negates)?",
    rf"\(?dc:? ?(?P<dc>\d\d?)\)?(?!\d| [a-z ]{{3,20}} check)"
    rf"(?: (?P<save>{SAVE}))?(?: {_THROW})?(?: negates)?",
)
_MUST = r"must (?:succeed (?:on|at)|make|attempt) an? (?:successful )?(?= ;)"
_FIELD = r"(?:initial|primary|secondary|cure|onset|frequency|incubation|(?:fort\w*|save) )"
_VALUE = rf"((?:(?!,? (?:and |but |with )?(?:the |no |a )?{_FIELD})[^.;])+)"
"""A field's value runs to the next field, or to the end of its clause."""
_IS = r"(?: (?:damage|effects?))?(?: (?:is|are|of)|:)? ?"
_FIRST = "(?:initial|primary)"
_BOTH = (
    rf"(?:the )?{_FIRST}(?: damage)?(?: and |/)secondary{_IS}the same[ (:,]+([^.;)]+)\)?",
    rf"({LOSSES}) (?:as |for )?(?:both )?(?:its )?{_FIRST} and secondary(?: damage)?",
    rf"(?:the )?{_FIRST}(?: damage)?(?: and |/)secondary{_IS}{_VALUE}",
)
_A_MINUTE_LATER = (
    r"(?:and |then )?(?:(?:one|1|a) minute|(?:ten|10) rounds) later,?[^.;]{0,70}?"
    rf"(?:{_THROW}|again)(?: \([^)]*\))? or {_VALUE}",
    rf"(?:and |then )?(?:another|a second)[^.;]{{0,30}}? (?:one|1|a) minute later or {_VALUE}",
)
_SAME = r"(?:takes? |suffers? )?(?:the )?same(?: damage| again| amount)?"
_DELIVERY = re.compile(r"\b(?:injury|contact|inhaled|ingested|inhalation)\b")
_FROM_AFAR = re.compile(r"\b(?:inhal|ingest|breath|spit|spray|cloud|spore)")
_BY_SIZE = r"details vary by the (centipede|scorpion|spider)'s size"
_VERMIN = {
    "centipede": "10 1 dex, 10 1d2 dex, 10 1d3 dex, 11 1d4 dex, 14 1d6 dex, 17 1d8 dex, 23 2d6 dex",
    "scorpion": "12 1 con, 12 1d2 con, 13 1d3 con, 14 1d4 con, 18 1d6 con, 23 1d8 con, 33 1d10 con",
    "spider": "10 1d2 str, 10 1d3 str, 12 1d4 str, 13 1d6 str, 16 1d8 str, 20 2d6 str, 28 2d8 str",
}
"""The DC and the damage of the SRD's monstrous vermin, from Tiny up, which it prints in a table apart."""
_CARRIERS = ("sting", "bite", "fang", "tail", "tentacle", "spine", "claw")
_NAME = re.compile(
    r"(?:supernatural disease\W+)?([a-z' ]{3,40}?) ?(?:[:;(]|-+ ?(?=[a-z ]+[,;])|, (?=[a-z ]+, fort))"
    r"|.*?(?:known as|called|infected with|contracts?) (?!an? |the )([a-z' ]{3,40}?)(?= ?[(.,;]|$)"
)
_NO_NAME = re.compile(
    r"\b(?:disease|injury|contact|inhaled|ingested|must|save|fort\w*|curse$|attack|and|or)\b"
)


def kind_of(special: Special) -> str:
    """`poison`, `disease` or `curse`, by its name or else by its words; empty for anything else."""
    name, text = special.name.lower(), f"{special.listed} {special.prose}"
    has_course = re.search(r"\b(?:incubation|frequency)\b", text)
    if has_course and re.search(r"\bcurse\b", f"{name} {text}"):
        return "curse"
    if re.search(r"poison(?! use)|venom|toxi", name) or re.search(
        rf"{_FIRST}\b[^.]*\bsecondary damage", text
    ):
        return "poison"
    if has_course:
        return "poison" if re.search(r"poison|venom|frequency 1 ?/ ?(?:round|rd|min)", text) else "disease"
    return "disease" * bool(re.search(r"disease|fever|plague", name))


def usual_dc(special: Special, ability: str) -> int:
    """The SRD's 10 + half its Hit Dice + a modifier, by default that of this ability."""
    sheet = special.sheet
    based = re.search(r"\b(str|dex|con|int|wis|cha)[a-z]*[- ]{1,2}based", special.prose)
    score = sheet.abilities[based[1] if based else ability] or 10
    return 10 + (sheet.hit_dice + sum(each.level for each in sheet.classes)) // 2 + (score - 10) // 2


def take_save(words: Unread) -> tuple[Ability, int] | None:
    if not (found := words.take(*_FIRST_SAVE)):
        return None
    words.take(_MUST)
    return SAVES[(found["save"] or "for")[:3]], int(found["dc"])


def _outcome(words: Unread, text: str, kind: str) -> Steps:
    steps, is_whole = read_outcome(text, kind)
    words.is_understood &= is_whole
    # The save for what is not understood is still rolled at its time.
    steps = steps or (RemindStep(text=SEE_TEXT),) * (not is_whole)
    if kind != "poison":
        return steps
    return tuple(replace(e, type=e.type or "poison") if isinstance(e, DamageStep) else e for e in steps)


def _two_damages(words: Unread) -> tuple[str, str] | None:
    """Takes the words of a poison's initial and secondary damage."""
    if both := words.take(*_BOTH):
        return both[1], both[1]
    words.take(r"no (?:initial|primary) (?:damage|effect)")
    is_single = words.take(r"no secondary (?:damage|effect)")
    first = words.take(rf"({LOSSES}) \(?{_FIRST}(?: damage)?\)?(?=,| and)", rf"{_FIRST}{_IS}{_VALUE}")
    second = words.take(rf"({LOSSES}) \(?secondary(?: damage)?\)?(?=[.;,]|$)", rf"secondary{_IS}{_VALUE}")
    if not (first or second) and (pair := words.take(rf"(?:damage )?({LOSSES}|\b0) ?/ ?([^.;]+)")):
        return pair[1], pair[2]
    second = second or words.take(*_A_MINUTE_LATER)
    first = first or words.take(rf";  ?or {_VALUE}")
    if not (first or second):
        return None
    initial, later = (each[1] if each else "" for each in (first, second))
    words.is_understood &= bool(second or is_single or "initial" not in words.whole)
    return initial, initial if re.fullmatch(_SAME, later.strip()) else later


def _poison(words: Unread, ability: Ability, dc: int) -> Steps:
    if not (texts := _two_damages(words)):
        return ()
    initial, later = (_outcome(words, each, "poison") for each in texts)
    second = AfflictStep(type="poison", unit="minute", times=1, save=ability, dc=dc, on_failure=later)
    return (*[SaveStep(ability=ability, dc=dc, on_failure=initial)] * bool(initial), *[second] * bool(later))


def _take_onset(words: Unread) -> dict[str, Any]:
    words.take(r"(?:onset|incubation(?: period)?):? (?:immediate|instant\w*|none)")
    onset = words.take(
        rf"(?:onset|incubation)(?: period| time)?(?: is| of|:)? ({COUNT}) {UNIT}",
        rf"({COUNT})[ -]{UNIT} incubation(?: period)?",
    )
    return dict(zip(("onset", "onset_unit"), span_of(onset[1], onset[2]), strict=True)) if onset else {}


def _by_frequency(words: Unread, kind: str, name: str, ability: Ability, dc: int) -> Steps:
    """Pathfinder's: a failed first save brings the effect, at once or after the onset, and more saves."""
    fields = _take_onset(words)
    pace = words.take(
        rf"frequency:? (?:1 ?/ ?|once (?:per|a) )({COUNT} )?{UNIT}\.?(?: for ({COUNT}) {UNIT})?"
    )
    is_once = not pace and words.take(r"frequency:? (?:once|-+)")
    cure = words.take(rf"cure:? ({COUNT}) (consecutive |successful )*{_THROW}(?: in a row)?")
    words.take(r"cure:? (?:-+|none)")
    initial = words.take(r"initial effects?:? ([^.;]+)")
    effect = words.take(r"(?:secondary )?effects?:? ([^.;]+)", r"damage:? ([^.;]+)")
    if not (effect and (pace or is_once)):
        return ()
    later = _outcome(words, effect[1], kind)
    first = _outcome(words, initial[1], kind) if initial else later
    if not (first or later):
        return ()
    if pace:
        every, unit = span_of((pace[1] or "1").strip(), pace[2])
        fields |= {"every": every, "unit": unit, "save": ability}
        times = amount_of(pace[3] or "0")
        is_counted = isinstance(times, int) and (not pace[4] or pace[4][:3] == pace[2][:3])
        words.is_understood &= is_counted
        fields |= {"times": times if is_counted else 0, "on_failure": later}
    if cure:
        fields |= {
            "cured_by": amount_of(cure[1]),
            "running": bool(re.search("consecutive|row|one|1", cure[0])),
        }
    if "onset" in fields:
        fields, first = fields | {"on_onset": first if pace else (*first, RemoveStep())}, ()
    course = (AfflictStep(type=cast(Any, kind), name=name, **fields),) if fields else ()
    return (SaveStep(ability=ability, dc=dc, on_failure=(*first, *course)),)


def _disease(words: Unread, kind: str, name: str, ability: Ability, dc: int) -> Steps:
    fields = _take_onset(words)
    damage = words.take(rf"\bdamage(?: is|:)? ((?={COUNT})[^.;)]+)", rf"({LOSSES})(?: (?:per|each|a) day)?")
    if not (fields and damage and (steps := _outcome(words, damage[1], kind))):
        return ()
    needed = words.take(
        rf"(?:damage is dealt each day until [^.]*?)?({COUNT}) (?:consecutive|successful|successive) "
        rf"(?:\w+ ){{0,2}}{_THROW}[^.]*"
    )
    is_endless = words.take(
        r"(?:unlike normal diseases, )?[a-z' ]*continues until[^.]*",
        rf"successful {_THROW} do not allow[^.]*",
        r"[a-z' ]*(?:only be (?:cured|removed)|be cured only) (?:by |with )?magic[^.]*",
    )
    cured_by = 0 if is_endless or kind == "curse" else amount_of(needed[1]) if needed else 2
    fields |= {"cured_by": cured_by if isinstance(cured_by, int) else 2, "on_failure": steps}
    course = AfflictStep(type=cast(Any, kind), name=name, save=ability, **fields)
    return (SaveStep(ability=ability, dc=dc, on_failure=(course,)),)


def _listed(words: Unread, special: Special, kind: str, dc: int | None) -> Steps:
    """One of the SRD's that is only named, at the creature's own DC."""
    for name, feature in afflictions.of_file("srd35").items():
        is_named = words.take(re.escape(name.lower())) if afflictions.kind_of(feature) == kind else None
        if is_named or name.lower() == special.name.lower():

            def at_own_dc(part: Any, name: str = name) -> Any:
                if isinstance(part, AfflictStep) and part.save:
                    part = replace(part, name=name)
                return (
                    replace(part, dc=dc)
                    if dc and isinstance(part, SaveStep | AfflictStep) and part.dc
                    else part
                )

            return mapped(feature, at_own_dc).steps
    return ()


def _own_name(special: Special, words: Unread) -> str:
    """The name that its text gives it, as in `Filth fever: bite`."""
    found = _NAME.match(words.whole)
    name = (found[1] or found[2]).strip() if found else ""
    is_attack = bool(structs.replace(special, carriers=()).attacks_in(name)) and len(name.split()) == 1
    if (
        not name
        or is_attack
        or _NO_NAME.search(name)
        or name == special.name.lower()
        or len(name.split()) > 4
    ):
        return ""
    words.take(re.escape(name))
    return name.capitalize()


def _carriers(special: Special, words: Unread) -> tuple[str, ...]:
    named = special.carriers or special.attacks_in(re.split(rf"{SAVE}|\bdc\b", words.whole)[0])
    if named or _FROM_AFAR.search(f"{special.name.lower()} {words.whole}"):
        return named
    likely = (special.attacks_in(each) for each in (words.whole, *_CARRIERS))
    return special.only_attack or next(filter(None, likely), ())


def read_affliction(special: Special) -> ReadSpecial | None:
    if not (kind := kind_of(special)):
        return None
    words = Unread(special)
    words.take(r"the save dc varies[^.]*")
    if table := _VERMIN.get(vermin[1]) if (vermin := words.take(_BY_SIZE)) else None:
        row = table.split(", ")[max(0, SIZES.index(special.sheet.size) - SIZES.index("tiny"))]
        words.rest = "fortitude dc {}, initial and secondary damage {}".format(*row.split(" ", 1))
    stated, name = take_save(words), _own_name(special, words)
    ability, dc = stated or ("con", usual_dc(special, "con"))
    if "frequency" in words.whole:
        steps = _by_frequency(words, kind, name, ability, dc)
    else:
        steps = _poison(words, ability, dc) if kind == "poison" else _disease(words, kind, name, ability, dc)
    if not steps and not re.search(r"\dd\d|damage", words.whole):
        words.rest += f" ; {name.lower()}"
        steps = _listed(words, special, kind, dc if stated else None)
    if not steps:
        return None
    on, delivery = _carriers(special, words), _DELIVERY.search(words.whole)
    needs_wound = not delivery or delivery[0] == "injury"
    harms = all(dice is None or dice.highest > 0 for dice in (special.attack(each).damage for each in on))
    feature = Feature(
        name=special.name,
        trigger=Trigger.HIT if on else Trigger.USE,
        when=("wounded",) * bool(on and needs_wound and harms),
        targets=Targets.ONE if on or needs_wound else Targets.SEVERAL,
        optional=bool(on and words.whole.startswith("if ")),
        tags=(kind,),
        steps=steps,
        gist=words.gist,
    )
    words.take(r"takes? damage|dealt damage|deals(?= ;)")
    is_loose = not on and bool(delivery and needs_wound)
    return ReadSpecial(feature, on, words.is_all_read and not is_loose)
