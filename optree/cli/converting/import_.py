"""Turn Alex Selby's text, leaderboard CSV or Jonathan Olson's JSON into an optree tree file.

Those formats do not say what game they are for, so the options do.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from optree.cli.files import DefaultOutput, add_output, read
from optree.cli.options.problem import add_problem_options
from optree.cli.options.trees import tree_from
from optree.cli.saving import Merit, save
from optree.model.cost_text import cost_text
from optree.stored.tree_file import claim, render


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("tree", type=read, metavar="TREE", help="a tree in any format")
    add_output(parser, "where to write (default: TREE's name with .json)")
    add_problem_options(parser)


def name_files(args: Namespace) -> None:
    if args.output is None:
        args.output = DefaultOutput(f"{Path(args.tree).stem}.json")


def run(args: Namespace) -> int:
    tree = tree_from(args, args.tree)
    output = save(args.output, render(tree), Merit.of(tree))
    cost = cost_text(tree.cost, tree.problem)
    print(f"wrote {output}: {tree.opener}, cost {cost}, {claim(tree)}")
    return 0
