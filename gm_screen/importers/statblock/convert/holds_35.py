"""Reads 3.5's well-known holds and blows: improved grab, constrict, rake, pounce, rend, trip and the like."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from gm_screen.domain.creature import Attack, Resource
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import (
    ApplyStep,
    AttackStep,
    ContestStep,
    DamageStep,
    Feature,
    Steps,
    Trigger,
)
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.importers.statblock.convert.attack_prose import damage_type
from gm_screen.importers.statblock.convert.special_35 import ROLL, WHO, ReadSpecial, Special
from gm_screen.srd.well_known_35 import well_known

_TIMES = {"once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_DICE = r"\d{1,2}d\d{1,2}(?:[+-]\d{1,3})?"
_BOTH = ("Only when both attacks hit", "Tylko gdy trafią oba ataki")
_FREE = r"as a free action without (?:making a touch attack or )?provoking an attack of opportunity"
_WINS = r"(?:with|on) a successful grapple check"


def _blow(attack: Attack) -> Steps:
    main = [DamageStep(amount=str(attack.damage), type=attack.damage_type)] * bool(attack.damage)
    return (*main, *(DamageStep(amount=str(each.dice), type=each.type) for each in attack.extras))


def _with_damage(feature: Feature, damage: Steps) -> Feature:
    return replace(feature, steps=(ContestStep(contest="grapple", on_success=damage),))


def _improved_grab(special: Special) -> ReadSpecial | None:
    hit = re.search(r"\bhits? [^.]*", special.prose)
    on, size = special.attacks_in(hit[0] if hit else ""), special.largest_target(hit[0] if hit else "")
    on = on or special.only_attack
    if not on or not size:
        return None
    feature = well_known("Improved grab", size=size)
    if hit and re.search(r"\b(?:both|two|all)\b(?! size)", hit[0]):
        feature = replace(feature, optional=True, gist=_BOTH)
    is_whole = special.says_only(
        rf"to use this ability, {WHO} must hit [a-z' ]+",
        rf"it can then attempt to start a grapple {_FREE}",
        r"if it (?:wins|succeeds on) the grapple check, it (?:it )?(?:establishes a hold and )?"
        r"can (?:attempt to |try to )?"
        r"(?:constrict|rake|swallow the \w+ (?:in )?the following round)",
        rf"{WHO} a \+\d+ racial bonus on grapple checks(?:, which is already included[a-z ]*)?",
    )
    read = ReadSpecial(feature, on, is_whole)
    if special.attack(on[0]).damage not in (None, Dice()):
        squeeze = well_known("Grapple damage", dice=0, type="")
        read.more.append(_with_damage(squeeze, _blow(special.attack(on[0]))))
    if bonus := re.search(r"\+(\d{1,2}) racial bonus on grapple", special.prose):
        racial = Modifier(on=Selector.GRAPPLE, value=int(bonus[1]), bonus="racial")
        read.more.append(Feature(name="Grapple bonus", modifiers=(racial,)))
    return read


def _constrict(special: Special) -> ReadSpecial | None:
    damage: Steps = ()
    if amount := re.search(rf"({ROLL})(?: plus ({ROLL}) ([a-z]+))?", special.listed) or re.search(
        rf"deals ({ROLL})()()", special.prose
    ):
        more = [DamageStep(amount=amount[2], type=damage_type(amount[3]))] if amount[2] else []
        damage = (DamageStep(amount=amount[1], type="bludgeoning"), *more)
    elif on := special.attacks_in(special.prose.partition(".")[0]):
        damage = _blow(special.attack(on[0]))
    is_whole = special.says_only(
        rf"(?:{_WINS}, )?{WHO} deals (?:{ROLL} points of|automatic [a-z ]{{1,25}}) damage(?: {_WINS})?"
    )
    feature = _with_damage(well_known("Constrict", dice=0, type=""), damage)
    return ReadSpecial(feature, (), is_whole) if damage else None


def with_constriction(grab: Feature, constrict: Feature) -> Feature:
    """Adds to an improved grab the damage that its first grapple check already deals."""
    (hold, *rest), squeeze = grab.steps, constrict.steps[0]
    if not (isinstance(hold, ContestStep) and isinstance(squeeze, ContestStep)):
        return grab
    return replace(grab, steps=(replace(hold, on_success=hold.on_success + squeeze.on_success), *rest))


def _rake(special: Special) -> ReadSpecial | None:
    bonus, dice = special.find(r"bonus ([+-]\d{1,2})"), special.find(_DICE)
    if not (bonus and dice):
        return None
    rake = Attack(
        "Rake", bonus=int(bonus[1]), damage=Dice.parse(dice[0]), damage_type="slashing", ranged=False
    )
    is_whole = special.says_only(rf"attack bonus \S+ melee, damage {ROLL}")
    return ReadSpecial(well_known("Rake"), (), is_whole, attacks=[rake])


def _pounce(special: Special) -> ReadSpecial | None:
    sheet = special.sheet
    names = [*sheet.routine, *["Rake"] * 2 * any(each.name == "Rake" for each in sheet.attacks)]
    charge = ApplyStep(effect="charging", to="self", until="self-start")
    steps: Steps = (charge, *(AttackStep(attack=each) for each in names))
    is_whole = special.says_only(
        rf"if {WHO} charges(?: a foe)?, it can make a full attack"
        r"(?: in the same round|, including two rake attacks)?"
    )
    return (
        ReadSpecial(Feature(name="Pounce", trigger=Trigger.USE, steps=steps), (), is_whole) if names else None
    )


def _rend(special: Special) -> ReadSpecial | None:
    dice, on = special.find(_DICE), special.attacks_in("claw")
    if not (dice and on) or (special.text and not re.search("(?:both|two or more) claw", special.prose)):
        return None
    is_whole = special.says_only(
        rf"{WHO} hits with [a-z ]+ attacks(?:, it)? latches [a-z' ]+",
        rf"this (?:attack )?automatically deals an (?:extra|additional) {ROLL} points of damage",
    )
    return ReadSpecial(well_known("Rend", dice=dice[0]), on, is_whole)


def _trip(special: Special) -> ReadSpecial | None:
    on = special.attacks_in(special.prose.partition(" can ")[0]) or special.only_attack
    is_whole = special.says_only(
        rf"[a-z' ]+ can attempt to trip (?:the|its) opponent (?:\(\S+ check modifier\) )?{_FREE}",
        rf"if the attempt fails, the opponent cannot react to trip {WHO}",
    )
    return ReadSpecial(well_known("Trip"), on, is_whole) if on else None


def _trample(special: Special) -> ReadSpecial | None:
    dice, dc = special.find(_DICE), special.find(r"dc (\d\d?)")
    size = special.largest_target(special.prose)
    if not (dice and dc and size):
        return None
    feature = well_known("Trample", dice=dice[0], type="bludgeoning", dc=int(dc[1]), size=size)
    return ReadSpecial(feature, (), special.says_only(r"reflex (?:half )?dc \d+(?: half)?"))


def _swallow_whole(special: Special) -> ReadSpecial | None:
    inside = special.find(rf"({ROLL}) points of \w+ damage (?:plus|and) ({ROLL}) points of ([a-z]+) damage")
    way_out = special.find(r"(\d{1,3}) points of damage to [a-z' ]+\(ac (\d\d?)\)")
    size = special.largest_target(special.prose.partition(".")[0])
    if not (inside and way_out and size):
        return None
    feature = well_known(
        "Swallow whole", size=size, dice=inside[1], more=inside[2], type=damage_type(inside[3]),
        hp=way_out[1], ac=way_out[2],
    )  # fmt: skip
    is_whole = special.says_only(
        r"[a-z' ,]+ swallow [a-z' ]+ successful grapple check",
        r"[a-z' ,]+ takes \S+ points of \w+ damage \w+ \S+ points of \w+ damage per round [a-z' ]+",
        r"a swallowed creature can cut its way out .*",
        r"once the creature exits, .*",
        r".* can hold \d.*",
    )
    return ReadSpecial(feature, (), is_whole)


def _web(special: Special) -> ReadSpecial | None:
    escape, burst = special.find(r"dc (\d\d?) escape artist"), special.find(r"dc (\d\d?) strength")
    size, on = special.largest_target(special.prose), special.attacks_in("web")
    if not (escape and burst and size and on):
        return None
    daily = special.find(rf"\b({'|'.join(_TIMES)})(?: times)? per day")
    feature = well_known("Web", dc=int(escape[1]), burst=burst[1], size=size)
    counters = [Resource(on[0], _TIMES[daily[1]])] if daily else []
    return ReadSpecial(feature, on, not special.text, counters=counters)


def _powerful_charge(special: Special) -> ReadSpecial | None:
    dice, on = special.find(_DICE), special.attacks_in(special.prose) or special.only_attack
    is_whole = special.says_only(rf"{WHO} deals {ROLL} points of damage when it makes a charge")
    return ReadSpecial(well_known("Powerful charge", dice=dice[0]), on, is_whole) if dice and on else None


READERS: dict[str, Callable[[Special], ReadSpecial | None]] = {
    "improved grab": _improved_grab,
    "constrict": _constrict,
    "rake": _rake,
    "pounce": _pounce,
    "rend": _rend,
    "trip": _trip,
    "trample": _trample,
    "swallow whole": _swallow_whole,
    "web": _web,
    "powerful charge": _powerful_charge,
}
