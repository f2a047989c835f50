"""How the party spends its days of rest. Field names are part of the file format."""

from msgspec import Struct, field


class Cures(Struct, frozen=True):
    healer_id: int
    count: int
    """Spells a day."""
    slot: int = 1


class RestPlan(Struct, frozen=True):
    active: tuple[int, ...] = ()
    """Those who are up and about, while the others rest."""
    carers: dict[int, int] = field(default_factory=dict)
    """For each patient, who dresses the wounds and gives care whenever that is due."""
    cures: tuple[Cures, ...] = ()
