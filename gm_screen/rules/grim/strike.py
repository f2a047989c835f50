"""Everything known about an attack before its first roll."""

from dataclasses import dataclass

from gm_screen.domain.creature import unsided
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.requests import Blow
from gm_screen.rules.views import ReadyAttack


@dataclass(frozen=True, slots=True)
class Strike:
    attacker: GrimBody
    target: GrimBody
    attack: ReadyAttack
    blow: Blow
    on: frozenset[str]
    """The switches that are on."""

    def aims_at(self, *rows: str) -> bool:
        return any(unsided(aim) in rows for aim in self.blow.aims)

    @property
    def sneak_dice(self) -> int:
        return self.attacker.sneak_dice.total if "sneak" in self.on and self.target.has_vitals else 0
