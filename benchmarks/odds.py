"""Times the odds for every aim, a dragon against a knight."""

from importlib import import_module
from itertools import pairwise
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.checkout import Setup
from gm_screen.commands import execute
from gm_screen.rules.requests import AttackRequest
from gm_screen.services import lookups
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat import odds

DRAGONS = {"grim": "Great wyrm red dragon", "levels": "Ancient Red Dragon"}
TARGET_MS, REPEATS = 50, 7


def every_aim(campaign: Campaign, dragon: int, knight: int) -> list[float]:
    """Time the odds of each aim in milliseconds. The dialog takes keys between one and the next."""
    marks = [perf_counter()]
    found = odds.of_attack(campaign, dragon, knight, AttackRequest())
    for aims in ((), *((aim,) for aim in campaign.rules.aims)):
        found.at(aims)
        marks.append(perf_counter())
    return [1000 * (later - earlier) for earlier, later in pairwise(marks)]


def main(setup: Setup) -> None:
    # Once a run, and not in any one slice.
    import_module("icepool")
    for rules, dragon in DRAGONS.items():
        with Campaign.create(setup.folder / f"{rules}.gmscreen", rules) as campaign:
            for name in (dragon, "Knight"):
                execute(campaign, f'add "{name}"', Random(1))
            pair = [lookups.creature_named(campaign, name).id for name in (dragon, "Knight")]
            first, *later = (every_aim(campaign, *pair) for _ in range(REPEATS))
        usual = median(map(sum, later))
        print(
            f"  {rules}, {len(first)} aims: {sum(first):.0f} ms at first, then {usual:.0f} ms "
            f"(target {TARGET_MS}); slowest aim {max(first):.0f} ms"
        )
