"""Times the keys of a fight, up to the repainted window."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.checkout import Checkout, Setup, Timing
from benchmarks.scenes import FRAME, report, report_beside, slow_end
from gm_screen.rules import RULE_SET_IDS

KEYS = ("Apply", "undo", "next turn")
_FIGHTERS, _TURNS = 20, 40


def _fight_of_twenty(checkout: Checkout, rules: str) -> Path:
    campaign = checkout.demo(rules)
    _time, status = checkout.run(campaign, "end", "fight", "status")
    checkout.run(campaign, "end", f"add Ogre count={_FIGHTERS - len(status['order'])}", "fight")
    return campaign


def play(setup: Setup, games: Sequence[tuple[Checkout, Path]], turns: int) -> list[dict[str, list[float]]]:
    """Return each game's times for each key. They play by turns, so that load slows all alike."""
    times: list[dict[str, list[float]]] = [defaultdict(list) for _each in games]
    with ExitStack() as stack:
        windows = [stack.enter_context(checkout.playing(campaign)) for checkout, campaign in games]
        while min(len(each["Apply"]) for each in times) < turns:
            for window, found in zip(windows, times, strict=True):
                assert window.stdout is not None
                print(file=window.stdin, flush=True)
                for key, timing in json.loads(window.stdout.readline()).items():
                    found[key].append(setup.time(Timing(*timing)))
    return times


def main(setup: Setup) -> None:
    for rules in RULE_SET_IDS:
        ours, *others = play(
            setup, [(each, _fight_of_twenty(each, rules)) for each in setup.checkouts], _TURNS
        )
        for key in KEYS:
            report(f"{rules}: {key}, 95% within", slow_end(ours[key]), FRAME, 1)
            report_beside(median(ours[key]), [median(each[key]) for each in others], "the median ")
