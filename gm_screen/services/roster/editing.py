"""A creature with some of its fields set from text: columns, traits, overrides and its present state."""

from collections.abc import Mapping
from itertools import chain

from gm_screen.domain import limits
from gm_screen.domain.creature import BODY_PARTS, Creature, Injury
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import key, pick, place_among
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.importers.native.roster_csv import column_titled
from gm_screen.importers.notation import cells, columns, merging
from gm_screen.importers.notation.attack_line import read_attacks
from gm_screen.importers.notation.writer import Notation
from gm_screen.rules import Rules
from gm_screen.rules.advancement import advanced
from gm_screen.rules.common import drain
from gm_screen.rules.views import EditableField
from gm_screen.services.roster import feature_list
from gm_screen.services.roster.levelling import with_starting_xp
from gm_screen.services.roster.tokens import read_colour
from gm_screen.srd.glossary import words

_PERMANENT = "!"
_MEANT = {"level": "classes", "hp": "health", "pz": "health", "levels": "health"}
_STATE_LAST = ("health", "state")
_NAME_OTHERS = ("features",)
"""Read after the classes and attacks, whose features it can name."""


def field_named(text: str, creature: Creature, rules: Rules) -> str:
    actor = rules.actor(creature)
    fields = [
        *columns.COLUMNS,
        "features",
        "traits",
        "injuries",
        "colour",
        *rules.bonuses,
        *(editable.key for editable in rules.editable_fields(actor)),
        *(figure.key for figure in actor.stats() if figure.lowest is not None),
    ]
    column = column_titled(text)
    if column is not None and column in fields:
        return column
    if key(text) in ("color", "kolor"):
        return "colour"
    if hint := _MEANT.get(column or key(text)):
        raise Refusal("unknown-column", text=text, nearest=hint)
    return pick(text, ((each, each) for each in fields), "unknown-column")


def edited(
    creature: Creature,
    fields: Mapping[str, str],
    rules: Rules,
    remarks: list[Message],
    own: feature_list.OwnFeatures = feature_list.NONE,
) -> Creature:
    """The sheet is set, and its printed totals moved, before the state, which is judged against it."""
    start = creature
    of_state = {each.key for each in rules.editable_fields(rules.actor(creature))}
    ordered = sorted(
        fields,
        key=lambda each: (each in _STATE_LAST, each == "state", each in _NAME_OTHERS, each == "traits"),
    )
    for field in (each for each in ordered if each not in of_state):
        creature = _with_text(creature, field, fields[field], rules, remarks, own)
    sheet = advanced(start, creature.sheet, rules, {*fields, *cells.saves(fields.get("saves", ""))})
    creature = resized(start, replace(creature, sheet=sheet), rules)
    if not (start.sheet.classes or start.sheet.hit_dice or fields.get("xp", "").strip()):
        creature = with_starting_xp(creature, rules)
    for field in (each for each in ordered if each in of_state):
        creature = _with_text(creature, field, fields[field], rules, remarks, own)
    if "routine" in fields and (unknown := _fault_in_routine(creature)):
        raise unknown.at(message("in-field", field="routine"))
    return creature


def _with_text(
    creature: Creature,
    field: str,
    text: str,
    rules: Rules,
    remarks: list[Message],
    own: feature_list.OwnFeatures,
) -> Creature:
    try:
        if field == "features":
            sheet = feature_list.with_features(
                creature.sheet, columns.storable(text), rules.edition, own, remarks
            )
            return replace(creature, sheet=sheet)
        if field == "attacks":
            return _with_attacks(creature, text, rules, remarks)
        return _with_field(creature, field, text, rules, remarks)
    except Refusal as refusal:
        raise refusal.at(message("in-field", field=field)) from None


def resized(before: Creature, after: Creature, rules: Rules) -> Creature:
    """The creature after an edit that may have changed its maximum health."""
    old, new = rules.actor(before), rules.actor(after)
    kept: Creature = (new.resized(old) if old.is_hurt and new.max_health != old.max_health else new).creature
    return kept


def _fault_in_routine(creature: Creature) -> Refusal | None:
    known = [attack.name for attack in creature.sheet.attacks]
    for name in creature.sheet.routine:
        if place_among(name, known) is None:
            return Refusal("unknown-attack", who=creature.name, text=name, choices=", ".join(known) or "–")
    return None


def _with_field(creature: Creature, field: str, text: str, rules: Rules, remarks: list[Message]) -> Creature:
    sheet, actor = creature.sheet, rules.actor(creature)
    if field in columns.COLUMNS:
        return columns.with_column(creature, field, text, rules.edition, remarks)
    if field == "traits":
        return replace(creature, sheet=feature_list.with_traits(sheet, text, rules.edition))
    if field == "injuries":
        return replace(creature, state=replace(creature.state, injuries=_injuries(text)))
    if field == "colour":
        return replace(creature, state=replace(creature.state, colour=read_colour(text)))
    if field in rules.bonuses:
        bonuses = _with_number(sheet.bonuses, field, text, -limits.BONUS)
        return replace(creature, sheet=replace(sheet, bonuses=bonuses))
    for editable in rules.editable_fields(actor):
        if editable.key == field:
            value = _editable_value(editable, text)
            is_raised = field == "health" and isinstance(value, int) and value > 0
            actor = drain.fit_to_live(actor) if is_raised else actor
            corrected: Creature = rules.corrected(actor, field, value).creature
            return corrected
    lowest = next(figure.lowest for figure in actor.stats() if figure.key == field)
    overrides = _with_number(sheet.overrides, field, text, lowest or 0)
    return replace(creature, sheet=replace(sheet, overrides=overrides))


def _with_attacks(creature: Creature, text: str, rules: Rules, remarks: list[Message]) -> Creature:
    """A line that was left alone keeps its attack, however oddly a book named it."""
    sheet, edition = creature.sheet, rules.edition
    notations = [Notation(edition, language) for language in ("en", "pl")]
    kept = {notation.attack(attack): (attack,) for notation in notations for attack in sheet.attacks}
    lines = (kept.get(line.strip()) or read_attacks(line, edition, remarks) for line in text.splitlines())
    typed = list(chain.from_iterable(lines))
    attacks = merging.with_old_riders(typed, sheet.attacks, edition, remarks, as_shown=False)
    remarks += merging.broken_calls(sheet, attacks)
    return replace(creature, sheet=replace(sheet, attacks=attacks))


def _with_number(numbers: Mapping[str, int], field: str, text: str, lowest: int) -> dict[str, int]:
    others = {name: value for name, value in numbers.items() if name != field}
    highest = limits.AMOUNT if field in ("max_health", "bonus_hp") else limits.BONUS
    return others if cells.is_nothing(text) else others | {field: whole_number(text, lowest, highest)}


def _editable_value(editable: EditableField, text: str) -> int | bool | str:
    if isinstance(editable.value, bool):
        return cells.yes_or_no(text)
    if isinstance(editable.value, str):
        named = words("states").find(text) or text
        return pick(named, ((option, option) for option in editable.options), "unknown-value")
    if editable.key == "health" and cells.is_nothing(text):
        return editable.high
    # Sheets write present health as "12/21" too.
    return whole_number(text.partition("/")[0], editable.low, editable.high)


def _injuries(text: str) -> tuple[Injury, ...]:
    """`left-arm, head!`: the mark makes one permanent."""
    found = {
        words("aims").read(each.rstrip(_PERMANENT), "unknown-part", BODY_PARTS): each.endswith(_PERMANENT)
        for each in cells.items(text)
    }
    return tuple(Injury(part, permanent) for part, permanent in found.items())


def injuries_text(injuries: tuple[Injury, ...]) -> str:
    return ", ".join(each.part + _PERMANENT * each.permanent for each in injuries)
