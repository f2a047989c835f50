"""Rearranges a feature's steps so that they take fewer words."""

from itertools import groupby

import msgspec

from gm_screen.domain.features.model import (
    AnyStep,
    ApplyStep,
    AttackStep,
    ChooseStep,
    DamageStep,
    Feature,
    SaveStep,
    Step,
    Steps,
    mapped,
    parts_of,
)
from gm_screen.domain.features.modifiers import Data
from gm_screen.domain.features.predicates import parse

_AMOUNTS = ("amount", "count", "rounds", "value", "concentration", "most_targets")


def runs(steps: Steps) -> list[Steps]:
    """Part steps into those that share a clause: the damage of one blow, or a series of plain attacks."""

    def clause_of(numbered: tuple[int, AnyStep]) -> object:
        place, step = numbered
        is_plain = isinstance(step, AttackStep) and step == AttackStep(attack=step.attack) and step.attack
        return (type(step), step.when, step.to) if is_plain or isinstance(step, DamageStep) else place

    return [tuple(step for _place, step in run) for _key, run in groupby(enumerate(steps), clause_of)]


def _untyped(part: Data) -> Data:
    return msgspec.structs.replace(part, type="") if isinstance(part, DamageStep) else part


def as_one(step: ChooseStep) -> Steps:
    """Make one list of steps from options that differ only in their type of damage, or else none."""
    types = [{part.type for part in parts_of(each) if isinstance(part, DamageStep)} for each in step.options]
    shapes = {mapped(each, _untyped).steps for each in step.options}
    if step.random or len(shapes) != 1 or any(len(each) != 1 for each in types):
        return ()
    any_type = "|".join(dict.fromkeys(kind for each in types for kind in each))

    def typed(part: Data) -> Data:
        return msgspec.structs.replace(part, type=any_type) if isinstance(part, DamageStep) else part

    return mapped(step.options[0], typed).steps


def common_save(step: ChooseStep) -> SaveStep | None:
    """Put ahead of a choice the plain save that is the whole of each of its options."""
    saves = [each for option in step.options for each in option.steps if isinstance(each, SaveStep)]
    bare = {msgspec.structs.replace(each, on_failure=()) for each in saves}
    if step.random or len(bare) != 1 or any(len(option.steps) != 1 for option in step.options):
        return None
    if (
        len(saves) != len(step.options)
        or saves[0].half
        or saves[0].when
        or saves[0].fails_by
        or saves[0].on_success
    ):
        return None
    pairs = zip(step.options, saves, strict=True)
    options = tuple(msgspec.structs.replace(option, steps=save.on_failure) for option, save in pairs)
    return msgspec.structs.replace(saves[0], on_failure=(ChooseStep(options=options),))


def grows_by_slot(feature: Feature) -> bool:
    texts = (getattr(part, name, "") for part in parts_of(feature) for name in (*_AMOUNTS, "when"))
    return any("slot" in str(each) for each in texts)


def repeat_guards(feature: Feature) -> list[str]:
    """The tests that only keep a feature from giving its own condition twice."""
    effects = (each.effect for each in feature.steps if isinstance(each, ApplyStep))
    names = (each if isinstance(each, str) else each.name or feature.name for each in effects)
    own = {f"!{party}-has={name}" for name in names for party in ("self", "target")}
    return [each for each in feature.when if each in own]


def _passes(test: str, slot: int) -> bool:
    predicate = parse(test)
    limit = int(predicate.values[0])
    return (slot <= limit if predicate.operator == "<=" else slot >= limit) != predicate.negated


def at_slot(feature: Feature, slot: int) -> Feature:
    """Leave out the steps that are for other slots, and the tests of the slot from the rest."""

    def settled(steps: Steps) -> Steps:
        kept = []
        for step in steps:
            tests = [each for each in step.when if parse(each).name == "slot"]
            if all(_passes(each, slot) for each in tests):
                kept.append(msgspec.structs.replace(step, when=tuple(t for t in step.when if t not in tests)))
        return tuple(kept)

    def change(part: Data) -> Data:
        fields = {name: getattr(part, name) for name in part.__struct_fields__}
        lists = {name: each for name, each in fields.items() if isinstance(each, tuple) and each}
        changed = {name: settled(each) for name, each in lists.items() if isinstance(each[0], Step)}
        return msgspec.structs.replace(part, **changed)

    return mapped(feature, change)
