"""The classes, weapons, armour, shields and spells of one SRD."""

from functools import cache, cached_property

import msgspec
from msgspec import Struct, field

from gm_screen.domain.features.model import Effect
from gm_screen.srd.glossary import Glossary, Named, read_resource
from gm_screen.srd.picks import Pick, character_options
from gm_screen.srd.spells import Spell, built_in_spells


class Progression(Named, frozen=True, kw_only=True):
    """How a class or creature type grows with its levels or Hit Dice."""

    names: tuple[str, ...] = ()
    """A class has them. Those of a type are in `words.toml`."""
    growth: str = ""
    defence: str = ""
    attack: str = ""
    good_saves: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    """The ids of the features that go with it."""


class CharacterClass(Progression, frozen=True, kw_only=True):
    hit_die: int
    casts_with: str = ""
    cures: str = ""
    """`full` or `half`: the share of its levels that counts as caster level for cure spells."""
    slots: str = ""
    """The name of its table of spell slots."""
    magic: str = ""
    """`arcane` or `divine`."""
    advances: tuple[str, ...] = ()
    """The kinds of magic in which its levels count for another class; `any` for either."""
    advances_from: int = 1


class Weapon(Named, frozen=True, kw_only=True):
    damage: str
    type: str = ""
    threat: int = 20
    multiplier: int = 2
    penetration: int = 0
    tags: tuple[str, ...] = ()
    """Its SRD properties, and its second damage type if it has one."""


class Armour(Named, frozen=True, kw_only=True):
    bonus: int
    weight: str
    max_dex: int | None = None
    metal: bool = False
    check_penalty: int = 0
    noisy: bool = False
    """It gives disadvantage on Stealth."""


class Shield(Named, frozen=True, kw_only=True):
    melee: int
    ranged: int
    dex_saves: int = 0
    max_dex: int | None = None
    attack: int = 0
    """What its bulk does to the bearer's own attacks."""
    check_penalty: int = 0
    flimsy: bool = False
    """It fails against areas and much larger attackers."""
    is_weapon: bool = False
    """It parries like a shield, but a monk may carry it."""


class Potion(Named, frozen=True, kw_only=True):
    dice: str


class Edition(Struct, frozen=True, kw_only=True, dict=True):
    name: str
    sizes: tuple[str, ...]
    types: dict[str, Progression]
    classes: dict[str, CharacterClass]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    shields: dict[str, Shield]
    conditions: dict[str, Effect]
    """Those that are `good` are the ready-made ones, such as bless, which the SRD's list lacks."""
    injuries: dict[str, Effect] = field(default_factory=dict)
    givers: dict[str, str] = field(default_factory=dict)
    """For a condition that comes from an ally, that ally's class."""
    spell_file: str
    own_spells: dict[str, Spell] = field(default_factory=dict)
    potions: dict[str, Potion]
    switch_names: dict[str, str] = field(default_factory=dict)
    """The short words for picks that are switched on in an attack, such as `smite`."""
    open_types: bool = False
    """Creature types carry no rules, so any text will do."""
    regeneration_is_nonlethal: bool = False

    @property
    def srd_conditions(self) -> dict[str, Effect]:
        return {name: effect for name, effect in self.conditions.items() if not effect.good}

    @property
    def picks(self) -> dict[str, Pick]:
        return character_options(self.spell_file).picks

    def class_id(self, name: str) -> str:
        """The id of a class, also of one that was typed by name before the program knew it."""
        return name if name in self.classes else self.class_names.find(name) or name

    @cached_property
    def spells(self) -> dict[str, Spell]:
        """The campaign's own, and then the SRD's."""
        return self.own_spells | built_in_spells(self.spell_file)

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
    return msgspec.convert(read_resource(resource) | {"spell_file": resource.removesuffix(".toml")}, Edition)
