"""Who meets whom in a forecast. A scenario is a plain value, so it can be sent to another process."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from gm_screen.domain.creature import PARTY
from gm_screen.domain.encounter import Band, Encounter
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.domain.world import World
from gm_screen.services.table import Table

FOCUSED, SPREAD = TARGETINGS = ("focused", "spread")
USUAL_FIGHTS, MOST_FIGHTS = 2000, 20_000
MOST_FIGHTERS = 250
MOST_ROUNDS = 50
"""After so many a fight counts as undecided."""
MOST_SEED = 999_999_999


@dataclass(frozen=True, slots=True)
class Scenario:
    world: World
    """With only those who take part, and with a fight if it is under way."""
    encounter: Encounter | None = None
    targeting: str = FOCUSED
    seed: int = 1
    fights: int = USUAL_FIGHTS

    @property
    def bands(self) -> tuple[Band, ...]:
        """Those who are not yet on the roster."""
        if self.encounter:
            return self.encounter.bands
        return self.world.fight.waves if self.world.fight else ()


def _in_time(bands: Iterable[Band], first_round: int) -> tuple[Band, ...]:
    return tuple(
        replace(band, pattern=replace(band.pattern, defends_itself=True))
        for band in bands
        if band.round < first_round + MOST_ROUNDS
    )


def scenario_of(world: World, encounter: Encounter | None = None, group: str = "") -> Scenario:
    """An encounter against the party; else the fight as it stands; else everyone present, by side.

    Naming a group sets the fight under way aside.
    """
    table, fight = Table(world, TypedDice(Random(0))), None
    if encounter:
        ids = [each for each in table.present(group) if world.creatures[each].side == PARTY]
        encounter = replace(encounter, bands=_in_time(encounter.bands, 1))
    elif world.fight and not group:
        ids = world.fight.ids
        fight = replace(world.fight, waves=_in_time(world.fight.waves, world.fight.round))
    else:
        ids = table.present(group)
    creatures = {each: replace(world.creatures[each], defends_itself=True, away=False) for each in ids}
    scenario = Scenario(replace(world, creatures=creatures, fight=fight, parked=(), encounters={}), encounter)
    in_party = {creatures[each].side == PARTY for each in ids if not table.body(each).is_dead}
    if True not in in_party:
        raise Refusal("forecast-no-party")
    if False not in in_party and not scenario.bands:
        raise Refusal("forecast-no-foes")
    if len(ids) + sum(band.count for band in scenario.bands) > MOST_FIGHTERS:
        raise Refusal("forecast-too-many", most=MOST_FIGHTERS)
    return scenario
