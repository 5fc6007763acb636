"""Every opener with the cost of a real tree and a proven bound, in a limited time.

First each opener gets both cheaply, from play-outs. The rest of the time goes to exact searches,
best opener first.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Unpack

from optree._engine import Halted
from optree.errors import InputError
from optree.io.display import counted
from optree.io.numbers import INF, Cost
from optree.io.progress import Progress
from optree.io.records import Record, Recorded, plain
from optree.io.running import Clock, Ending
from optree.model.problem import Problem
from optree.search.any_search import AnySearch
from optree.search.api import Running, problem_of
from optree.search.rounding import within_bits
from optree.search.scale import INFINITE, Scale
from optree.search.schedule.runner import Runner, Stopped
from optree.search.worker import Worker
from optree.study.searches import many_searches
from optree.words.game import Game

TIME_LIMIT = 570.0  # seconds, so that the table is written within ten minutes
_EFFORT = 2  # of the play-outs
_MOST_WORK = 10_000_000_000  # for one opener's, before it is left with those of a lower effort
_ESTIMATED_AT_ONCE = 8


@dataclass(frozen=True)
class OpenerCost:
    """The least cost of a tree with this opener is from `lower_bound` to `cost`."""

    guess: str
    cost: Cost | None  # of the best tree that was found
    lower_bound: Cost  # inf if the opener is infeasible

    @property
    def exact(self) -> bool:
        return self.lower_bound in (self.cost, INF)


@dataclass(frozen=True)
class OpenerTable(Recorded):
    """Cheapest first, then those with no tree, and the infeasible ones last."""

    problem: Problem
    entries: tuple[OpenerCost, ...]
    seconds: float = 0.0
    interrupted: bool = False

    def records(self) -> list[Record]:
        """One for each opener. `per_answer` is the mean guesses under the usual weights."""
        mass = self.problem.mass or 1
        return [
            {
                "guess": entry.guess,
                "cost": plain(entry.cost),
                "lower_bound": plain(entry.lower_bound),
                "exact": entry.exact,
                "per_answer": None if entry.cost is None else float(Fraction(entry.cost) / mass),
            }
            for entry in self.entries
        ]

    def _heading(self) -> str:
        exact = sum(entry.exact for entry in self.entries)
        return f"{counted(len(self.entries), 'opener')}, of which {exact:,} have their exact cost"


def opener_table(
    problem: Problem | Game | str | None = None, **running: Unpack[Running]
) -> OpenerTable:
    """The cost of a real tree and a proven bound for every word that the problem may open with.

    It ends when all are exact, at Ctrl-C, or at the time limit, which is by default 570 seconds.
    The keywords are those of `solve`.
    """
    problem = problem_of(problem)
    Game.of(problem, "the table of all openers")
    if problem.start:
        raise InputError("start words leave one opener: to rank the next word, use rank with a top")
    problem, limit = within_bits(problem), running.get("time_limit")
    clock, real = Clock(TIME_LIMIT if limit is None else limit), Scale(problem).real
    ranges = dict.fromkeys(problem.first_guesses(), _Range(INFINITE, 0))
    with many_searches(running).runner(problem, clock) as runner:
        with Ending(clock) as ending, suppress(Stopped):
            _narrow_down(ranges, runner, running.get("progress", False))
        interrupted = clock.interrupted
    order = sorted(
        ranges.items(), key=lambda item: (item[1].cost, item[1].bound == INFINITE, item[0])
    )
    entries = tuple(
        OpenerCost(word, None if cost == INFINITE else real(cost), real(bound))
        for word, (cost, bound) in order
    )
    table = OpenerTable(problem, entries, clock.seconds, interrupted)
    return ending.deliver(table, began=any(entry.lower_bound for entry in entries))


class _Range(NamedTuple):
    cost: int  # INFINITE while there is no tree
    bound: int


def _narrow_down(ranges: dict[str, _Range], runner: Runner, progress: bool) -> None:
    openers = runner.call(Worker.openers, False)
    ranges.update({opener.word: _Range(INFINITE, opener.bound) for opener in openers})
    words, step = [opener.word for opener in openers], _ESTIMATED_AT_ONCE
    batches = [words[first : first + step] for first in range(0, len(words), step)]
    with Progress("finding trees", len(words), "openers", shown=progress) as bar:
        for batch, found in runner.map(_estimates, batches):
            ranges.update(zip(batch, found, strict=True))
            bar.advance(len(batch))
    unproven = sorted((ranges[w].cost, ranges[w].bound, w) for w in words)
    todo = [(word, cost) for cost, bound, word in unproven if bound < cost]
    with Progress("proving", len(todo), "openers", shown=progress) as bar:
        for (word, _), least in runner.map(_least_cost, todo):
            ranges[word] = _Range(least, least)
            bar.advance()


def _least_cost(worker: Worker, opener: tuple[str, int]) -> int:
    """For a word and the cost of one of its trees."""
    word, cost = opener
    search = worker.new_search(worker.scale.weights)
    return _at_most(cost, search.cost_of_guess((), worker.encoding.guess_number[word], cost))


def _estimates(worker: Worker, words: Sequence[str]) -> list[_Range]:
    search = worker.new_search(worker.scale.weights)
    return [_estimate(search, worker.encoding.guess_number[word]) for word in words]


def _estimate(search: AnySearch, opener: int) -> _Range:
    cost = INFINITE
    search.allow(_MOST_WORK)
    with suppress(Halted):
        for effort in 0, _EFFORT:
            cost = search.play_out((), effort, opener)
    search.allow(None)
    # This finds the small positions in the memo, and so counts them exactly.
    bound = search.cost_of_guess((), opener, INFINITE, shallow=True)
    return _Range(cost, _at_most(cost, bound))


def _at_most(cost: int, bound: int) -> int:
    if bound > cost:
        raise AssertionError(f"the search proved {bound}, but a tree costs {cost}")
    return bound
