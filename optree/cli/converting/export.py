"""Write a tree as Alex Selby's text, leaderboard CSV, Jonathan Olson's JSON, Graphviz or a key."""

import sys
from argparse import ArgumentParser, Namespace

from optree.cli.files import add_output, read
from optree.cli.options.problem import add_problem_options
from optree.cli.options.trees import tree_from
from optree.cli.saving import Merit, save
from optree.formats.writing import RENDERERS, export_tree, format_for, format_named


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", type=read, metavar="TREE", help="a tree in any format")
    add(
        "-f",
        "--format",
        type=format_named,
        choices=RENDERERS,
        help="by default, chosen by the name of the output",
    )
    add_output(parser, "where to write (default: standard output)")
    add_problem_options(parser, tables=True)


def run(args: Namespace) -> int:
    kind = args.format or format_for(args.output)
    tree = tree_from(args, args.tree)
    text = export_tree(tree, kind)
    if args.output is None:
        sys.stdout.buffer.write(text.encode())
    else:
        print(f"wrote {save(args.output, text, Merit.of(tree))}")
    return 0
