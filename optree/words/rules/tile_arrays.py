"""The tile rules for whole lists at once."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.base import Questions

_ROWS_KEPT = 512  # long words and large alphabets have more shared rows than the table has rows


def letters_of(words: Sequence[str]) -> NDArray[np.uint32]:
    """Code points, [word, place]."""
    return np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(len(words), -1)


def reply_table(answers: Sequence[str], guesses: Sequence[str], *, simple: bool) -> NDArray[Any]:
    """Replies in base 3 (grey 0, yellow 1, green 2, first tile lowest), [answer, guess].

    The tiles that show one letter depend only on where the guess and the answer have it. So an
    answer's row is the sum of one row for each of its letters, and those few rows are shared.
    """
    guessed = letters_of(guesses)
    length = guessed.shape[1]
    dtype = np.min_scalar_type(3**length - 1)
    place_bits = (1 << np.arange(length)).astype(np.uint16)

    @lru_cache(_ROWS_KEPT)
    def places_in_guesses(letter: str) -> NDArray[np.uint16]:
        return np.asarray((guessed == ord(letter)) @ place_bits)

    @cache
    def colours(places: int) -> NDArray[Any]:
        return _colours_of_letter(places, length, simple).astype(dtype)

    @lru_cache(_ROWS_KEPT)
    def share(letter: str, places: int) -> NDArray[Any]:
        return colours(places).take(places_in_guesses(letter))

    table = np.zeros((len(answers), len(guesses)), dtype)
    for row, answer in zip(table, answers, strict=True):
        places_in_answer = dict.fromkeys(answer, 0)
        for place, letter in enumerate(answer):
            places_in_answer[letter] |= 1 << place
        for letter, places in places_in_answer.items():
            row += share(letter, places)
    return table


def _colours_of_letter(in_answer: int, length: int, simple: bool) -> NDArray[np.int64]:
    """One letter's share of the reply, for every mask of places where a guess may have it."""
    in_guess = np.arange(1 << length)[:, None] >> np.arange(length) & 1
    green = in_guess & (in_answer >> np.arange(length))
    yellow = in_guess - green
    if not simple:
        spare = in_answer.bit_count() - green.sum(axis=1, keepdims=True)
        yellow *= yellow.cumsum(axis=1) <= spare
    return np.asarray((2 * green + yellow) @ 3 ** np.arange(length))


def letter_questions(words: Sequence[str], *, simple: bool) -> Questions:
    """Each tile asks "is this letter here?" and "are there at least this many of it?"."""
    points = letters_of(words)
    letters = np.cumsum(np.bincount(points.ravel()) > 0)[points]  # the alphabet, numbered
    length = letters.shape[1]
    place = np.arange(length)
    copy = np.ones_like(letters)
    if not simple:
        copy = np.tril(letters[:, :, None] == letters[:, None, :]).sum(axis=2)
    codes = np.hstack([letters * 2 * length + place, letters * 2 * length + length + copy - 1])
    numbers = np.cumsum(np.bincount(codes.ravel()) > 0, dtype=np.int32)
    asked = numbers[codes] - 1
    # A word answers yes to exactly the questions that it asks.
    holds = np.zeros((numbers[-1], len(words)), np.bool_)
    holds[asked, np.arange(len(words))[:, None]] = True
    return Questions(holds, asked)
