"""The classes, weapons, armour, shields and spells of one SRD."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property

import msgspec

from gm_screen.srd.glossary import Glossary, Named, read_resource


@dataclass(frozen=True, kw_only=True)
class Progression:
    """How a class or creature type grows with its levels or Hit Dice."""

    growth: str = ""
    defence: str = ""
    attack: str = ""
    good_saves: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CharacterClass(Named, Progression):
    hit_die: int
    casts_with: str = ""
    cures: str = ""
    """`full` or `half`: the share of its levels that counts as caster level for cure spells."""


@dataclass(frozen=True, kw_only=True)
class Weapon(Named):
    damage: str
    type: str = ""
    threat: int = 20
    multiplier: int = 2
    penetration: int = 0
    tags: tuple[str, ...] = ()
    """Its SRD properties, and its second damage type if it has one."""


@dataclass(frozen=True, kw_only=True)
class Armour(Named):
    bonus: int
    weight: str
    max_dex: int | None = None
    metal: bool = False


@dataclass(frozen=True, kw_only=True)
class Shield(Named):
    melee: int
    ranged: int
    dex_saves: int = 0
    max_dex: int | None = None
    attack: int = 0
    """What its bulk does to the bearer's own attacks."""
    flimsy: bool = False
    """It fails against areas and much larger attackers."""
    is_weapon: bool = False
    """It parries like a shield, but a monk may carry it."""


class Delivery(StrEnum):
    RAY = "ray"
    TOUCH = "touch"
    SAVE = "save"
    AUTO = "auto"
    CURE = "cure"


@dataclass(frozen=True, kw_only=True)
class Spell(Named):
    level: int
    delivery: Delivery
    damage: tuple[tuple[str, str], ...] = ()
    """Dice and type. Only the first part grows."""
    area: bool = False
    ability: str = ""
    half: bool = False
    missiles: int = 0
    steps: tuple[int, ...] = ()
    """The caster levels that each add a missile or, where there are none, the dice over again."""
    every: int = 0
    """The dice are rolled once for each so many caster levels, up to `most` times."""
    most: int = 0
    plus_level: int = 0
    """Caster level is added, up to this."""
    per_slot: int = 0
    """The dice, or the missiles, that each higher slot adds."""
    concentration: bool = False
    condition: str = ""
    rounds: int = 0
    per_level: bool = False
    """Its rounds count once for each caster level."""
    healing: str = ""
    """The dice of a `cure`, which grow as damage does. Without them it is the rule set's own cure spell."""
    temporary: bool = False
    """What it heals is temporary health."""
    plus_ability: bool = False
    """The caster's spellcasting modifier is added."""
    slot_step: int = 1
    """`per_slot` comes once for each so many higher slots."""
    flat_per_slot: int = 0
    half_is: str = ""
    """Half of its dice are of this other damage type."""

    @property
    def is_attack(self) -> bool:
        return self.delivery in (Delivery.RAY, Delivery.TOUCH)


@dataclass(frozen=True, kw_only=True)
class Potion(Named):
    dice: str


@dataclass(frozen=True, kw_only=True)
class ReadyBoon:
    adds: dict[str, str] = field(default_factory=dict)
    perks: tuple[str, ...] = ()
    rounds: int | None = None


@dataclass(frozen=True, kw_only=True)
class Edition:
    name: str
    sizes: tuple[str, ...]
    types: dict[str, Progression]
    classes: dict[str, CharacterClass]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    shields: dict[str, Shield]
    spells: dict[str, Spell]
    boons: dict[str, ReadyBoon]
    potions: dict[str, Potion]
    open_types: bool = False
    """Creature types carry no rules, so any text will do."""

    @cached_property
    def spell_names(self) -> Glossary:
        return Glossary(self.spells.items())

    @cached_property
    def class_names(self) -> Glossary:
        return Glossary(self.classes.items())

    @cached_property
    def weapon_names(self) -> Glossary:
        return Glossary(self.weapons.items())

    @cached_property
    def armour_names(self) -> Glossary:
        return Glossary(self.armour.items())

    @cached_property
    def shield_names(self) -> Glossary:
        return Glossary(self.shields.items())


@cache
def edition(resource: str) -> Edition:
    """Its damage and healing spells have a file of the same name in `spells/`."""
    figures = read_resource(resource)
    figures["spells"] |= read_resource(f"spells/{resource}")
    return msgspec.convert(figures, Edition)
