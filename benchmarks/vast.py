"""Times the launch and the keys of a fight in a vast campaign, beside a usual one."""

from functools import partial
from statistics import median

from benchmarks.checkout import Setup
from benchmarks.frames import KEYS, play
from benchmarks.launch import by_turns
from benchmarks.scenes import battle, report

_LAUNCHES, _TURNS = 3, 12


def main(setup: Setup) -> None:
    ours, files = setup.checkouts[0], [setup.folder / f"{name}.gmscreen" for name in ("usual", "vast")]
    battle(files[0], "levels", 20).close()
    battle(files[1], "levels", 200, 2000, 100_000).close()
    small, large = by_turns(setup, [partial(ours.launch, each) for each in files], _LAUNCHES)
    report("launch, against 20 in the fight", large[0], small[0], 1.3)
    usual, vast = play(setup, [(ours, each) for each in files], _TURNS)
    for key in KEYS:
        report(f"{key}, against 20 in the fight", median(vast[key]), median(usual[key]), 3)
