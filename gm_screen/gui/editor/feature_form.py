"""The form of a feature, derived from the types of its parts.

A part shows its usual fields, and any other that is set. The rest are in its More menu.
"""

from collections.abc import Collection
from functools import partial
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.features.model import (
    AfflictStep,
    ApplyStep,
    ContestStep,
    DamageStep,
    Effect,
    Feature,
    SaveStep,
    Step,
    Trigger,
)
from gm_screen.domain.features.modifiers import Data, Modifier, Selector
from gm_screen.gui.editor import amount_form, predicate_form, special_fields, vocabulary
from gm_screen.gui.editor.controls import (
    DICE,
    NAME,
    Button,
    Check,
    Choice,
    Control,
    Entry,
    Item,
    Menu,
    Row,
    Section,
    at,
    check,
    choice,
    cross,
    name_entry,
    number,
    several,
    word,
)
from gm_screen.services.editor import amounts, features, schema
from gm_screen.services.editor.draft import Ref
from gm_screen.services.editor.schema import Field, Shape
from gm_screen.text.editor.fields import field_name, has_caption, part_name, placeholder
from gm_screen.text.editor.values import value_name
from gm_screen.text.features.phrases import in_language
from gm_screen.text.i18n import _
from gm_screen.text.terms import attack_name, capital

_USUAL = {
    "feature": ("name", "trigger", "targets", "uses", "steps", "modifiers"),
    "effect": ("modifiers",),
    "option": ("steps",),
    "modifier": ("mode",),
    "damage": ("type",),
    "heal": ("amount", "how"),
    "save": ("dc", "on_failure"),
    "attack": ("attack", "on_hit"),
    "missiles": ("type",),
    "apply": ("rounds",),
    "remove": ("effects",),
    "contest": ("on_success",),
    "pool": ("unit", "steps"),
    "choose": ("random",),
    "use": ("feature", "spell"),
    "summon": ("count", "rounds"),
    "move": ("feet",),
    "drain": ("amount", "permanent"),
    "restore": ("amount", "permanent"),
    "cancel": ("how",),
    "afflict": ("save",),
    "afflictionstage": ("steps", "final"),
}
_COMMON_STEPS = ("save", "damage", "apply", "heal", "drain", "afflict", "remove", "attack", "remind")
_LISTS = (Shape.TESTS, Shape.PARTS)
_COUNTS = ("count", "every", "onset", "most_targets", "charges", "stops_spells")
_SIGNED = ("bonus", "size")
_SENTENCE, _SHORT = 420, 54


def _usual(ref: Ref) -> set[str]:
    """Name the fields that a part shows even at their defaults."""
    part = ref.value
    usual = set(_USUAL.get(schema.kind_of(type(part)), ()))
    match part:
        case Feature(trigger=Trigger.ALWAYS):
            return {"name", "trigger", "optional", "modifiers", *["uses"] * part.optional}
        case Feature(trigger=Trigger.USE):
            return usual - {"modifiers"} | {"activation"}
        case Feature():
            return usual - {"modifiers"} if part.trigger is not Trigger.TARGETED else usual
        case Modifier():
            is_typed = part.on in (Selector.DAMAGE, Selector.SCORE, Selector.TAKEN, Selector.QUALITY)
            return usual | {*["value"] * features.takes_value(part), *["type"] * is_typed}
        case SaveStep() if any(isinstance(each, DamageStep) for each in part.on_failure):
            return usual | {"half"}
        case AfflictStep():
            begins_late = part.onset or part.type == "disease" or at(ref, "onset") in ref.draft.revealed
            course = ("every", "unit", "on_failure", "times" if part.type == "poison" else "cured_by")
            has_course = part.save or part.on_failure
            return usual | {*("onset", "onset_unit") * bool(begins_late), *course * bool(has_course)}
        case ContestStep(contest="check"):
            return usual | {"ability", "against"}
        case ApplyStep() if "on_failure" in ref.path:
            return usual | {"save_ends"}
    return usual


def _options(ref: Ref, field: Field) -> list[tuple[str, Any]]:
    part, rules = ref.parent.value, ref.draft.rules
    if not field.values:
        return vocabulary.of_field(ref)
    values = (*[None] * field.is_optional, *special_fields.allowed(ref, field.values))
    return [(value_name(part, field.name, each, rules), each) for each in values]


def _text_entry(ref: Ref, name: str) -> Entry:
    def take(text: str) -> None:
        if text != in_language(ref.value):
            ref.set((features.read_line(text),) * bool(text))

    return Entry(
        ref.path, name, in_language(ref.value), take, width=NAME if ref.path[-1] == "name" else _SENTENCE
    )


def _word_entry(ref: Ref, name: str) -> Entry:
    shown = attack_name(ref.value, ref.draft.edition)

    def take(text: str) -> None:
        if text != shown.strip():
            ref.set(features.read_line(text))

    return Entry(ref.path, name, shown, take, width=_SENTENCE if ref.path[-1] == "source" else NAME)


def _control(ref: Ref, field: Field, name: str) -> Control:
    faint = placeholder(ref.parent.value, field.name)
    match field.shape:
        case Shape.FLAG:
            return check(ref, name)
        case Shape.NUMBER:
            empty = 0 if field.is_required else field.default
            return number(
                ref,
                name,
                empty=empty,
                low=-limits.BONUS * (field.name in _SIGNED),
                high=limits.AMOUNT,
                placeholder=faint,
            )
        case Shape.AMOUNT:
            width = _SHORT if field.name in _COUNTS else DICE
            return amount_form.entry(ref, name, faint, width, 0 if field.is_required else field.default)
        case Shape.TEXT:
            return _text_entry(ref, name)
        case Shape.TESTS | Shape.PART:
            made = () if field.shape is Shape.TESTS else schema.blank(field.parts[0])
            return Check(
                ref.path,
                name,
                ref.value is not None,
                lambda on: ref.exchange((ref.value or made) if on else None),
            )
    options = _options(ref, field)
    if field.shape is Shape.WORD:
        return choice(ref, name, options) if options else _word_entry(ref, name)
    if options:
        return several(ref, name, options, faint or "–")
    return Entry(
        ref.path, name, ", ".join(ref.value), lambda text: ref.set(features.read_words(text)), width=NAME
    )


class _PartForm:
    """The rows of one part: a line of its plain fields, and under it the parts that it holds."""

    def __init__(self, ref: Ref) -> None:
        self.ref, self.part = ref, ref.value
        self.fields = schema.fields_of(self.part.__class__)
        usual, revealed = _usual(ref), ref.draft.revealed
        # What is set stays shown when it is emptied, or it would vanish under the GM's hands.
        revealed.update(
            at(ref, name)
            for name, each in self.fields.items()
            if each.shape not in _LISTS and getattr(self.part, name) != each.default
        )
        shown = (
            each
            for name, each in self.fields.items()
            if name in usual or at(ref, name) in revealed or getattr(self.part, name) != each.default
        )
        # Those that every step has come after a step's own.
        self.shown = sorted(shown, key=lambda each: each.name in ("to", "when"))

    def _name(self, field: Field) -> str:
        return field_name(self.part, field.name)

    def controls(self, names: Collection[str] | None = None) -> list[Control]:
        found: list[Control] = []
        for field in (each for each in self.shown if names is None or each.name in names):
            ref, name = self.ref / field.name, self._name(field)
            if (special := special_fields.controls(ref, name)) is None:
                is_listed = field.shape is Shape.PARTS or (
                    field.shape in (Shape.TESTS, Shape.PART) and not field.is_optional
                )
                special = [] if is_listed else [_control(ref, field, name)]
            if special and has_caption(self.part, field.name) and not isinstance(special[0], Check):
                found.append(word(ref, name))
            found += special
        return found

    def _reveal(self, field: Field) -> None:
        ref = self.ref / field.name
        ref.draft.revealed.add(ref.path)
        ref.draft.focus = ref.path
        if field.shape is Shape.FLAG:
            ref.set(not field.default)
        elif field.shape is Shape.TESTS:
            ref.set(())
        elif field.shape is Shape.PART:
            ref.set(schema.blank(field.parts[0]))

    def _more_items(self) -> list[Item]:
        items = []
        for field in self.fields.values():
            ref, text = self.ref / field.name, capital(field_name(self.part, field.name))
            if field.shape is Shape.TESTS and ref.value is not None:
                items.append(Item(text, then=partial(predicate_form.items, ref)))
            elif field in self.shown:
                if field.shape is Shape.AMOUNT and special_fields.can_grow(ref):
                    grows = _("{amount}: grows with a level or an ability").format(amount=text)
                    items.append(Item(grows, partial(amounts.add_term, ref)))
            elif field.shape is Shape.PARTS and len(field.parts) > 1:
                items.append(Item(text, then=partial(_step_items, ref)))
            elif field.shape is Shape.PARTS:
                items.append(Item(text, partial(features.add_part, ref, field.parts[0])))
            else:
                items.append(Item(text, partial(self._reveal, field)))
        if isinstance(self.part, Step) and self.ref.path[-1]:
            items.append(Item(_("Move up"), self.ref.move_up))
        return items

    def more(self) -> Menu:
        return Menu(at(self.ref, "more"), _("More"), self._more_items)

    def inner_rows(self, depth: int) -> list[Row]:
        rows: list[Row] = []
        for field in sorted(self.shown, key=lambda each: each.shape in (Shape.PART, Shape.PARTS)):
            ref, name = self.ref / field.name, capital(self._name(field))
            if field.shape is Shape.AMOUNT and special_fields.can_grow(ref):
                rows += amount_form.growth_rows(ref, capital(field_name(self.part, field.name)), depth)
            elif field.shape is Shape.TESTS:
                rows += (predicate_form.row(each, "" if each.path[-1] else name, depth) for each in ref)
            elif field.shape is Shape.PART and isinstance(ref.value, Data):
                rows += _part_rows(ref, name, depth)
            elif field.shape is Shape.PARTS:
                rows += _list_rows(ref, field, name, depth)
        return rows


def _step_items(steps: Ref) -> list[Item]:
    """List the steps that can be added there, with the rarer ones under one item."""
    items = {
        kind: Item(capital(part_name(kind)), partial(features.add_part, steps, schema.STEPS[kind]))
        for kind in features.possible_steps(steps)
    }
    common = [items.pop(kind) for kind in _COMMON_STEPS]
    return [*common, Item(_("Other effects"), then=lambda: list(items.values()))]


def _set_kind(step: Ref, kind: str) -> None:
    if not isinstance(step.value, schema.STEPS[kind]):
        step.exchange(features.new_part(schema.STEPS[kind], ""))


def _list_rows(parts: Ref, field: Field, label: str, depth: int) -> list[Row]:
    rows = [row for each in parts for row in _part_rows(each, "" if each.path[-1] else label, depth)]
    adder: Control
    if len(field.parts) > 1:
        adder = Menu(at(parts, "add"), _("Add an effect"), partial(_step_items, parts))
    else:
        text = _("Add {part}").format(part=part_name(schema.kind_of(field.parts[0])))
        adder = Button(at(parts, "add"), text, partial(features.add_part, parts, field.parts[0]), "link")
    return [*rows, Row(at(parts, "add"), "" if rows else label, [adder], depth)]


def _part_rows(ref: Ref, label: str, depth: int) -> list[Row]:
    form, kind = _PartForm(ref), schema.kind_of(type(ref.value))
    line = form.controls()
    if isinstance(ref.value, Step):
        kinds = [
            (part_name(each), each)
            for each in dict.fromkeys((*_COMMON_STEPS, *features.possible_steps(ref.parent), kind))
        ]
        line.insert(0, Choice(at(ref, "kind"), _("Effect"), kinds, kind, partial(_set_kind, ref)))
    line.append(form.more())
    if isinstance(ref.path[-1], int):
        line.append(cross(ref, part_name(kind)))
    return [
        Row(ref.path, label, line, depth),
        *form.inner_rows(depth if isinstance(ref.value, Effect) else depth + 1),
    ]


def section(feature: Ref) -> Section:
    form, draft = _PartForm(feature), feature.draft
    name = name_entry(feature, features.rename, NAME + 40)
    close = partial(draft.toggle, feature.path)
    occasion = ("trigger", "activation", "targets", "uses")
    others = form.controls([name for name in form.fields if name not in (*occasion, "name")])
    rows = [
        Row(
            feature.path,
            _("Name"),
            [name, form.more(), Button(at(feature, "close"), _("Done"), close, "link")],
        ),
        Row(at(feature, "occasion"), _("When"), form.controls(occasion)),
        *[Row(at(feature, "others"), "", others)] * bool(others),
        *form.inner_rows(0),
    ]
    return Section("feature", "", rows, is_boxed=True)
