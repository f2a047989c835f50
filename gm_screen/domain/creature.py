"""A creature: who it is, its sheet, and what has happened to it. Field names are part of the file format."""

from enum import StrEnum

from msgspec import Struct, field

from gm_screen.domain.conditions import Condition
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Feature, KnownSpell
from gm_screen.domain.lasting_harm import LastingHarm

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
PHYSICAL = ("bludgeoning", "piercing", "slashing")
PARTY, FOES = "party", "foes"
PAIRED_PARTS = ("arm", "hand", "leg", "eye", "ear")
BODY_PARTS = ("head", *(f"{side}-{part}" for part in PAIRED_PARTS for side in ("left", "right")))


def unsided(part: str) -> str:
    return part.removeprefix("left-").removeprefix("right-")


class Status(StrEnum):
    UP = "up"
    DISABLED = "disabled"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


class Fate(StrEnum):
    """What became of a creature that was brought down."""

    OPEN = ""
    STABLE = "stable"
    DISABLED = "disabled"
    DEAD = "dead"


class Reset(StrEnum):
    """When a resource's uses come back."""

    TURN = "turn"
    ROLL = "roll"
    """On a d6, as each of its owner's turns starts."""
    SHORT = "short"
    DAY = "day"
    NEVER = "never"


class ClassLevel(Struct, frozen=True):
    name: str
    """The id of an SRD class, or any other class's name as it was typed."""
    level: int
    hit_die: int


class Save(Struct, frozen=True):
    ability: str
    dc: int
    half: bool


class DamagePart(Struct, frozen=True):
    """Damage beside a weapon's own, as in "plus 2d6 fire"."""

    dice: Dice
    type: str = ""
    save: Save | None = None


class Attack(Struct, frozen=True):
    """What is left empty comes from the weapon and its wielder."""

    name: str
    weapon: str = ""
    bonus: int | None = None
    damage: Dice | None = None
    damage_type: str = ""
    ranged: bool | None = None
    threat: int | None = None
    multiplier: int | None = None
    penetration: int | None = None
    enhancement: int = 0
    grip: str = ""
    qualities: tuple[str, ...] = ()
    extras: tuple[DamagePart, ...] = ()
    features: tuple[Feature, ...] = ()
    """The attack's riders, and whatever else goes with this attack alone."""
    dice: Dice | None = None
    """The attack's own dice in place of a weapon's. Unlike `damage`, they leave the modifier derived."""
    strength_rating: int | None = None
    """The Str bonus that a composite bow is made for; None for its wielder's."""


class Resistance(Struct, frozen=True):
    """A resistance, immunity or vulnerability to one damage type."""

    type: str
    amount: int = 0
    unless: tuple[str, ...] = ()
    """The weapon qualities of which any one gets past the resistance."""


class DamageReduction(Struct, frozen=True):
    amount: int
    bypass: tuple[str, ...] = ()
    needs_all: bool = False


class Gear(Struct, frozen=True):
    """A suit of armour or a shield."""

    id: str
    enhancement: int = 0
    mithral: bool = False


class Resource(Struct, frozen=True):
    name: str
    uses: int = 1
    reset: Reset = Reset.DAY
    roll_from: int = 0


class Sheet(Struct, frozen=True):
    size: str = "medium"
    type: str = "humanoid"
    classes: tuple[ClassLevel, ...] = ()
    hit_dice: int = 0
    hit_die: int = 8
    abilities: dict[str, int | None] = field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    armour: Gear | None = None
    shield: Gear | None = None
    natural_armour: int = 0
    speed: int = 30
    attacks: tuple[Attack, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    immunities: tuple[Resistance, ...] = ()
    vulnerabilities: tuple[Resistance, ...] = ()
    damage_reduction: DamageReduction | None = None
    traits: tuple[str, ...] = ()
    """Features from the edition's list, by id; one that takes a choice as `weapon-focus:longsword`."""
    bonuses: dict[str, int] = field(default_factory=dict)
    """Rings, feats and the like, which add to a derived figure."""
    overrides: dict[str, int] = field(default_factory=dict)
    """Totals that stand in place of a derived figure."""
    routine: tuple[str, ...] = ()
    """The names of the attacks in the creature's full attack or multiattack, repeats included."""
    counters: tuple[Resource, ...] = ()
    original: dict[str, str] = field(default_factory=dict)
    """What the stat block said of `ac`, `hp` and `challenge`, to show beside the converted figures."""
    features: tuple[Feature, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    switched_off: tuple[str, ...] = ()
    """The ids of the features that its classes or its type would give it, but are not to."""
    skills: dict[str, int] = field(default_factory=dict)
    """Totals as they were typed or printed, by the skill's id."""
    skill_ranks: dict[str, int] = field(default_factory=dict)
    """Ranks in 3.5. In 5e, 1 is proficiency and 2 is expertise."""


class AlternateForm(Struct, frozen=True):
    """A shape taken for a while."""

    name: str
    sheet: Sheet
    own_damage: int = 0
    """What the creature's own shape has suffered, where the form has health of its own."""


class Injury(Struct, frozen=True):
    part: str
    permanent: bool = False


class Reach(Struct, frozen=True):
    """The GM's word on whether a creature stands within reach of a feature."""

    feature: str
    creature_id: int
    inside: bool


class Due(Struct, frozen=True):
    """A feature that waits for the GM to say whom it catches, or whether it catches `target_id`."""

    feature: str
    target_id: int | None = None


class State(Struct, frozen=True):
    damage: int = 0
    """The damage taken, kept instead of health, so that a new maximum keeps the damage taken."""
    temporary: int = 0
    nonlethal: int = 0
    fate: Fate = Fate.OPEN
    conditions: tuple[Condition, ...] = ()
    injuries: tuple[Injury, ...] = ()
    defence_dice_spent: int = 0
    spent_this_round: int = 0
    death_successes: int = 0
    death_failures: int = 0
    hours_to_wake: int | None = None
    dressed: bool = False
    tried_today: bool = False
    """Today's one try at dressing or long-term care is used."""
    days_rested: int = 0
    care: str = ""
    """How the care check went: `succeeded` or `failed`."""
    carer_id: int | None = None
    healing_carried: tuple[int, int] = (0, 1)
    """The fraction of a hit point healed so far, as numerator and denominator."""
    cure_successes: int = 0
    hands_spent: int = 0
    uses_spent: dict[str, int] = field(default_factory=dict)
    reacted: bool = False
    suffered: tuple[str, ...] = ()
    """The damage types taken since the creature's last turn, of those that its features ask about."""
    reach: tuple[Reach, ...] = ()
    due: tuple[Due, ...] = ()
    safe_from: tuple[tuple[int, str], ...] = ()
    """The features that cannot affect the creature for a day: each owner, with the feature's id."""
    form: AlternateForm | None = None
    colour: str = ""
    """The token's colour, to match a miniature: `#rrggbb`, or empty for that of its side."""
    lasting: LastingHarm = field(default_factory=LastingHarm)


class Creature(Struct, frozen=True):
    name: str
    id: int = 0
    side: str = FOES
    group: str = ""
    player: str = ""
    notes: str = ""
    xp: int = 0
    own_dice: bool | None = None
    away: bool = False
    retired: bool = False
    hidden: bool = False
    defends_itself: bool = False
    sheet: Sheet = field(default_factory=Sheet)
    state: State = field(default_factory=State)

    @property
    def rolls_own_dice(self) -> bool:
        return self.side == PARTY if self.own_dice is None else self.own_dice

    @property
    def present(self) -> bool:
        return not (self.away or self.retired)
