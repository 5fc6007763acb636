"""`optree play` with a table, or with a tree for one."""

from argparse import Namespace

from optree.errors import InputError
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.play.inquiry import quick_tree
from optree.play.questions import Questioner
from optree.play.screen import Screen


def run_questions(args: Namespace, problem: Problem, tree: Tree | None) -> int:
    if args.boards != 1:
        raise InputError("--boards is for word games, and does not take a table")
    screen = Screen(None)
    tree = tree or quick_tree(problem, args.time_limit)
    if tree.status != "optimal":
        screen.note(f"this tree is {'heuristic' if tree.heuristic else 'not proven optimal'}")
    questioner = Questioner(tree, screen, args.time_limit)
    if args.answer is not None:
        questioner.play_against(args.answer)
        return 0
    return 0 if questioner.converse() or screen.interactive else 2
