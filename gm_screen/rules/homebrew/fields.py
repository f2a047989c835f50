"""The figures that a campaign gives for its own gear and spells. Each rule set lists those that it uses."""

from collections.abc import Iterable

from msgspec import Struct

from gm_screen.domain.dice import Dice
from gm_screen.domain.homebrew import Setting
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.srd.glossary import words


class Field(Struct, frozen=True):
    key: str
    style: str
    """`dice`, `number`, `choice` or `flag`."""
    default: Setting
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    optional: bool = False
    term: str = ""
    """What to call the field, where the rule sets differ."""

    def checked(self, value: Setting) -> Setting:
        """The value as it is stored."""
        if self.style == "flag":
            return bool(value)
        if self.style == "choice":
            if value not in self.choices:
                raise Refusal("not-offered", text=str(value))
            return value
        if value is None or not str(value).strip():
            if self.optional:
                return None
            raise Refusal("figure-needed")
        if self.style == "number":
            if not isinstance(value, int):
                raise Refusal("not-a-number", text=value)
            return within(value, self.low, self.high)
        dice = Dice.parse(str(value))
        if dice.average <= 0 or any(count < 0 for count, _sides in dice.groups):
            raise Refusal("dice-do-nothing", dice=str(dice))
        return str(dice)


def number(key: str, default: int, low: int, high: int, term: str = "") -> Field:
    return Field(key, "number", default, low, high, term=term)


def choice(key: str, choices: Iterable[str], default: str = "") -> Field:
    return Field(key, "choice", default, choices=tuple(choices))


def flags(*keys: str) -> tuple[Field, ...]:
    return tuple(Field(key, "flag", False) for key in keys)


def damage_type(default: str) -> Field:
    return choice("type", words("damage").entries, default)


DAMAGE = Field("damage", "dice", "1d6")
MAX_DEX = Field("max_dex", "number", None, 0, 20, optional=True)
WEIGHT = choice("weight", ("light", "medium", "heavy"), "light")


def spell_basics(saves: Iterable[str], conditions: Iterable[str]) -> tuple[Field, ...]:
    return (
        number("level", 1, 0, 9),
        choice("delivery", ("save", "ray", "touch", "auto", "cure"), "save"),
        Field("damage", "dice", "2d6", optional=True),
        damage_type("fire"),
        choice("ability", ("", *saves), "dex"),
        number("missiles", 0, 0, 20),
        choice("condition", ("", *conditions)),
        number("rounds", 0, 0, 9999),
    )
