"""Everything known about an attack before its first roll."""

from msgspec import Struct

from gm_screen.domain.creature import unsided
from gm_screen.rules.features.situation import Situation
from gm_screen.rules.grim import tables
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.requests import AttackRequest
from gm_screen.rules.views import ResolvedAttack


class AttackContext(Struct, frozen=True):
    attacker: GrimActor
    target: GrimActor
    attack: ResolvedAttack
    request: AttackRequest
    on: frozenset[str]
    """The switches that are on."""
    facts: frozenset[str]

    @property
    def situation(self) -> Situation:
        return Situation(self.facts, self.target, self.attack)

    @property
    def halvings(self) -> int:
        return self.attack.halvings + self.aims_at(*tables.LIMBS)

    def aims_at(self, *rows: str) -> bool:
        return any(unsided(aim) in rows for aim in self.request.aims)

    @property
    def sneak_dice(self) -> int:
        return self.attacker.sneak_dice.total if "sneak" in self.on and self.target.has_vitals else 0
