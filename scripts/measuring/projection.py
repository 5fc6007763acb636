"""The section that projects the speed of many cores, from runs on one. It runs in this process."""

import gc
import heapq
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from unittest.mock import patch

from measuring.bench import Bench, Row, duration, judged, require_same, times
from optree import Problem
from optree._engine import Search
from optree._splits import split_scores
from optree.io.running import Clock
from optree.search.request import Request
from optree.search.run import Run
from optree.search.settings import Settings
from optree.search.worker import Worker

WITHOUT_THE_GIL = ("value", "cost_of_guess", "screen", "first_best_guess")


def many_cores(bench: Bench) -> Iterator[Row]:
    """A projection, not a measurement: the tasks of all openers in hard mode run one at a time, and
    their processor times are laid out as if each job had a core. All time under the GIL is taken
    to be serial. Contention for memory and caches is left out, and so are the tables' building and
    the work that jobs would repeat because the memo has not yet heard from the others.
    """
    yield "jobs", "tasks", "processor time", "under the GIL", "target", "time", "speed-up", "target"
    runs = [simulated(Problem(bench.game, mode="hard"), jobs) for jobs in (1, 16)]
    require_same("one job and many", *(cost for _, cost in runs))
    for jobs, _ in runs:
        total, speed_up = jobs.serial + jobs.parallel, runs[0][0].seconds / jobs.seconds
        yield (
            jobs.count,
            f"{jobs.tasks:,}",
            duration(total),
            f"{jobs.serial / total:.1%}",
            judged("under 2%", jobs.serial < 0.02 * total),
            duration(jobs.seconds),
            times(speed_up),
            judged("12x", speed_up >= 12) if jobs.count > 1 else "",
        )


def simulated(problem: Problem, count: int) -> tuple["SimulatedJobs", int]:
    """The jobs after a whole search, and the bound that it proved."""
    gc.set_threshold(100_000)  # as the command does
    jobs = SimulatedJobs(Worker(problem, Settings()), count)
    methods = {name: jobs.without_the_gil(getattr(Search, name)) for name in WITHOUT_THE_GIL}
    with (
        patch("optree.search.worker.Search", type("TimedSearch", (Search,), methods)),
        patch("optree.words.search.greedy.split_scores", jobs.without_the_gil(split_scores)),
        patch("optree.search.schedule.runner.TICK", 0),
    ):
        run = Run(Request(problem), jobs, None, False)
        run.search(lambda: jobs)
    if run.failure or jobs.interrupted:
        raise run.failure or KeyboardInterrupt
    return jobs, run.schedule.proof.bound


class SimulatedJobs(Clock):
    """Runs each task at once, and keeps its result until its clock says that the task has ended."""

    def __init__(self, worker: Worker, count: int) -> None:
        super().__init__()
        self.count, self.tasks, self.serial, self.parallel = count, 0, 0.0, 0.0
        self._worker, self._now, self._endings, self._is_idle = worker, 0.0, [], True
        worker.room()  # builds the tables
        self._timed_to, self._timing_cost = time.thread_time(), 0.0
        timed_nothing = self.without_the_gil(int)
        for _ in range(1000):
            timed_nothing()
        self._timing_cost = self.serial / 1000  # of each call, which a real run does not pay
        self.serial = self.parallel = self._now = 0.0

    @property
    def seconds(self) -> float:
        return self._now

    def without_the_gil(self, function: Callable) -> Callable:
        def timed(*arguments: object, **options: object) -> object:
            self._timed_to += self._timing_cost
            self._add_serial_time()
            try:
                return function(*arguments, **options)
            finally:
                began, self._timed_to = self._timed_to, time.thread_time()
                self.parallel += self._timed_to - began

        return timed

    def submit(self, function: Callable, *arguments: object) -> Future:
        future, before = Future(), self.parallel
        end = partial(future.set_result, function(self._worker, *arguments))
        self._add_serial_time()
        self.tasks += 1
        heapq.heappush(self._endings, (self._now + self.parallel - before, self.tasks, end))
        return future

    def check(self, error: BaseException | None = None) -> None:
        """Every other wait ends a task, and the next takes in its result."""
        self._add_serial_time()
        if self._is_idle:
            when, _, end = heapq.heappop(self._endings)
            self._now = max(self._now, when)
            end()
        self._is_idle = not self._is_idle

    def fit(self, room: int | None) -> None:
        pass

    def close(self) -> None:
        pass

    def _add_serial_time(self) -> None:
        began, self._timed_to = self._timed_to, time.thread_time()
        self.serial += self._timed_to - began
        self._now += self._timed_to - began
