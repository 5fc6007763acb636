"""Turn Alex Selby's text, leaderboard CSV or Jonathan Olson's JSON into an optree tree file.

Those formats do not say what game they are for, so the options do.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from optree.cli.options.problem import add_problem_options
from optree.cli.options.trees import require_other_file, tree_from
from optree.errors import InputError
from optree.model.cost_text import cost_text
from optree.stored.tree_file import claim


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", metavar="TREE", help="a tree in any format")
    add("-o", "--output", metavar="FILE", help="where to write (default: TREE's name with .json)")
    add_problem_options(parser)


def run(args: Namespace) -> int:
    tree = tree_from(args, args.tree)
    output = args.output
    if output is None:
        output = Path(args.tree).with_suffix(".json").name
        if Path(output).exists():
            raise InputError(f"{output} exists already: name the file to write with -o")
    require_other_file(output, args.tree)
    tree.save(output)
    cost = cost_text(tree.cost, tree.problem)
    print(f"wrote {output}: {tree.opener}, cost {cost}, {claim(tree)}")
    return 0
