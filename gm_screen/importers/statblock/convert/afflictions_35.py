"""Reads 3.5's poisons, diseases, energy drain, petrifying gazes and breath weapons."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from gm_screen.domain.creature import Resource
from gm_screen.domain.features.model import Trigger
from gm_screen.importers.statblock.convert import attack_prose, drains_35, poisons_35
from gm_screen.importers.statblock.convert.special_35 import ROLL, ReadSpecial, Special
from gm_screen.srd import stock_features
from gm_screen.srd.well_known_35 import well_known

_BREATH = (
    r"(?:\d+[ -](?:foot|feet) (?:cone|line)(?: of \w+)?|once every \S+ rounds|\d ?/ ?day|once per day"
    rf"|(?:damage )?{ROLL}(?: points of)?(?: [a-z]+)?(?: damage)?"
    r"|reflex (?:half )?dc \d+(?: for)?(?: half)?|[,;] )+"
)


def read_lasting_harm(special: Special) -> ReadSpecial | None:
    """Reads a poison, a disease, a curse or a drain, whatever it is called."""
    if poisons_35.kind_of(special):
        return poisons_35.read_affliction(special)
    return drains_35.read_energy_drain(special) or drains_35.read_ability_loss(special)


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
    "petrifying gaze": _petrifying_gaze,
}
