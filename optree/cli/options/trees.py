"""Reading a tree for a command, whose options describe its problem if its file does not."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from optree.check.replay import position
from optree.cli.options.problem import (
    game_from,
    given_game_options,
    openers_from,
    problem_from,
    split_row,
)
from optree.cli.options.table import given_table_options
from optree.errors import InputError
from optree.formats.reading import read_unchecked
from optree.io.files import FilePath
from optree.io.text import shown
from optree.model.kind import AnyGame
from optree.model.problem import Problem
from optree.model.rounding import rounded
from optree.model.tree import Tree
from optree.stored.strict_json import naming
from optree.stored.tree_file import TreeFile
from optree.tables.table import Table


def tree_from(args: Namespace, path: FilePath) -> Tree:
    """The tree in `path`, replayed and found sound."""
    file = file_from(args, path)
    with naming(path):
        return file.believed()


def file_from(args: Namespace, path: FilePath) -> TreeFile:
    """What `path` says. If it records its own problem, the options must agree with that."""
    file = read_unchecked(path, lambda: problem_from(args))
    if file.cost is not None:
        require_agreement(args, path, file.tree.problem)
    return file


def require_agreement(args: Namespace, path: FilePath, recorded: Problem) -> None:
    if clash := _contradiction(args, recorded):
        raise InputError(f"{path} records its own problem, which {clash} contradicts")


def tree_to_score(path: FilePath, describe: Callable[[], Problem]) -> tuple[Tree, bool]:
    """A tree, and whether its file records its problem. If not, it need not reach every answer."""
    file = read_unchecked(path, describe)
    with naming(path):
        if file.cost is not None:
            return file.believed(), True
        for visit in file.tree.walk():
            if visit.guess not in visit.problem.game.allowed:
                raise InputError(
                    f"{position(visit.rows)}: {shown(visit.guess)} is not an allowed guess "
                    "(name the words that the tree plays with --game or --guesses)"
                )
    return file.tree, False


def _contradiction(args: Namespace, problem: Problem) -> str | None:
    """The first option that describes another problem."""
    if not _same_game(args, problem.game):
        return " with ".join(map(_flag, given_game_options(args) + given_table_options(args)))
    given: dict[str, Any] = {
        "mode": args.mode,
        "max_guesses": args.max_guesses,
        "weights": args.weights,
        "guess_from": args.guess_from,
        "start": args.start,
        "openers": openers_from(args, problem.game),
        "after": [split_row(text, problem.game) for text in args.after] or None,
    }
    for name, value in given.items():
        if value is not None and not _leaves_unchanged(problem, name, value):
            return _flag(name)
    return None


def _leaves_unchanged(problem: Problem, name: str, value: object) -> bool:
    try:
        return (
            problem.replace(**{"max_guesses": problem.weights.max_guesses, name: value}) == problem
        )
    except InputError:
        return False


def _same_game(args: Namespace, game: AnyGame) -> bool:
    """Without --game, each option speaks for its own part of the game only."""
    if not (given_game_options(args) or given_table_options(args)):
        return True
    if isinstance(game, Table) != bool(given_table_options(args)):
        return False
    given = game_from(args, game)
    if game.rounded_to:
        given = rounded(given, game.rounded_to)
    same_lists = given.weight_of == game.weight_of and given.guesses == game.guesses
    return same_lists and given.plays_like(game)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
