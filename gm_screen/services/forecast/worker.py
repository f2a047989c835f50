"""Shares the fights of a forecast out among processes, and adds their results up in order."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from itertools import count
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from time import sleep
from typing import Any, Protocol

from msgspec import Struct, field

from gm_screen.domain.structs import replace
from gm_screen.services.forecast.scenario import Scenario
from gm_screen.services.forecast.simulation import Simulation, forecast_of
from gm_screen.services.forecast.statistics import Forecast
from gm_screen.services.forecast.trials import Trials
from gm_screen.services.forecast.unplayed import unplayed_in

_BATCH = 5
"""The fights of one report. Whether the verdict is settled is asked after each batch, in their order."""
_WORTH_SHARING = 500
"""Fewer fights are over before other processes would have started."""
_MOST_PROCESSES = 16


def processes_wanted() -> int:
    """All the cores but one; both, where there are two."""
    cores = os.cpu_count() or 1
    return min(_MOST_PROCESSES, cores if cores <= 2 else cores - 1)


class _PipeEnd(Protocol):
    """One end of a pipe, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def poll(self) -> bool: ...
    def close(self) -> None: ...


def _serve(pipe: _PipeEnd, place: int, among: int) -> None:
    """Play every so-many-th batch of each job, until the pipe closes, as it does when the program ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: dict[int, tuple[Scenario, Trials, Simulation, list[int]]] = {}
    rules: object = None
    with suppress(EOFError, OSError):
        while True:
            while not jobs or pipe.poll():
                job, scenario = pipe.recv()
                if scenario is None:
                    jobs.pop(job, None)
                elif firsts := list(range(place * _BATCH, scenario.fights, among * _BATCH)):
                    state = scenario.state
                    if rules != (rules := (state.rules, state.rulings, state.house)):
                        trials = Trials(state)
                    jobs[job] = scenario, trials, Simulation(scenario, trials), firsts[::-1]
            # The newest first: an older one lies behind a dialog.
            job = max(jobs)
            scenario, its_trials, simulation, firsts = jobs[job]
            first = firsts.pop()
            batch = simulation.play(range(first, min(first + _BATCH, scenario.fights)))
            pipe.send(
                (job, first, batch if first else replace(batch, unplayed=unplayed_in(scenario, its_trials)))
            )
            if not firsts:
                del jobs[job]


Listener = Callable[[Forecast | None], None]
"""Receives the forecast so far, or None if a process was lost."""


def is_finished(scenario: Scenario, forecast: Forecast) -> bool:
    return forecast.fights >= scenario.fights or (scenario.stops_when_settled and forecast.is_settled)


class _Job(Struct):
    scenario: Scenario
    listener: Listener
    total: Forecast | None = None
    early: dict[int, Forecast] = field(default_factory=dict)
    """The batches that have come before their turn, by their first fight."""

    @property
    def is_finished(self) -> bool:
        return self.total is not None and is_finished(self.scenario, self.total)

    def add_up(self) -> bool:
        """Add the batches whose turn it is. Return whether there were any."""
        before = len(self.early)
        while not self.is_finished and (
            batch := self.early.pop(self.total.fights if self.total else 0, None)
        ):
            if self.total:
                self.total.add(batch)
            else:
                self.total = batch
        return len(self.early) < before


class Worker:
    """The processes that serve every forecast. They start when first wanted, and end with the program."""

    def __init__(self, size: int = 0) -> None:
        self._size = size or processes_wanted()
        self.processes: list[BaseProcess] = []
        self._pipes: list[_PipeEnd] = []
        self._jobs: dict[int, _Job] = {}
        self._numbers = count(1)

    @property
    def process(self) -> BaseProcess | None:
        """The one that plays the first fights."""
        return next(iter(self.processes), None)

    def start(self, scenario: Scenario, listener: Listener) -> int:
        self.deliver()
        job = next(self._numbers)
        self._jobs[job] = _Job(scenario, listener)
        try:
            self._launch()
            for pipe in self._pipes:
                pipe.send((job, scenario))
        except OSError:
            self.close()
        return job

    def warm_up(self) -> None:
        """Start the processes early, since starting is slow. A failure shows at `start`."""
        with suppress(OSError):
            self._launch()

    def _launch(self) -> None:
        # Forking a process that runs Qt is not safe.
        context = get_context("spawn")
        for place in range(len(self._pipes), self._size):
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=(theirs, place, self._size), daemon=True)
                process.start()
            self.processes.append(process)
            self._pipes.append(ours)

    def cancel(self, job: int) -> None:
        for pipe in self._pipes if self._jobs.pop(job, None) else ():
            with suppress(OSError):
                pipe.send((job, None))

    def deliver(self) -> None:
        """Hand the latest results to their listeners, without waiting for any."""
        try:
            for pipe in self._pipes:
                while pipe.poll():
                    number, first, batch = pipe.recv()
                    if number in self._jobs:
                        self._jobs[number].early[first] = batch
        except (EOFError, OSError):
            self.close()
        for number, job in list(self._jobs.items()):
            if number in self._jobs and job.add_up():
                if job.is_finished:
                    self.cancel(number)
                job.listener(deepcopy(job.total))

    def close(self) -> None:
        for pipe, process in zip(self._pipes, self.processes, strict=True):
            pipe.close()
            process.terminate()
            process.join()
        lost, self._jobs, self.processes, self._pipes = self._jobs, {}, [], []
        for job in lost.values():
            job.listener(None)

    def wait_for(self, scenario: Scenario) -> Forecast | None:
        """Play a scenario to its end. None if a process was lost."""
        heard: list[Forecast | None] = []
        job = self.start(scenario, heard.append)
        while job in self._jobs:
            sleep(0.01)
            self.deliver()
        return heard[-1]


def forecast_on_all_cores(scenario: Scenario) -> Forecast:
    """Play all the fights of a scenario, and wait for them."""
    if scenario.fights < _WORTH_SHARING or processes_wanted() == 1:
        return forecast_of(scenario)
    worker = Worker()
    try:
        return worker.wait_for(replace(scenario, stops_when_settled=False)) or forecast_of(scenario)
    finally:
        worker.close()
