"""The fields of a feature that need more than their type says: uses, durations, conditions, modifiers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gm_screen.domain.features.model import AfflictStep, ApplyStep, Effect, Feature, SaveStep
from gm_screen.domain.features.modifiers import Mode, Modifier, Selector
from gm_screen.gui.editor import amount_form, vocabulary
from gm_screen.gui.editor.controls import (
    NUMBER,
    Choice,
    Control,
    Entry,
    Several,
    at,
    open_several,
    several,
    word,
)
from gm_screen.services.editor import features, schema
from gm_screen.services.editor.draft import Ref
from gm_screen.text.editor.fields import placeholder
from gm_screen.text.editor.values import value_name
from gm_screen.text.features.figures import rounds_text
from gm_screen.text.features.frame import resource_text
from gm_screen.text.i18n import _
from gm_screen.text.terms import attack_name

_DURATIONS = (1, 2, 3, 10, 100, 600, 4800, 14400)
_OTHER = "other"


def allowed(field: Ref, values: Sequence[Any]) -> Sequence[Any]:
    """Narrow the values of a field's type down to those that make sense there."""
    part = field.parent.value
    match part, field.path[-1]:
        case ApplyStep(), "save_ends" | "ends_on":
            return features.endings()
        case (SaveStep(), "ability") | (AfflictStep(), "save"):
            return [each for each in values if each in (*field.draft.rules.saves, "", field.value)]
    return values


def can_grow(amount: Ref) -> bool:
    """Whether an amount is dice, and not the fraction by which a modifier multiplies."""
    part = amount.parent.value
    return not (isinstance(part, Modifier) and part.mode is Mode.TIMES)


def _uses(feature: Ref, name: str) -> Choice:
    draft, now = feature.draft, features.uses_of(feature)
    rates = dict.fromkeys((*features.RATES, *[now] * (not isinstance(now, str))))
    counters = dict.fromkeys(
        (*(each.name for each in draft.view.actor.counters), *[now] * isinstance(now, str))
    )
    own = {"", *[feature.value.uses] * (not isinstance(now, str))}
    options: list[tuple[str, Any]] = [
        (_("at will"), ""),
        *((resource_text(each), each) for each in rates if not isinstance(each, str)),
        *(
            (_("spends {resource}").format(resource=attack_name(each, draft.edition)), each)
            for each in counters
            if isinstance(each, str) and each not in own
        ),
    ]
    return Choice(at(feature, "uses"), name, options, now, partial(features.set_uses, feature))


def _duration(step: Ref, name: str) -> list[Control]:
    value, rounds, rules = step.value, step / "rounds", step.draft.rules
    typing = at(rounds, _OTHER)
    is_listed = (
        value.rounds in ("", *_DURATIONS)
        and not (value.rounds and value.until)
        and typing not in step.draft.revealed
    )
    now = (value.until or value.rounds) if is_listed else _OTHER

    def take(duration: int | str) -> None:
        if duration == _OTHER:
            step.draft.revealed.add(typing)
            step.draft.focus = rounds.path
        elif duration != now:
            step.draft.revealed.discard(typing)
            features.set_duration(step, duration)

    moments = [
        (value_name(value, "until", each, rules), each)
        for each in schema.fields_of(ApplyStep)["until"].values
    ]
    options: list[tuple[str, Any]] = [
        (_("until it is removed"), ""),
        *((rounds_text(each, lasting=True), each) for each in _DURATIONS),
        *moments[1:],
        (_("for so many rounds:"), _OTHER),
    ]
    found: list[Control] = [Choice(at(rounds, "choice"), name, options, now, take)]
    if not is_listed:
        step.draft.revealed.add(typing)
        found.append(amount_form.entry(rounds, name))
        if value.until:
            found.append(Choice(at(step, "until"), name, moments, value.until, (step / "until").set))
    return found


def _condition(effect: Ref, name: str) -> Choice:
    def take(id_: str) -> None:
        if id_ or isinstance(effect.value, str):
            effect.exchange(id_ or Effect())

    options = [(_("an effect of its own"), ""), *vocabulary.conditions(effect.draft.edition)]
    return Choice(
        at(effect, "choice"), name, options, effect.value if isinstance(effect.value, str) else "", take
    )


def _of_modifier(field: Ref, name: str) -> list[Control] | None:
    modifier, rules = field.parent, field.draft.rules
    value = modifier.value
    match field.path[-1]:
        case "on":
            options = [(value_name(value, "on", each, rules), each) for each in Selector]
            return [Choice(field.path, name, options, value.on, partial(features.set_selector, modifier))]
        case "mode":
            modes = [(value_name(value, "mode", each, rules), each) for each in features.modes_of(value.on)]
            return [Choice(field.path, name, modes, value.mode, partial(features.set_mode, modifier))]
        case "value" if value.mode is Mode.TIMES:
            return [
                Entry(field.path, name, str(field.value), partial(features.set_factor, field), width=NUMBER)
            ]
        case "value" if value.mode is Mode.MISS:
            return [amount_form.entry(field, name, width=NUMBER), word(field, "%")]
        case "type" if value.on is Selector.TAKEN:
            types = tuple(filter(None, field.value.split("|")))
            empty = _("of no type") if value.mode is Mode.ADD else _("all damage")
            return [
                Several(
                    field.path,
                    name,
                    vocabulary.of_field(field),
                    types,
                    lambda all_: field.set("|".join(all_)),
                    empty,
                )
            ]
    return None


def controls(field: Ref, name: str) -> list[Control] | None:
    """Describe a field's controls; None if its type says all that is needed."""
    part = field.parent.value
    match part, field.path[-1]:
        case Feature(), "uses":
            return [_uses(field.parent, name)]
        case ApplyStep(), "effect":
            return [_condition(field, name)]
        case ApplyStep(), "rounds":
            return _duration(field.parent, name)
        case ApplyStep(), "until":
            return []
        case _, "effects" | "suppresses":
            empty = placeholder(part, str(field.path[-1])) or "–"
            return open_several(field.draft, several(field, name, vocabulary.of_field(field), empty))
        case Modifier(), _:
            return _of_modifier(field, name)
    return None
