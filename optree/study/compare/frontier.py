"""The exact trade-off between the mean and the answers that need more than N guesses.

A tree that never loses is a point (total, late): its total guesses, and how many answers it wins
after guess N. The weights a * k + b * [k > N] for guess k make its cost a * total + b * late, so
an optimum is a point of the convex hull. The least total and the fewest late answers are its ends.
Then for neighbouring points, a and b are chosen so that both cost the same: either a cheaper tree
lies between them, or the search has proven their edge. Trees that are undominated but inside the
hull are not found.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Unpack

from optree.errors import InputError
from optree.io import signals
from optree.io.display import counted
from optree.io.numbers import INF, Cost, exact
from optree.io.records import Record, Recorded, plain
from optree.io.running import Ending
from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.scope import scope
from optree.model.tree import Tree
from optree.model.weights import require_bits
from optree.search.api import Running, Searches, problem_of
from optree.search.report import Report
from optree.search.request import Request
from optree.search.rounding import within_bits
from optree.study.compare.rates import OpenerBounds, Rate
from optree.study.searches import many_searches, report_of

MEAN, LATENESS = Rate(1, 0), Rate(0, 1)


@dataclass(frozen=True)
class Point:
    """A tree's place in the trade-off. Both numbers are sums of answer weights."""

    tree: Tree
    total: Fraction
    late: Fraction

    @classmethod
    def of(cls, tree: Tree, more_than: int) -> "Point":
        """A lost answer is late, and counts one guess more than the last."""
        weight_of, lost = tree.problem.game.weight_of, tree.problem.weights.max_guesses + 1
        turns = [(turn, weight_of[word] * share) for word, turn, share in tree.endings]
        guesses = sum((lost if turn is None else turn) * weight for turn, weight in turns)
        late = sum(weight for turn, weight in turns if turn is None or turn > more_than)
        return cls(tree, Fraction(guesses), Fraction(late))

    def cost(self, rate: Rate) -> Cost:
        return exact(rate.guess * self.total + rate.late * self.late)

    def trades_with(self, other: "Point") -> bool:
        """Whether the other has fewer late answers, at the price of a higher total."""
        return self.total < other.total and self.late > other.late


@dataclass(frozen=True)
class Frontier(Recorded):
    """`status` is "complete", "infeasible" (every tree loses) or "stopped".

    The points of a stopped frontier are on the hull, but corners may be missing.
    """

    problem: Problem
    more_than: int
    corners: tuple[Point, ...]  # from the least mean to the fewest late answers
    status: str
    interrupted: bool = False

    def records(self) -> list[Record]:
        """One for each corner."""
        return [
            {
                "late": plain(point.late),
                "total": plain(point.total),
                "opener": point.tree.opener,
                "mean": float(point.tree.mean),
                "worst_case": point.tree.worst_case,
            }
            for point in self.corners
        ]

    def _heading(self) -> str:
        state = {
            "complete": f"{counted(len(self.corners), 'corner')}, proven",
            "stopped": "stopped, so corners may be missing",
            "infeasible": "none, since every tree loses an answer",
        }
        late = f"{self.problem.game.terms.answer}s that need more than {self.more_than}"
        return f"Frontier of the mean and the {late} ({scope(self.problem)}): {state[self.status]}"


@dataclass
class _Stopped(Exception):
    interrupted: bool


def _steepest(problem: Problem) -> Problem:
    """A problem whose costs are as large as those of any search for the frontier."""
    last = problem.weights.max_guesses
    total = sum(problem.game.whole_weight_of[word] for word in problem.candidates)
    require_bits(total)
    return problem.replace(weights=[1] * last + [2 * last * (total + 1)])


def frontier_problem(problem: Problem, more_than: int) -> Problem:
    """The problem, checked, and with its answers' weights rounded if a search needs that."""
    last = problem.weights.max_guesses
    if not 1 <= more_than <= last:
        raise InputError(f"a frontier's N must be from 1 to {last}, the last guess")
    if problem.surcharges:
        raise InputError("a frontier counts tests, so it takes no table whose tests have costs")
    return within_bits(problem, _steepest)


def frontier(
    problem: Problem | AnyGame | str, more_than: int, **running: Unpack[Running]
) -> Frontier:
    """The best trade-offs between the mean and the answers that need `more_than` guesses.

    Of the problem's weights only their number matters. The keywords are those of `solve`.
    """
    problem = frontier_problem(problem_of(problem), more_than)
    with signals.deferred():
        return find_frontier(many_searches(running), problem, more_than)


def find_frontier(
    searches: Searches, problem: Problem, more_than: int, earlier: Sequence[Report] = ()
) -> Frontier:
    """An end of the hull is not searched again if it is among the `earlier` reports."""
    turns = range(1, problem.weights.max_guesses + 1)
    found: list[Point] = []
    bounds = OpenerBounds(problem)

    def request_at(rate: Rate, below: Cost) -> Request:
        weights = [*(rate.guess * turn + rate.late * (turn > more_than) for turn in turns), INF]
        title = f"frontier, {counted(len(_corners(found)), 'point')} so far"
        asked = problem.replace(weights=weights)
        return Request(asked, known=bounds.at(rate), cutoff=below, title=title)

    def bound_totals(below: Cost) -> None:
        """Most openers have a total too high for the hull, which is quick to show for the mean."""
        report = report_of(searches, replace(request_at(MEAN, below), quick=True, plain=True))
        if report.interrupted or not report.screened:
            raise _Stopped(report.interrupted)
        bounds.record(MEAN, report.bounds)

    def cheapest(rate: Rate, below: Cost = INF) -> Point | None:
        request = request_at(rate, below)
        report = next((each for each in earlier if each.request.problem == request.problem), None)
        report = report or report_of(searches, request)
        result, point = report.result, None
        if result.tree and result.status == "optimal" and result.tree.cost < below:
            found.append(point := Point.of(result.tree, more_than))
        if result.interrupted or (point is None and result.lower_bound < below):
            raise _Stopped(result.interrupted)
        bounds.record(rate, report.bounds)
        return point

    def explore(left: Point, right: Point, at_the_end: bool) -> None:
        # Only the last point may have a rival that is as late, since its search ignored the total.
        if left.late - right.late == bounds.unit and not at_the_end:
            return
        if left.trades_with(right):
            slope = (right.total - left.total) / (left.late - right.late)
            rate = Rate(slope.denominator, slope.numerator)
            if between := cheapest(rate, below=left.cost(rate)):
                explore(left, between, False)
                explore(between, right, at_the_end)

    status = "stopped"
    with Ending() as ending:
        try:
            fastest = cheapest(MEAN)
            fewest_late = cheapest(LATENESS) if fastest and fastest.late else None
            if fastest and fewest_late and fastest.trades_with(fewest_late):
                bound_totals(below=fewest_late.cost(MEAN))
                explore(fastest, fewest_late, True)
            status = "complete" if found else "infeasible"
        except _Stopped as stop:
            if stop.interrupted:
                ending.clock.interrupt()
    hull = Frontier(problem, more_than, _corners(found), status, ending.clock.interrupted)
    return ending.deliver(hull, began=bool(found))


def _corners(found: list[Point]) -> tuple[Point, ...]:
    """Drop the points that another beats in one aim at no cost, and those inside an edge."""
    points: list[Point] = []
    for point in sorted(found, key=lambda point: (point.total, point.late)):
        if not points or point.late < points[-1].late:
            points.append(point)
    slopes = [(q.late - p.late) / (q.total - p.total) for p, q in pairwise(points)]
    bends = pairwise([-math.inf, *slopes, math.inf])
    return tuple(point for point, (into, out) in zip(points, bends, strict=False) if into != out)
