"""Reads 3.5's poisons, diseases, energy drain, petrifying gazes and breath weapons."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from gm_screen.domain.creature import Resource
from gm_screen.domain.features.model import Trigger
from gm_screen.importers.statblock.convert import attack_prose
from gm_screen.importers.statblock.convert.special_35 import LOSS, ROLL, WHO, ReadSpecial, Special
from gm_screen.srd import stock_features
from gm_screen.srd.well_known_35 import well_known

_LEVELS = {"one": 1, "two": 2, "three": 3, "four": 4}
_POISON = rf"(?:injury, )?fortitude dc (\d\d?),? initial (?:damage {LOSS}[,;]|and) secondary damage {LOSS}"
_DISEASE = rf"fortitude dc (\d\d?), incubation period (\d\S*) days?[,;] damage {LOSS}(?: and {LOSS})?"
_BREATH = (
    r"(?:\d+[ -](?:foot|feet) (?:cone|line)(?: of \w+)?|once every \S+ rounds|\d ?/ ?day|once per day"
    rf"|(?:damage )?{ROLL}(?: points of)?(?: [a-z]+)?(?: damage)?"
    r"|reflex (?:half )?dc \d+(?: for)?(?: half)?|[,;] )+"
)


def _poison(special: Special) -> ReadSpecial | None:
    found, on = special.find(_POISON), special.carriers
    if not (found and on):
        return None
    dc, dice, ability, later_dice, later_ability = found.groups()
    feature = well_known(
        "Poison", dc=int(dc), dice=dice or later_dice, ability=ability or later_ability,
        later_dice=later_dice, later_ability=later_ability,
    )  # fmt: skip
    return ReadSpecial(feature, on, special.says_only(_POISON))


def read_disease(special: Special) -> ReadSpecial | None:
    """Reads a disease of any name, by its incubation."""
    found = special.find(_DISEASE)
    on = special.carriers or special.attacks_in(special.prose.partition("fortitude")[0])
    if not (found and on):
        return None
    names = ("incubation", "dice", "ability", "other_dice", "other_ability")
    figures = dict(zip(names, found.groups()[1:], strict=True))
    feature = well_known("Disease, of two abilities" if found[5] else "Disease", dc=int(found[1]), **figures)
    return ReadSpecial(feature, on, special.says_only(rf"[a-z' ;,-]+{_DISEASE}"))


def _energy_drain(special: Special) -> ReadSpecial | None:
    drains = rf"living creatures hit by ([a-z' ]+) gain ({'|'.join(_LEVELS)}) negative levels?"
    saves = r"the dc is (\d\d?) for the fortitude save to remove a negative level"
    gains = rf"for each such negative level bestowed, {WHO} gains (\d\d?) temporary hit points"
    found, dc, gain = map(special.find, (drains, saves, gains))
    if not (found and dc and (on := special.attacks_in(found[1]))):
        return None
    levels = _LEVELS[found[2]]
    feature = well_known(
        "Energy drain", levels=levels, gain=levels * int(gain[1] if gain else 5), dc=int(dc[1])
    )
    return ReadSpecial(feature, on, special.says_only(drains, saves, gains))


def _petrifying_gaze(special: Special) -> ReadSpecial | None:
    wording = r"turn to stone permanently,(?: range)? (\d{1,3}) feet[,;] fortitude dc (\d\d?) negates"
    if not (found := special.find(wording)):
        return None
    feature = well_known("Petrifying gaze", feet=int(found[1]), dc=int(found[2]))
    return ReadSpecial(feature, (), special.says_only(wording))


def read_power(special: Special) -> ReadSpecial | None:
    """Reads damage that a save halves, or any breath weapon's, from the prose or the table's brackets."""
    text = special.prose or special.listed.partition("(")[2].rstrip(")")
    saved = None if "nonlethal" in text else attack_prose.read_save(text)
    if not saved or (saved[0].save and not saved[0].save.half and "breath" not in special.name.lower()):
        return None
    daily = re.search(r"\b(?:([1-9]) ?/ ?day|once per day)", text)
    feature = stock_features.power(special.name, saved[0], special.name * bool(daily))
    if re.match("when (?:killed|slain|destroyed)", text):
        feature = replace(feature, trigger=Trigger.DIES)
    if area := re.search(r"(\d{1,3})[ -](?:foot|feet) (cone|line)", text):
        feature = replace(feature, feet=int(area[1]), area=area[2])
    if wait := re.search(rf"once every ({ROLL}) rounds", text):
        gist = (f"Once every {wait[1]} rounds", f"Przerwa w rundach: {wait[1].replace('d', 'k')}")
        feature = replace(feature, gist=gist)
    counters = [Resource(special.name, int(daily[1] or 1))] if daily else []
    is_whole = all(len(each) < 120 and not re.sub(_BREATH, "", each) for each in special.sentences or [text])
    return ReadSpecial(feature, (), is_whole, counters=counters)


READERS: dict[str, Callable[[Special], ReadSpecial | None]] = {
    "poison": _poison,
    "energy drain": _energy_drain,
    "petrifying gaze": _petrifying_gaze,
}
