"""What the GM asks of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gm_screen.domain.creature import Extra
from gm_screen.domain.dice import Dice

COVERS = ("half", "three-quarters", "total")


@dataclass(frozen=True, slots=True)
class Blow:
    attack: int = 0
    """Its place in the attacker's list."""
    aims: tuple[str, ...] = ()
    switches: Mapping[str, bool] = field(default_factory=dict)
    """The GM's word on the situation; the rules preset whatever is not named."""
    cover: str = ""
    bonus: int = 0
    extras: tuple[Extra, ...] = ()


@dataclass(frozen=True, slots=True)
class Scene:
    in_fight: bool = False
    target_unready: bool = False
    """The target is in the fight and has not yet had a turn."""


@dataclass(frozen=True, slots=True)
class Remedy:
    """Magical healing: a cure `spell`, other `dice`, Lay on `hands`, or `temporary` health."""

    kind: str = "spell"
    amount: int = 1
    """The spell's level, or the dice that a paladin spends."""
    dice: Dice = field(default_factory=Dice)
