"""What the GM asks of the rules."""

from collections.abc import Mapping

from msgspec import Struct, field

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.creature import DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.rules.views import ResolvedAttack

COVERS = ("half", "three-quarters", "total")
MANOEUVRES = ("trip", "disarm", "grapple", "coup-de-grace")
IN_AN_ATTACK = ("save", "save-spend", "save-defence")
"""The rolls of a save where `spend` and `defence` are the attack's."""


class AttackRequest(Struct, frozen=True):
    attack: int = 0
    """The attack's place in the attacker's list."""
    aims: tuple[str, ...] = ()
    switches: Mapping[str, bool] = field(default_factory=dict)
    """The GM's word on the situation; the rules preset whatever is not named."""
    cover: str = ""
    bonus: int = 0
    extras: tuple[DamagePart, ...] = ()
    manoeuvre: str = ""
    iterative: int = 0
    """The penalty of a later attack in a full attack."""
    slot: int = 1
    """The spell slot that a feature such as a smite burns."""
    points: tuple[tuple[str, int], ...] = ()
    """The figure chosen for each feature that takes one, such as Power Attack, by its id."""
    spell: ResolvedAttack | None = None
    """The spell attack, used instead of `attack`."""

    def __hash__(self) -> int:
        # The fields left out have no hash.
        return hash(
            (
                self.attack,
                self.aims,
                self.cover,
                self.bonus,
                self.extras,
                self.manoeuvre,
                self.iterative,
                self.slot,
                self.points,
            )
        )


class CombatContext(Struct, frozen=True):
    in_fight: bool = False
    target_unready: bool = False
    """The target is in the fight and has not yet had a turn."""


class HealingRequest(Struct, frozen=True):
    """Magical healing: a cure `spell`, other `dice`, Lay on `hands`, or `temporary` health.

    A feature may also heal a `fixed` amount, `nonlethal` damage alone, or one `converted` already.
    """

    kind: str = "spell"
    amount: int = 1
    """The spell's level, or the dice that a paladin spends."""
    dice: Dice = field(default_factory=Dice)
    level: int | None = None
    """The caster level, where the GM says otherwise than the sheet."""
    roll: str = "dice"


class AreaEffect(Struct, frozen=True):
    """Harm that needs no attack roll: a spell's, a breath's or a trap's."""

    parts: tuple[DamagePart, ...]
    save: Save | None = None
    magic: bool = False
    missiles: bool = False
    """The number of magic missiles, which a Shield stops."""
    slot: int = 0
    spares: bool = False
    """The damage leaves at least 1."""
    roll: str = "damage"
    """The name of the damage roll."""


class TargetOptions(Struct, frozen=True):
    """How one creature stands towards an area effect, or towards a roll asked of it."""

    cover: str = ""
    switches: Mapping[str, bool] = field(default_factory=dict)
    bonus: int = 0

    def switched_on(self, presets: Mapping[str, bool]) -> frozenset[str]:
        return frozenset(name for name, is_on in {**presets, **self.switches}.items() if is_on)

    def __hash__(self) -> int:
        # The fields left out have no hash.
        return hash((self.cover, self.bonus))


class CheckRequest(Struct, frozen=True):
    """A lone `save` or `check`. A save too is named by its ability."""

    kind: str
    ability: str
    dc: int | None = None
    skill: str = ""
    by: str = ""
    """What a check relies on: `sight`, `hearing` or a `hand`."""


class SaveRequest(Struct, frozen=True):
    ability: str
    dc: int | None
    options: TargetOptions = TargetOptions()
    rolls: tuple[str, str, str] = ("save", "spend", "defence")
    """The names of the save, of the choice of defence dice, and of their roll."""
    facts: frozenset[str] = frozenset()
    """What the roll is against, as `Situation` has it."""


class CasterStats(Struct, frozen=True):
    caster_level: int
    dc: Breakdown
    attack: Breakdown
