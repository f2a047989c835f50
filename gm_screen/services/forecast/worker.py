"""Runs forecasts in a process of their own, which reports as it goes."""

import signal
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any, Protocol

from gm_screen.services.forecast.scenario import Scenario
from gm_screen.services.forecast.simulation import Simulation
from gm_screen.services.forecast.statistics import Forecast

_SECONDS_A_REPORT = 0.12


class _PipeEnd(Protocol):
    """One end of a pipe, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


def _serve(pipe: _PipeEnd) -> None:
    """Run the jobs sent until the pipe closes, which it does however the window's process ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: dict[int, Simulation] = {}
    with suppress(EOFError, OSError):
        while True:
            while not jobs or pipe.poll():
                job, scenario = pipe.recv()
                if scenario is None:
                    jobs.pop(job, None)
                else:
                    jobs[job] = Simulation(scenario)
            # The newest first: an older one lies behind a dialog.
            job, until = max(jobs), monotonic() + _SECONDS_A_REPORT
            simulation = jobs[job]
            simulation.play_one()
            while not simulation.is_done and monotonic() < until and not pipe.poll():
                simulation.play_one()
            pipe.send((job, simulation.forecast))
            if simulation.is_done:
                del jobs[job]


Listener = Callable[[Forecast | None], None]
"""Receives the forecast so far, or None if the process was lost."""


class Worker:
    """The one process that serves every forecast. It starts when first wanted, and ends with the program."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._pipe: _PipeEnd | None = None
        self._jobs: dict[int, tuple[Scenario, Listener]] = {}
        self._numbers = count(1)

    def start(self, scenario: Scenario, listener: Listener) -> int:
        self.deliver()
        job = next(self._numbers)
        self._jobs[job] = scenario, listener
        try:
            (self._pipe or self._launch()).send((job, scenario))
        except OSError:
            self.close()
        return job

    def warm_up(self) -> None:
        """Start the process early, since starting is slow. A failure shows at `start`."""
        if self._pipe is None:
            with suppress(OSError):
                self._launch()

    def _launch(self) -> _PipeEnd:
        # Forking a process that runs Qt is not safe.
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
        self.process, self._pipe = process, ours
        return ours

    def cancel(self, job: int) -> None:
        if self._jobs.pop(job, None) and self._pipe:
            with suppress(OSError):
                self._pipe.send((job, None))

    def deliver(self) -> None:
        """Hand the latest results to their listeners, without waiting for any."""
        latest: dict[int, Forecast] = {}
        try:
            while self._pipe and self._pipe.poll():
                job, latest[job] = self._pipe.recv()
        except (EOFError, OSError):
            self.close()
        for job, forecast in latest.items():
            if job in self._jobs:
                scenario, listener = self._jobs[job]
                if forecast.fights >= scenario.fights:
                    del self._jobs[job]
                listener(forecast)

    def close(self) -> None:
        if self.process and self._pipe:
            self._pipe.close()
            self.process.terminate()
            self.process.join()
        lost, self._jobs, self.process, self._pipe = self._jobs, {}, None, None
        for _scenario, listener in lost.values():
            listener(None)
