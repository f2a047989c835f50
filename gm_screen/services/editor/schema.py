"""What the types of `domain/features` say of their fields, from which the editor derives its forms."""

from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from gm_screen.domain.features.model import AnyStep
from gm_screen.domain.features.modifiers import Data

_TESTS = ("when", "advantage", "disadvantage")
_TEXTS = ("gist", "text", "name")


class Shape(Enum):
    FLAG = auto()
    NUMBER = auto()
    AMOUNT = auto()
    WORD = auto()
    """A string: one of `values`, if the type lists any."""
    WORDS = auto()
    TEXT = auto()
    """A line in both languages."""
    TESTS = auto()
    PART = auto()
    """One of `parts`, or a word or nothing in its place."""
    PARTS = auto()


class Field(Struct, frozen=True):
    name: str
    shape: Shape
    default: Any
    is_required: bool
    is_optional: bool
    """It may be None."""
    values: tuple[Any, ...]
    parts: tuple[type[Data], ...]


def _members(hint: Any) -> list[Any]:
    return list(get_args(hint)) if get_origin(hint) in (Union, UnionType) else [hint]


def _values(member: Any) -> tuple[Any, ...]:
    if get_origin(member) is Literal:
        return get_args(member)
    return tuple(member) if isinstance(member, type) and issubclass(member, Enum) else ()


def _shape(name: str, members: list[Any], *, is_list: bool, has_parts: bool) -> Shape:
    if has_parts:
        return Shape.PARTS if is_list else Shape.PART
    if is_list:
        return Shape.TESTS if name in _TESTS else Shape.TEXT if name in _TEXTS else Shape.WORDS
    if bool in members:
        return Shape.FLAG
    if int in members:
        return Shape.AMOUNT if str in members else Shape.NUMBER
    return Shape.WORD


@cache
def fields_of(kind: type[Data]) -> dict[str, Field]:
    found, hints = {}, get_type_hints(kind)
    for each in msgspec.structs.fields(kind):
        members = _members(hints[each.name])
        is_optional = NoneType in members
        if lists := [member for member in members if get_origin(member) is tuple]:
            members = _members(get_args(lists[0])[0])
        parts = tuple(member for member in members if isinstance(member, type) and issubclass(member, Data))
        shape = _shape(each.name, members, is_list=bool(lists), has_parts=bool(parts))
        values = tuple(value for member in members for value in _values(member))
        found[each.name] = Field(each.name, shape, each.default, each.required, is_optional, values, parts)
    return found


def kind_of(part: type[Data]) -> str:
    """Name a type of part as the data does: `damage`, `modifier`."""
    return part.__name__.removesuffix("Step").lower()


STEPS: dict[str, type[Data]] = {kind_of(each): each for each in get_args(AnyStep)}


def blank(kind: type[Data], **given: Any) -> Any:
    """Build a part, with the first or the plainest value in each required field that is not given."""

    def plainest(field: Field) -> Any:
        if field.shape is Shape.PART:
            return blank(field.parts[0])
        empty = {
            Shape.FLAG: False,
            Shape.NUMBER: 1,
            Shape.AMOUNT: 1,
            Shape.WORD: next(iter(field.values), ""),
        }
        return empty.get(field.shape, ())

    required = (each for each in fields_of(kind).values() if each.is_required and each.name not in given)
    return kind(**{each.name: plainest(each) for each in required}, **given)
