"""A problem that the engine can take, if rounding its answers' weights makes it one."""

from collections.abc import Callable

from optree.model.problem import Problem
from optree.model.rounding import finest_rounding
from optree.search.scale import Scale


def within_bits(
    problem: Problem, dearest: Callable[[Problem], Problem] = lambda problem: problem
) -> Problem:
    """`problem` itself if its costs fit. If not, it has rounded weights, and a note says so.

    Searches whose costs are compared must share one rounding. `dearest` makes the problem with the
    largest costs among them from this one.
    """
    return problem.on(finest_rounding(problem.game, lambda game: Scale(dearest(problem.on(game)))))
