"""Harm that is no loss of health, kept apart from the sheet. Field names are part of the file format."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class LastingHarm:
    ability_damage: dict[str, int] = field(default_factory=dict)
    ability_drain: dict[str, int] = field(default_factory=dict)
    negative_levels: int = 0
    drained_maximum: int = 0
    """The health, in the rule set's own unit, that cannot be healed for now."""
    exhaustion: int = 0

    def lost(self, ability: str) -> int:
        return self.ability_damage.get(ability, 0) + self.ability_drain.get(ability, 0)
