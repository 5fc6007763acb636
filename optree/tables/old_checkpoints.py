"""Resuming a table's checkpoint of version 2, whose named weights were shorter than today's.

Those weights could forbid a tree that the user had not, so a bound that was proven under them may
be too high. The trees are kept and costed anew. Each first test keeps as much of its bound as
still holds, and the search goes on from there.
"""

from collections.abc import Mapping
from itertools import takewhile

from optree.check.replay import check_tree
from optree.errors import InputError
from optree.io.numbers import INF, Cost
from optree.io.text import note
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.model.weights import COST_BITS, DEEPEST, Weights
from optree.search.scale import Scale
from optree.search.schedule.checkpoint import HeadStart
from optree.search.schedule.schedule import Schedule
from optree.tables.table import Table
from optree.tables.weights import enough_tests, greedy_depth

_FROM_THE_PRIORS = {"answer weights", "rules", "weights"}


def carried_over(
    schedule: Schedule, problem: Problem, differing: Mapping[str, object]
) -> HeadStart | None:
    """`differing` are the parts of the file's subject that are not this search's.

    None if the file is for another problem.
    """
    table, parts = Table.of(problem), {*differing}
    if table.has_sets_or_measures and "rules" in parts and "answers" not in parts:
        raise InputError(
            "it is from an optree that took ? and each decimal for an outcome of its own: give "
            "--as-written to go on with that search, or name a new checkpoint"
        )
    ranks_all = problem.after and {*(problem.openers or ())} == table.allowed
    if ranks_all and differing.get("openers", "") is None:  # it did not list them then
        parts.remove("openers")
    old = Weights(str(differing.get("weights", problem.weights)).split(","))
    if not parts or (parts == {"weights"} and old == _old_weights(problem)):
        bounds = _bounds_that_hold(schedule, problem, old)
    elif (
        "weights" in parts and parts <= _FROM_THE_PRIORS and _may_be_rounded_otherwise(problem, old)
    ):
        bounds = {}
    else:
        return None
    note("the checkpoint is from an older optree, so some of its proof is done again")
    trees = (Tree(problem, found.node) for found in (*schedule.best, schedule.greedy) if found)
    return HeadStart(bounds, [tree for tree in trees if check_tree(tree).valid])


def _old_weights(problem: Problem) -> Weights | None:
    """What the name of the problem's weights stood for in version 2."""
    table, weights = Table.of(problem), problem.weights
    forced, depth = [*(row.guess for row in problem.after), *problem.start], weights.max_guesses
    total = sum(table.whole_weight_of.values())
    if weights.unlimited:
        repeats = len(forced) - len(set(forced))
        depth = min(
            len(table.twins) - 1 + max(1, len(forced)), len(table.guesses) + repeats, DEEPEST
        )
    if weights.name != "minimax":
        if weights.name and weights.name.startswith("within:"):
            depth = max(depth, int(weights.name.removeprefix("within:")))
        name = weights.name
        return Weights.parse(name, answers=total, max_guesses=depth, most=DEEPEST) if name else None
    steep, last, rows = 1, depth, problem.candidates
    while steep < depth and total * (total + 1) ** steep < 2**COST_BITS:
        steep += 1
    if steep < depth:
        last = min(depth, len(forced) + greedy_depth(table, rows, rows))
    rising = [(total + 1) ** power for power in range(min(last, steep))]
    padding = [] if weights.unlimited else [INF] * (depth - last)
    return Weights([*[0] * (last - len(rising)), *rising, *padding, INF])


def _may_be_rounded_otherwise(problem: Problem, old: Weights) -> bool:
    """Minimax rounds the priors to leave room for its weights, so it may have rounded them less."""
    table, rising = Table.of(problem), [weight for weight in old.values if 0 < weight < INF]
    base = rising[1] if rising[1:] else 0
    was_minimax = rising == [base**power for power in range(len(rising))]
    needs_room = table.rounded_to is not None or 0 in (table.answer_weights or ())
    return problem.weights.name == "minimax" and was_minimax and needs_room


def _bounds_that_hold(schedule: Schedule, problem: Problem, old: Weights) -> dict[str, Cost]:
    """A tree that ends while the two vectors agree costs the same under both, so its bound holds.

    A best tree is such a one if they agree for as many tests as can be of use. If not, any other
    tree has a row that pays one of the later weights.
    """
    table, new = Table.of(problem), problem.weights.values
    pairs = zip(old.values[:-1], new[:-1], strict=False)
    agreed = len([*takewhile(lambda pair: pair[0] == pair[1] != INF, pairs)])
    lightest = min(map(table.weight_of.__getitem__, problem.candidates))
    # A cheap test takes something off the weights, so with costs nothing is claimed.
    if_deeper = 0 if table.has_costs or not lightest else lightest * min(new[agreed:])
    scale, bounds = Scale(problem.replace(weights=old)), {}
    for choice in schedule.openers:
        bound = scale.real(schedule.bound_of(choice.guess))
        fits = enough_tests(table, problem.after, problem.start or [choice.guess]) <= agreed
        bounds[choice.guess] = bound if fits or old == problem.weights else min(bound, if_deeper)
    return bounds
