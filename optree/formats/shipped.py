"""The trees that come with optree. Not all are proven. The search itself never reads them."""

from optree.formats.reading import shipped_tree
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.stored.problem_record import problem_record
from optree.stored.tree_file import read_header


def shipped_for(problem: Problem, *, proven: bool = False) -> Tree | None:
    """The shipped tree that was made for this problem, if there is one, and `proven` if asked.

    A tree that chose its opener freely also serves the problem that starts with that opener.
    """
    if problem.game.name is None or problem.after:
        return None
    wanted = problem_record(problem)
    start = wanted.pop("start")
    del wanted["objective"]  # only a name for the weights
    if proven:
        wanted["status"] = "optimal"
    default = shipped_tree()
    for path in (default, *sorted({*default.parent.glob("*.json")} - {default})):
        header = read_header(path)
        if all(header.get(key) == value for key, value in wanted.items()):
            tree = Tree.load(path)
            if start in (header["start"], header["start"] or [tree.opener]):
                return tree
    return None
