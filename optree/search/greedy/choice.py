"""What the rules for words and for tables share."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol

from numpy.typing import NDArray

from optree.errors import InputError
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.tree import Node
from optree.search.encoding import Encoding

Strategy = Callable[[Sequence[str], Sequence[str], Sequence[Row]], str]

SPLITTING = ("entropy", "expected-size", "worst-bucket", "most-parts")
STRATEGIES = (*SPLITTING, "letter-frequency")  # of every kind of problem

# Scores this close are a tie, so the last bit of a machine's logarithm never picks a guess.
_TIE = 1e-10


class Stopped(Exception):
    """A tree was given up before it was whole."""


class Grower(Protocol):
    """The greedy rules of one kind of problem. A search lends its encoding to save time."""

    strategies: ClassVar[tuple[str, ...]]

    def __init__(self, problem: Problem, encoding: Encoding | None) -> None: ...

    def grow(self, strategy: str | Strategy, go_on: Callable[[], None]) -> Node:
        """`go_on` is called at every node, and may raise Stopped."""


def first_lowest(scores: NDArray[Any]) -> int:
    best = scores.min()
    return int((scores <= best + _TIE * max(1, abs(best))).argmax())


def ask(strategy: Strategy, candidates: list[str], guesses: list[str], rows: Sequence[Row]) -> str:
    """The choice of a user's function."""
    if len(guesses) == 1:
        return guesses[0]
    guess = strategy(candidates, tuple(guesses), rows)
    if not isinstance(guess, str) or guess not in guesses:
        place = f"after {' '.join(map(str, rows))}" if rows else "as the opener"
        raise InputError(f"the strategy chose {guess!r} {place}, which is not among its guesses")
    return str(guess)
