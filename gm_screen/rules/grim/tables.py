"""The tables of Grim'n'Gritty, and those of the 3.5 SRD that it leans on."""

from dataclasses import dataclass, field
from fractions import Fraction

from gm_screen.domain.creature import ABILITIES, SIZES

RULINGS = {
    "confirm": ("roll", "none"),
    "ear": ("stunned", "deafened"),
    "vital-critical": ("multiply", "double"),
    "light-wounds": ("three-quarters", "any-damage"),
    "pain": ("one-hit", "below-half"),
    "stabilise": ("con", "ten-percent"),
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
NO_VITALS = ("construct", "elemental", "ooze", "plant", "undead")
DESTROYED_AT_ZERO = ("construct", "undead")
PAST_PROTECTION = ("poison", "force", "psychic", "falling")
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

# A weapon's damage for a wielder one size smaller or larger.
SMALLER = {
    "1d2": "1", "1d3": "1d2", "1d4": "1d3", "1d6": "1d4", "1d8": "1d6", "1d10": "1d8", "1d12": "1d10",
    "2d4": "1d6", "2d6": "1d10",
}  # fmt: skip
LARGER = {
    "1d2": "1d3", "1d3": "1d4", "1d4": "1d6", "1d6": "1d8", "1d8": "2d6", "1d10": "2d8", "1d12": "3d6",
    "2d4": "2d6", "2d6": "3d6", "2d8": "3d8", "3d6": "4d6", "3d8": "4d8", "4d6": "6d6", "4d8": "6d8",
    "6d6": "8d6",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class ConditionDef:
    modifiers: dict[str, int] = field(default_factory=dict)
    """By what they apply to: attack, damage, defence, a save, initiative, a `str` or `dex` check, heal."""
    guard: str = ""
    """`blind` loses Dex and dodge, `denied` the base too, `helpless` has Dex −5."""
    pace: Fraction = Fraction(1)
    acts: bool = True


def _minus_two(*rolls: str) -> dict[str, int]:
    return dict.fromkeys(rolls, -2)


def _weakened(by: int) -> dict[str, int]:
    """What a loss of Str and Dex costs."""
    return dict.fromkeys(("attack", "damage", "defence", "reflex", "initiative", "str", "dex"), -by)


EVERY_ROLL = ("attack", *SAVES, "initiative", *ABILITIES, "heal")
_STILL = Fraction(0)

# Initiative is a Dex check in the SRD, so what hinders those hinders it.
INJURIES = {
    "head": ConditionDef(_minus_two(*EVERY_ROLL)),
    "arm": ConditionDef(_minus_two("attack", "str", "heal")),
    "hand": ConditionDef(_minus_two("heal")),
    "leg": ConditionDef(_minus_two("defence", "reflex", "dex", "initiative")),
    "eye": ConditionDef(_minus_two("attack", "reflex", "dex", "initiative")),
    "ear": ConditionDef(_minus_two("initiative")),
}

CONDITIONS = {
    "bleeding": ConditionDef(),
    "blinded": ConditionDef(_minus_two("defence"), "blind", Fraction(1, 2)),
    "blind-left-eye": INJURIES["eye"],
    "blind-right-eye": INJURIES["eye"],
    "charging": ConditionDef({"attack": 2, "defence": -2}),
    "confused": ConditionDef(),
    "cowering": ConditionDef(_minus_two("defence"), "denied", _STILL, acts=False),
    "dazed": ConditionDef(pace=_STILL, acts=False),
    "dazzled": ConditionDef({"attack": -1}),
    "deafened": ConditionDef({"initiative": -4}),
    "disarmed": ConditionDef(),
    "energy-drained": ConditionDef(dict.fromkeys(EVERY_ROLL, -1)),
    "entangled": ConditionDef(
        _minus_two("attack", "defence", "reflex", "dex", "initiative"), pace=Fraction(1, 2)
    ),
    "exhausted": ConditionDef(_weakened(3), pace=Fraction(1, 2)),
    "fascinated": ConditionDef(pace=_STILL, acts=False),
    "fatigued": ConditionDef(_weakened(1)),
    "flat-footed": ConditionDef(),
    "frightened": ConditionDef(_minus_two(*EVERY_ROLL)),
    "grappled": ConditionDef(guard="denied", pace=_STILL),
    "helpless": ConditionDef(guard="helpless", pace=_STILL, acts=False),
    "incorporeal": ConditionDef(),
    "invisible": ConditionDef(),
    "nauseated": ConditionDef(acts=False),
    "pain": ConditionDef(),
    "panicked": ConditionDef(_minus_two(*EVERY_ROLL), acts=False),
    "paralyzed": ConditionDef(guard="helpless", pace=_STILL, acts=False),
    "petrified": ConditionDef(guard="helpless", pace=_STILL, acts=False),
    "pinned": ConditionDef({"defence": -4}, "denied", _STILL),
    "prone": ConditionDef(),
    "shaken": ConditionDef(_minus_two(*EVERY_ROLL)),
    "sickened": ConditionDef(_minus_two(*EVERY_ROLL, "damage")),
    "staggered": ConditionDef(),
    "stunned": ConditionDef(_minus_two("defence"), "denied", _STILL, acts=False),
    "surprised": ConditionDef(pace=_STILL, acts=False),
    "turned": ConditionDef(acts=False),
    "unconscious": ConditionDef(guard="helpless", pace=_STILL, acts=False),
}
