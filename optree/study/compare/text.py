"""A comparison for people to read."""

import math
from collections.abc import Iterator

from optree.io.display import aligned, counted, decimal, percent
from optree.model.cost_text import weights_text
from optree.model.kind import Terms
from optree.model.scope import scope
from optree.model.tree import Tree, guesses_shown
from optree.study.compare.comparison import Comparison, cost_and_regret, standing
from optree.study.compare.data import WHAT_A_FRONTIER_IS, padded
from optree.study.compare.frontier import Frontier

_UNSOLVED = {"infeasible": "every tree costs inf: proven", "unknown": "the search was stopped"}
_UNREACHED_SHOWN = 5


def as_text(comparison: Comparison, width: float = math.inf) -> str:
    """Columns that would pass `width` go on in a second block."""
    sections = [_trees(comparison, width), _chances(comparison, width), _objectives(comparison)]
    sections += [_duels(comparison)]
    sections += [_frontier(comparison.frontier, width)] if comparison.frontier else []
    return "\n\n".join("\n".join(lines) for lines in map(list, sections) if lines)


def _trees(comparison: Comparison, width: float) -> Iterator[str]:
    trees, last = comparison.trees, guesses_shown(t.distribution for t in comparison.trees.values())
    if not trees:
        return
    scopes = {scope(tree.problem) for tree in trees.values()}
    header = ["tree", "status", "scope", *_shape_header(last)]
    rows = [header + [each.name for each in comparison.objectives]]
    for name, tree in trees.items():
        costs = [cost_and_regret(comparison, each, name) for each in comparison.objectives]
        status = standing(comparison, name)
        rows.append([name, status, scope(tree.problem), *_shape(tree, last), *costs])
    if len(scopes) == 1:
        rows = [row[:2] + row[3:] for row in rows]
    problem = next(iter(trees.values())).problem
    say = problem.game.terms
    facts = [
        counted(len(problem.candidates), say.answer),
        *(f"after {row}" for row in problem.after),
    ]
    yield ", ".join([*facts, *scopes] if len(scopes) == 1 else facts)
    yield ""
    yield aligned(rows, "<" * (rows[0].index("opener") + 1), width)
    if problem.game.answer_weights:
        yield f"Means and costs are weighted by {say.answer}. The counts are not."
    if any(tree.worst_case is None for tree in trees.values()):
        yield f"In a mean, a lost {say.answer} counts one {say.guess} more than the tree's last."
    for name, score in comparison.rescored.items():
        if words := score.unreached:
            listed = ", ".join(
                [*words[:_UNREACHED_SHOWN], *["..."] * (len(words) > _UNREACHED_SHOWN)]
            )
            share = percent(score.unreached_share)
            yield f"{name} never reaches {counted(len(words), 'answer')} ({share}): {listed}"
        if score.unlisted:
            yield f"{name} plays {counted(len(score.unlisted), 'word')} that this game forbids."
    if any(score.unreached for score in comparison.rescored.values()):
        yield "An unreached answer counts as lost here. optree score gives the cost of the others."


def _shape_header(last: int) -> list[str]:
    return ["opener", "mean", "worst", *map(str, range(1, last + 1)), "lost"]


def _shape(tree: Tree, last: int) -> list[str]:
    mean, worst = f"{float(tree.mean):.4f}", str(tree.worst_case or "-")
    return [tree.opener, mean, worst, *map(str, padded(tree.distribution, last))]


def _terms(comparison: Comparison) -> Terms:
    return next(iter(comparison.trees.values())).problem.game.terms


def _is_weighted(comparison: Comparison) -> bool:
    return any(tree.problem.game.answer_weights for tree in comparison.trees.values())


def _chances(comparison: Comparison, width: float) -> Iterator[str]:
    if _is_weighted(comparison):
        last = guesses_shown(t.distribution for t in comparison.trees.values())
        rows = [
            [name, *map(percent, padded(t.shares, last))] for name, t in comparison.trees.items()
        ]
        say = _terms(comparison)
        yield f"The chance of {say.win} on each {say.guess}, by the {say.answer}s' weights:"
        yield aligned([["tree", *range(1, last + 1), "lost"], *rows], "<", width)


def _objectives(comparison: Comparison) -> Iterator[str]:
    if comparison.objectives:
        yield "Each cost is followed by its regret against:"
    for each in comparison.objectives:
        title = f"{each.name} = {weights_text(each.weights)}" if each.weights.name else each.name
        if each.proven_by:
            best = f"the proven optimum ({scope(comparison.trees[each.proven_by].problem)})"
        elif each.best == math.inf:
            best = "nothing, since every tree in the table costs inf"
        else:
            best = "the best tree in the table; a cheaper one may exist"
        yield f"  {title}: {best}"
    for name, status in comparison.unsolved.items():
        yield f"No tree for {name} ({_UNSOLVED[status]})."


def _duels(comparison: Comparison) -> Iterator[str]:
    if not comparison.head_to_head:
        return
    weighted = _is_weighted(comparison)
    rows = [["tree", "against", "faster", "equal", "slower"]]
    for each in comparison.head_to_head:
        pairs = zip(each[2:5], each[5:], strict=True)
        cells = [
            f"{count} ({percent(share)})" if weighted else str(count) for count, share in pairs
        ]
        rows.append([each.tree, each.against, *cells])
    yield f"Head to head, in {_terms(comparison).answer}s{' and by chance' * weighted}:"
    yield aligned(rows, "<<")
    if cycle := comparison.cycle:
        yield f"A cycle{', by chance' * weighted}: {' beats '.join([*cycle, cycle[0]])}."


def _frontier(frontier: Frontier, width: float) -> Iterator[str]:
    late = f"more than {frontier.more_than}"
    answer = frontier.problem.game.terms.answer
    yield f"The mean against the {answer}s that need {late} ({scope(frontier.problem)}):"
    last = guesses_shown(point.tree.distribution for point in frontier.corners)
    rows = [
        [decimal(point.late), decimal(point.total), *_shape(point.tree, last)]
        for point in frontier.corners
    ]
    if rows:
        yield aligned([[late, "total", *_shape_header(last)], *rows], "", width)
    yield {
        "complete": f"These are exactly {WHAT_A_FRONTIER_IS}.".replace("; ", ";\n"),
        "stopped": "A search was stopped. Points shown are on the hull; corners may be missing.",
        "infeasible": "There is no frontier: every tree loses an answer.",
    }[frontier.status]
