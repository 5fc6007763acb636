"""Rough figures that choose what the search tries first. No bound rests on them."""

import numpy as np
from numpy.typing import NDArray


def traits(holds: NDArray[np.bool_], guess_of: NDArray[np.intp]) -> NDArray[np.uint32]:
    """How each word answers the 32 questions that split the answers most evenly, best bit first."""
    unevenness = abs(2 * holds.take(guess_of, axis=1).sum(axis=1) - len(guess_of))
    chosen = np.argsort(unevenness, kind="stable")[:32]
    return np.asarray(2 ** (31 - np.arange(len(chosen))) @ holds[chosen], np.uint32)


def size_estimates(largest: int) -> NDArray[np.int64]:
    """Roughly the guesses that a group of each size needs, in 256ths. It only orders guesses.

    The logarithm is piecewise linear, so that every machine gets the same integers.
    """
    size = np.arange(largest + 1)
    mantissa, exponent = np.frexp(np.maximum(size, 1))
    log = (16 * (exponent - 2 + 2 * mantissa)).astype(np.int64)  # in 16ths
    return np.asarray(256 * np.maximum(2 * size - 1, 0) + size * log**2 // 64)
