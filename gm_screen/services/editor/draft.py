"""A creature while it is being edited, and references to the values inside it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from gm_screen.domain.creature import Creature, Sheet, State
from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.rules import Rules
from gm_screen.rules.advancement import advanced
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd import stored_features

Path = tuple[str | int, ...]
"""The way from the creature to one of its values: `("sheet", "attacks", 0, "bonus")`."""


def is_under(path: Path, parent: Path) -> bool:
    return path[: len(parent)] == parent


def _child(value: Any, key: str | int) -> Any:
    if type(key) is not str:
        return value[key]
    return value.get(key) if type(value) is dict else getattr(value, key)


def _replaced(value: Any, path: Path, new: Any) -> Any:
    if not path:
        return new
    key, inner = path[0], _replaced(_child(value, path[0]), path[1:], new)
    if isinstance(value, dict):
        return {**value, key: inner}
    if isinstance(key, int):
        return (*value[:key], inner, *value[key + 1 :])
    return (msgspec.structs.replace if isinstance(value, msgspec.Struct) else replace)(value, **{key: inner})


class Draft:
    """Holds every field that could be read, and beside them the text and the fault of each that could not."""

    def __init__(self, creature: Creature, rules: Rules, *, in_play: bool = True) -> None:
        """Start a draft. One that is not `in_play` is an entry of the bestiary."""
        self.original = self.creature = creature
        self.in_play = in_play
        self.rules, self.edition = rules, rules.edition
        self.typed: dict[Path, str] = {}
        self.unread: dict[Path, Refusal] = {}
        self.revealed: set[Path] = set()
        """The fields that were asked for, though they still hold their defaults."""
        self.opened: Path = ()
        """The feature, attack or spell whose details are shown."""
        self.focus: Path = ()
        """The field that should take the focus after this change."""
        self.root = Ref(self, ())
        self.sheet = self.root / "sheet"
        self.history: list[Creature] = []
        self._typing: Path = ()
        self._before_growth = creature
        self._growth: dict[str, Any] = {}
        self._checked: tuple[Creature, CreatureView, dict[Path, Refusal]] | None = None

    def change(self, act: Callable[[], object]) -> None:
        """Make one of the GM's changes. All that is typed into one field in a row is one step to undo."""
        before, typing = self.creature, self._typing
        self._typing = ()
        act()
        if self.creature == before:
            self._typing = typing if typing == self._typing else ()
            return
        if not typing or typing != self._typing:
            self.history.append(before)
        self._advance(before)

    def undo(self) -> None:
        self.creature = self._before_growth = self.history.pop()
        self._growth, self._typing = {}, ()
        self.forget(list(self.typed))
        self.opened = ()

    def _advance(self, before: Creature) -> None:
        """Move a stored monster's printed totals by its new levels, scores or size."""
        old, new = before.sheet, self.creature.sheet
        if new is old or not self.original.name:
            return
        if advanced(before, new, self.rules) is new:
            self._before_growth, self._growth = self.creature, {}
            return
        # They move from where they last stood, or the 2 typed on the way to 27 could leave a trace.
        names = (each for each in Sheet.__struct_fields__)
        self._growth |= {
            name: getattr(new, name) for name in names if getattr(new, name) != getattr(old, name)
        }
        grown = replace(self._before_growth.sheet, **self._growth)
        self.sheet.set(advanced(self._before_growth, grown, self.rules))

    def type(self, path: Path, text: str, take: Callable[[str], object]) -> None:
        """Read a field's text. If `take` refuses it, the value stays as it was."""
        self.typed[path], self._typing = text, path
        try:
            take(text.strip())
            self.unread.pop(path, None)
        except Refusal as refusal:
            self.unread[path] = refusal

    def toggle(self, path: Path) -> None:
        self.opened = () if self.opened == path else path

    def forget(self, paths: Iterable[Path]) -> None:
        """Drop what was typed in fields that are gone, or whose value was set in another way."""
        for path in paths:
            self.typed.pop(path, None)
            self.unread.pop(path, None)

    def renumber(self, items: Path, order: list[int]) -> None:
        """Keep the notes on a list's items with them, as these take the places that `order` gives."""
        depth = len(items)

        def moved(path: Path) -> Path:
            if not (is_under(path, items) and len(path) > depth and isinstance(place := path[depth], int)):
                return path
            return (*items, order.index(place), *path[depth + 1 :]) if place in order else ()

        self.typed = {new: text for path, text in self.typed.items() if (new := moved(path))}
        self.unread = {new: fault for path, fault in self.unread.items() if (new := moved(path))}
        self.revealed = set(filter(None, map(moved, self.revealed)))
        self.opened = moved(self.opened)

    @property
    def view(self) -> CreatureView:
        """The creature as it will play when unhurt, less any feature that is unsound."""
        return self._check()[1]

    @property
    def faults(self) -> dict[Path, Refusal]:
        return self.unread | self._check()[2]

    def _check(self) -> tuple[Creature, CreatureView, dict[Path, Refusal]]:
        if self._checked is None or self._checked[0] is not self.creature:
            faults: dict[Path, Refusal] = {}
            attacks = tuple(
                replace(each.value, features=self._sound(each / "features", faults))
                for each in self.sheet / "attacks"
            )
            features = self._sound(self.sheet / "features", faults)
            sheet = replace(self.creature.sheet, attacks=attacks, features=features)
            self._checked = self.creature, self.view_of(sheet), faults
        return self._checked

    def view_of(self, sheet: Sheet) -> CreatureView:
        return CreatureView(replace(self.creature, sheet=sheet, state=State()), self.rules)

    def derived(self, key: str) -> int:
        """Work out a figure as it would be with no override."""
        sheet = self.view.creature.sheet
        others = {name: value for name, value in sheet.overrides.items() if name != key}
        return self.view_of(replace(sheet, overrides=others)).stats[key].value

    def _sound(self, features: "Ref", faults: dict[Path, Refusal]) -> tuple[Feature, ...]:
        for each in features:
            try:
                stored_features.check(each.value, each.value.name, self.edition)
            except Refusal as refusal:
                faults[each.path] = refusal
        return tuple(each.value for each in features if each.path not in faults)


class Ref(Struct, frozen=True):
    """A place in a draft. `ref / "name"` and `ref / 0` lead further in."""

    draft: Draft
    path: Path

    def __truediv__(self, key: str | int) -> "Ref":
        return Ref(self.draft, (*self.path, key))

    def __iter__(self) -> Iterator["Ref"]:
        return (self / place for place in range(len(self.value or ())))

    @property
    def parent(self) -> "Ref":
        return Ref(self.draft, self.path[:-1])

    @property
    def value(self) -> Any:
        value: Any = self.draft.creature
        for key in self.path:
            value = _child(value, key)
        return value

    def set(self, value: Any) -> None:
        self.draft.creature = _replaced(self.draft.creature, self.path, value)

    def set_or_drop(self, value: Any) -> None:
        """Set an entry of a mapping, or with None take it out."""
        if value is None:
            self.parent.set({key: each for key, each in self.parent.value.items() if key != self.path[-1]})
        else:
            self.set(value)

    def exchange(self, value: Any) -> None:
        """Set a value of another kind, to which nothing typed for the old one applies."""
        self.draft.forget([each for each in self.draft.typed if is_under(each, self.path)])
        self.draft.revealed -= {each for each in self.draft.revealed if is_under(each, self.path)}
        self.set(value)

    def append(self, item: Any) -> "Ref":
        self.set((*(self.value or ()), item))
        return self / (len(self.value) - 1)

    def remove(self) -> None:
        self.parent._reorder([place for place in range(len(self.parent.value)) if place != self.path[-1]])

    def move_up(self) -> None:
        order, place = list(range(len(self.parent.value))), int(self.path[-1])
        order.insert(place - 1, order.pop(place))
        self.parent._reorder(order)

    def _reorder(self, order: list[int]) -> None:
        self.set(tuple(self.value[place] for place in order))
        self.draft.renumber(self.path, order)
