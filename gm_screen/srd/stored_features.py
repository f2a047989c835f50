"""Checks the terms, features, spells and conditions that a file holds, and names the one at fault."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec

from gm_screen.domain import limits
from gm_screen.domain.conditions import OWN, SUMMONED, Condition
from gm_screen.domain.creature import ABILITIES, Sheet, State
from gm_screen.domain.features.model import NAMED, Effect, Feature, Trigger, UseStep
from gm_screen.domain.features.modifiers import Data
from gm_screen.domain.homebrew import OWN_ID
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import nearest
from gm_screen.domain.numbers import within
from gm_screen.srd import validation
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import skills_of
from gm_screen.srd.spells import built_in_ids

FAULTS = ("bad-feature", "bad-feature-data", "not-a-colour", "unknown-condition", "unknown-spell")
_DEEPEST = 24
"""Parts within parts. Each is two levels of JSON, of which an import reads 64."""
_LARGEST = 100_000
_COLOUR = re.compile(r"(#[0-9a-fA-F]{6})?")


def _parts(data: Data) -> list[Data]:
    """Lists all the parts without recursion, and refuses a nesting that would overflow the stack later."""
    parts, level = [], [data]
    for _depth in range(_DEEPEST):
        parts += level
        values = (value for part in level for value in msgspec.structs.astuple(part) if value)
        inner = (each for value in values for each in (value if type(value) is tuple else (value,)))
        if not (level := [each for each in inner if isinstance(each, Data)]):
            return parts
    raise Refusal("feature-too-deep", n=_DEEPEST)


# Copies of a monster, and most monsters of a kind, have the same features.
@lru_cache(maxsize=4096)
def _spells_used(data: Data, conditions: tuple[str, ...]) -> tuple[str, ...]:
    parts = _parts(data)
    if len(msgspec.json.encode(data)) > _LARGEST or len(parts) > validation.MOST_PARTS:
        raise Refusal("feature-too-large", n=validation.MOST_PARTS)
    validation.check(data, "", conditions)
    return tuple(each.spell for each in parts if isinstance(each, UseStep) and each.spell)


def check(data: Feature | Effect, name: str, edition: Edition) -> None:
    try:
        _require_spells(_spells_used(data, tuple(edition.conditions)), edition)
    except Refusal as refusal:
        refusal.place = None
        raise Refusal("bad-feature", text=name).because(refusal) from None


def _require_spells(ids: Iterable[str], edition: Edition) -> None:
    for each in ids:
        if each not in edition.own_spells and each not in built_in_ids(edition.spell_file):
            close = "" if each.startswith(OWN_ID) else nearest(each, edition.spells)
            raise Refusal("unknown-spell", text=each, nearest=close)


def check_terms(sheet: Sheet, edition: Edition) -> None:
    if sheet.size not in edition.sizes:
        raise Refusal("unknown-size", text=sheet.size)
    if not edition.open_types and sheet.type not in edition.types:
        raise Refusal("unknown-type", text=sheet.type)
    if sheet.armour and sheet.armour.id not in edition.armour:
        raise Refusal("unknown-armour", text=sheet.armour.id)
    if sheet.shield and sheet.shield.id not in edition.shields:
        raise Refusal("unknown-shield", text=sheet.shield.id)
    if set(sheet.abilities) != set(ABILITIES):
        raise Refusal("field-missing").at(message("in-field", field="abilities"))
    for skill_id in (*sheet.skills, *sheet.skill_ranks):
        if skill_id not in skills_of(edition):
            raise Refusal("unknown-skill", text=skill_id)
    for attack in sheet.attacks:
        if attack.damage is None and attack.dice is None and attack.weapon not in edition.weapons:
            raise Refusal("unknown-weapon", text=attack.name)
        if attack.grip and attack.grip not in words("grips").entries:
            raise Refusal("field-of-wrong-kind").at(message("in-field", field="grip"))


def check_sheet(sheet: Sheet, edition: Edition) -> None:
    for feature in (*sheet.features, *(each for attack in sheet.attacks for each in attack.features)):
        check(feature, feature.name, edition)
    _require_spells((each.spell for each in sheet.spells), edition)
    for known in sheet.spells:
        try:
            within(known.slot or 0, 0, limits.SLOT)
            within(known.dc or 0, 0, limits.BONUS)
        except Refusal as refusal:
            raise Refusal("bad-feature", text=known.spell).because(refusal) from None


def check_state(state: State, edition: Edition) -> None:
    if state.colour and not _COLOUR.fullmatch(state.colour):
        raise Refusal("not-a-colour", text=state.colour)
    lasting = state.lasting
    for amount in (
        *lasting.amounts.values(),
        *lasting.ability_drain.values(),
        *(e.amount for e in lasting.losses),
    ):
        within(amount, 1, limits.AMOUNT)
    for ability in (*lasting.ability_damage, *lasting.ability_drain):
        if ability not in ABILITIES:
            raise Refusal("unknown-ability", text=ability)
    for condition in state.conditions:
        _check_condition(condition, edition)


def _check_condition(condition: Condition, edition: Edition) -> None:
    name = condition.id.removeprefix(OWN).removeprefix(NAMED)
    listed = [condition.id] if name == condition.id != SUMMONED else []
    for each in (*listed, *condition.also):
        if each not in edition.conditions and each not in words("conditions").entries:
            raise Refusal("unknown-condition", text=each, nearest=nearest(each, edition.conditions))
    for ability in (*condition.escape, *[condition.save] * bool(condition.save or condition.save_ends)):
        if ability not in ABILITIES:
            raise Refusal("bad-feature", text=name).because(Refusal("unknown-ability", text=ability))
    if condition.effect:
        check(condition.effect, name, edition)
    if course := condition.course:
        check(Feature(name=name, trigger=Trigger.USE, steps=(course.step,)), name, edition)
        within(course.wait or 0, 0, limits.EXPERIENCE)


def unreadable(document: Any) -> Refusal | None:
    """Finds the feature or effect that keeps a document from being read as its type, if one does."""
    for name, data, kind in _features_in(document):
        try:
            msgspec.convert(data, kind, strict=False)
        except msgspec.ValidationError as error:
            return Refusal("bad-feature-data", text=str(name), piece=str(error))
        except RecursionError:
            return Refusal("bad-feature", text=str(name)).because(Refusal("feature-too-deep", n=_DEEPEST))
    return None


def unreadable_json(text: str | bytes) -> Refusal | None:
    try:
        return unreadable(msgspec.json.decode(text))
    except msgspec.DecodeError:
        return None
    except RecursionError:
        return Refusal("feature-too-deep", n=_DEEPEST)


def _features_in(document: Any) -> Iterator[tuple[object, Any, type[Data]]]:
    waiting = [document]
    for value in waiting:
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            for field, inner in value.items():
                if field == "features" and isinstance(inner, list):
                    yield from (
                        (each.get("name", "–"), each, Feature) for each in inner if isinstance(each, dict)
                    )
                elif field == "effect" and isinstance(inner, dict):
                    yield str(value.get("id", "–")).removeprefix(OWN).removeprefix(NAMED), inner, Effect
                elif field == "boons" and isinstance(inner, dict):
                    yield from ((name, each, Effect) for name, each in inner.items())
                else:
                    waiting.append(inner)
