"""Campaigns of the sizes that the benchmarks need, and the line that reports a figure."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from gm_screen.commands import execute
from gm_screen.commands.demos import create_demo
from gm_screen.domain.rolls import TypedDice
from gm_screen.domain.structs import replace
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.working_copy import WorkingCopy

FRAME = 1000 / 60


def milliseconds(deed: Callable[[], object]) -> float:
    start = perf_counter()
    deed()
    return (perf_counter() - start) * 1000


def slow_end(times: Sequence[float]) -> float:
    """Return the 95th percentile."""
    return quantiles(times, n=20, method="inclusive")[-1]


def report(name: str, value: float, baseline: float, most: float, unit: str = "ms") -> None:
    """Print a result beside its baseline. `most` is how many times the baseline it may be."""
    ratio = value / baseline
    verdict = "met" if ratio <= most else "MISSED"
    print(
        f"  {name:<50}{value:8.1f} {unit} = {ratio:5.2f} x {baseline:7.1f}  (at most {most} x)  {verdict}",
        flush=True,
    )


def report_beside(value: float, others: Sequence[float], name: str = "") -> None:
    """Print a time beside that of the other checkout, if there is one."""
    for other in others:
        report(f"  {name}beside the other checkout", value, other, 1)


def run(campaign: Campaign, *lines: str) -> None:
    random = Random(1)
    for line in lines:
        execute(campaign, line, random)


def battle(path: Path, rules: str, fighters: int, roster: int = 0, log_lines: int = 0) -> Campaign:
    """Create the demo, with ogres up to so many in the fight and absent goblins to fill the roster."""
    campaign = create_demo(path, rules)

    def fill(work: WorkingCopy) -> None:
        goblin = next(each for each in campaign.bestiary() if each.name == "Goblin")
        for number in range(roster - len(work.creatures)):
            work.add(replace(goblin, name=f"Bystander {number}", away=True))
        lines = campaign.log(20)
        work.entries += [replace(lines[number % len(lines)], id=0) for number in range(log_lines)]

    with campaign.setting_up():
        run(campaign, "end")
        run(campaign, f"add Ogre count={fighters - len(queries.present(campaign))}", "fight")
        campaign.perform(fill, TypedDice(Random(1)))
    return campaign
