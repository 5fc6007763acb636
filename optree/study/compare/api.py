"""`compare`: gather the trees, solve for the objectives, and refuse what cannot be compared."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import TypeVar, Unpack

from optree.check.replay import check_tree
from optree.errors import InputError
from optree.formats.shipped import shipped_for
from optree.io import signals
from optree.io.display import decimal
from optree.io.running import Ending
from optree.mixes.equilibrium.result import Equilibrium
from optree.mixes.mix import Mix
from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.model.weights import AnyWeights, Weights, is_name
from optree.search.api import Running, problem_of
from optree.search.greedy.trees import greedy_tree
from optree.search.report import Report
from optree.search.request import Request
from optree.search.rounding import within_bits
from optree.stored.strict_json import naming
from optree.study.compare.comparison import Comparison, in_mode, names_of, unused
from optree.study.compare.frontier import find_frontier, frontier_problem
from optree.study.compare.mixed import Entry, Mixed
from optree.study.score import Score, score_tree
from optree.study.searches import many_searches
from optree.tables.table import Table

Given = Tree | Mix | Equilibrium

_USUAL_OBJECTIVES = "average", "minimax", "within:2", "within:3", "within:4", "fewest-losses"
_Value = TypeVar("_Value")
_RESCORE = ". With --rescore, both are scored under one list"


def compare(
    problem: Problem | AnyGame | str | None = None,
    *,
    trees: Mapping[str, Given] | Iterable[Given] | Given = (),
    weights: Iterable[AnyWeights] = (),
    mode: str | Iterable[str] = (),
    strategies: Iterable[str] = (),
    frontier: int | None = None,
    rescore: bool = False,
    afresh: bool = False,
    **running: Unpack[Running],
) -> Comparison:
    """Set `trees` and mixes beside the optimum for each of `weights`, and the greedy trees.

    The objectives are `weights` and the given trees' own, or with neither, the problem's. The
    problem is by default the first tree's, and is solved in each `mode`, by default its own. With
    nothing to compare, the named objectives are, and for a game they are solved in both modes.

    A proven shipped tree takes the place of a search for its very problem, unless `afresh`. With
    `rescore`, trees that were made for other answers are scored under the problem's. The other
    keywords are those of `solve`, for each search.
    """
    shown, weights, modes = _named(trees), _listed(weights), _listed(mode)
    strategies = list(dict.fromkeys(_listed(strategies)))
    if problem is None and shown:
        problem = _unrestricted(next(iter(shown.values())).problem)
    has_mode, problem = isinstance(problem, Problem), problem_of(problem)
    if not (shown or weights or strategies or frontier is not None):
        weights = [*usual_objectives(problem)]
        modes = modes or ([] if has_mode else usual_modes(problem))
    modes = list(dict.fromkeys(modes)) or [problem.mode]
    problem = problem.replace(mode=modes[0])
    for each in weights:  # all the searches share one rounding, if any needs it
        problem = problem.on(within_bits(_under(problem, each)).game)
    if frontier is not None:
        if len(modes) > 1:
            raise InputError("a frontier is for one mode: ask for each in turn")
        problem = frontier_problem(problem, frontier)
    rescored = _rescored(shown, problem.game) if rescore else {}
    shown |= {name: score.tree for name, score in rescored.items()}
    given = {name: tree.problem for name, tree in shown.items()}
    require_comparable(given | {unused("the problem", given): problem})

    # Whatever can be refused comes before the first long search.
    problems = [problem.replace(mode=mode) for mode in modes]
    wanted = [_under(in_one_mode, each) for in_one_mode in problems for each in weights]
    measures = [each.weights for each in (*wanted, *given.values())] or [problem.weights]
    searches, names = many_searches(running), names_of(measures)
    all_modes = dict.fromkeys([*modes, *(each.mode for each in given.values())])

    def called(name: str, mode: str) -> str:
        return in_mode(name, mode) if len(all_modes) > 1 else name

    def lacking(problems: Iterable[Problem]) -> dict[str, Problem]:
        proven = [tree.problem for tree in shown.values() if tree.status == "optimal"]
        return {called(names[p.weights], p.mode): p for p in problems if p not in proven}

    with signals.immediate():
        greedy = {
            called(rule, each.mode): greedy_tree(each, rule)
            for each in problems
            for rule in strategies
        }
        to_solve = standards = lacking(wanted)
        if len(all_modes) > 1:  # each tree is held to its own mode's optimum, if that is at hand
            pairs, free = product(all_modes, names), _unrestricted(problem)
            standards = lacking(_under(free.replace(mode=m), each) for m, each in pairs) | to_solve
        shipped = {} if afresh else _shipped(standards)

    ending, reports, hull = Ending(), dict[str, Report](), None
    with signals.deferred():
        with ending:
            for name, asked in to_solve.items():
                if name not in shipped:
                    reports[name] = report = searches.search(Request(asked, title=name))
                    if report.failure:
                        raise report.failure
                    if report.interrupted:
                        ending.clock.interrupt()
                        break
        if frontier is not None and not ending.failure:
            with ending:
                hull = find_frontier(searches, problem, frontier, [*reports.values()])
            hull = hull or getattr(ending.failure, "result", None)
        interrupted = ending.clock.interrupted or bool(hull and hull.interrupted)

    unsolved, from_proofs = {}, []
    for name in to_solve | shipped:
        result = reports[name].result if name in reports else None
        if tree := shipped.get(name) or (result and result.tree):
            from_proofs += [unused(name, shown)] * (name in shipped)
            shown[unused(name, shown)] = tree
        else:
            unsolved[name] = result.status if result else "unknown"
    for name, tree in greedy.items():
        shown[unused(name, shown)] = tree
    comparison = Comparison(shown, measures, unsolved, rescored, hull, interrupted, from_proofs)
    return ending.deliver(comparison, began=bool(reports or hull))


def usual_objectives(problem: Problem) -> list[str]:
    """The named objectives that make sense for a problem. Tests with costs allow only some."""
    names = []
    for name in _USUAL_OBJECTIVES:
        with suppress(InputError):
            _under(problem, name)
            names.append(name)
    return names


def usual_modes(problem: Problem) -> list[str]:
    """Normal mode, and hard mode if the game has it and it allows the start words."""
    try:
        return ["normal", problem.replace(mode="hard").mode]
    except InputError:
        return ["normal"]


def _unrestricted(problem: Problem) -> Problem:
    return problem.replace(start=(), openers=None, guess_from="allowed")


def _shipped(problems: Mapping[str, Problem]) -> dict[str, Tree]:
    found = {name: shipped_for(problem, proven=True) for name, problem in problems.items()}
    return {name: replace(tree, problem=problems[name]) for name, tree in found.items() if tree}


def _named(trees: Mapping[str, Given] | Iterable[Given] | Given) -> dict[str, Entry]:
    """A tree without a name is called after the rule or the weights that made it."""
    named: dict[str, Entry] = {}
    given = [trees] if isinstance(trees, Given | str) else trees
    for name, each in given.items() if isinstance(given, Mapping) else ((None, t) for t in given):
        tree = each.mix if isinstance(each, Equilibrium) else each
        if isinstance(tree, Mix):
            with naming(str(name or "mix")):
                named[unused(str(name or "mix"), named)] = Mixed.of(tree)
        elif isinstance(tree, Tree):
            weights = tree.problem.weights
            named[unused(str(name or tree.heuristic or weights.name or weights), named)] = tree
        else:
            raise InputError(
                f"{tree!r:.40} is not a Tree or a mix: use Tree.load, load_mix or a result's tree"
            )
    return named


def _listed(values: Iterable[_Value]) -> list[_Value]:
    """One name stands for a list of it."""
    return [values] if isinstance(values, str | Weights) else list(values)  # type: ignore[list-item]


def _under(problem: Problem, weights: AnyWeights) -> Problem:
    if not isinstance(weights, Weights | Iterable):
        raise InputError("weights must list objectives, such as ['average', [1, 4, 9, 'inf']]")
    limit = problem.weights.max_guesses if is_name(weights) else None
    return problem.replace(weights=weights, max_guesses=limit)


def _rescored(trees: Mapping[str, Entry], game: AnyGame) -> dict[str, Score]:
    """Those of the trees that were not made for this game's answers and prior."""
    scores = {}
    for name, tree in trees.items():
        if isinstance(tree, Mixed):
            if tree.problem.game.weight_of != game.weight_of:
                raise InputError(f"{name} is a mix for other answers, and only trees are rescored")
            continue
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
