"""Harm that is no loss of health, kept apart from the sheet. Field names are part of the file format."""

from enum import StrEnum

from msgspec import Struct, field

LEVEL, MAXIMUM, EXHAUSTION = "level", "maximum", "exhaustion"
MOST_EXHAUSTION = 6
"""The level of exhaustion that kills."""


class Returns(StrEnum):
    """What gives a loss back."""

    REST = "rest"
    NIGHT = "night"
    CURED = "cured"
    SAVE = "save"
    MAGIC = "magic"


class Loss(Struct, frozen=True):
    """A part of one of the figures that has its own way of coming back."""

    of: str
    """An ability, `level`, `maximum` or `exhaustion`."""
    amount: int
    returns: Returns
    origin: str = ""
    """The id of the affliction whose cure it waits for."""
    dc: int = 0


class LastingHarm(Struct, frozen=True):
    ability_damage: dict[str, int] = field(default_factory=dict)
    ability_drain: dict[str, int] = field(default_factory=dict)
    negative_levels: int = 0
    drained_maximum: int = 0
    """The health, in the rule set's own unit, that cannot be healed for now."""
    exhaustion: int = 0
    losses: tuple[Loss, ...] = ()
    """These are counted in the figures above."""
    mended: int = 0
    """The sevenths of a point of ability damage that have healed so far."""

    def lost(self, ability: str) -> int:
        return self.ability_damage.get(ability, 0) + self.ability_drain.get(ability, 0)

    @property
    def amounts(self) -> dict[str, int]:
        """Each figure that is not 0, less the ability drain."""
        counts = {LEVEL: self.negative_levels, MAXIMUM: self.drained_maximum, EXHAUSTION: self.exhaustion}
        return self.ability_damage | {of: count for of, count in counts.items() if count}

    def held(self, of: str, *ways: Returns) -> int:
        """How much of a figure comes back in one of these ways; with none, in any way of its own."""
        return sum(
            each.amount for each in self.losses if each.of == of and (not ways or each.returns in ways)
        )

    def __bool__(self) -> bool:
        return bool(
            self.ability_damage
            or self.ability_drain
            or self.negative_levels
            or self.drained_maximum
            or self.exhaustion
        )
