"""The sections that switch off a pruning rule or a kernel. They run in this process."""

from collections.abc import Iterator

from measuring.bench import Bench, Row, among_random, duration, require_same, times
from measuring.processes import CORES, Failure, pinned
from optree import Game, Problem, Result
from optree._engine import RULES
from optree._table import KERNELS
from optree.search.api import result_of
from optree.search.run import Run
from optree.search.settings import Settings


def rules(bench: Bench) -> Iterator[Row]:
    """Each pruning rule switched off alone: the search's time and nodes, against all rules on."""
    without = {f"no {rule}": Settings(rules=frozenset(RULES) - {rule}) for rule in RULES}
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
        "within:4, 3 openers": Problem(
            game, weights="within:4", openers=("raced", "salet", "tenor")
        ),
    }


def _table(bench: Bench, title: str, variants: dict[str, Settings]) -> Iterator[Row]:
    """The first variant is the one that the others are measured against."""
    problems = workloads(bench.game)
    (base_name, base_settings), *others = variants.items()
    yield title, *problems
    bases = [(problem, _solve(problem, base_settings, None)) for problem in problems.values()]
    yield base_name, *(f"{duration(base.seconds)}, {base.nodes:,} nodes" for _, base in bases)
    for name, settings in others:
        yield name, *(_cell(name, _solve(p, settings, bench.cap), base) for p, base in bases)


def _solve(problem: Problem, settings: Settings, limit: float | None) -> Result:
    with pinned(CORES[:1]):
        result = result_of(Run(problem, jobs=1, time_limit=limit, settings=settings).search())
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def _cell(name: str, result: Result, base: Result) -> str:
    ratio = times(result.seconds / base.seconds)
    if result.status in ("feasible", "unknown"):
        if result.lower_bound > base.cost:
            raise Failure(f"{name}: the bound {result.lower_bound} is above the cost {base.cost}")
        return f"more than {ratio}"
    require_same(name, result.cost, base.cost)
    return f"{ratio}, nodes {times(result.nodes / base.nodes)}"
