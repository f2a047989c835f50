"""A checkout of any commit, used from outside as a GM would: by its command line and its keys."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

OURS = Path(__file__).resolve().parent.parent
_WINDOW = OURS / "benchmarks" / "window.py"


class Timing(NamedTuple):
    """Milliseconds on the clock, and of the processor."""

    wall: float
    cpu: float


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


class Checkout:
    def __init__(self, root: Path, home: Path) -> None:
        home.mkdir()
        self.home = home
        own = {"PYTHONPATH": str(root.resolve()), "GM_SCREEN_HOME": str(home), "LANGUAGE": "en"}
        self._options: dict[str, Any] = {"cwd": home, "env": os.environ | own, "encoding": "utf-8"}

    def python(self, *arguments: str | Path, script: str = "") -> tuple[Timing, str]:
        """Run a process, and return its time and its output."""
        wall, cpu = perf_counter(), _cpu_of_children()
        output = subprocess.check_output([sys.executable, *arguments], input=script, **self._options)
        return Timing((perf_counter() - wall) * 1000, (_cpu_of_children() - cpu) * 1000), output

    def run(self, campaign: Path, *lines: str) -> tuple[Timing, Any]:
        """Run commands, and return the time and the data of the last reply."""
        command = ("-m", "gm_screen", "run", campaign, "--json", "--seed", "1")
        timing, output = self.python(*command, script="\n".join(lines))
        return timing, json.loads(output.splitlines()[-1])["data"]

    def demo(self, rules: str) -> Path:
        campaign = self.home / f"{rules}.gmscreen"
        self.python("-m", "gm_screen", "new", campaign, "--rules", rules, "--demo")
        return campaign

    def launch(self, campaign: Path) -> tuple[Timing, str]:
        """Open the window, and return the time until it is painted and its peak memory in kilobytes."""
        return self.python("-P", _WINDOW, "launch", campaign)

    @contextmanager
    def playing(self, campaign: Path) -> Iterator["subprocess.Popen[str]"]:
        """Open the window. For each line sent, it plays a turn and answers with the times of its keys."""
        command = [sys.executable, "-P", str(_WINDOW), "play", str(campaign)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **self._options) as it:
            yield it


class Setup(NamedTuple):
    folder: Path
    checkouts: list[Checkout]
    """Ours, and then any other."""
    by_cpu: bool

    def time(self, timing: Timing) -> float:
        return timing.cpu if self.by_cpu else timing.wall
