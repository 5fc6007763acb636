"""The codes of a peg game as numbers, from which the engine finds its symmetries."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from optree.words.game import Game
from optree.words.rules.tile_arrays import letters_of

# What ext/words/pegs/ has room for. A larger game goes without symmetry.
MOST_POINTS = 64  # places and symbols together
MOST_PEGS = 128  # places times symbols
MOST_VALUES = 2**22  # rows of symbols, whether they are codes or not


def has_every_code(game: Game) -> bool:
    """Whether the answers and the guesses are all the codes, with repeated symbols or without."""
    if not game.rules.has_pegs or game.answers != game.guesses:
        return False
    codes = game.guesses
    places, symbols = len(codes[0]), len(set("".join(codes)))
    values = symbols**places
    if places + symbols > MOST_POINTS or places * symbols > MOST_PEGS or values > MOST_VALUES:
        return False
    return len(codes) == values or (
        len(codes) == math.perm(symbols, places) and all(len({*code}) == places for code in codes)
    )


def numbered(codes: Sequence[str], game: Game) -> NDArray[np.intp]:
    """The symbol in each place of each of these codes, as its place in the game's alphabet."""
    alphabet = np.array(sorted(map(ord, set("".join(game.guesses)))))
    return alphabet.searchsorted(letters_of(codes))
