"""The wording that commands share when they describe a problem or a tree."""

from optree.io.display import decimal
from optree.model.cost_text import weights_text
from optree.model.problem import Problem
from optree.model.summary import summary_of
from optree.model.tree import Tree


def problem_text(problem: Problem) -> str:
    game, weights = problem.game, problem.weights
    facts = summary_of(problem).facts()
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
    roles = problem.game.roles_text()
    return [f"columns  {roles}"] if roles else []


def opener_line(tree: Tree) -> str:
    return f"opener   {tree.opener or f'none: no {tree.problem.game.terms.guess} is needed'}"


def outcome_lines(tree: Tree) -> list[str]:
    return summary_of(tree.problem).outcome_lines(tree)


def mean_text(tree: Tree) -> str:
    return f"{float(tree.mean):.4f}"
