"""The options that `play`, `game`, `analyze` and `candidates` share."""

import math
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence

from optree.cli.files import read
from optree.cli.options.problem import add_game_options, add_problem_options
from optree.errors import InputError
from optree.io.display import counted
from optree.io.terminal import END_OF_INPUT, command_line
from optree.io.text import read_text
from optree.model.problem import MODES
from optree.model.weights import NAMES
from optree.words.rules.notation import grid_rows

OWN_TREE = "my-tree.json"
_LARGEST_SHARE = 2**20


def add_contrast_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--high-contrast", action="store_true", help="orange for green, and blue for yellow"
    )


def add_free_play_options(parser: ArgumentParser) -> None:
    """For `problem_from`, where a person chooses every guess and so nothing restricts them."""
    add_game_options(parser)
    add = parser.add_argument_group("the problem").add_argument
    add("--mode", choices=MODES, help="which guesses are legal (default normal)")
    add("--weights", metavar="W", help=f"what makes a guess best: numbers, or one of {NAMES}")
    add("--max-guesses", type=int, metavar="N", help="the number of guesses for named weights")
    parser.set_defaults(guess_from=None, start=None, openers=None, after=[])


def add_time_limit(parser: ArgumentParser, default: float, scope: str) -> None:
    text = f"for {scope} (default {default:g})"
    parser.add_argument("--time-limit", type=seconds, default=default, metavar="SECONDS", help=text)


def add_share_option(parser: ArgumentParser) -> None:
    text = "share text, whose rows are the replies to the bare words (- to paste it)"
    parser.add_argument("--share", type=read, metavar="FILE", help=text)


def read_share(path: str) -> str:
    if path != "-":
        return read_text(path, _LARGEST_SHARE)
    if sys.stdin and sys.stdin.isatty():
        print(f"Paste the grid, then press Enter and {END_OF_INPUT}.", file=sys.stderr)
    return sys.stdin.read(_LARGEST_SHARE) if sys.stdin else ""


def shared_rows(words: Sequence[str], share: str) -> list[tuple[str, str]]:
    """Each word with its row of the grid. The last rows may go without."""
    replies = grid_rows(share)
    if not 1 <= len(words) <= len(replies):
        rows = counted(len(replies), "row")
        raise InputError(f"the share text has {rows} of colours, for {counted(len(words), 'word')}")
    return list(zip(words, replies, strict=False))


def solve_command(args: Namespace) -> str:
    """The command that solves the problem of these options, and saves it as OWN_TREE."""
    parser = ArgumentParser()
    add_problem_options(parser)
    words = ["optree", "solve"]
    for name, default in vars(parser.parse_args([])).items():
        if (value := getattr(args, name, default)) != default:
            flag = f"--{name.replace('_', '-')}"
            for each in value if isinstance(value, list) else [value]:
                words += [flag] if each is True else [flag, str(each)]
    return command_line([*words, "-o", OWN_TREE])


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)
