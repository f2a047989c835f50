"""What a feature or a condition changes for as long as it is there. These names are in the file format."""

from enum import StrEnum

from msgspec import Struct

from gm_screen.domain.features.amounts import Amount

When = tuple[str, ...]
"""Predicates, all of which must hold."""


class Data(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True
):
    """The base of every part of a feature."""


class Selector(StrEnum):
    ATTACK = "attack"
    DAMAGE = "damage"
    """What the owner's attacks deal."""
    GUARD = "guard"
    """AC, or Defence."""
    ARMOUR = "armour"
    """Armour dice, or Protection."""
    SAVE = "save"
    CHECK = "check"
    INITIATIVE = "initiative"
    MEDICINE = "medicine"
    GRAPPLE = "grapple"
    TRIP = "trip"
    DISARM = "disarm"
    SPEED = "speed"
    SCORE = "score"
    """The ability score that `type` names."""
    ATTACKED = "attacked"
    """Attack rolls against the owner."""
    TAKEN = "taken"
    """Damage, conditions and tagged features that the owner suffers."""
    SPELL_RESISTANCE = "spell-resistance"
    TURN_RESISTANCE = "turn-resistance"
    HEALTH = "health"
    """Maximum health, in hit points as published."""
    THREAT = "threat"
    """How many faces of the die threaten, or are, a critical hit."""
    CRITICAL_DICE = "critical-dice"
    """More of the weapon's dice on a critical hit."""
    QUALITY = "quality"
    """The owner's attacks have the quality that `type` names."""
    ATTACKS = "attacks"
    """More attacks in a full attack."""
    FULL_ATTACK = "full-attack"
    """Every attack roll of a full attack."""
    SNEAK_ATTACK = "sneak-attack"
    HEALING_POOL = "healing-pool"
    """The hit points a day of Lay on Hands."""


class Mode(StrEnum):
    ADD = "add"
    SET = "set"
    """Other dice for `damage`; for `armour` and `score`, a figure that counts if it is the best."""
    TIMES = "times"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    FAIL = "fail"
    MISS = "miss"
    """A miss chance, in percent."""
    RESIST = "resist"
    IMMUNE = "immune"
    VULNERABLE = "vulnerable"
    ABSORB = "absorb"
    """The damage heals instead."""
    REDUCE = "reduce"
    """Damage reduction."""
    NONLETHAL = "nonlethal"


MODES = {
    Selector.ATTACK: (Mode.ADD, Mode.ADVANTAGE, Mode.DISADVANTAGE, Mode.MISS),
    Selector.DAMAGE: (Mode.ADD, Mode.SET, Mode.TIMES),
    Selector.ARMOUR: (Mode.ADD, Mode.SET),
    Selector.SAVE: (Mode.ADD, Mode.ADVANTAGE, Mode.DISADVANTAGE, Mode.FAIL),
    Selector.CHECK: (Mode.ADD, Mode.ADVANTAGE, Mode.DISADVANTAGE, Mode.FAIL),
    Selector.INITIATIVE: (Mode.ADD, Mode.ADVANTAGE, Mode.DISADVANTAGE),
    Selector.SPEED: (Mode.ADD, Mode.TIMES),
    Selector.ATTACKED: (Mode.ADVANTAGE, Mode.DISADVANTAGE, Mode.MISS),
    Selector.TAKEN: (
        Mode.ADD, Mode.MISS, Mode.RESIST, Mode.IMMUNE, Mode.VULNERABLE, Mode.ABSORB, Mode.REDUCE,
        Mode.NONLETHAL, Mode.TIMES,
    ),
    Selector.SCORE: (Mode.ADD, Mode.SET),
    Selector.THREAT: (Mode.ADD, Mode.TIMES),
}  # fmt: skip
"""What each selector takes; the others take only `add`."""


class Modifier(Data, frozen=True, kw_only=True):
    on: Selector
    mode: Mode = Mode.ADD
    value: Amount = ""
    """The amount or, for `times`, a fraction such as `1/2`."""
    type: str = ""
    """A damage type, condition, tag or ability. `taken` takes several, as `a|b`, or none for all damage."""
    bonus: str = ""
    """The bonus type, such as `morale`. Of one type only the best counts."""
    when: When = ()


class Flag(StrEnum):
    """A fact about a creature that a rule asks for."""

    NO_ACTIONS = "no-actions"
    NO_REACTIONS = "no-reactions"
    NO_ATTACKS = "no-attacks"
    NO_SPELLS = "no-spells"
    ONE_ACTION = "one-action"
    HELPLESS = "helpless"
    DENIED_DEX = "denied-dex"
    BLIND = "blind"
    UNSEEN = "unseen"
    SEES_UNSEEN = "sees-unseen"
    EVASION = "evasion"
    IMPROVED_EVASION = "improved-evasion"
    UNCANNY_DODGE = "uncanny-dodge"
    WEAPON_FINESSE = "weapon-finesse"
    MARTIAL_ARTS = "martial-arts"
    MEDICINE_PROFICIENCY = "medicine-proficiency"
    DEATH_SAVES = "death-saves"
    NO_VITALS = "immune-to-criticals"
    METAL_ON_SKIN = "metal-on-skin"
    STOPS_MISSILES = "stops-missiles"
    MAGIC_WEAPONS = "magic-weapons"
    IGNORES_ARMOUR = "ignores-armour"
    """The creature's attacks pass shields and armour, as an incorporeal touch does."""
    NO_HEALING = "no-healing"
    BEST_HEALING = "best-healing"
    """Healing dice give their most."""
    NO_WOUND_EFFECTS = "no-wound-effects"
    REVIVES = "revives"
    """At 0 the creature is only knocked out, and its features of the turn's start go on working."""
    WHOLE_AFTER_REST = "whole-after-rest"
    FEROCITY = "ferocity"
    TWO_WEAPONS = "two-weapon-fighting"
    LETHAL_FISTS = "improved-unarmed-strike"
    ELUSIVE = "elusive"
    CLEAVE = "cleave"
    GREAT_CLEAVE = "great-cleave"
