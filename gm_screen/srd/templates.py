"""The templates that can be put on a creature, such as skeleton or vampire."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, field

from gm_screen.domain.creature import DamageReduction, Resistance, Resource
from gm_screen.srd.glossary import Named, read_resource

FeatureTable = dict[str, Any]
"""A feature in which `$dc` is yet to be filled in."""


class NaturalWeapon(Struct, frozen=True, kw_only=True):
    name: str
    type: str
    dice: str
    """The dice at each size."""
    blows: int = 1
    needs_hands: bool = False
    is_secondary: bool = False
    qualities: tuple[str, ...] = ()
    features: tuple[FeatureTable, ...] = ()
    affliction: str = ""


class Template(Named, frozen=True, kw_only=True):
    undead: bool = False
    animated: int = 0
    """For a mindless corpse, the factor of its Hit Dice. It loses its classes, skills and abilities."""
    animals: tuple[str, ...] = ()
    """If it takes an animal, the usual ones."""
    scores: dict[str, int] = field(default_factory=dict)
    natural_armour: tuple[int, ...]
    loses_hide: bool = False
    damage_reduction: DamageReduction
    resistances: tuple[Resistance, ...] = ()
    immunities: tuple[Resistance, ...] = ()
    traits: tuple[str, ...] = ()
    weapons: tuple[NaturalWeapon, ...] = ()
    features: tuple[FeatureTable, ...] = ()
    fast_healing: int = 0
    counters: tuple[Resource, ...] = ()
    challenges: tuple[tuple[int, str], ...] = ()
    harder_by: tuple[tuple[int, int], ...] = ()
    """What it adds to the challenge, up to so many of the animal's Hit Dice."""


@cache
def templates_35() -> dict[str, Template]:
    return msgspec.convert(read_resource("bestiary/templates35.toml"), dict[str, Template])
