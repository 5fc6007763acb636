"""`optree play` with a table, or with a tree for one."""

from argparse import Namespace

from optree.errors import InputError
from optree.io.numbers import INF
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
    """The best tree that is found in time. A large table gets a greedy one, which takes longer."""
    from optree.search.api import Searches
    from optree.search.greedy.trees import greedy_tree

    result = Searches(for_a_player=True).solve(problem, time_limit=time_limit)
    if result.interrupted:
        raise KeyboardInterrupt
    if result.status == "infeasible":
        raise InputError("no tree settles every row within these weights and this many tests")
    if (tree := result.tree or greedy_tree(problem)).cost == INF:
        raise InputError(
            f"no tree within this many tests was found in {time_limit:g} s: raise --time-limit"
        )
    return tree
