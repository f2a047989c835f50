"""Rolls formulas that `Dice` cannot hold, such as `4d6kh3`, `(2d6+3)x10` and `1d8+1d6 fire`."""

import re
from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec import Struct, field

from gm_screen.domain import limits
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import plain, within

_DICE = r"([0-9]{0,6})[dk]([0-9]{1,6}|%)(?:(kh|kl|dh|dl|k(?=[0-9]))([0-9]{0,6}))?"
_TOKEN = re.compile(rf"{_DICE}|[0-9]{{1,6}}|[x*×/] ?[0-9]{{1,6}}|[^\W\d]+(?: [^\W\d]+)*|\S")
_MOST_TOKENS = 100


class FormulaRoll(Struct):
    notation: list[str] = field(default_factory=list)
    """The formula piece by piece, in standard spelling. A piece that is all letters is a damage type's id."""
    faces: list[int] = field(default_factory=list)
    """The dice that count; subtracted ones are negative."""
    dropped: list[int] = field(default_factory=list)
    total: int = 0


def roll_formula(text: str, random: Random, find_type: Callable[[str], str | None]) -> FormulaRoll:
    """Parse and roll a formula. `find_type` gives the id of a damage type by its name."""
    with suppress(Refusal):
        dice = Dice.parse(text)
        faces = dice.faces(random)
        return FormulaRoll([str(dice)], faces, total=sum(faces) + dice.modifier)
    return _Parser(text, random, find_type).roll()


class _Parser:
    def __init__(self, text: str, random: Random, find_type: Callable[[str], str | None]) -> None:
        self._text, self._random, self._find_type = text, random, find_type
        self._tokens = [each[0] for each in _TOKEN.finditer(plain(text).lower())]
        self._result, self._multiplier = FormulaRoll(), 1

    def roll(self) -> FormulaRoll:
        self._require(len(self._tokens) <= _MOST_TOKENS)
        self._result.total = self._sum(1)
        self._require(not self._tokens)
        # A damage type tells one part from another, so a lone part takes none.
        self._require(len(self._result.notation) != 2 or not self._result.notation[1].isalpha())
        return self._result

    def _require(self, condition: object) -> None:
        if not condition:
            raise Refusal("not-dice", text=self._text)

    def _take(self, pattern: str) -> str:
        """Remove and return the next token if it matches the pattern."""
        return self._tokens.pop(0) if self._tokens and re.fullmatch(pattern, self._tokens[0]) else ""

    def _sum(self, outer_sign: int) -> int:
        total, operator = 0, self._take("[+-]")
        while True:
            self._result.notation += filter(None, [operator])
            sign = -1 if operator == "-" else 1
            total += sign * self._term(sign * outer_sign)
            if not (operator := self._take("[+-]")):
                return total

    def _term(self, sign: int) -> int:
        notation = self._result.notation
        if self._take(r"\("):
            notation.append("(")
            value = self._sum(sign)
            self._require(self._take(r"\)"))
            notation.append(")")
        elif constant := self._take("[0-9]+"):
            notation.append(str(value := within(int(constant), 0, limits.AMOUNT)))
        else:
            value = self._dice(sign)
        while scale := self._take("[x*×/] ?[0-9]+"):
            operand, divides = within(int(scale[1:]), 1, limits.AMOUNT), scale[0] == "/"
            self._multiplier = within(self._multiplier * (1 if divides else operand), 1, limits.AMOUNT)
            value = value // operand if divides else value * operand
            notation.append(f"/{operand}" if divides else f"x{operand}")
        if name := self._take(r"[^\W\d]\D*"):
            notation.append(self._find_type(name) or "")
            self._require(notation[-1])
        return value

    def _dice(self, sign: int) -> int:
        if not (match := re.fullmatch(_DICE, self._take(_DICE))):
            raise Refusal("not-dice", text=self._text)
        count, sides = int(match[1] or 1), 100 if match[2] in ("%", "00") else int(match[2])
        mode, chosen = match[3] or "", int(match[4] or 1)
        self._require(count and sides)
        result = self._result
        if len(result.faces) + len(result.dropped) + count > limits.DICE or sides > limits.SIDES:
            raise Refusal("too-many-dice", text=self._text, most=limits.DICE)
        keep = count if not mode else chosen if mode[0] == "k" else count - chosen
        self._require(0 < keep <= count)
        faces, highest = Dice.of(count, sides).faces(self._random), mode not in ("kl", "dh")
        ranked = sorted(range(count), key=faces.__getitem__, reverse=highest)
        result.faces += [sign * faces[place] for place in sorted(ranked[:keep])]
        result.dropped += [faces[place] for place in sorted(ranked[keep:])]
        result.notation.append(f"{count}d{sides}" + (f"k{'h' if highest else 'l'}{keep}" if mode else ""))
        return sum(faces[place] for place in ranked[:keep])
