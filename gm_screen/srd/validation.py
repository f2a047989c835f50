"""Checks that feature data is sound, so that a fault is refused on loading and not met in a fight."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, SIZES
from gm_screen.domain.features import amounts, predicates
from gm_screen.domain.features.amounts import Amount, Scale
from gm_screen.domain.features.model import (
    AfflictionStage,
    AfflictStep,
    ApplyStep,
    CancelStep,
    ChooseStep,
    DamageStep,
    DecoyStep,
    Effect,
    Feature,
    MissilesStep,
    SaveStep,
    ShareStep,
    Steps,
    Trigger,
    branches,
    parts_of,
)
from gm_screen.domain.features.modifiers import MODES, Data, Mode, Modifier, Selector
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import nearest
from gm_screen.domain.numbers import within
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import MEANS, all_skills

TAGS = (
    "magic", "poison", "disease", "curse", "fear", "charm", "mind", "sleep", "death", "gaze", "turn", "sound",
    "illusion", "paralysis", "polymorph", "energy-drain", "exhaustion", "web", "resistible",
)  # fmt: skip
_AMOUNTS = (
    "amount",
    "count",
    "rounds",
    "dc",
    "concentration",
    "most_targets",
    "charges",
    "stops_spells",
    "add",
    "level",
)
_TESTS = ("when", "advantage", "disadvantage")
MOST_PARTS = 400
_MOST_REROLLS = 5
_LARGEST = Scale(limits.SLOT, 20, 20, charges=20)
_ENDINGS = (
    Trigger.TURN_START, Trigger.TURN_END, Trigger.DAMAGED, Trigger.ATTACKS, Trigger.ATTACKED, Trigger.CASTS,
    Trigger.HIT, Trigger.STRUCK, Trigger.SAVES, Trigger.CHECKS,
)  # fmt: skip
_MOMENTS: dict[type, tuple[Trigger, ...]] = {
    CancelStep: (Trigger.THREATENED, Trigger.CASTING, Trigger.SEES_CASTING),
    DecoyStep: (Trigger.THREATENED,),
    ShareStep: (Trigger.DAMAGED,),
}


def read_feature(document: object, name: str, conditions: Collection[str]) -> Feature:
    """Build a feature from TOML or JSON, and check it. `conditions` are the edition's ids."""
    try:
        feature = msgspec.convert(document, Feature)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal("bad-feature-data", text=name, piece=str(error)) from None
    check(feature, feature.name, conditions)
    return feature


def check(data: Data, name: str, conditions: Collection[str]) -> None:
    """Refuse a feature or an effect that could not be played, with its name and the cause."""
    try:
        parts = list(parts_of(data))
        within(len(parts), 1, MOST_PARTS)
        for part in parts:
            _check_part(part, conditions)
            if isinstance(part, Feature):
                _check_saves(part.steps, under_save=False)
    except Refusal as refusal:
        raise refusal.at(message("in-feature", text=name)) from None


def _require_known(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise Refusal("unknown-in-feature", text=name, nearest=nearest(name, known))


@lru_cache(maxsize=4096)
def _check_amount(amount: Amount) -> None:
    dice = amounts.dice_of(amount, _LARGEST)
    within(dice.count, 0, limits.DICE)
    within(dice.modifier, -limits.AMOUNT, limits.AMOUNT)


def _check_part(part: Data, conditions: Collection[str]) -> None:
    for name in _AMOUNTS:
        _check_amount(getattr(part, name, None) or "")
    for predicate in map(
        predicates.parse, (text for name in _TESTS for text in getattr(part, name, None) or ())
    ):
        _require_known(predicate.values if predicate.name == "size" else (), SIZES)
        _require_known(predicate.values if predicate.name == "ability" else (), ABILITIES)
        _require_known(predicate.values if predicate.name == "by" else (), MEANS)
        if predicate.name == "skill":
            _require_known(predicate.values, all_skills())
    damage_types = words("damage").entries
    match part:
        case Modifier():
            _require_known([part.mode], MODES.get(part.on, (Mode.ADD,)))
            known = ABILITIES if part.on is Selector.SCORE else (*damage_types, *conditions, *TAGS)
            _require_known(
                part.type.split("|"), words("qualities").entries if part.on is Selector.QUALITY else known
            )
            if part.mode is not Mode.TIMES:
                _check_amount(part.value)
            elif not re.fullmatch("[0-9](/[1-9])?", str(part.value)):
                raise Refusal("not-a-number", text=str(part.value))
        case DamageStep() | MissilesStep():
            _require_known([part.type], damage_types)
        case ApplyStep():
            _require_known([*part.also, part.effect if isinstance(part.effect, str) else ""], conditions)
            _require_known((*part.save_ends, *part.ends_on), _ENDINGS)
            if part.fades and part.charges == "":
                raise Refusal("fading-needs-charges")
        case SaveStep():
            within(part.times, 1, limits.ATTACKS)
        case DecoyStep():
            within(part.die, 0, limits.SIDES)
        case Effect():
            _require_known(part.implies, conditions)
            _require_known(part.tags, TAGS)
            within(part.size, -len(SIZES), len(SIZES))
        case Feature():
            _require_known(part.tags, (*TAGS, *conditions))
            within(part.hits, 1, limits.ATTACKS)
            within(part.cost, 0, limits.BONUS)
            within(part.slot, 0, limits.SLOT)
            _check_moment(part)
            # Only a switch needs a name that can be typed as a word.
            is_named = part.id if part.optional else part.name.strip()
            if not is_named or (part.steps and part.trigger is Trigger.ALWAYS):
                raise Refusal("steps-need-trigger" if is_named else "name-needed")
        case AfflictStep():
            for amount in (part.onset, part.every, part.dc_falls):
                _check_amount(amount)
            within(amounts.dice_of(part.every).lowest, 1, limits.DAYS)
            for count in (part.times, part.cured_by):
                within(count, 0, limits.BONUS)
        case AfflictionStage():
            within(part.failures, 1, limits.BONUS)
            within(part.days, 0, limits.DAYS)
        case ChooseStep():
            within(min((each.weight for each in part.options if each.name), default=0), 1, limits.SIDES)
            for each in part.options:
                within(each.again, 0, _MOST_REROLLS)
            within(sum(each.weight for each in part.options), 1, limits.SIDES)


def _check_moment(feature: Feature) -> None:
    """Refuse a step that means nothing under its feature's trigger."""
    steps = list(feature.steps)
    for step in steps:
        steps += (each for inner in branches(step) for each in inner)
        if feature.trigger not in (moments := _MOMENTS.get(type(step), (feature.trigger,))):
            raise Refusal(
                "step-needs-trigger", text=step.__struct_config__.tag or "", choices=", ".join(moments)
            )


def _check_saves(steps: Steps, *, under_save: bool) -> None:
    for step in steps:
        if isinstance(step, ApplyStep) and step.save_ends and not under_save:
            raise Refusal("repeat-needs-save")
        for inner in branches(step):
            _check_saves(inner, under_save=under_save or isinstance(step, SaveStep))
