"""The positions of a problem as NumPy arrays, for the searches that do not need the engine.

A word is its index in the game's sorted guesses, so the lowest index is first in the alphabet.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree.model.kind import Row
from optree.model.problem import Problem
from optree.search.replies import ReplyTable
from optree.words.game import Game
from optree.words.search.legality import Legality

Words = NDArray[np.intp]

_CELLS_AT_ONCE = 2**19


class Position(NamedTuple):
    rows: tuple[Row, ...]
    candidates: Words
    legal: Words  # under the mode alone


class Groups(NamedTuple):
    """The groups of several guesses, end to end. The winning reply makes a group too."""

    sizes: NDArray[Any]
    firsts: NDArray[np.intp]  # where each guess's groups begin

    def counts(self) -> NDArray[np.intp]:
        return np.diff(self.firsts, append=len(self.sizes))

    def largest(self) -> NDArray[Any]:
        return np.maximum.reduceat(self.sizes, self.firsts)

    def total(self, terms: NDArray[Any]) -> NDArray[Any]:
        """Each guess's sum of `terms`, which has one number for each group."""
        return np.add.reduceat(terms, self.firsts)


class Positions:
    """What may be guessed in each position of a problem, and how each guess splits it."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.game = problem, Game.of(problem)
        self.words = problem.game.guesses
        self.index = {word: index for index, word in enumerate(self.words)}
        legal = (word for word in self.words if problem.objection(word, problem.after) is None)
        self.root = Position(problem.after, self.indexes(problem.candidates), self.indexes(legal))
        self._legality = Legality(self.game.rules, self.words, problem.mode)
        self._is_answer = np.isin(np.arange(len(self.words)), self.indexes(problem.game.answers))

    def indexes(self, words: Iterable[str]) -> Words:
        return np.array([self.index[word] for word in words], np.intp)

    def spelled(self, words: Words) -> list[str]:
        return [self.words[index] for index in words.tolist()]

    def is_forced(self, position: Position) -> bool:
        """Whether `start` or `openers` names the guesses here."""
        problem = self.problem
        named = 1 if problem.openers else len(problem.start)
        return len(position.rows) - len(problem.after) < named

    def guesses(self, position: Position) -> Words:
        """The guesses that the problem allows here, in order."""
        problem = self.problem
        if self.is_forced(position):
            played = len(position.rows) - len(problem.after)
            return self.indexes([problem.start[played]] if played else problem.first_guesses())
        if problem.guess_from == "candidates":
            return position.candidates
        if problem.guess_from == "answers":
            return position.legal[self._is_answer[position.legal]]
        return position.legal

    def after(self, position: Position, row: Row, group: Words) -> Position:
        """The position once `row` is played. `group` is the candidates that fit it."""
        legal = position.legal
        if self.problem.mode == "strict" and len(legal) == len(position.candidates):
            legal = group  # only candidates are left, and the questions may be costly to build
        else:
            legal = self._legality.after(legal, self.index[row.guess], group[0])
        return Position((*position.rows, row), group, legal)

    def replies(self, candidates: Words, guesses: Words) -> NDArray[Any]:
        """The replies' labels, [guess, candidate]."""
        rows = np.searchsorted(self.root.candidates, candidates)
        return np.asarray(self._table.labels[guesses[:, None], rows])

    def groups(
        self, candidates: Words, guesses: Words, weights: NDArray[np.float64] | None = None
    ) -> Iterator[Groups]:
        """The groups of every guess, a batch at a time. With `weights`, a size is a weight."""
        count = len(candidates)
        step = max(1, _CELLS_AT_ONCE // count)
        for low in range(0, len(guesses), step):
            codes = self.replies(candidates, guesses[low : low + step])
            order = None if weights is None else codes.argsort(axis=1, kind="stable")
            # NumPy sorts 32-bit numbers with vector instructions, and bytes without.
            codes = np.sort(codes.astype(np.promote_types(codes.dtype, np.uint32)), axis=1)
            begins = np.ones(codes.shape, np.bool_)
            begins[:, 1:] = codes[:, 1:] != codes[:, :-1]
            starts = np.flatnonzero(begins)
            if weights is None:
                sizes: NDArray[Any] = np.diff(starts, append=codes.size)
            else:
                sizes = np.add.reduceat(weights[order].ravel(), starts)
            yield Groups(sizes, np.searchsorted(starts, np.arange(0, codes.size, count)))

    @cached_property
    def _table(self) -> ReplyTable:
        return ReplyTable(self.game.rules.table, self.problem.candidates, self.words)
