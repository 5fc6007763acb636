"""The `optree` command. Each subcommand is a module here, with `configure` and `run`."""

import argparse
import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from optree.cli.files import guard_files
from optree.cli.streams import guard_streams, require_output_written
from optree.errors import InputError
from optree.io import signals

COMMANDS = {
    "start here": {
        "solve": "find the best strategy, prove it, and write solver.json",
        "play": "get the next guess for a game that you are playing",
    },
    "study strategies": {
        "rank": "rank openers by their exact cost",
        "compare": "set trees, cost functions and greedy rules side by side",
        "score": "play a tree against another list, prior or weights",
        "analyze": "split a finished game into skill and luck",
        "absurdle": "find the shortest win against an adversary",
        "equilibrium": "find the best random play against a setter who knows it",
    },
    "check results": {
        "check": "replay every answer through a tree",
        "verify": "check a certificate that no tree is cheaper",
    },
    "play and explore": {
        "game": "play against a hidden word",
        "candidates": "list the words that fit some rows",
        "page": "write a tree as one web page",
        "ladder": "find a word ladder, or write the daily puzzle",
    },
    "lists and files": {
        "games": "list the built-in games",
        "words": "build a word list from a dictionary",
        "export": "write a tree in another format",
        "import": "read a tree from another format",
    },
}
_SUMMARIES = {name: text for group in COMMANDS.values() for name, text in group.items()}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        require_output_written()  # the text of --help
        super().exit(status, message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command.

    Exit status: 0 success, 1 no tree or a failed check, 2 an error, 128 + a signal that stopped it.
    """
    # optree does no linear algebra, and starting BLAS's threads is slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and trees make many objects and almost no cycles, so collect seldom, and not at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    warnings.formatwarning = lambda message, *_: f"optree: {message}\n"
    guard_streams()
    status = 0
    try:
        with signals.all_as_ctrl_c():
            status = _dispatch(sys.argv[1:] if argv is None else argv)
            require_output_written()
    except InputError as error:
        print(f"optree: {error}", file=sys.stderr)
        status = status if status == signals.INTERRUPTED else 2  # a hang-up takes the terminal too
    except MemoryError:
        print("optree: out of memory (--memory sets a limit for a search)", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith("optree._"):
            raise
        print("optree: the compiled engine is missing: install optree again", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        status = signals.INTERRUPTED
    except BrokenPipeError:
        return 141  # the reader has left, as `head` does
    if status != signals.INTERRUPTED:
        return status
    if argv is None:  # this is the program itself, and not a call from another
        signals.ignore_all()
    return signals.exit_status()


def _dispatch(argv: Sequence[str]) -> int:
    if not argv or argv[0] in ("-h", "--help"):
        print(_overview())
        return 0
    name, *rest = argv
    if name == "--version":
        from importlib.metadata import version

        print("optree", version("optree-search"))
        return 0
    if name not in _SUMMARIES:
        raise InputError(f"unknown command {name!r} (see optree --help)")
    command = import_module(f"optree.cli.{'import_' if name == 'import' else name}")
    parser = _Parser(prog=f"optree {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    args = parser.parse_intermixed_args(rest)
    if hasattr(command, "name_files"):
        command.name_files(args)
    guard_files(args)
    return int(command.run(args))


def _overview() -> str:
    from optree.io.display import aligned

    rows = [row for group in COMMANDS.values() for row in group.items()]
    table = iter(aligned(rows, "<<").splitlines())
    lines = ["usage: optree COMMAND [options]", "", "An exact solver for Wordle and games like it."]
    for title, group in COMMANDS.items():
        lines += ["", f"{title}:", *(f"  {next(table)}" for _ in group)]
    return "\n".join([*lines, "", "optree COMMAND --help shows a command's options."])
