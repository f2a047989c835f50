"""The tables of Grim'n'Gritty, and those of the 3.5 SRD that it leans on."""

from fractions import Fraction

from gm_screen.domain.creature import SIZES

RULINGS = {
    "confirm": ("roll", "none"),
    "ear": ("stunned", "deafened"),
    "vital-critical": ("multiply", "double"),
    "light-wounds": ("three-quarters", "any-damage"),
    "pain": ("one-hit", "below-half"),
    "stabilise": ("con", "ten-percent"),
    "ability-healing": ("daily", "weekly"),
    "automation": ("full", "remind"),
}

SIZE_FACTOR = dict(
    zip(SIZES, map(Fraction, ("1/12", "1/8", "1/4", "1/2", "1", "2", "4", "8", "12")), strict=True)
)
SIZE_MODIFIER = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
ARMOUR_PENALTY = {"light": -1, "medium": -2, "heavy": -4}
PIERCE_PENALTY = {"light": -4, "medium": -6, "heavy": -8, "natural": -8}
COVER = {"": 0, "half": 4, "three-quarters": 8}
WOUND_NAMES = {-2: "light-wounds", -4: "moderate-wounds", -6: "severe-wounds"}
NO_CHARGING = ("leg", "severe-wounds")
DESTROYED_AT_ZERO = ("construct", "undead")
PAST_PROTECTION = ("poison", "force", "psychic", "falling", "radiant", "necrotic")
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
SAVE_FOR = {
    "str": "fortitude",
    "con": "fortitude",
    "dex": "reflex",
    "int": "will",
    "wis": "will",
    "cha": "will",
}

AIM_PENALTY = {
    "head": -6,
    "arm": -4,
    "hand": -6,
    "leg": -4,
    "eye": -10,
    "ear": -8,
    "chest": -4,
    "aorta": -8,
    "vitals": -8,
    "silent": -6,
    "threat": -4,
}
LIMBS = ("arm", "hand", "leg")

STABILISE_DC, STANCH_DC, CARE_DC = 15, 20, 15
MOST_PATIENTS = 6
CRAWL = 5
ITERATIVE_STEP, MOST_ITERATIVES = 5, 4
# The penalties of the main and the off hand, by whether one has the feat and a light second weapon.
TWO_WEAPONS = {
    (False, False): (-6, -10),
    (False, True): (-4, -8),
    (True, False): (-4, -4),
    (True, True): (-2, -2),
}
LIGHTER = {"heavy": "medium", "medium": "light", "light": "light"}

# A weapon's damage for a wielder one size smaller or larger.
SMALLER = {
    "1d2": "1", "1d3": "1d2", "1d4": "1d3", "1d6": "1d4", "1d8": "1d6", "1d10": "1d8", "1d12": "1d10",
    "2d4": "1d6", "2d6": "1d10", "2d8": "2d6", "2d10": "2d8",
}  # fmt: skip
LARGER = {
    "1d2": "1d3", "1d3": "1d4", "1d4": "1d6", "1d6": "1d8", "1d8": "2d6", "1d10": "2d8", "1d12": "3d6",
    "2d4": "2d6", "2d6": "3d6", "2d8": "3d8", "3d6": "4d6", "3d8": "4d8", "4d6": "6d6", "4d8": "6d8",
    "6d6": "8d6", "2d10": "4d8",
}  # fmt: skip
