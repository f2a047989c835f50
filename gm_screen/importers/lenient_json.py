"""JSON as people leave it after editing: with comments, trailing commas, or one value a line."""

import json
import re
from typing import Any

from gm_screen.domain.messages import Refusal, message

_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_OPENING = re.compile(rf'(?:\s|(?>{_COMMENT}))*+(?:\{{(?!\{{)|\[\s*(?:[\[\]{{"\d/]|$))', re.DOTALL)
_TOKEN = re.compile(rf'"(?:[^"\\]|\\.)*+"?|{_COMMENT}|,(?=(?:\s|(?>{_COMMENT}))*+[\]}}])', re.DOTALL)
_NEXT_VALUE = re.compile(r"\S")
DEEPEST = 64


def looks_like(text: str) -> bool:
    return bool(_OPENING.match(text))


def parse(text: str, file: str, *, keep_nulls: bool = False) -> Any:
    """Parses JSON. Several values come as a list, and a null field counts as left out."""
    try:
        try:
            values = _values(text, keep_nulls)
        except json.JSONDecodeError:
            values = _values(_TOKEN.sub(_blanked, text), keep_nulls)
    except json.JSONDecodeError as error:
        place = message("in-line", file=file, row=error.lineno, column=error.colno)
        raise Refusal("broken-json").at(place) from None
    except RecursionError:
        raise Refusal("nested-too-deeply", n=DEEPEST) from None
    except ValueError:
        raise Refusal("broken-json") from None
    _check_depth(values)
    return values[0] if len(values) == 1 else values


def _check_depth(level: list[Any]) -> None:
    for _depth in range(DEEPEST + 1):
        level = [
            inner
            for outer in level
            if isinstance(outer, (dict, list))
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise Refusal("nested-too-deeply", n=DEEPEST)


def _blanked(match: re.Match[str]) -> str:
    """Replaces a comment or comma with spaces, so that errors keep their line and column."""
    return match[0] if match[0].startswith('"') else re.sub(".", " ", match[0])


def _values(text: str, keep_nulls: bool) -> list[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=None if keep_nulls else _without_nulls, strict=False)
    values, end = [], 0
    while start := _NEXT_VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    return values


def _without_nulls(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in pairs if value is not None}
