"""What each pruning rule and each kernel is worth. These searches run in this process."""

from collections.abc import Iterator

from measuring.inputs import salet_and
from measuring.markdown import Cells, duration, times
from measuring.processes import CORES, pinned, require_same
from optree import Problem, Result
from optree._table import KERNELS
from optree.search.api import Searches
from optree.search.engines import rule_names
from optree.search.request import Request
from optree.search.settings import Settings

SLOWEST = 6  # A search is stopped once it has taken this many times as long as usual.


def rules() -> Iterator[Cells]:
    """Each pruning rule switched off alone: the search's time and nodes, against all rules on."""
    without = {
        f"no {rule}": Settings(without=frozenset([rule]))
        for rule in rule_names(Problem("mini-nerdle"))
    }
    return _table("rules", {"all": Settings(), **without})


def kernels() -> Iterator[Cells]:
    """Each kernel that this processor has: the search's time, against the default kernel's."""
    return _table("kernel", {kernel: Settings(kernel=kernel) for kernel in KERNELS})


def workloads() -> dict[str, Problem]:
    def problem(mode: str, count: int) -> Problem:
        return Problem("wordle", mode=mode, openers=salet_and(count))

    return {
        "normal, salet and 1,000 others": problem("normal", 1000),
        "hard, salet and 100 others": problem("hard", 100),
        "within:4, salet and 8 others": problem("normal", 8).replace(weights="within:4"),
        "mastermind, `--start 1123`": Problem("mastermind", start="1123"),
    }


def _table(title: str, variants: dict[str, Settings]) -> Iterator[Cells]:
    """The first variant is the one that the others are measured against."""
    problems = workloads()
    (base_name, base_settings), *others = variants.items()
    yield title, *problems
    bases = [(problem, _solve(problem, base_settings)) for problem in problems.values()]
    yield base_name, *(f"{duration(base.seconds)}, {base.nodes:,} nodes" for _, base in bases)
    for name, settings in others:
        runs = [(_solve(each, settings, SLOWEST * base.seconds), base) for each, base in bases]
        yield name, *(_cell(name, result, base) for result, base in runs)


def _solve(problem: Problem, settings: Settings, limit: float | None = None) -> Result | None:
    """None if stopped at `limit`."""
    with pinned(CORES[:1]):
        report = Searches(settings, jobs=1, time_limit=limit).search(Request(problem, plain=True))
    if report.failure or report.interrupted:
        raise report.failure or KeyboardInterrupt
    return report.result if report.finished else None


def _cell(name: str, result: Result | None, base: Result) -> str:
    if result is None:
        return f"more than {SLOWEST}x"
    require_same(name, (result.status, result.cost), (base.status, base.cost))
    return f"{times(result.seconds / base.seconds)}, nodes {times(result.nodes / base.nodes)}"
