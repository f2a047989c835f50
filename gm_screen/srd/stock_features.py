"""Features that a few figures describe whole, as the roster's columns and stat blocks give them."""

from collections.abc import Sequence
from typing import cast

import msgspec

from gm_screen.domain.creature import DamagePart, Save
from gm_screen.domain.features import amounts, predicates
from gm_screen.domain.features.model import (
    Ability,
    DamageStep,
    FateStep,
    Feature,
    HealStep,
    SaveStep,
    Steps,
    Targets,
    Trigger,
)
from gm_screen.domain.features.modifiers import Flag, Mode, Modifier, Selector


def power(name: str, harm: DamagePart, uses: str = "") -> Feature:
    """Damage to several targets, with its save if it has one."""
    steps: Steps = (DamageStep(amount=str(harm.dice), type=harm.type),)
    if save := harm.save:
        ability = cast(Ability, save.ability)
        steps = (SaveStep(ability=ability, dc=save.dc, half=save.half, on_failure=steps),)
    return Feature(name=name, trigger=Trigger.USE, targets=Targets.SEVERAL, uses=uses, steps=steps)


def regeneration(
    amount: int, stopped_by: Sequence[str] = (), *, revives: bool = False, nonlethal: bool = False
) -> Feature:
    """Healing as each turn starts. With `nonlethal` it is 3.5's: all but `stopped_by` only bruises."""
    banes = "|".join(stopped_by)
    feature = Feature(name="Regeneration", trigger=Trigger.TURN_START, when=("self-hurt",))
    flags = (Flag.WHOLE_AFTER_REST, *[Flag.REVIVES] * revives)
    if nonlethal:
        bruises = Modifier(on=Selector.TAKEN, mode=Mode.NONLETHAL, when=(f"!type={banes}",) * bool(banes))
        steps: Steps = (HealStep(amount=amount, how="nonlethal"),)
        return msgspec.structs.replace(feature, steps=steps, modifiers=(bruises,), flags=flags)
    steps = (HealStep(amount=amount, when=(f"!self-suffered={banes}",) * bool(banes)),)
    if revives and banes:
        steps += (FateStep(fate="dead", when=(f"self-suffered={banes}", "self-down")),)
    return msgspec.structs.replace(feature, steps=steps, flags=flags)


def as_power(feature: Feature) -> DamagePart | None:
    """The figures from which `power` would build this very feature, if any."""
    step = feature.steps[0] if feature.steps else None
    save = (
        Save(step.ability, step.dc, step.half)
        if isinstance(step, SaveStep) and isinstance(step.dc, int)
        else None
    )
    step = step.on_failure[0] if isinstance(step, SaveStep) and step.on_failure else step
    if not isinstance(step, DamageStep) or amounts.grows(step.amount):
        return None
    harm = DamagePart(amounts.dice_of(step.amount), step.type, save)
    return harm if power(feature.name, harm, feature.name) == feature else None


def as_regeneration(feature: Feature) -> tuple[int, tuple[str, ...], bool] | None:
    """The amount, the banes and `revives`, for a feature that `regeneration` would build from them."""
    step = feature.steps[0] if feature.steps else None
    if not (isinstance(step, HealStep) and isinstance(step.amount, int)):
        return None
    tests = (*step.when, *(test for each in feature.modifiers for test in each.when))
    banes, revives = predicates.parse(tests[0]).values if tests else (), Flag.REVIVES in feature.flags
    alike = regeneration(step.amount, banes, revives=revives, nonlethal=step.how == "nonlethal")
    return (step.amount, banes, revives) if alike == msgspec.structs.replace(feature, source="") else None
