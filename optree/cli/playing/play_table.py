"""`optree play` with a table, or with a tree for one."""

from argparse import Namespace

from optree.errors import InputError
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.play.questions import Questioner
from optree.play.screen import Screen


def run_questions(args: Namespace, problem: Problem, tree: Tree | None) -> int:
    if args.boards != 1:
        raise InputError("--boards is for word games, and does not take a table")
    screen = Screen(None)
    tree = tree or _solved(problem, args.time_limit)
    if tree.status != "optimal":
        screen.note(f"this tree is {'heuristic' if tree.heuristic else 'not proven optimal'}")
    questioner = Questioner(tree, screen)
    if args.answer is not None:
        questioner.play_against(args.answer)
        return 0
    return 0 if questioner.converse() or screen.interactive else 2


def _solved(problem: Problem, time_limit: float) -> Tree:
    from optree.search.api import solve
    from optree.search.rounding import within_bits

    result = solve(within_bits(problem), time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    if result.status == "infeasible":
        raise InputError("no tree settles every row within these weights and this many tests")
    if result.tree is None:
        raise InputError(f"no tree was found in {time_limit:g} s: raise --time-limit")
    return result.tree
