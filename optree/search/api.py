"""`solve` and `rank`."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pkgutil import resolve_name
from typing import TypedDict, TypeVar, Unpack

from optree.errors import InputError
from optree.io import signals
from optree.io.files import FilePath
from optree.io.running import Clock, fail_with, job_count
from optree.io.sizes import parse_size
from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.result import Ranking, Result
from optree.search.engines import Engines
from optree.search.report import Report
from optree.search.request import Request
from optree.search.rounding import within_bits
from optree.search.run import Run
from optree.search.schedule.jobs import Jobs, Threads
from optree.search.schedule.runner import Runner
from optree.search.settings import Settings
from optree.search.worker import Worker

T = TypeVar("T")


class Running(TypedDict, total=False):
    """How to run a search. A finished search gives the same result however it was run."""

    jobs: int | None  # threads; by default one for each core
    time_limit: float | None  # seconds
    memory: int | str | None  # for the tables, the memo and the jobs: bytes, or text like "2G"
    checkpoint: FilePath | None  # resumed from if it exists, and kept up to date
    scheduler: str | None  # the address of a Dask scheduler
    progress: bool  # show a bar on standard error


class Searches:
    """Searches that are run in the same way, and share their tables and what they learn.

    Each has the whole time limit. To a player all trees of one cost are as good, so a search
    `for_a_player` does not warn of ties that it had no time to break.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        for_a_player: bool = False,
        **running: Unpack[Running],
    ) -> None:
        self._for_a_player = for_a_player
        self._settings, self._running = settings or Settings(), running
        self._engines = Engines()

    def solve(
        self, problem: Problem, clock: Clock | None = None, **overrides: Unpack[Running]
    ) -> Result:
        report = self.search(Request(within_bits(problem)), clock, **overrides)
        return _unless_failed(report, report.result)

    def rank(
        self,
        problem: Problem,
        words: Iterable[str] | None = None,
        *,
        top: int | None = None,
        **overrides: Unpack[Running],
    ) -> Ranking:
        if problem.start:
            return self._rank_next(within_bits(problem), words, top, overrides)
        report = self.search(Request.ranking(within_bits(problem), words, top), **overrides)
        return _unless_failed(report, report.ranking)

    def search(
        self, request: Request, clock: Clock | None = None, **overrides: Unpack[Running]
    ) -> Report:
        """Look at the report's `failure`. A `clock` takes the place of the time limit."""
        running = self._merged(overrides)
        clock = clock or Clock(running.get("time_limit"))
        with signals.deferred():
            run = Run(request, clock, running.get("checkpoint"), running.get("progress", False))
            if not request.problem.is_settled:
                run.search(lambda: self._jobs(request.problem, running))
            ending = clock.seconds, clock.interrupted, run.failure
        report = Report(request, run.schedule, run.scale, *ending)
        report.require_as_asked()
        if report.is_rounded:
            warnings.warn(
                "the search has finished, but it had to round the chances of cells with several "
                "values, so the tree is proven only to lie between its cost and the bound",
                stacklevel=2,
            )
        if report.lacks_tie_break and not self._for_a_player:
            warnings.warn(
                "the cost is proven, but the search was stopped before it had broken the ties "
                "between trees of that cost",
                stacklevel=2,
            )
        return report

    @contextmanager
    def runner(
        self, problem: Problem, clock: Clock, **overrides: Unpack[Running]
    ) -> Iterator[Runner]:
        """The jobs of a search, for tasks of one's own."""
        jobs = self._jobs(problem, self._merged(overrides))
        with signals.deferred(), closing(jobs):
            yield Runner(jobs, clock)

    def _rank_next(
        self, problem: Problem, words: Iterable[str] | None, top: int | None, overrides: Running
    ) -> Ranking:
        if (ranker := problem.game.parts.second_guesses) is None:
            kind = problem.game.terms.game
            raise InputError(f"ranking after --start is for word games, and does not take {kind}")
        second = resolve_name(ranker)(problem, words, top)
        running = self._merged(overrides)
        if running.get("checkpoint") is not None:
            raise InputError("a ranking after start words cannot be saved in a checkpoint")
        clock = Clock(running.get("time_limit"))
        with self.runner(second.searched, clock, **overrides) as runner:
            ranking: Ranking = second.rank(runner, clock, running.get("progress", False))
        return ranking

    def _merged(self, overrides: Running) -> Running:
        running = self._running | overrides
        if unknown := running.keys() - Running.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        return running

    def _jobs(self, problem: Problem, running: Running) -> Jobs:
        settings, jobs = self._settings, running.get("jobs")
        if (memory := running.get("memory")) is not None:
            settings = replace(settings, memory=parse_size(memory))
        if (address := running.get("scheduler")) is None:
            settings = replace(settings, jobs=job_count(jobs))
            return Threads(Worker(problem, settings, self._engines), settings.jobs)
        from optree.search.schedule.cluster import Cluster

        return Cluster(address, problem, settings, None if jobs is None else job_count(jobs))


def problem_of(given: Problem | AnyGame | str | None) -> Problem:
    """A game, or its name, stands for its usual problem, and None for Wordle's."""
    if isinstance(given, AnyGame | str):
        return Problem(given)
    if given is not None and not isinstance(given, Problem):
        raise InputError(f"expected a Problem, a Game or a game's name, not {type(given).__name__}")
    return given or Problem()


def solve(problem: Problem | AnyGame | str | None = None, **running: Unpack[Running]) -> Result:
    """The tree of least cost, by default for Wordle in normal mode.

    Ctrl-C and the time limit end it early, with the best tree so far and a proven bound.
    """
    return Searches(**running).solve(problem_of(problem))


def rank(
    problem: Problem | AnyGame | str | None = None,
    words: Iterable[str] | None = None,
    *,
    top: int | None = None,
    **running: Unpack[Running],
) -> Ranking:
    """The exact costs of `words` as the next guess, or of the best `top` (by default 10) of all.

    If the problem has start words, the next guess is the one after them, whatever their replies.
    """
    return Searches(**running).rank(problem_of(problem), words, top=top)


def _unless_failed(report: Report, result: T) -> T:
    """The error that ended a search carries what had been found, as its `result`."""
    if report.failure:
        fail_with(report.failure, result)
    return result
