"""The forecast of 4 against 6: how soon the first figures come, and attacks a second beside a bare loop."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

from gm_screen.services.forecast.scenario import Scenario, scenario_of
from gm_screen.services.forecast.simulation import Simulation
from gm_screen.services.forecast.worker import Worker

FIGHTS, BARE_ATTACKS = 400, 200_000
Die = Callable[[int, int], int]


def four_against_six(folder: Path, rules: str) -> Scenario:
    # The worker imports this file too, and must not pay for the database.
    from gm_screen.commands import execute
    from gm_screen.commands.demos import create_demo

    with create_demo(folder / f"{rules}.gmscreen", rules) as campaign:
        execute(campaign, "encounter Six Orc=4 Wolf=2", Random(0))
        return scenario_of(campaign.state, campaign.state.encounters["Six"])


def bare_grim(roll: Die) -> int:
    """Simulate bare attacks: d20 against d20, and 1d8+3 against Protection 3."""
    lost = 0
    for _ in range(BARE_ATTACKS):
        if roll(1, 20) + 6 > roll(1, 20) + 3:
            lost += max(0, roll(1, 8) + 3 - 3)
    return lost


def bare_levels(roll: Die) -> int:
    """Simulate bare attacks: d20 against AC 13, then 7 dice and the margin against 2 armour and 4 soak."""
    lost = 0
    for _ in range(BARE_ATTACKS):
        if (margin := roll(1, 20) + 5 - 13) >= 0:
            left = sum(roll(1, 6) > 3 for _ in range(7 + margin // 3))
            left -= sum(roll(1, 6) > 3 for _ in range(2))
            if left > 1:
                left = max(1, left - sum(roll(1, 6) > 3 for _ in range(4)))
            lost += max(0, left)
    return lost


def first_figures(worker: Worker, scenario: Scenario) -> float:
    heard: list[object] = []
    began = perf_counter()
    job = worker.start(scenario, heard.append)
    while not heard:
        sleep(0.005)
        worker.deliver()
    worker.cancel(job)
    return perf_counter() - began


def measure(scenario: Scenario, bare: Callable[[Die], int]) -> None:
    worker = Worker()
    cold = first_figures(worker, scenario)
    warm = first_figures(worker, replace(scenario, seed=2))
    worker.close()

    began, simulation = process_time(), Simulation(scenario)
    for _ in range(FIGHTS):
        simulation.play_one()
    seconds = process_time() - began
    ours = simulation.work.roller.attacks / seconds
    began = process_time()
    bare(Random(0).randint)
    baseline = BARE_ATTACKS / (process_time() - began)

    print(scenario.state.rules)
    print(f"  first figures     {warm:.2f} s, or {cold:.2f} s with the process to start (target 0.5 s)")
    print(f"  fights a second   {FIGHTS / seconds:,.0f}")
    print(f"  attacks a second  {ours:,.0f}; bare loop {baseline:,.0f}: 1/{baseline / ours:.0f} (target 1/6)")


def main() -> None:
    with TemporaryDirectory() as folder:
        for rules, bare in (("grim", bare_grim), ("levels", bare_levels)):
            measure(four_against_six(Path(folder), rules), bare)


if __name__ == "__main__":
    main()
