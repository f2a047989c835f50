"""The tables of Health Levels."""

from fractions import Fraction
from functools import cache

import msgspec
from msgspec import Struct

from gm_screen.srd.glossary import read_resource

RULINGS = {
    "armour-caps-dex": ("no", "yes"),
    "size-ac": ("mild", "steep"),
    "resistance": ("last", "before-armour"),
    "conversion": ("printed", "average"),
    "last-level-cost": ("4", "6"),
    "leftover": ("kept", "lost"),
    "automation": ("full", "remind"),
    "called-shots": ("on", "off"),
}

COVER = {"": 0, "half": 2, "three-quarters": 5}
AIM_PENALTY = {"arm": -2, "leg": -2, "hand": -3, "head": -3, "ear": -4, "eye": -5}
LIMBS = ("arm", "hand", "leg")
MOST_DEFENCE_DICE, DEFENCE_DICE_A_ROLL = 24, 3
FIRST_AID_DC, DRESSING_DC, SELF_TREATMENT, DEATH_SAVE_DC = 10, 10, 5, 10
DEATH_SAVES = 3
CONCENTRATION_DC = 10
# The level from which a class can cast Cure Wounds.
CURES_FROM = {"bard": 1, "cleric": 1, "druid": 1, "paladin": 2, "ranger": 2}
EXHAUSTION_HALVES, EXHAUSTION_KILLS = 4, 6


class WoundRow(Struct, frozen=True):
    pace: Fraction
    hinders: tuple[str, ...]
    rest_days: int
    care_dc: int
    cared_days: int
    """The days that a level takes under care; 0 stands for the next long rest."""
    cure_cost: int


WOUND_ROWS = {
    3: WoundRow(Fraction(3, 4), (), 1, 15, 0, 1),
    2: WoundRow(Fraction(1, 2), ("check",), 7, 20, 2, 2),
    1: WoundRow(Fraction(1, 4), ("check", "attack", "save"), 21, 25, 7, 3),
}


class SizeRow(Struct, frozen=True):
    mild: int
    steep: int
    light: int
    serious: int


class Tables(Struct, frozen=True):
    """The tables that the authors call drafts."""

    experience: tuple[int, ...]
    conversion: tuple[float, ...]
    printed: dict[str, int]
    tiers: tuple[int, ...]
    monster_bonus: tuple[int, ...]
    class_bonus: dict[str, tuple[int, ...]]
    sizes: dict[str, SizeRow]


@cache
def printed_tables() -> Tables:
    return msgspec.convert(read_resource("health-levels.toml"), Tables)
