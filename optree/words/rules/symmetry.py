"""Guesses that are equal by symmetry in a peg game, so that the search tries one of each.

Why it is sound. Permute the places, and rename the symbols, in a guess and an answer alike: both
counts of the reply stay as they were. If the list holds every code, such a symmetry maps the list
onto itself. If it also fixes each guess played so far, it keeps every reply so far, and so maps
the candidates, and the legal guesses, onto themselves. It then turns any tree that opens with one
word into a tree that opens with that word's image and wins as many answers on each guess. So the
two words cost the same, provided that all answers weigh the same.

Each symmetry that fixes the played guesses is a *renaming* of played symbols, with the move of
places that undoes it, followed by *swaps*: of two unplayed symbols, or of two places that held
the same symbol in every guess.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.tile_arrays import letters_of

_Column = tuple[int, ...]  # the symbols that the played guesses have in one place


def representatives(played: Sequence[str], words: Sequence[str]) -> list[str] | None:
    """The first of each class of the sorted `words`, or None unless they are all the codes."""
    letters = letters_of(words)
    alphabet = np.unique(letters[:, 0])
    if not np.isin(letters, alphabet).all() or not {*"".join(played)} <= {*map(chr, alphabet)}:
        return None
    codes = alphabet.searchsorted(letters)
    symbols, length = len(alphabet), letters.shape[1]
    if not _is_complete(codes, symbols):
        return None
    columns = [
        tuple(alphabet.searchsorted([ord(guess[place]) for guess in played]).tolist())
        for place in range(length)
    ]
    place_values = symbols ** np.arange(length)[::-1]
    values = codes @ place_values

    def images(
        rows: NDArray[np.intp], names: dict[int, int], moves: dict[int, int]
    ) -> NDArray[np.intp]:
        renamed = np.array([names.get(symbol, symbol) for symbol in range(symbols)])[rows]
        moved = place_values[[moves.get(place, place) for place in range(length)]]
        return np.asarray(values.searchsorted(renamed @ moved))

    unplayed = sorted(set(range(symbols)).difference(*columns))
    swaps = [images(codes, {a: b, b: a}, {}) for a, b in pairwise(unplayed)]
    for column in set(columns):
        twins = [place for place in range(length) if columns[place] == column]
        swaps += [images(codes, {}, {a: b, b: a}) for a, b in pairwise(twins)]
    first_by_swaps = _first_reached(swaps, len(words))
    kept = np.flatnonzero(first_by_swaps == np.arange(len(words)))
    for names, moves in _renamings(columns, {}, {}):
        kept = kept[first_by_swaps[images(codes[kept], names, moves)] >= kept]
    return [words[index] for index in kept.tolist()]


def _is_complete(codes: NDArray[np.intp], symbols: int) -> bool:
    """Whether these distinct codes are all that there are, with repeated symbols or without."""
    count, length = codes.shape
    if count == symbols**length:
        return True
    return count == math.perm(symbols, length) and bool(np.diff(np.sort(codes)).all())


def _first_reached(swaps: Sequence[NDArray[np.intp]], count: int) -> NDArray[np.intp]:
    """For each word, the first one that some series of swaps turns it into."""
    first = np.arange(count)
    while True:
        before = first
        for image in swaps:
            first = np.minimum(first, first[image])
        if np.array_equal(first, before):
            return first
        first = first[first]


def _renamings(
    columns: Sequence[_Column], names: dict[int, int], moves: dict[int, int]
) -> Iterator[tuple[dict[int, int], dict[int, int]]]:
    """Each way to go on from `names` and `moves` so that every column lands on its new spelling."""
    place = len(moves)
    if place == len(columns):
        yield names, moves
        return
    # One place for each distinct column is enough: swaps reach its twins.
    vacant = {column: p for p, column in enumerate(columns) if p not in moves.values()}
    for column, target in vacant.items():
        pairs = {*names.items(), *zip(columns[place], column, strict=True)}
        if len(pairs) == len(dict(pairs)) == len({new for _, new in pairs}):
            yield from _renamings(columns, dict(pairs), moves | {place: target})
