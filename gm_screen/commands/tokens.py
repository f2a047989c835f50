"""Splits a command line into words and `name=value` pairs."""

import re

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal

_CLOSERS = {'"': '"', "“": "”", "„": "”“", "'": "'", "‘": "’"}
_APOSTROPHES = "'‘"


class Token(Struct, frozen=True):
    text: str
    equals_at: int | None = None
    """The index of the token's first unquoted `=`."""

    @property
    def name(self) -> str:
        return self.text[: self.equals_at]

    @property
    def value(self) -> str:
        return "" if self.equals_at is None else self.text[self.equals_at + 1 :]

    @property
    def is_quoted_pair(self) -> bool:
        return self.equals_at is None and "=" in self.text


def tokenize(line: str) -> list[Token]:
    """Split a line. A quote may open anywhere, an apostrophe only where a name begins, so D'Arcy is safe."""
    if len(line) > limits.LINE_LENGTH:
        raise Refusal("too-long", n=limits.LINE_LENGTH)
    tokens: list[Token] = []
    text, equals_at, started, closers = "", None, False, ""
    for character in f"{line} ":
        if closers:
            closers, text = ("", text) if character in closers else (closers, text + character)
        elif character.isspace():
            tokens += [Token(text, equals_at)] * started
            text, equals_at, started = "", None, False
        elif character == "#" and not started:
            break
        elif character in _CLOSERS and (character not in _APOSTROPHES or text[-1:] in ("", "=", ":")):
            closers, started = _CLOSERS[character], True
        else:
            equals_at = len(text) if character == "=" and equals_at is None else equals_at
            text, started = text + character, True
    if closers:
        raise Refusal("open-quote")
    return tokens


def quoted(name: str) -> str:
    """Quote a name, if need be, so that it is one token."""
    if name and not re.search(r"""[\s="“„]|^#|(^|:)['‘]""", name):
        return name
    # A straight quote inside is itself quoted, between the parts.
    return '“"”'.join(f'"{part}"' for part in name.split('"'))
