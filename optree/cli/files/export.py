"""Write a tree as Alex Selby's text, leaderboard CSV, Jonathan Olson's JSON, Graphviz or a key."""

import sys
from argparse import ArgumentParser, Namespace

from optree.cli.options.problem import add_problem_options
from optree.cli.options.trees import require_other_file, tree_from
from optree.formats.writing import RENDERERS, export_tree, format_for, format_named
from optree.io.files import write_text


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", metavar="TREE", help="a tree in any format")
    add(
        "-f",
        "--format",
        type=format_named,
        choices=RENDERERS,
        help="by default, chosen by the name of the output",
    )
    add("-o", "--output", metavar="FILE", help="where to write (default: standard output)")
    add_problem_options(parser, tables=True)


def run(args: Namespace) -> int:
    kind = args.format or format_for(args.output)
    if args.output is None:
        sys.stdout.buffer.write(export_tree(tree_from(args, args.tree), kind).encode())
    else:
        require_other_file(args.output, args.tree)
        write_text(args.output, export_tree(tree_from(args, args.tree), kind))
        print(f"wrote {args.output}")
    return 0
