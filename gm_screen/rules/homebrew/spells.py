"""The figures of the homebrew form as a spell, and any spell as those figures."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, cast

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import Amount, Scale, dice_of, terms_of
from gm_screen.domain.features.model import (
    Ability,
    AnyStep,
    ApplyStep,
    AttackStep,
    DamageStep,
    Feature,
    HealStep,
    MissilesStep,
    SaveStep,
    Steps,
    Targets,
    Trigger,
    branches,
)
from gm_screen.srd.spells import Spell

_CANTRIP_TIERS = (5, 11, 17)


class Delivery(StrEnum):
    RAY = "ray"
    TOUCH = "touch"
    SAVE = "save"
    AUTO = "auto"
    CURE = "cure"


class SpellFigures(Struct, frozen=True, kw_only=True):
    """The form's fields. Their names are in the file format."""

    level: int
    delivery: Delivery = Delivery.AUTO
    damage: str | None = None
    """The dice of the damage or, for a cure, of the healing."""
    type: str = ""
    ability: str = ""
    half: bool = False
    missiles: int = 0
    condition: str = ""
    rounds: int = 0
    per_level: bool = False
    """The spell's rounds count once for each caster level."""
    area: bool = False
    concentration: bool = False
    per_slot: int = 0
    """The dice, or the missiles, that each higher slot adds."""
    grows: bool = False
    """The dice grow with level, as a cantrip's do."""
    every: int = 0
    """The dice are rolled once for each so many caster levels, up to `most` times."""
    most: int = 0
    plus_level: int = 0
    plus_ability: bool = False


def _amount(form: SpellFigures) -> str:
    dice, tiers = Dice.parse(form.damage or "0"), ",".join(map(str, _CANTRIP_TIERS))
    terms = [str(dice)]
    if not form.missiles:
        terms = [f"{dice}/{form.every}level min 1 max {form.most}"] if form.every else terms
        terms += [f"{dice}@{tiers}"] * (form.grows and not form.every)
        terms += [f"{form.per_slot}d{dice.groups[0][1]}/slot"] if form.per_slot and dice.groups else []
        terms += [f"1/level max {form.plus_level}"] * bool(form.plus_level)
    return " + ".join(terms + ["mod"] * form.plus_ability)


def _steps(form: SpellFigures) -> Steps:
    if form.delivery is Delivery.CURE:
        return (HealStep(amount=_amount(form)),)
    more = [f"{form.per_slot}/slot"] * bool(form.per_slot) + ["1@5,11,17"] * form.grows
    count = " + ".join([str(form.missiles), *more]) if form.missiles else 1
    if form.missiles and form.delivery is Delivery.AUTO:
        return (MissilesStep(count=count, amount=_amount(form), type=form.type),)
    steps: Steps = (DamageStep(amount=_amount(form), type=form.type),) if form.damage else ()
    if form.condition:
        steps += (ApplyStep(effect=form.condition, rounds=f"{form.rounds}{'/level' * form.per_level}"),)
    if form.ability:
        steps = (SaveStep(ability=cast(Ability, form.ability), half=form.half, on_failure=steps),)
    if form.delivery in (Delivery.RAY, Delivery.TOUCH):
        return (AttackStep(ranged=form.delivery is Delivery.RAY, count=count, on_hit=steps),)
    return steps


def built(name: str, form: SpellFigures) -> Spell:
    feature = Feature(
        name=name,
        trigger=Trigger.USE,
        concentration=(form.rounds or limits.ROUNDS) if form.concentration else "",
        targets=Targets.SEVERAL if form.area or form.missiles else Targets.ONE,
        tags=("magic", "resistible"),
        steps=_steps(form),
    )
    return Spell(names=(name, name), level=form.level, feature=feature)


def flattened(steps: Steps) -> Iterator[AnyStep]:
    """The steps of the casting itself, less what an effect does later and what only some targets get."""
    for step in steps:
        if not any(not test.startswith("!") for test in step.when):
            yield step
            for inner in branches(step)[:1]:
                yield from flattened(inner)


def _growth(amount: Amount) -> dict[str, Any]:
    found: dict[str, Any] = {"damage": str(dice_of(amount, Scale(level=0))) if amount else None}
    for term in terms_of(amount):
        if term.per == "level" and term.dice.groups:
            found |= {"damage": str(term.dice), "every": term.step, "most": min(40, term.most)}
        elif term.per == "level":
            found["plus_level"] = min(40, term.most)
        elif term.per == "slot":
            found["per_slot"] = term.dice.count or term.dice.modifier
        found["grows"] = found.get("grows", False) or term.tiers == _CANTRIP_TIERS
        found["plus_ability"] = found.get("plus_ability", False) or term.per == "mod"
    return found


def figures_of(spell: Spell) -> SpellFigures:
    """As much of a spell as the form can hold."""
    feature, found = spell.feature, dict[str, Any]()
    # Backwards, so that the first step of each kind has the last word.
    for step in reversed(list(flattened(feature.steps))):
        match step:
            case DamageStep():
                found |= {**_growth(step.amount), "type": step.type}
            case HealStep() if "type" not in found:
                found |= {**_growth(step.amount), "delivery": Delivery.CURE}
            case SaveStep():
                found |= {"ability": step.ability, "half": step.half, "delivery": Delivery.SAVE}
            case ApplyStep(effect=str(condition)):
                rounds = dice_of(step.rounds).highest
                found |= {"condition": condition, "rounds": rounds, "per_level": "level" in str(step.rounds)}
            case AttackStep():
                found["delivery"] = Delivery.RAY if step.ranged else Delivery.TOUCH
            case MissilesStep():
                found |= {"damage": str(dice_of(step.amount)), "type": step.type}
        if isinstance(step, AttackStep | MissilesStep) and step.count != 1:
            growth = _growth(step.count)
            found |= {
                "missiles": dice_of(step.count).modifier,
                "per_slot": growth.get("per_slot", 0),
                "grows": growth["grows"],
            }
    area = feature.targets is Targets.SEVERAL and not (found.get("missiles") or feature.most_targets)
    return SpellFigures(level=spell.level, area=area, concentration=bool(feature.concentration), **found)
