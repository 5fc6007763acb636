"""A tree as the games that it plays, one for each answer. The line-based formats hold these."""

from collections.abc import Iterator

from optree.check.replay import NotAStrategy, Rows, position
from optree.errors import InputError
from optree.io.text import note, shown
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.model.weights import MOST_GUESSES
from optree.stored.strict_json import TOO_DEEP
from optree.words.game import Game

UNKNOWN_FORMAT = (
    "not a tree in any format that optree reads (its own JSON, Selby's .tree text, "
    'a line of guesses for each answer, or Olson\'s JSON with "guess" and "map")'
)


class Paths:
    """A tree that is being put together from lines."""

    def __init__(self) -> None:
        self._guesses: dict[Rows, tuple[str, int]] = {}

    def add(self, rows: Rows, guess: str, line: int) -> None:
        """Record that `line` plays `guess` after `rows`, which have been added before."""
        if len(rows) >= MOST_GUESSES:
            raise InputError(f"line {line}: {TOO_DEEP}")
        earlier, earlier_line = self._guesses.setdefault(rows, (guess, line))
        if earlier != guess:
            raise NotAStrategy(
                f"{position(rows)}: line {earlier_line} plays {shown(earlier)}, "
                f"but line {line} plays {shown(guess)}"
            )

    def root(self) -> Node:
        branches: dict[Rows, dict[str, Node]] = {rows: {} for rows in self._guesses}
        for rows, (guess, _) in self._guesses.items():
            if rows:
                branches[rows[:-1]][rows[-1][1]] = Node(guess, branches[rows])
        return Node(self._guesses[()][0], branches[()])


def repeats_rows(opener: str, problem: Problem) -> bool:
    """Whether a file with no turn numbers begins with the `after` rows, and not after them.

    A guess is only played twice if the problem names it, or if wasting a turn can pay.
    """
    if not problem.after or opener != problem.after[0].guess:
        return False
    return problem.weights.rising and opener not in (*problem.start, *(problem.openers or ()))


def past_rows(root: Node, rows: Rows) -> Node:
    """The part of a tree that follows `rows`, with which it must begin."""
    for count, (guess, reply) in enumerate(rows):
        if root.guess != guess:
            place = position(rows[:count])
            raise InputError(f"{place}: the tree plays {shown(root.guess)}, not {guess} of --after")
        if reply not in root.next:
            raise InputError(f"the tree has no guess {position(rows[: count + 1])}")
        root = root.next[reply]
    if rows:
        note(f"the tree begins with the rows of --after, so it was read {position(rows)}")
    return root


def games_of(tree: Tree) -> Iterator[tuple[str, Rows]]:
    """Each answer, with the rows that the tree plays against it."""
    for answer in tree.problem.candidates:
        yield answer, tree.path(answer)[len(tree.problem.after) :]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments."""
    for number, line in enumerate(text.split("\n"), 1):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def require_tiles(problem: Problem, what: str) -> None:
    if not Game.of(problem, what).rules.has_colours:
        raise InputError(f"{what} holds coloured tiles only, which this game does not have")
