"""Reads what a 3.5 poison, disease or drain does: `1d6 Str and 1 Con drain`, `sleep for 1d3 hours`."""

import re
from typing import cast

import msgspec

from gm_screen.domain.features.amounts import Amount, dice_of
from gm_screen.domain.features.model import (
    Ability,
    AfflictStep,
    AnyStep,
    ApplyStep,
    DamageStep,
    DrainStep,
    FateStep,
    Steps,
)
from gm_screen.importers.statblock.convert.attack_prose import damage_type
from gm_screen.importers.statblock.convert.special_35 import ROLL

ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b"
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
COUNT = rf"\b(?:{ROLL}|{'|'.join(NUMBERS)})\b"
UNIT = r"(round|rd|min(?:ute)?|hour|hr|day|week)s?\b"
SAVES: dict[str, Ability] = {"for": "con", "ref": "dex", "wil": "wis"}
SAVE = r"\b(?:fort(?:itude)?|ref(?:lex)?|will)\b"
_KIND = r"(?:permanent |temporary )?"
_ONE_LOSS = (
    rf"(?P<amount>{COUNT}) (?:points? (?:of )?)?{_KIND}(?:(?:ability )?(?:damage|drain) to )?"
    rf"(?P<of>{ABILITY}(?:(?:, |,? and ){ABILITY})*)"
    r"(?: (?:ability )?(?:damage|drain))?(?: permanently| each(?! [a-z]))?"
)
LOSS = re.sub(r"\?P<\w+>", "?:", _ONE_LOSS)
"""Ability damage or drain, with no groups."""
LOSSES = rf"{LOSS}(?:(?:, |,? and | plus | \+ ){LOSS})*"

_UNITS = {"rou": "round", "rd": "round", "min": "minute", "hou": "hour", "hr": "hour", "day": "day"}
_ROUNDS_IN = {"round": 1, "minute": 10}
_CONDITIONS = {
    "unconscious": r"(?:deep )?sleep|asleep|unconscious(?:ness)?",
    "paralyzed": r"paraly[sz](?:is|ed|ation)",
    "blinded": r"blind(?:ed|ness)?",
    "deafened": r"deaf(?:ened|ness)?",
    "nauseated": r"nausea(?:ted)?",
    "sickened": r"sicken(?:ed)?|sickness",
    "stunned": r"stun(?:ned|ning)?",
    "confused": r"confus(?:ed|ion)",
    "dazed": r"dazed?",
    "staggered": r"staggered",
    "shaken": r"shaken",
    "fatigued": r"fatigued?",
    "exhausted": r"exhaust(?:ed|ion)",
    "petrified": r"petrif(?:ied|ication)",
}
_USUAL_LENGTH = {"paralyzed": ("2d6", "minute"), "unconscious": ("1d3", "hour")}
"""Of a poison that names none, by the SRD's table."""
_ENDLESS = ("fatigued", "exhausted", "petrified")
_CONDITION = re.compile(
    r"(?:(?:the )?(?:target|victim|creature) )?(?:is |be |becomes? |falls? )?"
    rf"(?P<for_good>permanent(?:ly)? )?(?P<state>{'|'.join(_CONDITIONS.values())})"
    rf"(?:(?: for| \(| lasting)? ?(?:another )?(?P<count>{COUNT}) {UNIT}\)?)?"
)
_PARTS = re.compile(rf"(?:,? and |, (?!and )| plus | \+ )(?!{ABILITY})")


def amount_of(text: str) -> Amount:
    return NUMBERS.get(text) or (int(text) if text.isdecimal() else text)


def span_of(count: str, unit: str) -> tuple[Amount, str]:
    """A length of time as an affliction takes it, where a week is seven days."""
    if unit == "week":
        return str(dice_of(amount_of(count)).times(7)), "day"
    return amount_of(count), _UNITS[unit[:3]]


def _condition(found: re.Match[str], kind: str) -> AnyStep | None:
    state = next(id_ for id_, words in _CONDITIONS.items() if re.fullmatch(words, found["state"]))
    if found["for_good"] or (state in _ENDLESS and not found["count"]):
        return ApplyStep(effect=state)
    length = span_of(found["count"], found[4]) if found["count"] else None
    if not (length := length or (_USUAL_LENGTH.get(state) if kind == "poison" else None)):
        return None
    count, unit = length
    if unit == "round" or (unit in _ROUNDS_IN and isinstance(count, int)):
        return ApplyStep(effect=state, rounds=count * _ROUNDS_IN[unit])
    lasting = {"type": kind, "every": count, "unit": unit, "times": 1, "effect": {"implies": [state]}}
    return msgspec.convert(lasting, AfflictStep) if kind else None


def _part(text: str, kind: str) -> Steps | None:
    if re.fullmatch(r"none|nothing|no (?:damage|effect)|0|-*", text):
        return ()
    if re.fullmatch(r"death|dies?|(?:is )?slain", text):
        return (FateStep(fate="dead"),)
    if loss := re.fullmatch(_ONE_LOSS, text):
        is_drain = "drain" in text or "permanent" in text
        return tuple(
            DrainStep(of=cast(Ability, each[:3]), amount=amount_of(loss["amount"]), permanent=is_drain)
            for each in re.findall(ABILITY, loss["of"])
        )
    if levels := re.fullmatch(rf"({COUNT}) negative levels?", text):
        return (DrainStep(of="level", amount=amount_of(levels[1])),)
    harm = re.fullmatch(
        rf"({ROLL}) (?:hp|hit points?|(?:points? of )?(?:([a-z]+) )?damage|([a-z]+))(?: damage)?", text
    )
    if harm and (not (word := harm[2] or harm[3]) or damage_type(word)):
        return (DamageStep(amount=harm[1], type=damage_type(word) if word else "", past_armour=True),)
    found = _CONDITION.fullmatch(text)
    step = found and _condition(found, kind)
    return (step,) if step else None


def read_outcome(text: str, kind: str = "") -> tuple[Steps, bool]:
    """Reads a list of outcomes, and says whether all were understood. `kind` is that of their affliction."""
    text = re.sub(r"^(?:takes?|suffers?|loses?|deals?|gains?|of|is) ", "", text.strip(" ,;:."))
    parts = [_part(each.strip(), kind) for each in _PARTS.split(text)]
    return tuple(step for each in parts for step in each or ()), None not in parts
