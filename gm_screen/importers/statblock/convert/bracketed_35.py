"""Reads special attacks whose figures stand in brackets, as Pathfinder's do: `rend (2 claws, 1d6+7)`."""

import re
from collections.abc import Callable

from gm_screen.domain.creature import SIZES, Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.structs import replace
from gm_screen.importers.statblock.convert import afflictions_35
from gm_screen.importers.statblock.convert.attack_prose import damage_type
from gm_screen.importers.statblock.convert.special_35 import ROLL, ReadSpecial, Special
from gm_screen.srd.well_known_35 import well_known

_DICE = r"\d{1,2}d\d{1,3}(?:[+-]\d{1,3})?"
_DC = r"(?:(?:fort(?:itude)?|ref(?:lex)?|will) )?(?:save )?dc (\d\d?)"
_STENCH_FEET = 30


class _Figures:
    """The items in a special's brackets. Each is taken at most once, so that the rest is known."""

    def __init__(self, special: Special) -> None:
        inside = special.listed.partition("(")[2].rpartition(")")[0]
        self.rest = [each.strip() for each in re.split("[,;]", inside) if each.strip()]

    def take(self, pattern: str) -> re.Match[str] | None:
        for item in self.rest:
            if found := re.fullmatch(pattern, item):
                self.rest.remove(item)
                return found
        return None


def read_bracketed(special: Special) -> ReadSpecial | None:
    name = special.name.lower()
    reader, figures = _READERS.get("breath weapon" if "breath" in name else name), _Figures(special)
    read = reader(special, figures) if reader else None
    return read and replace(read, is_whole=read.is_whole and not figures.rest and not special.sentences)


def _breath(special: Special, figures: _Figures) -> ReadSpecial | None:
    """A breath allows a Reflex save for half unless it says otherwise."""
    harm = figures.take(rf"(?:damage )?({_DICE})(?: points of)? ?([a-z]+)?(?: damage)?")
    save = figures.take(
        r"(?:(ref|fort|will)\w* )?(?:half )?dc (\d\d?)(?: (ref|fort|will)\w*)?"
        r"(?: save)?(?: for)?(?: (half|negates))?(?: damage)?"
    )
    if not (harm and save):
        return None
    area = figures.take(r"(\d{1,3})[ -]*(?:ft|foot|feet)\.?[ -]*(cone|line)(?: of ([a-z]+))?")
    wait = figures.take(rf"(?:usable )?(?:once )?every ({ROLL}) rounds")
    daily = figures.take(r"(?:usable )?(\d ?/ ?day|once per day)")
    named = figures.take(r"(ref|fort|will)\w*(?: save)?(?: for)? (half|negates)")
    kind = damage_type(harm[2] or (area and area[3]) or "")
    against = {"fort": "fortitude", "will": "will"}.get(save[1] or save[3] or (named[1] if named else ""))
    parts = (
        area and f"{area[1]}-foot {area[2]}",
        wait and f"once every {wait[1]} rounds",
        daily and daily[1],
        f"{harm[1]} {kind} damage".replace("  ", " "),
        f"{against or 'reflex'} dc {save[2]} {save[4] or (named[2] if named else 'half')}",
    )
    read = afflictions_35.read_power(replace(special, text=", ".join(filter(None, parts))))
    return read and replace(read, is_whole=bool(kind or not harm[2]))


def _grab(special: Special, figures: _Figures) -> ReadSpecial | None:
    """Pathfinder's grab takes a creature of its owner's size. 3.5's names no attack in its line."""
    if not special.carriers or special.text:
        return None
    size = figures.take(f"({'|'.join(SIZES)})")
    return ReadSpecial(
        well_known("Improved grab", size=size[1] if size else special.sheet.size), special.carriers
    )


def _rake(special: Special, figures: _Figures) -> ReadSpecial | None:
    blows, dice = figures.take(r"2 [a-z]+ ([+-]\d\d?)"), figures.take(_DICE)
    if not (blows and dice):
        return None
    rake = Attack(
        "Rake", bonus=int(blows[1]), damage=Dice.parse(dice[0]), damage_type="slashing", ranged=False
    )
    return ReadSpecial(well_known("Rake"), attacks=[rake])


def _rend(special: Special, figures: _Figures) -> ReadSpecial | None:
    blows, dice = figures.take(r"2 ([a-z ]+)"), figures.take(_DICE)
    if not (blows and dice and (on := special.attacks_in(blows[1]))):
        return None
    return ReadSpecial(well_known("Rend", dice=dice[0]), on)


def _powerful_charge(special: Special, figures: _Figures) -> ReadSpecial | None:
    blow, dice = figures.take(r"([a-z ]+)"), figures.take(_DICE)
    if not (blow and dice and (on := special.attacks_in(blow[1]))):
        return None
    return ReadSpecial(well_known("Powerful charge", dice=dice[0]), on)


def _paralysis(special: Special, figures: _Figures) -> ReadSpecial | None:
    rounds, dc = figures.take(rf"({ROLL}) rounds?"), figures.take(_DC)
    if not (rounds and dc and special.carriers):
        return None
    lasts = int(rounds[1]) if rounds[1].isdecimal() else rounds[1]
    return ReadSpecial(well_known("Paralysis", dc=int(dc[1]), rounds=lasts), special.carriers)


def _stench(special: Special, figures: _Figures) -> ReadSpecial | None:
    rounds, dc = figures.take(rf"({ROLL}) rounds?"), figures.take(_DC)
    if not (rounds and dc):
        return None
    reach = figures.take(r"(\d{1,3})[ -](?:ft|feet|foot)\.?(?: radius)?")
    lasts = int(rounds[1]) if rounds[1].isdecimal() else rounds[1]
    feet = int(reach[1]) if reach else _STENCH_FEET
    return ReadSpecial(well_known("Stench", dc=int(dc[1]), rounds=lasts, feet=feet))


_READERS: dict[str, Callable[[Special, _Figures], ReadSpecial | None]] = {
    "breath weapon": _breath,
    "improved grab": _grab,
    "rake": _rake,
    "rend": _rend,
    "powerful charge": _powerful_charge,
    "paralysis": _paralysis,
    "stench": _stench,
}
