"""Changes to a draft's features that touch more than one value: names, uses, and new parts."""

from functools import cache
from typing import Any

import msgspec

from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.features.model import (
    ApplyStep,
    Feature,
    Option,
    Trigger,
    UseStep,
    mapped,
    parts_of,
    slug,
)
from gm_screen.domain.features.modifiers import MODES, Data, Mode, Modifier, Selector
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import free_names, key, one_line
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.columns import storable
from gm_screen.services.editor import schema
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.srd import validation
from gm_screen.srd.edition import Edition
from gm_screen.srd.polish import action_name

RATES = (
    *(Resource("", uses) for uses in (1, 2, 3)),
    Resource("", 1, Reset.SHORT),
    *(Resource("", 1, Reset.ROLL, face) for face in (6, 5, 4)),
)
"""The usual limits of a feature's own uses. Any other is set on its counter."""
_VALUED = (Mode.ADD, Mode.SET, Mode.TIMES, Mode.MISS, Mode.REDUCE)
_FIRST_VALUES: dict[Mode, int | str] = {Mode.TIMES: "1/2", Mode.MISS: 20, Mode.REDUCE: 5}
_FIRST_TYPES = {Selector.SCORE: "str", Selector.QUALITY: "magic"}
_FIRST_STEPS: dict[str, dict[str, Any]] = {
    "damage": {"amount": "1d6"},
    "heal": {"amount": "1d8"},
    "save": {"ability": "con"},
    "apply": {"effect": "prone"},
    "missiles": {"count": 3, "amount": "1d4+1"},
    "drain": {"amount": "1d4"},
    "pool": {"amount": "5d8"},
    "move": {"feet": 10},
    "afflict": {"type": "disease", "save": "con", "cured_by": 2},
    "choose": {"options": (Option(name=("1",)), Option(name=("2",)))},
}


def all_features(draft: Draft) -> list[Ref]:
    """List the sheet's own features, and then its attacks'."""
    riders = (rider for attack in draft.sheet / "attacks" for rider in attack / "features")
    return [*(draft.sheet / "features"), *riders]


def read_name(text: str, taken: list[str]) -> str:
    if not (name := one_line(text)):
        raise Refusal("name-needed")
    if key(name) in map(key, taken):
        raise Refusal("given-twice", text=name)
    return name


def read_line(text: str) -> str:
    return " ".join(storable(text).split())


def read_words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(slug, text.split(","))))


def set_factor(value: Ref, text: str) -> None:
    """Set what a modifier multiplies by. The feature's check says whether that is a fraction."""
    if text != str(value.value):
        value.set(read_line(text))


def is_alike(name: str, other: str, edition: Edition) -> bool:
    """Whether two names are one, in either language. A monster in Polish has some in each."""
    return key(action_name(name, edition, "pl")) == key(action_name(other, edition, "pl")) != ""


def _own_counter(feature: Ref) -> Ref | None:
    """Find the counter that the feature spends, if that goes by the feature's name."""
    value, draft = feature.value, feature.draft
    return counter_named(draft, value.uses) if is_alike(value.uses, value.name, draft.edition) else None


def counter_named(draft: Draft, name: str) -> Ref | None:
    return next((each for each in draft.sheet / "counters" if key(each.value.name) == key(name)), None)


def redirect(draft: Draft, kind: type[Data], field: str, old: str, new: str) -> None:
    """Make the parts that refer to something by its old name use the new."""

    def change(part: Any) -> Any:
        refers = isinstance(part, kind) and is_alike(getattr(part, field), old, draft.edition)
        return msgspec.structs.replace(part, **{field: new}) if refers else part

    for each in all_features(draft):
        each.set(mapped(each.value, change))


def rename_counter(counter: Ref, text: str) -> None:
    old = counter.value.name
    name = read_name(text, [each.value.name for each in counter.parent if each != counter])
    (counter / "name").set(name)
    redirect(counter.draft, Feature, "uses", old, name)


def rename(feature: Ref, text: str) -> None:
    """Rename a feature, with its own counter and the steps that play it."""
    draft, old = feature.draft, feature.value
    if feature.parent != draft.sheet / "features":
        (feature / "name").set(read_name(text, []))
        return
    name = read_name(text, [each.value.name for each in feature.parent if each != feature])
    if counter := _own_counter(feature):
        rename_counter(counter, name)
    (feature / "name").set(name)
    redirect(draft, UseStep, "feature", old.name, name)


def add(features: Ref, feature: Feature, counter: Resource | None = None) -> Ref:
    """Add a feature under a free name, with the counter that it spends if the sheet lacks that."""
    draft = features.draft
    if features == draft.sheet / "features":
        [name] = free_names(feature.name, 1, (each.value.name for each in features))
        if counter and is_alike(counter.name, feature.name, draft.edition):
            counter, feature = replace(counter, name=name), msgspec.structs.replace(feature, uses=name)
        feature = msgspec.structs.replace(feature, name=name)
    if counter and not counter_named(draft, counter.name):
        (draft.sheet / "counters").append(counter)
    added = features.append(feature)
    draft.opened = added.path
    return added


def _drop_if_unspent(counter: Ref) -> None:
    draft = counter.draft
    parts = (part for each in all_features(draft) for part in parts_of(each.value))
    spent = [each.uses for each in parts if isinstance(each, Feature)]
    if key(counter.value.name) not in map(
        key, (*spent, *(each.name for each in draft.creature.sheet.attacks))
    ):
        counter.remove()


def remove(feature: Ref) -> None:
    """Remove a feature, and its own counter if nothing else spends that."""
    own = _own_counter(feature)
    feature.remove()
    if own:
        _drop_if_unspent(own)


def uses_of(feature: Ref) -> Resource | str:
    """Give the rate of a feature's own counter, or else the name of the counter that it spends."""
    own = _own_counter(feature)
    return replace(own.value, name="") if own else str(feature.value.uses)


def set_uses(feature: Ref, uses: Resource | str) -> None:
    if uses == uses_of(feature):
        return
    draft, own = feature.draft, _own_counter(feature)
    name = own.value.name if own else feature.value.name
    (feature / "uses").set(uses if isinstance(uses, str) else name)
    if isinstance(uses, str):
        if own:
            _drop_if_unspent(own)
    elif counter := counter_named(draft, name):
        counter.exchange(replace(uses, name=name))
    else:
        (draft.sheet / "counters").append(replace(uses, name=name))


def new_part(kind: type[Data], name: str) -> Any:
    """Build a part to start from. `name` is for one that needs a name."""
    if kind is Feature:
        return Feature(name=name, trigger=Trigger.TURN_START)
    if kind is Option:
        return Option(name=(name,))
    if kind is Modifier:
        return Modifier(on=Selector.ATTACK, value=1)
    return schema.blank(kind, **_FIRST_STEPS.get(schema.kind_of(kind), {}))


def add_part(parts: Ref, kind: type[Data]) -> None:
    owner = parts.parent.value
    parts.append(new_part(kind, getattr(owner, "name", "") or str(len(parts.value) + 1)))
    if isinstance(owner, Feature) and kind in schema.STEPS.values() and owner.trigger is Trigger.ALWAYS:
        (parts.parent / "trigger").set(Trigger.USE)


def _is_sound(trigger: Trigger, step: Any) -> bool:
    try:
        validation.check(Feature(name="-", trigger=trigger, steps=(step,)), "", ("prone",))
    except Refusal:
        return False
    return True


@cache
def _steps_at(trigger: Trigger) -> list[str]:
    return [name for name, kind in schema.STEPS.items() if _is_sound(trigger, new_part(kind, ""))]


def possible_steps(steps: Ref) -> list[str]:
    """List the kinds of step that mean something under the trigger of the feature that holds this list."""
    while not isinstance(steps.value, Feature):
        steps = steps.parent
    return _steps_at(steps.value.trigger or Trigger.USE)


@cache
def endings() -> list[Trigger]:
    """List the moments at which a condition can end."""
    return [
        each
        for each in Trigger
        if each and _is_sound(Trigger.USE, ApplyStep(effect="prone", ends_on=(each,)))
    ]


def takes_value(modifier: Modifier) -> bool:
    return modifier.mode in _VALUED and modifier.on is not Selector.QUALITY


def modes_of(selector: Selector) -> tuple[Mode, ...]:
    return MODES.get(selector, (Mode.ADD,))


def set_mode(modifier: Ref, mode: Mode) -> None:
    if mode is not modifier.value.mode:
        (modifier / "mode").set(mode)
        (modifier / "value").exchange(_FIRST_VALUES.get(mode, 1) if mode in _VALUED else "")


def set_selector(modifier: Ref, selector: Selector) -> None:
    """Change what a modifier is on, and drop what makes no sense there."""
    if selector is not modifier.value.on:
        (modifier / "on").set(selector)
        (modifier / "type").set(_FIRST_TYPES.get(selector, ""))
        if modifier.value.mode not in modes_of(selector):
            set_mode(modifier, modes_of(selector)[0])


def set_duration(step: Ref, duration: int | str) -> None:
    """Give a condition a number of rounds, or one of the moments at which it can end."""
    is_moment = duration in schema.fields_of(ApplyStep)["until"].values
    (step / "until").set(duration if is_moment else "")
    (step / "rounds").exchange("" if is_moment else duration)
