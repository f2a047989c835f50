"""Ability scores as items, conditions and lasting harm leave them."""

from collections.abc import Iterable, Mapping

from gm_screen.domain.creature import State
from gm_screen.domain.features.amounts import Scale, dice_of
from gm_screen.domain.features.model import Feature, Trigger
from gm_screen.domain.features.modifiers import Mode, Modifier, Selector

Scores = dict[str, int | None]
Change = tuple[str, Modifier]
"""A modifier of a score or of the maximum health, with the name of what gives it."""
_AVERAGE = 10
_OF_THE_SHEET = (Selector.SCORE, Selector.HEALTH)


def of_features(features: Iterable[Feature]) -> tuple[Change, ...]:
    fixed = (
        each for each in features if each.modifiers and each.trigger is Trigger.ALWAYS and not each.optional
    )
    return tuple((each.name, held) for each in fixed for held in each.modifiers if held.on is Selector.SCORE)


def of_conditions(state: State) -> tuple[Change, ...]:
    return tuple(
        (each.id, held)
        for each in state.conditions
        if each.effect
        for held in each.effect.modifiers
        if held.on in _OF_THE_SHEET
    )


def figures_key(state: State) -> tuple[object, ...]:
    """All of a state that moves the figures which are otherwise worked out once for a sheet."""
    harm = state.lasting
    lost = (
        (*harm.ability_damage.items(), *harm.ability_drain.items())
        if harm.ability_damage or harm.ability_drain
        else ()
    )
    return of_conditions(state), lost, harm.negative_levels, harm.drained_maximum, harm.exhaustion


def changed(own: Scores, changes: Iterable[Change], levels: Mapping[str, int]) -> Scores:
    """Apply changes to scores. Of one bonus type only the greatest counts, and no change goes below 1.

    A score that is set above the average rises to that figure, and one set below it falls.
    """
    best: dict[tuple[str, str], int] = {}
    fixed = []
    for name, each in changes:
        if each.on is Selector.SCORE:
            value, kind = dice_of(each.value, Scale(figures=levels)).modifier, (each.type, each.bonus or name)
            if each.mode is Mode.SET:
                fixed.append((each.type, value))
            else:
                best[kind] = max(best.get(kind, 0), value, key=abs)
    scores = {name: score for name, score in own.items() if score}
    for (ability, _kind), change in best.items():
        if ability in scores:
            scores[ability] += change
    for ability, value in sorted(fixed, key=lambda pair: -pair[1]):
        if ability in scores:
            scores[ability] = (max if value > _AVERAGE else min)(scores[ability], value)
    return {**own, **{name: max(1, score) for name, score in scores.items()}}


def harmed(scores: Scores, state: State) -> Scores:
    return {name: score and max(0, score - state.lasting.lost(name)) for name, score in scores.items()}
