"""All that a creature's sheet and conditions give it, indexed for the questions that the rules ask."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import cast

from msgspec import Struct, field

from gm_screen.domain.conditions import Condition
from gm_screen.domain.features import predicates
from gm_screen.domain.features.amounts import terms_of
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
from gm_screen.domain.features.modifiers import Flag, Mode, Modifier, Selector, When
from gm_screen.domain.names import key
from gm_screen.srd.edition import Edition

_IN_A_FIGURE = (
    Selector.ATTACK, Selector.DAMAGE, Selector.GUARD, Selector.ARMOUR, Selector.SAVE, Selector.INITIATIVE,
    Selector.SPEED, Selector.THREAT, Selector.CRITICAL_DICE, Selector.QUALITY, Selector.ATTACKS,
    Selector.FULL_ATTACK,
)  # fmt: skip
_STANDING_MODES = ((Selector.DAMAGE, Mode.SET), (Selector.THREAT, Mode.TIMES), (Selector.QUALITY, Mode.ADD))
_FIXED = (":melee", ":ranged", ":weapon", ":with", ":ability", "self:armour", "self:shield")


class HeldModifier(Struct, frozen=True):
    code: str
    """The term by which a breakdown names the modifier."""
    modifier: Modifier
    when: When
    feature: Feature | None = None
    source_id: int | None = None


class HeldFeature(Struct, frozen=True):
    feature: Feature
    condition: Condition | None = None
    """The condition that grants the feature."""


class Active(Struct):
    modifiers: dict[Selector, list[HeldModifier]] = field(default_factory=dict)
    standing: dict[Selector, list[HeldModifier]] = field(default_factory=dict)
    """The modifiers that are part of a derived figure, so that a typed total stands in their place."""
    flags: dict[Flag, str] = field(default_factory=dict)
    """The flags, each with the code of the first thing that gives it."""
    features: list[HeldFeature] = field(default_factory=list)
    triggered: dict[Trigger, list[HeldFeature]] = field(default_factory=dict)

    def add_feature(
        self, feature: Feature, code: str = "", condition: Condition | None = None, *, is_pick: bool = False
    ) -> None:
        held, code = HeldFeature(feature, condition), code or NAMED + feature.name
        self.features.append(held)
        self.triggered.setdefault(feature.trigger, []).append(held)
        if feature.trigger is not Trigger.TARGETED:
            # On a feature of the turn, `when` is about its steps.
            when = feature.when if feature.trigger in (Trigger.ALWAYS, Trigger.HIT, Trigger.ATTACKS) else ()
            is_fixed = is_pick and feature.trigger is Trigger.ALWAYS and not feature.optional
            self._add(code, feature, when, feature, condition, may_stand=is_fixed)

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

    def copy(self) -> "Active":
        return Active(
            {on: list(each) for on, each in self.modifiers.items()},
            self.standing,
            dict(self.flags),
            list(self.features),
            {trigger: list(each) for trigger, each in self.triggered.items()},
        )

    def _add(
        self,
        code: str,
        giver: Feature | Effect,
        when: When,
        feature: Feature | None,
        condition: Condition | None,
        *,
        may_stand: bool = False,
    ) -> None:
        for flag in giver.flags:
            self.flags.setdefault(flag, code)
        for each in giver.modifiers:
            held = HeldModifier(
                code, each, (*when, *each.when), feature, condition.source_id if condition else None
            )
            index = self.standing if may_stand and _stands(held) else self.modifiers
            index.setdefault(each.on, []).append(held)


def _stands(held: HeldModifier) -> bool:
    """Whether a modifier depends on nothing but the sheet, and on the weapon or the ability in use."""
    modifier, tests = held.modifier, map(predicates.parse, held.when)
    if modifier.on not in _IN_A_FIGURE or not all(f"{each.subject}:{each.name}" in _FIXED for each in tests):
        return False
    if modifier.mode is Mode.ADD and modifier.on is not Selector.QUALITY:
        return not (modifier.type or any(each.dice.groups for each in terms_of(modifier.value)))
    return (modifier.on, modifier.mode) in _STANDING_MODES


def of_features(own: Iterable[Feature], picks: Iterable[Feature] = ()) -> Active:
    active = Active()
    for feature in picks:
        active.add_feature(feature, is_pick=True)
    for feature in own:
        active.add_feature(feature)
    return active


def of_creature(
    own: Active,
    borne: Sequence[Condition],
    implied: Iterable[str],
    effect_of: Callable[[str], Effect | None],
) -> Active:
    """Index features together with conditions. Two instances of one condition count once."""
    active = own.copy()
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
    if condition.course and name in edition.conditions:
        # Ending a symptom cures no disease and lifts no curse.
        return condition.course.step.type == "poison" and name in ("poisoned", *names_of(condition))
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
    return of_features(features)
