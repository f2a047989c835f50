"""A condition that an attack or a power gives: `DC 13 Con or paralyzed 10 rounds, save ends`."""

import re
from typing import cast

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.conditions import GRAPPLED
from gm_screen.domain.creature import DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.features import amounts
from gm_screen.domain.features.amounts import Amount
from gm_screen.domain.features.model import (
    Ability,
    ApplyStep,
    ContestStep,
    DamageStep,
    SaveStep,
    Steps,
    Trigger,
)
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold, nearest
from gm_screen.domain.numbers import whole_number, within
from gm_screen.domain.structs import replace
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words

_SAVE = re.compile(
    r"\b(?:dc|st) ?(?P<dc>\d+) (?P<ability>[^\W\d]+)(?: save| saving throw)?(?P<half>,? (?:half|po[lł]owa))?"
    r"\)?,? (?:or|lub|albo) (?:be )?(?!half\b|\d)",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\b(?:escape|ucieczka|ucieczki) (?:(?:dc|st) ?)?(\d+)|\bst ucieczki (\d+)")
_SAVE_ENDS = re.compile(r"\b(?:save ends|rzut (?:obronny )?konczy)\b")
_DURATION = re.compile(
    r"(?:\b(?:for|na|przez) )?\b(?<!-)(\d*[dk]\d+(?: ?[+-] ?\d+)?|\d+) "
    r"(?:(?P<round>rounds?|rund[aey]?)|(?P<minute>min(?:utes?|ut[aey]?)?)|hours?|godzin[aey]?)\b\.?"
)
_AND = re.compile(r",|\b(?:and|i|oraz)\b")


class Outcome(Struct, frozen=True):
    """All that a line can say of a rider or a power. One save stands over the damage and the conditions."""

    save: Save | None = None
    harm: DamagePart | None = None
    conditions: tuple[str, ...] = ()
    rounds: Amount = ""
    save_ends: bool = False
    escape_dc: int = 0

    def steps(self) -> Steps:
        steps: Steps = (DamageStep(amount=str(self.harm.dice), type=self.harm.type),) if self.harm else ()
        steps += self._applied() if self.conditions else ()
        if self.save is None:
            return steps
        ability = cast(Ability, self.save.ability)
        return (SaveStep(ability=ability, dc=self.save.dc, half=self.save.half, on_failure=steps),)

    def _applied(self) -> Steps:
        first, *also = sorted(self.conditions, key=lambda each: each != GRAPPLED)
        is_contest = first == GRAPPLED and not (self.save or self.escape_dc)
        escape: tuple[Ability, ...] = ("str",) if self.escape_dc or is_contest else ()
        step = ApplyStep(
            effect=first,
            also=tuple(also),
            rounds=self.rounds,
            save_ends=(Trigger.TURN_END,) * self.save_ends,
            escape=("str", "dex") if first == GRAPPLED and not is_contest else escape,
            dc=self.escape_dc or "",
        )
        return (ContestStep(contest="grapple", on_success=(step,)) if is_contest else step,)


def outcome_of(steps: Steps, edition: Edition) -> Outcome | None:
    """Finds the outcome that builds these very steps, if a line can say them."""
    outcome, waiting = Outcome(), list(steps)
    for step in waiting:
        if isinstance(step, SaveStep) and isinstance(step.dc, int):
            outcome = replace(outcome, save=Save(step.ability, step.dc, step.half))
            waiting += step.on_failure
        elif isinstance(step, ContestStep):
            waiting += step.on_success
        elif isinstance(step, DamageStep) and not amounts.grows(step.amount):
            outcome = replace(outcome, harm=DamagePart(amounts.dice_of(step.amount), step.type))
        elif isinstance(step, ApplyStep) and isinstance(step.effect, str) and not amounts.grows(step.rounds):
            outcome = replace(
                outcome,
                conditions=(step.effect, *step.also),
                rounds=step.rounds,
                save_ends=bool(step.save_ends),
                escape_dc=step.dc if isinstance(step.dc, int) else 0,
            )
    is_sayable = (outcome.harm or outcome.conditions) and set(outcome.conditions) <= set(
        edition.srd_conditions
    )
    return outcome if is_sayable and outcome.steps() == steps else None


def read_ability(text: str) -> str:
    """Reads an ability, or one of 3.5's three saves."""
    aliases = {"fortitude": "con", "reflex": "dex", "will": "wis"}
    return words("abilities").read(aliases.get(words("columns").find(text) or "", text), "unknown-ability")


def _bare(text: str) -> str:
    """Folds a part of a rider, and leaves only its conditions."""
    for pattern in (_ESCAPE, _SAVE_ENDS, _DURATION):
        text = pattern.sub(",", fold(text))
    return re.sub(r"[()]", ",", text).rstrip(".")


def _opens_with_condition(text: str, edition: Edition) -> bool:
    return words("conditions").find(_AND.split(_bare(text))[0].strip()) in edition.srd_conditions


def continues_rider(part: str, edition: Edition) -> bool:
    """Whether the text after a comma belongs to a rider, and so begins no other attack."""
    is_detail = not _bare(part).strip(", ")
    return is_detail or bool(_SAVE.match(part.strip())) or _opens_with_condition(part, edition)


def split(line: str, edition: Edition) -> tuple[str, tuple[Outcome, ...]]:
    """Parts a line into its head and the riders in which it ends."""
    starts = [match.start() for match in _SAVE.finditer(line)]
    first = starts[0] if starts else len(line)
    commas = (match.end() for match in re.finditer(r",| (?=grappled\b)(?<!plus )", line[:first]))
    if unsaved := next((each for each in commas if _opens_with_condition(line[each:first], edition)), 0):
        starts.insert(0, unsaved)
    if not starts:
        return line, ()
    parts = (line[start:end] for start, end in zip(starts, (*starts[1:], len(line)), strict=True))
    head = re.sub(r"(?i)(?:[ ,:(]|\b(?:plus|and|i)\b)+$", "", line[: starts[0]])
    return head, tuple(_outcome(each.strip(), edition) for each in parts)


def _outcome(text: str, edition: Edition) -> Outcome:
    save = None
    if match := _SAVE.match(text):
        dc = whole_number(match["dc"], 1, limits.BONUS)
        save = Save(read_ability(match["ability"]), dc, bool(match["half"]))
    rest = fold(text[match.end() :] if match else text)
    named = [each.strip() for each in _AND.split(_bare(rest)) if each.strip()]
    if not named or any(len(each.findall(rest)) > 1 for each in (_DURATION, _ESCAPE)):
        raise Refusal("not-a-rider", text=text)
    conditions = (_condition(each, text, edition) for each in named)
    escape, save_ends = _ESCAPE.search(rest), bool(_SAVE_ENDS.search(rest))
    if save_ends and save is None:
        raise Refusal("repeat-needs-save")
    return Outcome(
        save,
        None,
        tuple(dict.fromkeys(conditions)),
        _rounds(_DURATION.search(_ESCAPE.sub(",", rest)), text),
        save_ends,
        whole_number(escape[1] or escape[2], 1, limits.BONUS) if escape else 0,
    )


def _condition(name: str, rider: str, edition: Edition) -> str:
    if not words("conditions").find(name) and re.search(r"\d", name):
        raise Refusal("not-a-rider", text=rider)
    if (found := words("conditions").find(name)) is None or found not in edition.srd_conditions:
        known = dict(words("conditions").spellings(edition.srd_conditions))
        raise Refusal("unknown-condition", text=name, nearest=nearest(name, known))
    return found


def _rounds(duration: re.Match[str] | None, rider: str) -> Amount:
    if duration is None:
        return ""
    dice, unit = Dice.parse(duration[1]), 1 if duration["round"] else 10 if duration["minute"] else 600
    if dice.groups and unit > 1:
        raise Refusal("not-a-rider", text=rider)
    within(dice.highest * unit, 1, limits.ROUNDS)
    return str(dice) if dice.groups else dice.modifier * unit
