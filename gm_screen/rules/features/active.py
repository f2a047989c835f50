"""All that a creature's sheet and conditions give it, indexed for the questions that the rules ask."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import Sheet
from gm_screen.domain.features import predicates
from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import (
    NAMED,
    Ability,
    Effect,
    Feature,
    RemoveStep,
    SaveStep,
    Trigger,
    parts_of,
)
from gm_screen.domain.features.modifiers import Flag, Modifier, Selector, When
from gm_screen.domain.names import key
from gm_screen.srd.edition import Edition


@dataclass(frozen=True, slots=True)
class HeldModifier:
    code: str
    """The term by which a breakdown names the modifier."""
    modifier: Modifier
    when: When
    feature: Feature | None = None
    source_id: int | None = None


@dataclass(frozen=True, slots=True)
class HeldFeature:
    feature: Feature
    condition: Condition | None = None
    """The condition that grants the feature."""


@dataclass(slots=True)
class Active:
    modifiers: dict[Selector, list[HeldModifier]] = field(default_factory=dict)
    flags: dict[Flag, str] = field(default_factory=dict)
    """The flags, each with the code of the first thing that gives it."""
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


def of_sheet(sheet: Sheet, edition: Edition) -> list[tuple[str, Feature]]:
    """A sheet's features: the edition's, each with its id, and then its own.

    Knowing a spell gives the edition's feature `SPELL-spell`, by which Shield is a reaction.
    """
    kinds = (edition.types.get(sheet.type), *(edition.classes.get(each.name) for each in sheet.classes))
    ids = (*sheet.traits, *(trait for kind in kinds if kind for trait in kind.traits))
    ids += tuple(f"{each.spell}-spell" for each in sheet.spells)
    listed = [(each, edition.features[each]) for each in dict.fromkeys(ids) if each in edition.features]
    return [*listed, *(("", each) for each in sheet.features)]


def of_creature(
    own: Iterable[tuple[str, Feature]],
    borne: Sequence[Condition],
    implied: Iterable[str],
    effect_of: Callable[[str], Effect | None],
) -> Active:
    """Index features together with conditions. Two instances of one condition count once."""
    active = of_features(own)
    effects: dict[tuple[str, int | None], Condition | None] = dict.fromkeys((code, None) for code in implied)
    for each in borne:
        # A mark serves its own source alone, so each source's counts.
        is_mark = each.effect and any("target-is-source" in held.when for held in each.effect.modifiers)
        effects |= {(code, None): each for code in names_of(each)[1:]}
        effects[each.id, each.source_id if is_mark else None] = each
    for (code, _source_id), condition in effects.items():
        if effect := (condition and condition.id == code and condition.effect) or effect_of(code):
            active.add_effect(effect, code, condition)
    for each in borne:
        active.add_endings(each)
    return active


def names_of(condition: Condition) -> tuple[str, ...]:
    """A condition's id, and then those of the conditions that go with it."""
    return (condition.id, *condition.also, *(condition.effect.implies if condition.effect else ()))


def is_named(condition: Condition, name: str, edition: Edition) -> bool:
    """Whether this is the condition's id, name, origin or tag."""
    effect = condition.effect or edition.conditions.get(condition.id)
    names = (*names_of(condition), condition.id.removeprefix(NAMED), condition.origin, *condition.tags)
    return key(name) in map(key, (*names, *(effect.tags if effect else ())))


def watched_damage(features: Iterable[Feature]) -> frozenset[str]:
    """The damage types that features ask whether their owner has suffered."""
    texts = (text for each in features for part in parts_of(each) for text in getattr(part, "when", ()))
    return frozenset(
        kind for test in map(predicates.parse, texts) if test.name == "suffered" for kind in test.values
    )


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
