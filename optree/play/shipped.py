"""The first guess is the dearest to solve, and a tree that comes with optree may have it."""

import json

from optree.formats.problem_record import problem_record
from optree.formats.reading import shipped_tree
from optree.problem import Problem
from optree.tree import Tree


def shipped_for(problem: Problem) -> Tree | None:
    """The shipped tree that was solved for exactly this problem, if there is one."""
    if problem.game.name is None or problem.after or problem.start:
        return None
    wanted = problem_record(problem)
    del wanted["objective"]  # only a name for the weights
    default = shipped_tree()
    for path in (default, *sorted(default.parent.glob("*.json"))):
        record = json.loads(path.read_bytes())
        if all(record.get(key) == value for key, value in wanted.items()):
            return Tree.load(path)
    return None
