"""`compare`: gather the trees, solve for the objectives, and refuse what cannot be compared."""

from collections.abc import Iterable, Mapping
from typing import TypeVar, Unpack

from optree.check.replay import check_tree
from optree.errors import InputError
from optree.io import signals
from optree.io.display import decimal
from optree.io.numbers import Cost
from optree.io.running import Ending
from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.model.weights import Weights
from optree.search.api import Running, problem_of
from optree.search.greedy.trees import greedy_tree
from optree.search.request import Request
from optree.search.rounding import within_bits
from optree.stored.strict_json import naming
from optree.study.compare.comparison import Comparison, names_of, unused
from optree.study.compare.frontier import find_frontier, frontier_problem
from optree.study.score import Score, score_tree
from optree.study.searches import many_searches
from optree.tables.table import Table

_Value = TypeVar("_Value")
_RESCORE = ". With --rescore, both are scored under one list"


def compare(
    problem: Problem | AnyGame | str | None = None,
    *,
    trees: Mapping[str, Tree] | Iterable[Tree] = (),
    weights: Iterable[Weights | str | Iterable[Cost | str]] = (),
    strategies: Iterable[str] = (),
    frontier: int | None = None,
    rescore: bool = False,
    **running: Unpack[Running],
) -> Comparison:
    """Set `trees` beside the optimum of `problem` for each of `weights`, and its greedy trees.

    The objectives are `weights` and the given trees' own, or with neither, the problem's. The
    problem is by default the first tree's. With `rescore`, trees that were made for other answers
    are scored under the problem's. The other keywords are those of `solve`, for each search.
    """
    shown = _named(trees)
    if problem is None and shown:
        problem = next(iter(shown.values())).problem
        problem = problem.replace(start=(), openers=None, guess_from="allowed")
    problem, weights = problem_of(problem), _listed(weights)
    for each in weights:  # all the searches share one rounding, if any needs it
        problem = problem.on(within_bits(_under(problem, each)).game)
    if frontier is not None:
        problem = frontier_problem(problem, frontier)
    rescored = _rescored(shown, problem.game) if rescore else {}
    shown |= {name: score.tree for name, score in rescored.items()}
    given = {name: tree.problem for name, tree in shown.items()}
    require_comparable(given | {unused("the problem", given): problem})

    # Whatever can be refused comes before the first long search.
    wanted = [_under(problem, each) for each in weights]
    measures = [each.weights for each in (*wanted, *given.values())] or [problem.weights]
    searches = many_searches(running)
    with signals.immediate():
        greedy = {name: greedy_tree(problem, name) for name in dict.fromkeys(_listed(strategies))}

    names, reports, hull = names_of(measures), [], None
    to_solve = {
        name: asked
        for name, asked in {names[each.weights]: each for each in wanted}.items()
        if not any(tree.status == "optimal" and tree.problem == asked for tree in shown.values())
    }
    unsolved = dict.fromkeys(to_solve, "unknown")
    with signals.deferred():
        with Ending() as ending:
            for name, asked in to_solve.items():
                reports.append(report := searches.search(Request(asked, title=name)))
                unsolved[name] = report.result.status
                if report.result.tree:
                    shown[unused(name, shown)] = report.result.tree
                    del unsolved[name]
                if report.failure:
                    raise report.failure
                if report.interrupted:
                    ending.clock.interrupt()
                    break
        if frontier is not None and not ending.failure:
            with ending:
                hull = find_frontier(searches, problem, frontier, reports)
            hull = hull or getattr(ending.failure, "result", None)
        interrupted = ending.clock.interrupted or bool(hull and hull.interrupted)
    for name, tree in greedy.items():
        shown[unused(name, shown)] = tree
    comparison = Comparison(shown, measures, unsolved, rescored, hull, interrupted)
    return ending.deliver(comparison, began=bool(reports or hull))


def _named(trees: Mapping[str, Tree] | Iterable[Tree]) -> dict[str, Tree]:
    """A tree without a name is called after the rule or the weights that made it."""
    named: dict[str, Tree] = {}
    given = [trees] if isinstance(trees, Tree | str) else trees
    for name, tree in given.items() if isinstance(given, Mapping) else ((None, t) for t in given):
        if not isinstance(tree, Tree):
            raise InputError(f"{tree!r:.40} is not a Tree: use Tree.load, or a result's tree")
        weights = tree.problem.weights
        named[unused(str(name or tree.heuristic or weights.name or weights), named)] = tree
    return named


def _listed(values: Iterable[_Value]) -> list[_Value]:
    """One name stands for a list of it."""
    return [values] if isinstance(values, str | Weights) else list(values)  # type: ignore[list-item]


def _under(problem: Problem, weights: Weights | str | Iterable[Cost | str]) -> Problem:
    if not isinstance(weights, Weights | Iterable):
        raise InputError("weights must list objectives, such as ['average', [1, 4, 9, 'inf']]")
    named = isinstance(weights, str) and "," not in weights
    return problem.replace(
        weights=weights, max_guesses=problem.weights.max_guesses if named else None
    )


def _rescored(trees: Mapping[str, Tree], game: AnyGame) -> dict[str, Score]:
    """Those of the trees that were not made for this game's answers and prior."""
    scores = {}
    for name, tree in trees.items():
        with naming(name):
            score = score_tree(tree, game)
        incomplete = score.unreached and not check_tree(tree).distribution
        if incomplete or tree.problem.game.weight_of != game.weight_of:
            scores[name] = score
    return scores


def require_comparable(problems: Mapping[str, Problem]) -> None:
    """Refuse problems that differ in their answers or replies. Their guesses may differ."""
    (first_name, first), *others = problems.items()
    for name, other in others:
        if reason := _difference(first, other):
            raise InputError(f"cannot compare {first_name} with {name}: {reason}")


def _difference(one: Problem, other: Problem) -> str | None:
    ours, theirs = one.game, other.game
    if isinstance(ours, Table) and isinstance(theirs, Table) and not ours.plays_like(theirs):
        return "their tables differ in their rows, tests, costs or targets"
    if set(ours.answers) != set(theirs.answers):
        word = min(set(ours.answers) ^ set(theirs.answers))
        owner = "first" if word in ours.weight_of else "second"
        return (
            f"their answer lists differ ({len(ours.answers):,} and {len(theirs.answers):,} words, "
            f"and only the {owner} has {word!r}){_RESCORE}"
        )
    if not ours.plays_like(theirs):
        return "their games give different replies"
    for word, weight in ours.weight_of.items():
        if weight != theirs.weight_of[word]:
            both = f"{decimal(weight)} and {decimal(theirs.weight_of[word])}"
            return f"the {one.game.terms.answer} {word!r} has weight {both}{_RESCORE}"
    if one.after != other.after:
        places = (" ".join(map(str, problem.after)) or "no rows" for problem in (one, other))
        return "they begin after {} and after {}".format(*places)
    return None
