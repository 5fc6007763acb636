"""What the rules for words and for tables share."""

from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import NDArray

from optree.errors import InputError
from optree.words.rules.base import Row

Strategy = Callable[[Sequence[str], Sequence[str], Sequence[Row]], str]

SPLITTING = ("entropy", "expected-size", "worst-bucket", "most-parts")

# Scores this close are a tie, so the last bit of a machine's logarithm never picks a guess.
_TIE = 1e-10


class Stopped(Exception):
    """A tree was given up before it was whole."""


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
