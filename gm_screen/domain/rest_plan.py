"""How the party spends its days of rest. Field names are part of the file format."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Cures:
    healer_id: int
    count: int
    """Spells a day."""
    slot: int = 1


@dataclass(frozen=True, slots=True)
class RestPlan:
    active: tuple[int, ...] = ()
    """Those who are up and about, while the others rest."""
    carers: dict[int, int] = field(default_factory=dict)
    """For each patient, who dresses the wounds and gives care whenever that is due."""
    cures: tuple[Cures, ...] = ()
