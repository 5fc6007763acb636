"""Rough figures that choose what the search tries first. No bound rests on them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.tile_arrays import letters_of


def traits(holds: NDArray[np.bool_], guess_of: NDArray[np.intp]) -> NDArray[np.uint32]:
    """How each word answers the 32 questions that split the answers most evenly, best bit first."""
    unevenness = abs(2 * holds.take(guess_of, axis=1).sum(axis=1) - len(guess_of))
    chosen = np.argsort(unevenness, kind="stable")[:32]
    return np.asarray(2 ** (31 - np.arange(len(chosen))) @ holds[chosen], np.uint32)


def families(answers: Sequence[str]) -> NDArray[np.intp]:
    """For each answer, a number for the largest set around it that differs in one place only."""
    letters = letters_of(answers)
    best_size, family = np.zeros((2, len(answers)), np.intp)
    for place in range(letters.shape[1]):
        blanked = letters.copy()
        blanked[:, place] = 0
        patterns = blanked.view(f"V{blanked.strides[0]}").ravel()
        _, numbers, sizes = np.unique(patterns, return_inverse=True, return_counts=True)
        larger = sizes[numbers] > best_size
        best_size[larger], family[larger] = (
            sizes[numbers][larger],
            (numbers + place * 2**16)[larger],
        )
    return np.asarray(np.unique(family, return_inverse=True)[1])


def size_estimates(largest: int) -> NDArray[np.int64]:
    """Roughly the guesses that a group of each size needs, in 256ths. It only orders guesses.

    The logarithm is piecewise linear, so that every machine gets the same integers.
    """
    size = np.arange(largest + 1)
    mantissa, exponent = np.frexp(np.maximum(size, 1))
    log = (16 * (exponent - 2 + 2 * mantissa)).astype(np.int64)  # in 16ths
    return np.asarray(256 * np.maximum(2 * size - 1, 0) + size * log**2 // 64)
