"""Everything that a campaign holds, apart from its log and bestiary, at one moment."""

from collections.abc import Mapping

from msgspec import Struct, field

from gm_screen.domain.calendar import Calendar, Date
from gm_screen.domain.creature import Creature
from gm_screen.domain.encounter import Encounter
from gm_screen.domain.features.model import Effect
from gm_screen.domain.fight import Fight
from gm_screen.domain.homebrew import HomebrewContent
from gm_screen.domain.rest_plan import RestPlan


class CampaignState(Struct, frozen=True):
    name: str
    rules: str
    day: int = 1
    supplies: int = 10
    rulings: Mapping[str, str] = field(default_factory=dict)
    creatures: Mapping[int, Creature] = field(default_factory=dict)
    fight: Fight | None = None
    next_id: int = 1
    """The next creature's id. No id is used twice, because the log and carers refer to them."""
    parked: tuple[Fight, ...] = ()
    notes: str = ""
    encounters: Mapping[str, Encounter] = field(default_factory=dict)
    boons: Mapping[str, Effect] = field(default_factory=dict)
    """The GM's own conditions, by name."""
    calendar: Calendar = field(default_factory=Calendar)
    regimen: RestPlan = field(default_factory=RestPlan)
    house: HomebrewContent = field(default_factory=HomebrewContent)

    @property
    def today(self) -> Date:
        return Date(self.day, self.calendar)
