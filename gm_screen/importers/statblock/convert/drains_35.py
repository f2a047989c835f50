"""Reads 3.5's and Pathfinder's energy drain, blood drain, and ability damage or drain."""

import re

from msgspec.structs import replace

from gm_screen.domain.features.model import (
    DrainStep,
    FateStep,
    Feature,
    HealStep,
    SaveStep,
    Steps,
    Targets,
    Trigger,
)
from gm_screen.importers.statblock.convert.losses_35 import ABILITY, COUNT, LOSSES, amount_of, read_outcome
from gm_screen.importers.statblock.convert.poisons_35 import take_save, usual_dc
from gm_screen.importers.statblock.convert.special_35 import ReadSpecial, Special, Unread
from gm_screen.srd.well_known_35 import well_known

_LIVING = "!target-type=undead|construct"
_TEMPORARY_HP = 5
_GAIN = r"[^.;]*?(?:gains?|gaining|receives?) (\d\d?) temporary (?:hit po?ints|hp)[^.;]*"
_HEALS = r"[^.;]*?heals? (\d\d?) (?:points of damage|hit points|hp)[^.;]*"
_LEVEL_SAVE = (
    r"the (?:save )?dc is (\d\d?) for the fortitude save to remove (?:a|the|each) negative level",
    r"[^.;]*\bremov\w+ [^.;]*?\bdc(?: of| is)? (\d\d?)[^.;]*",
    r"[^.;]*?\bdc(?: of| is)? (\d\d?)[^.;]*\bremov\w+[^.;]*",
    r"[^.;]*\bdc\b[^.;]*\bremov\w+[^.;]* is (\d\d?)",
    r"(?:fort\w* )?(?:save )?dc (\d\d?)(?! will| ref)",
)
_ON_A_HIT = re.compile(
    r"\b(?:hits?|struck|strikes|bitten|stung|touch(?:ed|es)?|damaged by|attacks?|bite|claws?)\b"
)
_IN_A_HOLD = re.compile(r"\b(?:grappl\w+|grabbed|pins?|pinned|attached|attaches|hold|held)\b")
_EACH_ROUND = (
    r"(?:each|every|per|in any|for each) (?:round|turn)|at the (?:end|start|beginning) of (?:its|each)"
)


_LOSS = rf"(drains? |draining )?(?<!dc )(?<![+-])({LOSSES})(?! (?:check|bonus|score|mod))"
_OF_A_HOLD = (
    _EACH_ROUND,
    "grapple check",
    r"if (?:it|the [a-z ]+?) (?:pins|grapples|gets a hold|is attached)",
)


def _carriers(special: Special, words: Unread) -> tuple[str, ...]:
    return special.carriers or special.attacks_in(words.whole) or special.only_attack


def read_energy_drain(special: Special) -> ReadSpecial | None:
    words = Unread(special)
    is_named = re.search(r"(?:energy|level|life) drain|drain (?:energy|life)", special.name.lower())
    if not (is_named or ("negative level" in words.whole and _ON_A_HIT.search(words.whole))):
        return None
    gain = words.take(_GAIN)
    heals = None if gain else words.take(_HEALS)
    levels = words.take(rf"({COUNT}) (?:negative )?levels?(?! bestowed)")
    if not levels:
        return None
    stated = words.take(*_LEVEL_SAVE)
    count, on = amount_of(levels[1]), _carriers(special, words)
    each = int(found[1]) if (found := gain or heals) else _TEMPORARY_HP
    words.is_understood &= isinstance(count, int)
    feature = well_known(
        "Energy drain",
        levels=count,
        gain=each * (count if isinstance(count, int) else 1),
        dc=int(stated[1]) if stated else usual_dc(special, "cha"),
    )
    if not on or (not special.carriers and re.search("kiss|gaze", words.whole)):
        feature, on = replace(feature, trigger=Trigger.USE), ()
    if heals:
        steps = (replace(step, how="fixed") if isinstance(step, HealStep) else step for step in feature.steps)
        feature = replace(feature, steps=tuple(steps))
    words.take("energy drain")
    if not (is_named or words.is_all_read):
        return None
    return ReadSpecial(replace(feature, gist=words.gist), on, words.is_all_read)


def _gains(words: Unread) -> Steps:
    if gain := words.take(_GAIN):
        return (HealStep(to="self", amount=int(gain[1]), how="temporary"),)
    heals = words.take(_HEALS)
    return (HealStep(to="self", amount=int(heals[1]), how="fixed"),) if heals else ()


def read_ability_loss(special: Special) -> ReadSpecial | None:
    """Reads a loss of an ability that comes with a hit, or with each round of a hold, save or none."""
    words, name = Unread(special), special.name.lower()
    is_held = "blood" in name or bool(_IN_A_HOLD.search(words.whole) and re.search(_EACH_ROUND, words.whole))
    is_named = re.search(rf"(?:ability|{ABILITY}) (?:damage|drain)|touch", name)
    if not (is_held or is_named or special.carriers or _ON_A_HIT.search(words.whole.partition(". ")[0])):
        return None
    fatal = words.take(
        rf"[a-z' ]*reduced to (?:an? )?(?:0 )?({ABILITY})(?: score)?(?: of)?(?: 0)?[a-z' ]* dies"
    )
    gains = _gains(words)
    if not (loss := words.take(_LOSS)):
        return None
    steps, is_whole = read_outcome(loss[2])
    is_plain = not re.search("damage|temporary", loss[2]) and "blood" not in name
    if is_plain and (loss[1] or "drain" in name):
        steps = tuple(
            replace(each, permanent=True) if isinstance(each, DrainStep) else each for each in steps
        )
    steps += gains
    if fatal:
        steps += (FateStep(fate="dead", when=(f"target-{fatal[1][:3]}<=0",)),)
    if save := take_save(words):
        steps = (SaveStep(ability=save[0], dc=save[1], on_failure=steps),)
        words.take(r"(?<=;)\s+the (?:drain|damage)")
    words.is_understood &= is_whole
    for each in (re.escape(name), *(_OF_A_HOLD if is_held else ())):
        words.take(each)
    if not (is_named or "blood" in name or words.is_all_read or (special.carriers and not is_held)):
        return None
    living = (_LIVING,) * (is_held or "living" in words.whole)
    if is_held and not (special.carriers and not _IN_A_HOLD.search(words.whole)):
        feature = Feature(
            name=name, trigger=Trigger.TURN_START, targets=Targets.HELD, when=living, steps=steps
        )
        return ReadSpecial(feature, (), words.is_all_read)
    on = _carriers(special, words)
    when = (*living, *["wounded"] * bool(on and re.search("blood loss|loss of blood|bleed", words.whole)))
    feature = Feature(name=name, trigger=Trigger.HIT if on else Trigger.USE, when=when, steps=steps)
    return ReadSpecial(feature, on, words.is_all_read)
