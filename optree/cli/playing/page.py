"""Write a tree as one web page, to play from and explore. The page needs no network."""

import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from optree.cli.files import Input, add_output, read
from optree.cli.options.play import OWN_TREE, solve_command
from optree.cli.options.problem import add_problem_options, problem_from
from optree.cli.options.trees import tree_from
from optree.cli.saving import Merit, save
from optree.errors import InputError
from optree.formats.reading import shipped_tree
from optree.formats.shipped import shipped_for
from optree.io.text import note
from optree.model.tree import Tree
from optree.pages.key import key_page
from optree.pages.strategy import strategy_page
from optree.tables.table import Table


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "tree",
        nargs="?",
        type=read,
        metavar="TREE",
        help="a tree in any format (default: a shipped one)",
    )
    add_output(parser, "default: solver.html", "solver.html")
    add("--title", metavar="TEXT", help="the page's heading")
    add("--open", action="store_true", help="show the page in your browser")
    add_problem_options(parser)


def name_files(args: Namespace) -> None:
    if args.tree is None:
        args.shipped = Input(shipped_tree())


def run(args: Namespace) -> int:
    tree = _shipped(args) if args.tree is None else tree_from(args, args.tree)
    page = (key_page if isinstance(tree.problem.game, Table) else strategy_page)(tree, args.title)
    output = save(args.output, page, Merit.of(tree))
    print(f"wrote {output}")
    if args.open and not webbrowser.open(Path(output).resolve().as_uri()):
        note(f"found no browser: open {output} yourself")
    return 0


def _shipped(args: Namespace) -> Tree:
    if tree := shipped_for(problem_from(args)):
        return tree
    try:
        return tree_from(args, shipped_tree())  # the options may name copies of its lists
    except InputError:
        raise InputError(
            f"no shipped tree has these options: run `{solve_command(args)}`, "
            f"and then `optree page {OWN_TREE}`"
        ) from None
