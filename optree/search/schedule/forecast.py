"""How much of a proof is done. It is a guess, which only shares out time, and errs towards hope.

The first guesses of a position are the slowest to settle, as they are the best and find the memo
empty. So the first tenth of them count for about a third of the work: the square root. A guess's
groups count by the squares of their sizes.
"""

from math import sqrt

from optree.model.recursion import Recursion, unwind
from optree.search.schedule.work_tree import Choice, OpenGuesses


def share_done(guesses: OpenGuesses, closed: int) -> float:
    """From 0 to 1, for a position in which so many guesses have been searched and settled."""
    return unwind(_of_position(guesses, closed))


def _of_position(guesses: OpenGuesses, closed: int) -> Recursion[float]:
    begun = 0.0
    for choice in guesses.split:
        begun += yield _of_guess(choice)
    done = sqrt(closed) + begun * (sqrt(closed + 1) - sqrt(closed))
    return min(1, done / sqrt(closed + len(guesses.open))) if guesses.open else 1


def _of_guess(choice: Choice) -> Recursion[float]:
    done = whole = 0.0
    for group in choice.groups or ():
        whole += group.size**2
        if guesses := group.guesses:
            listed = 1 + max((other.place for other in guesses.open), default=0)
            done += group.size**2 * (yield _of_position(guesses, listed - len(guesses.open)))
        elif group.node or group.bound >= group.target:
            done += group.size**2
    return done / whole if whole else 0
