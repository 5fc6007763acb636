"""The sections that switch off a pruning rule or a kernel. They run in this process."""

from collections.abc import Iterator

from measuring.bench import Bench, Row, among_random, duration, require_same, times
from measuring.processes import CORES, pinned
from optree import Game, Problem, Result
from optree._table import KERNELS
from optree.search.api import Searches
from optree.search.engines import rule_names
from optree.search.request import Request
from optree.search.settings import Settings


def rules(bench: Bench) -> Iterator[Row]:
    """Each pruning rule switched off alone: the search's time and nodes, against all rules on."""
    without = {
        f"no {rule}": Settings(without=frozenset([rule]))
        for rule in rule_names(Problem("mini-nerdle"))
    }
    return _table(bench, "rules", {"all": Settings(), **without})


def kernels(bench: Bench) -> Iterator[Row]:
    """Each kernel that this processor has: the search's time, against the default kernel's."""
    return _table(bench, "kernel", {kernel: Settings(kernel=kernel) for kernel in KERNELS})


def workloads(game: Game) -> dict[str, Problem]:
    def problem(mode: str, count: int) -> Problem:
        return Problem(game, mode=mode, openers=among_random(game, mode, "salet", count).openers)

    return {
        "normal, salet and 1,000 others": problem("normal", 1000),
        "hard, salet and 100 others": problem("hard", 100),
        "within:4, salet and 8 others": problem("normal", 8).replace(weights="within:4"),
        "mastermind, `--start 1123`": Problem("mastermind", start="1123"),
    }


def _table(bench: Bench, title: str, variants: dict[str, Settings]) -> Iterator[Row]:
    """The first variant is the one that the others are measured against."""
    problems = workloads(bench.game)
    (base_name, base_settings), *others = variants.items()
    yield title, *problems
    bases = [(problem, _solve(problem, base_settings)) for problem in problems.values()]
    yield base_name, *(f"{duration(base.seconds)}, {base.nodes:,} nodes" for _, base in bases)
    for name, settings in others:
        runs = [(_solve(each, settings, bench.cap * base.seconds), base) for each, base in bases]
        yield name, *(_cell(name, result, base, bench.cap) for result, base in runs)


def _solve(problem: Problem, settings: Settings, limit: float | None = None) -> Result | None:
    """None if stopped at `limit`."""
    with pinned(CORES[:1]):
        report = Searches(settings, jobs=1, time_limit=limit).search(Request(problem, plain=True))
    if report.failure or report.interrupted:
        raise report.failure or KeyboardInterrupt
    return report.result if report.finished else None


def _cell(name: str, result: Result | None, base: Result, cap: float) -> str:
    if result is None:
        return f"more than {cap:g}x"
    require_same(name, (result.status, result.cost), (base.status, base.cost))
    return f"{times(result.seconds / base.seconds)}, nodes {times(result.nodes / base.nodes)}"
