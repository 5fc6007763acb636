"""Set tree files, the optimal trees of several weights, and greedy rules side by side.

With nothing to compare, it shows the named objectives in normal and hard mode.

The options describe what is to be solved. Where they do not name the game, the mode, the rows or
the number of guesses, those are the first tree file's. A file that records its problem keeps it.
"""

import json
import math
import os
import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from optree.cli.files import read, written
from optree.cli.options.problem import (
    add_problem_options,
    game_from,
    given_game_options,
    openers_from,
    split_row,
)
from optree.cli.options.running import add_running_options, running_from, searching
from optree.cli.options.trees import tree_to_score
from optree.formats.reading import read_unchecked
from optree.io import signals
from optree.mixes.mix import Mix
from optree.mixes.mix_file import HoldsMix
from optree.model.kind import AnyGame
from optree.model.problem import MODES, Problem
from optree.model.tree import Tree
from optree.model.weights import NAMES, is_name
from optree.search.greedy.choice import STRATEGIES
from optree.stored.strict_json import naming
from optree.study.compare.api import compare, usual_modes
from optree.study.compare.comparison import Comparison, unused
from optree.study.compare.data import as_csv, as_json
from optree.study.compare.plot import check_plot, save_plot
from optree.study.compare.text import as_text


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "trees",
        nargs="*",
        type=read,
        metavar="TREE",
        help="a tree file, in any format that optree reads, or a mix",
    )
    add(
        "--weights",
        action="append",
        default=[],
        metavar="W",
        help=f"add an objective and its optimal tree: numbers, or one of {NAMES}; may be repeated",
    )
    add(
        "--mode",
        action="append",
        choices=MODES,
        help="which guesses are legal; repeat it to solve in several modes",
    )
    add("--afresh", action="store_true", help="search even where a proven tree comes with optree")
    add(
        "--strategy",
        action="append",
        default=[],
        choices=STRATEGIES,
        metavar="NAME",
        help=f"add a greedy tree: {', '.join(STRATEGIES)}; may be repeated",
    )
    add(
        "--frontier",
        type=int,
        metavar="N",
        help="trade the mean against the answers that need more than N guesses",
    )
    add(
        "--rescore",
        action="store_true",
        help="score trees that were made for other answers, or another prior, under this game",
    )
    add(
        "--plot",
        type=written,
        metavar="FILE",
        help="also draw it, as .png, .svg or .pdf (needs matplotlib)",
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--csv", action="store_true", help="print one CSV table")
    formats.add_argument("--json", action="store_true", help="print one JSON object")
    add_problem_options(parser, weights=False, mode=False, tables=True)
    add_running_options(parser)


def run(args: Namespace) -> int:
    if args.plot is not None:
        check_plot(args.plot)
    trees = [_read(args, path) for path in args.trees]
    model = trees[0].problem if trees else None
    if model and (args.rescore or not given_game_options(args)):
        game = game_from(args, model.game)
    else:
        game = game_from(args)
    problems = [_problem(args, game, model, weights) for weights in args.weights or ["average"]]
    is_bare = not (args.trees or args.weights or args.strategy or args.frontier is not None)
    search = partial(
        compare,
        max(problems, key=lambda problem: problem.weights.max_guesses),
        mode=args.mode or (usual_modes(problems[0]) if is_bare else ()),
        afresh=args.afresh,
        trees=dict(zip(_names(args.trees), trees, strict=True)),
        weights=[problem.weights for problem in problems if args.weights],
        strategies=args.strategy,
        frontier=args.frontier,
        rescore=args.rescore,
        **running_from(args),
    )
    with searching(search) as (comparison, _):
        hull = comparison.frontier
        try:
            _print(comparison, args)
        finally:  # the reader of the output may have left
            if args.plot is not None and (comparison.trees or (hull and hull.corners)):
                save_plot(comparison, args.plot)
    if comparison.interrupted:
        return signals.INTERRUPTED
    return 1 if comparison.unsolved or (hull and not hull.corners) else 0


def _print(comparison: Comparison, args: Namespace) -> None:
    if args.json:
        print(json.dumps(as_json(comparison)))
    elif args.csv:
        print(as_csv(comparison), end="")
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else math.inf
        print(as_text(comparison, width))


def _read(args: Namespace, path: str) -> Tree | Mix:
    def describe() -> Problem:
        unrestricted = vars(args) | {"guess_from": None, "start": None, "openers": None}
        return _problem(Namespace(**unrestricted), game_from(args), None, "average")

    try:
        if args.rescore:
            return tree_to_score(path, describe)[0]
        file = read_unchecked(path, describe)
    except HoldsMix as held:
        return held.file.mix  # `compare` replays it
    with naming(path):
        return file.believed()


def _problem(args: Namespace, game: AnyGame, model: Problem | None, weights: str) -> Problem:
    """The problem of the options, with what they leave out taken from `model`."""
    max_guesses = args.max_guesses
    if model and max_guesses is None and is_name(weights):
        max_guesses = model.weights.max_guesses
    return Problem(
        game,
        mode=args.mode[0] if args.mode else model.mode if model else "normal",
        weights=weights,
        max_guesses=max_guesses,
        guess_from=args.guess_from or "allowed",
        start=() if args.start is None else args.start,
        openers=openers_from(args, game),
        after=[split_row(text, game) for text in args.after] or (model.after if model else ()),
    )


def _names(paths: Sequence[str]) -> list[str]:
    """Each file's name, or its whole path where two share a name."""
    names = [Path(path).name for path in paths]
    chosen: list[str] = []
    for name, path in zip(names, paths, strict=True):
        text = os.fsencode(name if names.count(name) == 1 else path).decode(errors="replace")
        chosen.append(unused(text, chosen))
    return chosen
