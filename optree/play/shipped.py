"""The first guess is the dearest to solve, and a tree that comes with optree may have it."""

from collections.abc import Iterator

from optree.formats.reading import shipped_tree
from optree.model.problem import Problem
from optree.model.tree import Tree
from optree.stored.problem_record import problem_record
from optree.stored.tree_file import read_header
from optree.words.builtin.catalogue import NAMES
from optree.words.game import Game

_MANY_ANSWERS = 500  # fewer are solved in a moment


def shipped_for(problem: Problem) -> Tree | None:
    """The shipped tree that was solved for this problem, if there is one.

    A tree that chose its opener freely also serves the problem that starts with that opener.
    """
    if problem.game.name is None or problem.after:
        return None
    wanted = problem_record(problem)
    start = wanted.pop("start")
    del wanted["objective"]  # only a name for the weights
    default = shipped_tree()
    for path in (default, *sorted({*default.parent.glob("*.json")} - {default})):
        header = read_header(path)
        if all(header.get(key) == value for key, value in wanted.items()):
            tree = Tree.load(path)
            if start in (header["start"], header["start"] or [tree.opener]):
                return tree
    return None


def borrowed_opener(problem: Problem) -> str | None:
    """For a large part of a built-in list, as `--exclude` leaves: the whole list's opener."""
    game, weights = Game.of(problem), problem.weights
    if len(game.answers) < _MANY_ANSWERS or problem.after or problem.start or problem.openers:
        return None
    for whole in wordle_lists(game):
        is_part = game.weight_of.items() < whole.weight_of.items()
        if is_part and game.guesses == whole.guesses:
            named = weights.name or weights  # named weights depend on the number of answers
            wider = problem.replace(game=whole, weights=named, max_guesses=weights.max_guesses)
            if tree := shipped_for(wider):
                return tree.opener
    return None


def wordle_lists(game: Game) -> Iterator[Game]:
    """The built-in lists for Wordle, if `game` is Wordle too: one that shares most answers."""
    for name in NAMES:
        if name.startswith("wordle") and (other := Game.named(name)).rules == game.rules:
            shared = len(other.allowed.intersection(game.answers))
            if 2 * shared > len(game.answers):
                yield other
