"""Descriptions of the editor's controls. They hold no widgets, and are made anew after every change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.services.editor.draft import Draft, Path, Ref
from gm_screen.services.editor.predicates import read_value
from gm_screen.text.i18n import _
from gm_screen.text.numbers import signed
from gm_screen.text.render import Span
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import attack_name

Act = Callable[[], object]
Options = Sequence[tuple[str, Any]]
"""Each text with its value."""
NUMBER, DICE, NAME = 46, 84, 200
"""The usual widths."""


class _Look(Struct, kw_only=True):
    width: int = 0
    tip: str = ""


class Control(_Look):
    key: Path
    """Tells it from all others. For a field, it is the path of its value."""
    name: str
    """Its text or, if it shows a value, what a screen reader calls it."""


class Word(Control):
    role: str = "muted"


class Prose(Control):
    """A paragraph, which takes the whole row."""

    spans: Sequence[Span]


class Entry(Control):
    text: str
    take: Callable[[str], object]
    """Reads the text into the draft, or refuses it."""
    placeholder: str = ""
    lines: int = 1


class Choice(Control):
    options: Options
    value: Any
    take: Callable[[Any], object]


class Several(Control):
    """Any number of the options, ticked in a menu."""

    options: Options
    values: tuple[Any, ...]
    take: Callable[[tuple[Any, ...]], object]
    empty: str = "–"


class Check(Control):
    is_on: bool
    take: Callable[[bool], object]


class Button(Control):
    act: Act
    role: str = ""


class Cross(Control):
    """A button that removes its row."""

    act: Act


class Item(Struct):
    text: str
    act: Act | None = None
    detail: str = ""
    searched_only: bool = False
    then: Callable[[], Sequence["Item"]] | None = None
    """The second choice that it leads to."""
    ticked: bool = False
    always: bool = False
    """Whether it is offered whatever is typed."""


class Menu(Control):
    items: Callable[[], Sequence[Item]]
    role: str = "link"


class Search(Control):
    items: Callable[[], Sequence[Item]]
    stays_open: bool = False


class Chip(Control):
    open: Act
    remove: Act | None = None
    is_open: bool = False
    tone: str = "neutral"
    """`neutral`, `own` for what can be changed, or `off`."""


class Row(Struct):
    key: Path
    label: str | None
    """None leaves no room for one."""
    controls: list[Control]
    depth: int = 0


class Section(Struct):
    key: str
    title: str
    rows: list[Row]
    is_boxed: bool = False


def controls_of(sections: Iterable[Section]) -> Iterator[Control]:
    return (control for section in sections for row in section.rows for control in row.controls)


def at(ref: Ref, *more: str | int) -> Path:
    """Make a key for a control that goes with a value, but is not its field."""
    return (*ref.path, *more)


def word(ref: Ref, text: str, role: str = "muted", width: int = 0) -> Word:
    return Word(at(ref, "word", text), text, role, width=width)


def note(key: str, text: str) -> Row:
    return Row((key,), None, [Prose((key,), "", [Span(text, "muted")])])


def by_name(options: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
    return sorted(options, key=lambda each: alphabetical(each[0]))


def choice(ref: Ref, name: str, options: Options, width: int = 0) -> Choice:
    return Choice(ref.path, name, options, ref.value, ref.set, width=width)


def several(ref: Ref, name: str, options: Options, empty: str = "–") -> Several:
    return Several(ref.path, name, options, ref.value, ref.set, empty)


def check(ref: Ref, name: str) -> Check:
    return Check(ref.path, name, ref.value, ref.set)


def cross(ref: Ref, name: str, act: Act | None = None) -> Cross:
    return Cross(at(ref, "remove"), _("Remove: {what}").format(what=name), act or ref.remove)


def number_entry(
    key: Path,
    name: str,
    value: int | None,
    take: Callable[[int | None], object],
    *,
    low: int = 0,
    high: int = limits.BONUS,
    placeholder: str = "",
    width: int = NUMBER,
) -> Entry:
    """Describe a box for a whole number, which gives None when it is empty. A bonus shows its sign."""

    def read(text: str) -> None:
        take(whole_number(text, low, high) if text else None)

    text = "" if value is None else signed(value) if low < 0 else str(value)
    return Entry(key, name, text, read, placeholder, width=width)


def number(
    ref: Ref,
    name: str,
    *,
    empty: int | None = None,
    low: int = 0,
    high: int = limits.BONUS,
    placeholder: str = "",
    width: int = NUMBER,
) -> Entry:
    """Describe the box of a number in the draft. An empty box stands for `empty`, and shows it faintly."""
    put = ref.set_or_drop if isinstance(ref.parent.value, dict) else ref.set
    return number_entry(
        ref.path,
        name,
        None if ref.value == empty else ref.value,
        lambda value: put(empty if value is None else value),
        low=low,
        high=high,
        placeholder=placeholder or ("" if empty is None else str(empty)),
        width=width,
    )


def name_entry(owner: Ref, rename: Callable[[Ref, str], None], width: int = NAME) -> Entry:
    """Describe the box of a name, which is shown translated and stays as stored until it is changed."""
    shown = attack_name(owner.value.name, owner.draft.edition)

    def take(text: str) -> None:
        if text != shown:
            rename(owner, text)

    return Entry(at(owner, "name"), _("Name"), shown, take, width=width)


def open_several(draft: Draft, listed: Several) -> list[Control]:
    """Let a list also hold names that are not among its options, each in a box of its own."""
    values, take, known = listed.values, listed.take, {value for _text, value in listed.options}

    def toggle(chosen: tuple[Any, ...]) -> None:
        if None in chosen:
            draft.focus = (*listed.key, len(values))
        take(tuple(_("Name") if each is None else each for each in chosen))

    def retype(place: int, text: str) -> None:
        take((*values[:place], read_value(text), *values[place + 1 :]))

    boxes = [
        Entry((*listed.key, place), _("Name"), value, partial(retype, place), width=NAME - 50)
        for place, value in enumerate(values)
        if value not in known or (*listed.key, place) in draft.typed
    ]
    return [replace(listed, options=[*listed.options, (_("Another name…"), None)], take=toggle), *boxes]
