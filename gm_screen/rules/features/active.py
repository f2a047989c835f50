"""All that a creature's sheet and conditions give it, indexed for the questions that the rules ask."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

from gm_screen.domain.conditions import Condition
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import NAMED, Ability, Effect, Feature, RemoveStep, SaveStep, Trigger
from gm_screen.domain.features.modifiers import Flag, Modifier, Selector, When


@dataclass(frozen=True, slots=True)
class HeldModifier:
    code: str
    """The term by which a breakdown names it."""
    modifier: Modifier
    when: When
    feature: Feature | None = None
    source_id: int | None = None


@dataclass(frozen=True, slots=True)
class HeldFeature:
    feature: Feature
    condition: Condition | None = None
    """The condition that grants it."""


@dataclass(slots=True)
class Active:
    modifiers: dict[Selector, list[HeldModifier]] = field(default_factory=dict)
    flags: dict[Flag, str] = field(default_factory=dict)
    """Each with the code of the first thing that gives it."""
    features: list[HeldFeature] = field(default_factory=list)
    triggered: dict[Trigger, list[HeldFeature]] = field(default_factory=dict)

    def add_feature(self, feature: Feature, code: str = "", condition: Condition | None = None) -> None:
        held, code = HeldFeature(feature, condition), code or NAMED + feature.name
        self.features.append(held)
        self.triggered.setdefault(feature.trigger, []).append(held)
        if feature.trigger is not Trigger.TARGETED:
            # On a feature of the turn, `when` is about its steps.
            when = feature.when if feature.trigger in (Trigger.ALWAYS, Trigger.HIT) else ()
            self._add(code, feature, when, feature, condition)

    def add_effect(self, effect: Effect, code: str, condition: Condition | None = None) -> None:
        self._add(code, effect, (), None, condition)
        for feature in effect.features:
            self.add_feature(feature, code, condition)

    def add_endings(self, condition: Condition) -> None:
        """Add the repeated save and the sudden ends of a condition, which are played as features."""
        name = condition.origin or condition.id
        for trigger in condition.save_ends:
            save = SaveStep(
                ability=cast(Ability, condition.save), dc=condition.dc, to="self", on_success=(RemoveStep(),)
            )
            ending = Feature(name=name, trigger=trigger, tags=condition.tags, steps=(save,))
            self.triggered.setdefault(trigger, []).append(HeldFeature(ending, condition))
        for trigger in condition.ends_on:
            ending = Feature(name=name, trigger=trigger, steps=(RemoveStep(to="self"),))
            self.triggered.setdefault(trigger, []).append(HeldFeature(ending, condition))

    def _add(
        self,
        code: str,
        giver: Feature | Effect,
        when: When,
        feature: Feature | None,
        condition: Condition | None,
    ) -> None:
        for flag in giver.flags:
            self.flags.setdefault(flag, code)
        for each in giver.modifiers:
            held = HeldModifier(
                code, each, (*when, *each.when), feature, condition.source_id if condition else None
            )
            self.modifiers.setdefault(each.on, []).append(held)


def of_features(features: Iterable[tuple[str, Feature]]) -> Active:
    """Index features, each with its code or an empty one."""
    active = Active()
    for code, feature in features:
        active.add_feature(feature, code)
    return active


@lru_cache(maxsize=1024)
def of_attack(features: tuple[Feature, ...]) -> Active:
    return of_features(("", each) for each in features)


def score_changes(conditions: Iterable[Condition]) -> tuple[tuple[str, int], ...]:
    """What conditions add to each ability score. Of one bonus type only the greatest counts."""
    best: dict[tuple[str, str], int] = {}
    for condition in conditions:
        for each in condition.effect.modifiers if condition.effect else ():
            if each.on is Selector.SCORE:
                kind = (each.type, each.bonus or condition.id)
                best[kind] = max(best.get(kind, 0), dice_of(each.value).modifier, key=abs)
    totals: Counter[str] = Counter()
    for (ability, _kind), change in best.items():
        totals[ability] += change
    return tuple(sorted(totals.items()))
