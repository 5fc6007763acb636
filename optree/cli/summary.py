"""The wording that commands share when they describe a problem or a tree."""

from collections.abc import Sequence

from optree.io.display import counted, decimal, percent
from optree.model.cost_text import weights_text
from optree.model.problem import Problem
from optree.model.tree import Tree, guesses_shown


def problem_text(problem: Problem) -> str:
    game, weights = problem.game, problem.weights
    answers = "answers" if game.answer_weights is None else "weighted answers"
    facts = [
        f"{game.name or 'own lists'} ({len(game.answers):,} {answers}, "
        f"{len(game.guesses):,} guesses)",
        f"{problem.mode} mode",
    ]
    if table := problem.table:
        rows = counted(len(game.answers), "row") + " with priors" * bool(game.answer_weights)
        tests = counted(len(game.guesses), "test") + " with costs" * table.has_costs
        facts = [f"a table ({rows}, {tests})", f"target {table.target}"]
    facts.append(f"weights {weights_text(weights)}" + f" ({weights.name})" * bool(weights.name))
    if game.rounded_to:
        facts.append(f"answers' weights rounded to multiples of {decimal(game.rounded_to)}")
    if problem.guess_from != "allowed":
        facts.append(f"guessing from the {problem.guess_from}")
    if problem.after:
        facts.append(f"after {' '.join(map(str, problem.after))} ({len(problem.candidates)} left)")
    return ", ".join(facts)


def column_lines(problem: Problem) -> list[str]:
    """What each of a table's columns was taken for."""
    return [f"columns  {problem.table.roles}"] if problem.table and problem.table.roles else []


def opener_line(tree: Tree) -> str:
    return f"opener   {'none: no test is needed' if tree.problem.needs_no_test else tree.opener}"


def distribution_text(distribution: Sequence[int], cells: Sequence[str] = ()) -> str:
    """Such as "1: 0  2: 78  lost: 0". `cells` stand in for the counts."""
    last = guesses_shown([distribution])
    *won, lost = cells or distribution
    return "  ".join([*(f"{turn}: {n}" for turn, n in enumerate(won[:last], 1)), f"lost: {lost}"])


def outcome_lines(tree: Tree) -> list[str]:
    """How many answers are won on each guess and, if they have weights, with what chance."""
    if tree.problem.table:
        return _settling_lines(tree)
    lines = [f"won on   {distribution_text(tree.distribution)}"]
    if tree.problem.game.answer_weights:
        shares = [percent(share) for share in tree.shares]
        lines.append(f"chance   {distribution_text(tree.distribution, shares)}")
    return lines


def _settling_lines(tree: Tree) -> list[str]:
    """The same for a table, whose trees may be deep: only the numbers of tests that occur."""
    names = [*(f"after {tests}" for tests in range(1, len(tree.distribution))), "never"]
    used = [place for place, rows in enumerate(tree.distribution) if rows]
    columns: dict[str, Sequence[object]] = {"settled": tree.distribution}
    if tree.problem.game.answer_weights:
        columns["chance"] = [percent(share) for share in tree.shares]
    return [
        f"{title:9}" + "  ".join(f"{names[place]}: {cells[place]}" for place in used)
        for title, cells in columns.items()
        if used
    ]


def mean_text(tree: Tree) -> str:
    return f"{float(tree.mean):.4f}"
