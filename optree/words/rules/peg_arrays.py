"""The peg rules for whole lists at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.tile_arrays import letters_of

BLOCK = 2**18  # replies that are added up at a time, so that they stay in the cache


def reply_table(answers: Sequence[str], guesses: Sequence[str]) -> NDArray[np.uint8]:
    """Replies as exact * (length + 1) + misplaced, [answer, guess].

    That is `length` for each exact peg plus 1 for each shared one. So an answer's row is the sum
    of a row for its symbols and one for each of its halves, and many answers share each of those.
    """
    hidden, guessed = letters_of(answers), letters_of(guesses)
    length = guessed.shape[1]
    bags, bag_of = _distinct(np.sort(hidden, axis=1))
    shared = np.zeros((len(bags), len(guesses)), np.uint8)
    for symbol in np.unique(bags):
        copies = [(codes == symbol).sum(axis=1, dtype=np.uint8) for codes in (bags, guessed)]
        shared += np.minimum.outer(*copies)
    parts = []
    for places in np.array_split(range(length), min(length, 2)):
        halves, half_of = _distinct(hidden[:, places])
        exact = np.zeros((len(halves), len(guesses)), np.uint8)
        for symbols, place in zip(halves.T, places, strict=True):
            exact += np.equal.outer(symbols, guessed[:, place]) * np.uint8(length)
        parts.append((exact, half_of))

    table = np.empty((len(answers), len(guesses)), np.uint8)
    step = 1 + BLOCK // max(1, len(guesses))
    for first in range(0, len(answers), step):
        rows = slice(first, first + step)
        table[rows] = shared[bag_of[rows]]
        for exact, half_of in parts:
            table[rows] += exact[half_of[rows]]
    return table


def _distinct(rows: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """The distinct rows, and which of them each row is."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, firsts, numbers = np.unique(whole, return_index=True, return_inverse=True)
    return rows[firsts], numbers
