"""The peg rules for whole lists at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.tile_arrays import letters_of

BLOCK = 2**18  # replies that are added up at a time, so that they stay in the cache
SPARE_PART = 8  # the shared rows take at most one part in this many of the table's memory


def reply_table(answers: Sequence[str], guesses: Sequence[str]) -> NDArray[np.uint8]:
    """Replies as exact * (length + 1) + misplaced, [answer, guess].

    That is `length` for each exact peg plus 1 for each shared one. So an answer's row is the sum
    of a row for its symbols and one for each of its halves, and many answers share each of those.
    """
    hidden, guessed = letters_of(answers), letters_of(guesses)
    length = guessed.shape[1]
    bags, bag_of = _distinct(np.sort(hidden, axis=1))
    sides = np.array_split(range(length), min(length, 2))
    halves = [(places, *_distinct(hidden[:, places])) for places in sides]
    shared_rows = len(bags) + sum(len(distinct) for _, distinct, _ in halves)
    width = 1 + len(guesses) * len(answers) // max(1, SPARE_PART * shared_rows)

    table = np.empty((len(answers), len(guesses)), np.uint8)
    for left in range(0, len(guesses), width):
        some, strip = guessed[left : left + width], table[:, left : left + width]
        shared = _shared(bags, some)
        parts = [(length * _exact(half, some[:, places]), of) for places, half, of in halves]
        step = 1 + BLOCK // len(some)
        for rows in (slice(first, first + step) for first in range(0, len(answers), step)):
            strip[rows] = shared[bag_of[rows]]
            for exact, half_of in parts:
                strip[rows] += exact[half_of[rows]]
    return table


def _shared(hidden: NDArray[np.uint32], guessed: NDArray[np.uint32]) -> NDArray[np.uint8]:
    shared = np.zeros((len(hidden), len(guessed)), np.uint8)
    for symbol in set(hidden.ravel().tolist()):  # np.unique would import numpy.ma, which is slow
        copies = [(codes == symbol).sum(axis=1, dtype=np.uint8) for codes in (hidden, guessed)]
        shared += np.minimum.outer(*copies)
    return shared


def _exact(hidden: NDArray[np.uint32], guessed: NDArray[np.uint32]) -> NDArray[np.uint8]:
    exact = np.zeros((len(hidden), len(guessed)), np.uint8)
    for place in range(hidden.shape[1]):
        exact += np.equal.outer(hidden[:, place], guessed[:, place])
    return exact


def _distinct(rows: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """The distinct rows, and which of them each row is."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, firsts, numbers = np.unique(whole, return_index=True, return_inverse=True)
    return rows[firsts], numbers
