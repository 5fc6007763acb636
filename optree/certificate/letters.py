"""Where each answer has each letter, for ext/proof/shrinking.pxd. No bound rests on it."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree.words.search.encoding import WordEncoding

MOST_LETTERS = 64  # the commonest
PATTERNS = 256


class Letters(NamedTuple):
    present: NDArray[np.uint64]  # by answer: a bit for each of its letters
    patterns: NDArray[np.uint8]  # [answer, letter]: a number for its places, or 0 if it is absent
    guesses_with: list[int]  # by letter


def letters_in(encoding: WordEncoding) -> Letters:
    tiles = encoding.rules.tiles
    counts = Counter(letter for word in encoding.guesses for letter in dict.fromkeys(tiles(word)))
    commonest = dict(counts.most_common(MOST_LETTERS))
    column = {letter: number for number, letter in enumerate(commonest)}
    places = np.zeros((len(encoding.answers), MOST_LETTERS), np.int64)
    for answer, word in enumerate(encoding.answers):
        for place, letter in enumerate(tiles(word)):
            if letter in column:
                places[answer, column[letter]] |= 1 << place
    patterns = np.where(places, 1 + places % (PATTERNS - 1), 0).astype(np.uint8)
    present = np.packbits(places > 0, axis=1, bitorder="little").view("<u8").ravel()
    return Letters(present, patterns, list(commonest.values()))
