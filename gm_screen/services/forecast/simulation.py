"""Simulates a scenario fight by fight."""

from random import Random

from gm_screen.domain.creature import PARTY
from gm_screen.services.combat import fights, turns
from gm_screen.services.combat.initiative import current
from gm_screen.services.forecast.scenario import MOST_ROUNDS, Scenario
from gm_screen.services.forecast.silent import SilentCopy
from gm_screen.services.forecast.statistics import Forecast, Risk
from gm_screen.services.forecast.tactics import Tactics
from gm_screen.services.recovery.pre_rest import settle_down


class Simulation:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._random = Random(scenario.seed)
        self.work = work = SilentCopy(scenario.state, self._random)
        self._tactics = Tactics(scenario, work, self._random)
        party = (each for each in work.actors.values() if each.creature.side == PARTY and not each.is_dead)
        self.forecast = Forecast({each.creature.id: Risk(each.name) for each in party})

    @property
    def is_done(self) -> bool:
        return self.forecast.fights >= self._scenario.fights

    def play_one(self) -> None:
        self._begin()
        fallen: set[int] = set()
        ending, rounds = self._fight(fallen)
        self._count(ending, rounds, fallen, self._recovery_days())

    def _begin(self) -> None:
        work = self.work
        work.reset()
        if work.fight is not None:
            return
        # A tie in initiative goes to whoever is named first.
        entrants = dict.fromkeys(self._random.sample(list(work.creatures), len(work.creatures)))
        if self._scenario.encounter:
            fights.launch(work, self._scenario.encounter, entrants)
        else:
            fights.join(work, entrants)

    def _fight(self, fallen: set[int]) -> tuple[str, int]:
        """Run the fight, and return its ending and length in rounds. `fallen` gains whoever goes down."""
        work = self.work
        actors, first_round = work.actors, current(work).round
        has_acted, fight_size = False, 0
        while True:
            fight = current(work)
            if fight_size != len(fight.order):
                fight_size = len(fight.order)
                party = [each for each in fight.ids if each in self.forecast.risks]
                foes = [each for each in fight.ids if work.creatures[each].side != PARTY]
            rounds = fight.round - first_round + 1
            party_up = [actor for each in party if (actor := actors[each]).is_conscious]
            foes_up = [actor for each in foes if (actor := actors[each]).is_conscious]
            if len(party_up) < len(party):
                fallen.update(each for each in party if not actors[each].is_conscious)
            if not party_up:
                return "wipe", min(rounds, MOST_ROUNDS)
            if not (foes_up or fight.waves):
                return "win", min(rounds, MOST_ROUNDS)
            if rounds > MOST_ROUNDS:
                return "undecided", MOST_ROUNDS
            if has_acted or fight.active_id is None:
                turns.next_turn(work)
            else:
                own, enemies = (party, foes_up) if fight.active_id in party else (foes, party_up)
                friends = [actor for each in own if not (actor := actors[each]).is_dead]
                self._tactics.take_turn(actors[fight.active_id], friends, enemies)
            has_acted = not has_acted and fight.active_id is not None
            if any(each.state.conditions for each in work.creatures.values()):
                work.end_unlinked()

    def _recovery_days(self) -> int | None:
        """Resolve the dying as before any rest, and return the days until the last survivor is well."""
        work = self.work
        work.fight = None
        work.creatures = {each: work.creatures[each] for each in self.forecast.risks}
        survivors = settle_down(work, "", "short-rest-begins", 0)
        estimates = (work.rules.recovery_estimate(work.actor(each)) for each in survivors)
        return max((each.best_days or 0 for each in estimates), default=None)

    def _count(self, ending: str, rounds: int, fallen: set[int], days: int | None) -> None:
        forecast, won = self.forecast, ending == "win"
        dead = {each for each in forecast.risks if self.work.actor(each).is_dead}
        fallen |= dead
        for creature_id in fallen:
            forecast.risks[creature_id].downs += 1
            forecast.risks[creature_id].deaths += creature_id in dead
        forecast.fights += 1
        forecast.wins += won
        forecast.wipes += ending == "wipe"
        forecast.with_death += bool(dead)
        forecast.with_down += bool(fallen)
        forecast.clean_wins += won and not fallen
        forecast.wins_with_death += won and bool(dead)
        forecast.rounds.add(rounds)
        if days is not None:
            forecast.days.add(days)


def forecast_of(scenario: Scenario) -> Forecast:
    simulation = Simulation(scenario)
    while not simulation.is_done:
        simulation.play_one()
    return simulation.forecast
