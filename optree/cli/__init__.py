"""The `optree` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from optree.cli.files import guard_files
from optree.cli.streams import guard_streams, require_output_written
from optree.errors import InputError
from optree.io import signals

COMMANDS = {  # by the folder that holds them
    "solving": {
        "solve": "find the best tree for a game or a --table, prove it, and write solver.json",
        "rank": "rank openers, or a table's first tests, by their exact cost",
    },
    "playing": {
        "play": "optree guesses: it helps with a game played elsewhere, or asks a table's tests",
        "verdict": "follow a table's tree for each row of a file of new cases",
        "game": "you guess: optree hides a word",
        "games": "list the built-in games that --game can name",
        "candidates": "list the words that fit some rows",
        "page": "write a tree as one web page",
        "ladder": "find a word ladder, or write the daily puzzle",
    },
    "studying": {
        "compare": "set trees, cost functions and greedy rules side by side",
        "score": "play a tree against another list, prior or weights",
        "analyze": "split a finished game into skill and luck",
        "absurdle": "find the shortest win against an adversary",
        "equilibrium": "find the best random play against a setter who knows it",
    },
    "checking": {
        "check": "replay a tree: is it legal and complete, and what does it cost?",
        "verify": "follow a certificate: does it prove that no tree is cheaper?",
    },
    "converting": {
        "words": "build a word list from a dictionary",
        "export": "write a tree in another format, or a table's tree as a key",
        "import": "read a tree from another format",
    },
}
_FOLDERS = {name: folder for folder, group in COMMANDS.items() for name in group}
_TITLES = {
    "solving": "solve",
    "playing": "play and explore",
    "studying": "study strategies",
    "checking": "check results",
    "converting": "convert files",
}
_ABOUT = """\
Finds optimal decision trees, and proves them optimal: for Wordle and games like it,
and for tables of objects and tests (optree solve --table faults.csv)."""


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


def module_of(command: str) -> ModuleType:
    module = "import_" if command == "import" else command
    return import_module(f"optree.cli.{_FOLDERS[command]}.{module}")


def _dispatch(argv: Sequence[str]) -> int:
    if not argv or argv[0] in ("-h", "--help"):
        print(_overview())
        return 0
    name, *rest = argv
    if name == "--version":
        from importlib.metadata import version

        print("optree", version("optree-search"))
        return 0
    if name not in _FOLDERS:
        raise InputError(f"unknown command {name!r} (see optree --help)")
    command = module_of(name)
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
    lines = ["usage: optree COMMAND [options]", "", _ABOUT]
    for folder, group in COMMANDS.items():
        lines += ["", f"{_TITLES[folder]}:", *(f"  {next(table)}" for _ in group)]
    return "\n".join([*lines, "", "optree COMMAND --help shows a command's options."])
