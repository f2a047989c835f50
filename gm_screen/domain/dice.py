"""Dice expressions such as `2d6+3` and `1k8 + 1k6 − 1`."""

import re
from fractions import Fraction
from functools import lru_cache
from random import Random

from msgspec import Struct

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import plain, within

_PART = r"(?:[0-9]{0,6}[dk](?:[0-9]{1,6}|%)|[0-9]{1,6})"
_WHOLE = re.compile(rf"[+-]? ?{_PART}(?: ?[+-] ?{_PART}){{0,20}}")
_SIGNED_PART = re.compile(rf"([+-]?) ?({_PART})")


class Dice(Struct, frozen=True):
    groups: tuple[tuple[int, int], ...] = ()
    """Count and sides; a negative count is subtracted."""
    modifier: int = 0

    @classmethod
    def of(cls, count: int, sides: int) -> "Dice":
        return cls(((count, sides),))

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> "Dice":
        source = plain(text).lower()
        if not _WHOLE.fullmatch(source):
            raise Refusal("not-dice", text=text)
        groups, modifier = [], 0
        for sign, part in _SIGNED_PART.findall(source):
            count, letter, sides = part.replace("k", "d").replace("%", "100").partition("d")
            if letter:
                groups.append((int(sign + (count or "1")), int(sides)))
            else:
                modifier += int(sign + count)
        if any(count == 0 or sides == 0 for count, sides in groups):
            raise Refusal("not-dice", text=text)
        dice = cls(tuple(groups), within(modifier, -limits.AMOUNT, limits.AMOUNT))
        if dice.count > limits.DICE or any(sides > limits.SIDES for _, sides in groups):
            raise Refusal("too-many-dice", text=text, most=limits.DICE)
        return dice

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        if self.modifier or not text:
            text += f"{self.modifier:+}"
        return text.removeprefix("+")

    @property
    def count(self) -> int:
        return sum(abs(count) for count, _ in self.groups)

    @property
    def lowest(self) -> int:
        return self.modifier + sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def highest(self) -> int:
        return self.modifier + sum(max(count, count * sides) for count, sides in self.groups)

    @property
    def average(self) -> Fraction:
        return Fraction(self.lowest + self.highest, 2)

    def times(self, factor: int) -> "Dice":
        return Dice(tuple((count * factor, sides) for count, sides in self.groups), self.modifier * factor)

    def plus(self, amount: int) -> "Dice":
        return Dice(self.groups, self.modifier + amount)

    def split(self) -> tuple["Dice", int]:
        """The dice and their modifier. Flat damage counts as the dice, since a critical multiplies it."""
        return (Dice(self.groups), self.modifier) if self.groups else (self, 0)

    def faces(self, random: Random) -> list[int]:
        """One throw, die by die; subtracted dice come out negative."""
        return [
            random.randint(1, sides) * (1 if count > 0 else -1)
            for count, sides in self.groups
            for _ in range(abs(count))
        ]


D20 = Dice.of(1, 20)
