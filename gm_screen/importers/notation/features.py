"""Readers of what a creature does beside single attacks: its routine, powers, counters, spells and more."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold, key
from gm_screen.domain.numbers import plain, whole_number, within
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells, merging, riders
from gm_screen.importers.notation.attack_line import read_extra
from gm_screen.importers.notation.riders import Outcome
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_REPEATED = re.compile(r"(?:(\d{1,3}) ?[x×]? +)?(.+?)(?: [x×] ?(\d{1,3}))?")
_COMMA_BETWEEN = re.compile(r",(?![^()]{0,80}\))")
_COMMA_BEFORE_NAME = re.compile(r",(?! *(?:\d|recharge|odnowienie))", re.IGNORECASE)
_POWER = re.compile(r"(.+?)[ :,(]+(\d*[dk]\d.*|\d+ .*)", re.IGNORECASE)
_RECHARGE = re.compile(r"(.+?)[ :,(]+(?:recharge|odnowienie) (\d)(?:-6)?\)?", re.IGNORECASE)
_POTION = re.compile(r"\b(potion|mikstur)")
_USES = re.compile(r"(.+?)[ :,(]+(\d{1,6})(?: ?(?:/|a |per |na )([^()\d]+))?\)?", re.IGNORECASE)
_REGENERATION = re.compile(
    r"(\d{1,6})(?: ?(?:hp|pz))?(?:[ ,]+(?:unless|chyba ze) (.+?))?(?:[ ,]+(revives|wskrzesza))?"
)


def _short(text: str) -> str:
    if len(text) > 3 * limits.NAME_LENGTH:
        raise Refusal("too-long", n=3 * limits.NAME_LENGTH)
    return plain(text)


def routine(text: str) -> tuple[str, ...]:
    """Reads `Bite; 2 Claw`."""
    names: list[str] = []
    for item in cells.items(_COMMA_BETWEEN.sub(";", text), ";\n"):
        match = _REPEATED.fullmatch(_short(item))
        assert match is not None
        names += [match[2]] * within(int(match[1] or match[3] or 1), 1, limits.ATTACKS)
    within(len(names), 0, limits.ATTACKS)
    return tuple(names)


def powers(text: str, edition: Edition) -> tuple[Feature, ...]:
    """Reads `Fire breath 18d6 fire DC 21 Dex half; Wail DC 13 Wis or frightened 10 rounds`."""
    return tuple(_power(item, edition) for item in cells.items(text, ";\n"))


def _power(text: str, edition: Edition) -> Feature:
    name, outcomes = riders.split(_short(text), edition)
    outcome, match = outcomes[0] if outcomes else Outcome(), _POWER.fullmatch(name)
    if len(outcomes) > 1 or not name or not (match or outcomes):
        raise Refusal("not-a-power", text=text)
    if match:
        name, harm = match[1], read_extra(re.sub("[(),]", " ", match[2]))
        if harm.save and outcomes:
            raise Refusal("not-a-power", text=text)
        outcome = replace(outcome, harm=replace(harm, save=None), save=outcome.save or harm.save)
    return merging.power(name, outcome.steps())


def counter(text: str) -> Resource:
    if match := _RECHARGE.fullmatch(text):
        return Resource(match[1], 1, Reset.ROLL, within(int(match[2]), 1, 6))
    if not (match := _USES.fullmatch(text)):
        raise Refusal("not-a-counter", text=text)
    reset = words("resets").find(match[3] or ("never" if _POTION.search(fold(match[1])) else "day"))
    if reset is None:
        raise Refusal("not-a-counter", text=text)
    return Resource(match[1], whole_number(match[2], 1, limits.BONUS), Reset(reset))


def counters(text: str) -> tuple[Resource, ...]:
    """Reads `Slot 1: 4/day; Ki: 7/short rest; Legendary: 3/turn; Breath: recharge 5`."""
    found = [counter(_short(item)) for item in cells.items(_COMMA_BEFORE_NAME.sub(";", text), ";\n")]
    names = [key(each.name) for each in found]
    if twice := next((each.name for each in found if names.count(key(each.name)) > 1), ""):
        raise Refusal("given-twice", text=twice)
    return tuple(found)


def regeneration(text: str, edition: Edition) -> Feature:
    """Reads `10 unless fire or acid, revives`."""
    if not (match := _REGENERATION.fullmatch(fold(_short(text)))):
        raise Refusal("not-regeneration", text=text)
    named = cells.items(re.sub(r"\b(or|and|lub|albo|i)\b", ",", match[2] or ""))
    stopped_by = tuple(words("damage").read(each, "unknown-damage-type") for each in named)
    amount, nonlethal = (
        whole_number(match[1], 1, limits.BONUS),
        edition.regeneration_is_nonlethal and bool(stopped_by),
    )
    return stock_features.regeneration(amount, stopped_by, revives=bool(match[3]), nonlethal=nonlethal)
