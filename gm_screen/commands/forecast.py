"""The `forecast` command."""

from random import Random
from typing import Any

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.commands.tokens import tokenize
from gm_screen.domain.names import fold, pick
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.services.campaign import Campaign
from gm_screen.services.forecast.scenario import MOST_FIGHTS, MOST_SEED, TARGETINGS, Scenario, scenario_of
from gm_screen.services.forecast.statistics import Forecast
from gm_screen.services.forecast.worker import forecast_on_all_cores
from gm_screen.text.forecast import chief_cause, edition_of, report, unplayed_names
from gm_screen.text.i18n import N_

_USUAL_FIGHTS = 1000


def _data(forecast: Forecast, scenario: Scenario) -> dict[str, Any]:
    edition = edition_of(scenario)
    estimates = {
        "party_wins": forecast.chance(forecast.wins),
        "any_death": forecast.chance(forecast.with_death),
        "all_down": forecast.chance(forecast.wipes),
        "undecided": forecast.chance(forecast.undecided),
        "mean_rounds": forecast.rounds.estimate,
        "mean_days_to_recover": forecast.days.estimate,
    }
    return {
        "fights": forecast.fights,
        **{name: each.value for name, each in estimates.items()},
        "margins": {name: each.margin for name, each in estimates.items()},
        "characters": [
            {
                "name": each.name,
                "down": each.downs / forecast.fights,
                "death": each.deaths / forecast.fights,
                "lasting_harm": each.lasting / forecast.fights,
                "cause": chief_cause(each, edition),
            }
            for each in forecast.risks.values()
        ],
        "needs_magic": forecast.needs_magic / forecast.fights,
        "verdict": forecast.verdict,
        "bound": forecast.bound,
        "unplayed": [
            {"name": each.name, "features": unplayed_names(each, edition)} for each in forecast.unplayed
        ],
        "targets": scenario.targeting,
        "seed": scenario.seed,
    }


def _scenario(call: Call) -> Scenario:
    state = call.campaign.state
    encounter = pick(call.word(), state.encounters.items(), "unknown-encounter") if call.has_word() else None
    fights, seed = call.number_option("fights"), call.number_option("seed")
    targeting, group = call.choice_option("targets", TARGETINGS), call.group()
    call.finish()
    usual = scenario_of(state, encounter, group)
    return replace(
        usual,
        targeting=targeting or usual.targeting,
        fights=_USUAL_FIGHTS if fights is None else within(fights, 1, MOST_FIGHTS),
        stops_when_settled=fights is None,
        seed=call.random.randint(1, 99_999) if seed is None else within(seed, 0, MOST_SEED),
    )


def asked_for(campaign: Campaign, line: str, random: Random) -> Scenario | None:
    """Return the scenario of a `forecast` line, for a window that must not wait. None for other lines."""
    tokens = tokenize(line)
    if not tokens or fold(tokens[0].text) != _COMMAND.name:
        return None
    return _scenario(Call(campaign, random, _COMMAND.usage, tokens[1:]))


def _forecast(call: Call) -> Reply:
    scenario = _scenario(call)
    forecast = forecast_on_all_cores(scenario)
    return Reply(report(forecast, scenario), _data(forecast, scenario))


_COMMAND = Command(
    "forecast [ENCOUNTER] [fights=N] [seed=N] [targets=focused|spread] [group=NAME]",
    N_("Plays the fight many times over, and tells how it is likely to end."),
    _forecast,
    only_looks=True,
)
COMMANDS = (_COMMAND,)
