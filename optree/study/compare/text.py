"""A comparison for people to read."""

import math
from collections.abc import Iterator
from string import ascii_uppercase

from optree.io.display import aligned, counted, decimal, percent
from optree.io.numbers import Cost
from optree.model.cost_text import weights_text
from optree.model.kind import Terms
from optree.model.scope import scope
from optree.model.tree import guesses_shown
from optree.study.compare.comparison import Comparison, scopes_go_without_saying, standing
from optree.study.compare.data import WHAT_A_FRONTIER_IS, padded
from optree.study.compare.frontier import Frontier
from optree.study.compare.mixed import Entry, Mixed
from optree.study.compare.objectives import Best

_UNSOLVED = {"infeasible": "every tree costs inf: proven", "unknown": "the search was stopped"}
_UNREACHED_SHOWN = 5
_MOST_PAIRED = 5  # trees: more make too many pairs for a line each, and get a square table


def as_text(comparison: Comparison, width: float = math.inf) -> str:
    """Columns that would pass `width` go on in a second block."""
    sections = [_trees(comparison, width), _chances(comparison, width), _objectives(comparison)]
    sections += [_prices(comparison), _duels(comparison, width)]
    sections += [_frontier(comparison.frontier, width)] if comparison.frontier else []
    return "\n\n".join("\n".join(lines) for lines in map(list, sections) if lines)


def _trees(comparison: Comparison, width: float) -> Iterator[str]:
    trees, last = comparison.trees, guesses_shown(t.distribution for t in comparison.trees.values())
    if not trees:
        return
    problem = next(iter(trees.values())).problem
    say, is_plain = problem.game.terms, scopes_go_without_saying(comparison)
    header = ["tree", "status", "scope", *_shape_header(last)]
    rows = [header + [each.name for each in comparison.objectives]]
    for name, tree in trees.items():
        costs = [each.cell(name) for each in comparison.objectives]
        status = standing(comparison, name)
        rows.append([name, status, scope(tree.problem), *_shape(tree, last), *costs])
    facts = [counted(len(problem.candidates), say.answer)]
    facts += [f"after {row}" for row in problem.after]
    if is_plain:
        rows = [row[:2] + row[3:] for row in rows]
        modes = " and ".join(comparison.modes)
        facts.append(scope(problem).replace(f"{problem.mode} mode", f"{modes} mode"))
    yield ", ".join(facts)
    if roles := problem.game.roles_text():
        yield f"columns  {roles}"
    yield ""
    yield aligned(rows, "<" * (rows[0].index("opener") + 1), width)
    if shipped := comparison.shipped:
        which = "every tree" if len(shipped) == len(trees) else ", ".join(shipped)
        yield f"From the proofs that come with optree (--afresh solves again): {which}."
    if comparison.has_priors:
        yield f"Means and costs are averages by the {say.answer}s' weights. Counts are not."
    for name, tree in trees.items():
        if isinstance(tree, Mixed):
            slowest = max(tree.means, key=tree.means.__getitem__)
            yield (
                f"{name} is a mix, shown by its averages and its likeliest opener. "
                f"Its slowest answer, {slowest}, takes {float(tree.means[slowest]):.4f} guesses."
            )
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


def _shape(tree: Entry, last: int) -> list[str]:
    mean, worst = f"{float(tree.mean):.4f}", str(tree.worst_case or "-")
    return [tree.opener, mean, worst, *map(count_text, padded(tree.distribution, last))]


def count_text(count: Cost) -> str:
    """A number of answers, which is not whole where chance has a part."""
    if count == int(count):
        return str(int(count))
    return f"{float(count):.1f}" if count >= 0.05 else "<0.1"


def _terms(comparison: Comparison) -> Terms:
    return next(iter(comparison.trees.values())).problem.game.terms


def _chances(comparison: Comparison, width: float) -> Iterator[str]:
    if comparison.has_priors:
        last = guesses_shown(t.distribution for t in comparison.trees.values())
        rows = [
            [name, *map(percent, padded(t.shares, last))] for name, t in comparison.trees.items()
        ]
        say = _terms(comparison)
        yield f"The chance of {say.win} on each {say.guess}, by the {say.answer}s' weights:"
        yield aligned([["tree", *range(1, last + 1), "lost"], *rows], "<", width)


def _objectives(comparison: Comparison) -> Iterator[str]:
    if comparison.objectives:
        own = " in the tree's own mode," * (len(comparison.modes) > 1)
        yield f"Each cost is followed by its regret{own} against:"
    for each in comparison.objectives:
        title = f"{each.name} = {weights_text(each.weights)}" if each.weights.name else each.name
        standards = {mode: _standard(comparison, best) for mode, best in each.best_by_mode.items()}
        for mode in comparison.modes:
            standards.setdefault(mode, f"that of {comparison.modes[0]} mode, for want of its own")
        if len({*standards.values()}) == 1:
            yield f"  {title}: {standards.popitem()[1]}"
        else:
            yield f"  {title}:"
            yield from (f"    in {mode} mode, {text}" for mode, text in standards.items())
    for name, status in comparison.unsolved.items():
        yield f"No tree for {name} ({_UNSOLVED[status]})."


def _standard(comparison: Comparison, best: Best) -> str:
    if best.cost == math.inf:
        return "nothing, since every such tree in the table costs inf"
    if best.proven_by is None:
        return "the best tree in the table; a cheaper one may exist"
    problem = comparison.trees[best.proven_by].problem
    is_plain = len(comparison.modes) > 1 and scope(problem) == f"{problem.mode} mode"
    return "the proven optimum" + f" ({scope(problem)})" * (not is_plain)


def _prices(comparison: Comparison) -> Iterator[str]:
    """What a stricter mode costs even with the best play."""
    for mode in comparison.modes[1:]:
        freest = comparison.modes[0]
        rows = [["objective", freest, mode, "price", ""]]
        for each in (each for each in comparison.objectives if mode in each.best_by_mode):
            free, bound = each.best_by_mode[freest], each.best_by_mode[mode]
            price = "-" if free.cost == math.inf else f"+{each.gap_text(bound.cost, free.cost)}"
            doubt = "" if free.proven_by and bound.proven_by else "(best shown, not proven)"
            rows.append([each.name, *map(each.cost_text, (free.cost, bound.cost)), price, doubt])
        if len(rows) > 1:
            yield f"The price of {mode} mode:"
            yield aligned(rows, "<>>><")


def _duels(comparison: Comparison, width: float) -> Iterator[str]:
    if not comparison.head_to_head:
        return
    weighted, answers = comparison.has_priors, f"{_terms(comparison).answer}s"
    if len(comparison.trees) > _MOST_PAIRED:
        what = "the chance that" if weighted else f"the {answers} on which"
        yield f"Head to head: {what} the row's tree is faster than the column's"
        yield aligned(_duel_square(comparison), "<", width)
    else:
        yield f"Head to head, in {answers}{' and by chance' * weighted}:"
        yield aligned(_duel_rows(comparison), "<<")
    if cycle := comparison.cycle:
        yield f"A cycle{', by chance' * weighted}: {' beats '.join([*cycle, cycle[0]])}."


def _duel_rows(comparison: Comparison) -> list[list[str]]:
    rows = [["tree", "against", "faster", "equal", "slower"]]
    for each in comparison.head_to_head:
        cells = [
            count_text(count) + f" ({percent(share)})" * comparison.has_priors
            for count, share in zip(each[2:5], each[5:], strict=True)
        ]
        rows.append([each.tree, each.against, *cells])
    return rows


def _duel_square(comparison: Comparison) -> list[list[str]]:
    letters = column_letters(len(comparison.trees))
    return [["", *letters]] + [
        [f"{letter} {name}", *(faster_text(comparison, name, other) for other in comparison.trees)]
        for letter, name in zip(letters, comparison.trees, strict=True)
    ]


def column_letters(count: int) -> list[str]:
    """Short names for the columns of a square table, where numbers would pass for counts."""
    return [ascii_uppercase[place % 26] * (1 + place // 26) for place in range(count)]


def faster_text(comparison: Comparison, tree: str, against: str) -> str:
    if tree == against:
        return "-"
    duel = comparison.duels[tree, against]
    return percent(duel.faster_share) if comparison.has_priors else count_text(duel.faster)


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
