"""The peg rules for whole lists at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.tile_arrays import letters_of


def reply_table(answers: Sequence[str], guesses: Sequence[str]) -> NDArray[np.uint8]:
    """Replies as exact * (length + 1) + misplaced, [answer, guess].

    That is `length` for each exact peg plus 1 for each shared one. So an answer's row is the sum
    of one row for each of its places and one for each of its symbols, and those few are shared.
    """
    guessed = letters_of(guesses)
    length = np.uint8(guessed.shape[1])

    @cache
    def exact(place: int, symbol: str) -> NDArray[np.uint8]:
        return np.asarray((guessed[:, place] == ord(symbol)) * length)

    @cache
    def shared(symbol: str, copies: int) -> NDArray[np.uint8]:
        return np.asarray((guessed == ord(symbol)).sum(axis=1, dtype=np.uint8).clip(max=copies))

    table = np.zeros((len(answers), len(guesses)), np.uint8)
    for row, answer in zip(table, answers, strict=True):
        for place, symbol in enumerate(answer):
            row += exact(place, symbol)
        for symbol, copies in Counter(answer).items():
            row += shared(symbol, copies)
    return table
