"""Joins what a retyped line says to what the notation cannot say, so that no feature is lost unseen."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from gm_screen.domain.creature import Attack, Sheet
from gm_screen.domain.features.model import AttackStep, Feature, Steps, Targets, Trigger, parts_of
from gm_screen.domain.messages import Message, message
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.riders import Outcome, outcome_of
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition
from gm_screen.srd.polish import action_name

Place = tuple[int | None, int]
"""Of a feature: the index of its attack, or None for the sheet's own, and its index there."""


def rider(name: str, steps: Steps) -> Feature:
    return Feature(name=name, trigger=Trigger.HIT, steps=steps)


def power(name: str, steps: Steps) -> Feature:
    return Feature(name=name, trigger=Trigger.USE, targets=Targets.SEVERAL, uses=name, steps=steps)


def _said(feature: Feature, trigger: Trigger, edition: Edition) -> Outcome | None:
    is_plain = not (feature.optional or feature.activation or feature.modifiers or feature.flags)
    return outcome_of(feature.steps, edition) if is_plain and feature.trigger is trigger else None


def said_riders(attack: Attack, edition: Edition) -> dict[int, Outcome]:
    """Finds the riders that the attack's line shows, by index. Their names and tests are not in it."""
    said: dict[int, Outcome] = {}
    for place, feature in enumerate(attack.features):
        outcome = _said(feature, Trigger.HIT, edition)
        # A second rider is told from the first only by its save.
        if outcome and not outcome.harm and (outcome.save or not said):
            said[place] = outcome
    return said


def said_power(feature: Feature, edition: Edition) -> Outcome | None:
    return _said(feature, Trigger.USE, edition)


def said_regeneration(feature: Feature) -> tuple[int, tuple[str, ...], bool] | None:
    return stock_features.as_regeneration(structs.replace(feature, name="Regeneration", gist=()))


def without(sheet: Sheet, places: Sequence[Place]) -> Sheet:
    def kept(features: Sequence[Feature], owner: int | None) -> tuple[Feature, ...]:
        return tuple(each for place, each in enumerate(features) if (owner, place) not in places)

    attacks = (replace(each, features=kept(each.features, place)) for place, each in enumerate(sheet.attacks))
    return replace(sheet, attacks=tuple(attacks), features=kept(sheet.features, None))


def is_called(name: str, text: str, edition: Edition) -> bool:
    """Whether the text is the name of an attack or a feature, in either language."""
    return key(text) == key(name) or any(
        key(text) == key(action_name(name, edition, to)) for to in ("en", "pl")
    )


def with_old_riders(
    typed: Sequence[Attack],
    old: Sequence[Attack],
    edition: Edition,
    remarks: list[Message],
    *,
    as_shown: bool,
) -> tuple[Attack, ...]:
    """Gives retyped attacks the features that they had, and remarks on those of an attack that is gone.

    `as_shown` says that the GM had the old lines in view, and so meant to delete a rider that is left out.
    """
    tests: tuple[Callable[[Attack, Attack], object], ...] = (
        lambda new, was: new is was,
        lambda new, was: is_called(was.name, new.name, edition),
        lambda new, was: (new.damage or new.weapon) and (new.damage, new.weapon) == (was.damage, was.weapon),
    )
    left = list(old)
    earlier: dict[int, Attack] = {}
    for is_same in tests:
        for place, attack in enumerate(typed):
            if place not in earlier and (
                found := next((each for each in left if is_same(attack, each)), None)
            ):
                left.remove(found)
                earlier[place] = found
    for gone in (each for each in left if each.features):
        names = ", ".join(dict.fromkeys(each.name for each in gone.features))
        remarks.append(message("riders-dropped", attack=gone.name, text=names))
    return tuple(
        _carried(attack, earlier[place], edition, remarks, as_shown) if place in earlier else attack
        for place, attack in enumerate(typed)
    )


def _carried(new: Attack, old: Attack, edition: Edition, remarks: list[Message], as_shown: bool) -> Attack:
    if new is old:
        return new
    said, typed, features = said_riders(old, edition), list(new.features), []
    for place, feature in enumerate(old.features):
        kept = structs.replace(feature, name=new.name) if feature.name == old.name else feature
        if place not in said:
            features.append(kept)
        elif same := next((each for each in typed if _gives_alike(each, said[place], edition)), None):
            typed.remove(same)
            features.append(structs.replace(kept, steps=same.steps))
        elif as_shown or new.features:
            remarks.append(message("riders-dropped", attack=old.name, text=feature.name))
        else:
            remarks.append(message("rider-kept", attack=new.name, text=kept.name))
            features.append(kept)
    return replace(new, features=(*features, *typed))


def _gives_alike(typed: Feature, outcome: Outcome, edition: Edition) -> bool:
    new = outcome_of(typed.steps, edition)
    return new is not None and new.conditions[:1] == outcome.conditions[:1]


def broken_calls(sheet: Sheet, attacks: Sequence[Attack]) -> Iterator[Message]:
    """Remarks on each feature that makes an attack which the sheet has, and the new attacks lack."""
    gone = {key(each.name) for each in sheet.attacks} - {key(each.name) for each in attacks}
    for feature in (*sheet.features, *(each for attack in attacks for each in attack.features)):
        called = (each.attack for each in parts_of(feature) if isinstance(each, AttackStep))
        if name := next((each for each in called if key(each) in gone), ""):
            yield message("feature-needs-attack", attack=feature.name, text=name)


def with_powers(
    old: Sequence[Feature], typed: Sequence[Feature], edition: Edition, remarks: list[Message]
) -> tuple[Feature, ...]:
    """Puts the typed powers in the places of the old. One of the same name keeps its reach and uses."""
    said = [each for each in old if said_power(each, edition)]
    powers = []
    for new in typed:
        if same := next((each for each in said if is_called(each.name, new.name, edition)), None):
            said.remove(same)
        powers.append(structs.replace(same, steps=new.steps) if same else new)
    remarks += (
        message("feature-dropped", attack=each.name) for each in said if each != power(each.name, each.steps)
    )
    features = []
    for each in old:
        if said_power(each, edition):
            features += powers[:1]
            del powers[:1]
        elif each.trigger is Trigger.USE and any(is_called(each.name, new.name, edition) for new in typed):
            remarks.append(message("feature-replaced", attack=each.name))
        else:
            features.append(each)
    return (*features, *powers)


def with_regeneration(old: Sequence[Feature], typed: Feature | None) -> tuple[Feature, ...]:
    """Puts the typed regeneration in the place of the old, under the old one's name."""
    features = list(old)
    place = next((place for place, each in enumerate(old) if said_regeneration(each)), len(old))
    if typed and place < len(old):
        typed = structs.replace(typed, name=old[place].name, gist=old[place].gist, source=old[place].source)
    features[place : place + 1] = [typed] if typed else []
    return tuple(features)
