"""The forecast of 4 against 6: how soon the first figures come, and fights a second on one core."""

from dataclasses import replace
from pathlib import Path
from time import perf_counter, sleep

from benchmarks.checkout import Checkout, Setup
from benchmarks.scenes import report
from gm_screen.rules import RULE_SET_IDS
from gm_screen.services.campaign import Campaign
from gm_screen.services.forecast.scenario import Scenario, scenario_of
from gm_screen.services.forecast.worker import Worker

_FIGHTS = 200
_ENCOUNTER = "encounter Six Orc=4 Wolf=2"
_TIMES_THE_RELEASE = 3


def _first_figures(worker: Worker, scenario: Scenario) -> float:
    heard: list[object] = []
    began = perf_counter()
    job = worker.start(scenario, heard.append)
    while not heard:
        sleep(0.005)
        worker.deliver()
    worker.cancel(job)
    return (perf_counter() - began) * 1000


def _fights_a_second(checkout: Checkout, campaign: Path) -> float:
    """Divide by processor time, less that of a run which only starts."""
    one, _data = checkout.run(campaign, _ENCOUNTER, "forecast Six fights=1")
    many, _data = checkout.run(campaign, f"forecast Six fights={_FIGHTS + 1}")
    return _FIGHTS / (many.cpu - one.cpu) * 1000


def main(setup: Setup) -> None:
    for rules in RULE_SET_IDS:
        demos = [(each, each.demo(rules)) for each in setup.checkouts]
        ours, *others = (_fights_a_second(*each) for each in demos)
        print(f"  {rules}: {ours:.0f} fights a second", end="")
        for other in others:
            print(
                f" = {ours / other:.2f} x {other:.0f}  (at least {_TIMES_THE_RELEASE} x the release)", end=""
            )
        print()
        with Campaign(demos[0][1]) as campaign:
            scenario = scenario_of(campaign.state, campaign.state.encounters["Six"])
        worker = Worker()
        report(f"{rules}: first figures, with the process to start", _first_figures(worker, scenario), 500, 1)
        report(f"{rules}: first figures", _first_figures(worker, replace(scenario, seed=2)), 500, 1)
        worker.close()
