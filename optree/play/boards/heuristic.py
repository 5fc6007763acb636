"""A guess for several boards, by a rule that looks one guess ahead. It proves nothing.

Each open board needs the guess that wins it, and the others are misses. The rule estimates the
misses that each board would still need alone, and takes off the chance of a win now. It adds a
little if no board would be down to one word, as playing such a word is a free look at the others.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree.model.problem import Problem
from optree.play.board import Board
from optree.words.search.positions import Positions

_NO_FREE_LOOK = 0.25  # guesses
_TIE = 1e-9  # so that the last bit of a machine's logarithm never picks a guess
_REMEMBERED = 256  # sets of candidates


class _Forecast(NamedTuple):
    """What each guess would do on one board."""

    win: NDArray[np.float64]  # its chance
    settled: NDArray[np.float64]  # the chance that it leaves one word, and does not win
    misses: NDArray[np.float64]  # those that are expected after it


class Heuristic:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem.at(())
        self._positions = Positions(self._problem)
        self._forecast = lru_cache(_REMEMBERED)(self._work_out)

    def guess(self, boards: Sequence[Board]) -> str:
        """The guess for these open boards. Ties go to the first in the alphabet."""
        for board in boards:
            if len(board.candidates) == 1:
                return board.candidates[0]  # it has to be played, and tells most if it is now
        win, settled, misses = np.stack([self._forecast(b.candidates) for b in boards], axis=1)
        scores = (misses - win).sum(axis=0) + _NO_FREE_LOOK * (1 - settled).prod(axis=0)
        problem, positions = self._problem, self._positions
        if problem.weights.max_guesses - len(boards[0].rows) <= len(boards):
            scores = -win.sum(axis=0)  # one more miss loses the game
        if problem.guess_from != "allowed":
            pool = {word for board in boards for word in board.candidates}
            pool.update(problem.game.answers if problem.guess_from == "answers" else ())
            scores[~np.isin(positions.root.legal, positions.indexes(pool))] = np.inf
        return positions.words[np.argmax(scores <= scores.min() + _TIE)]

    def _work_out(self, candidates: tuple[str, ...]) -> _Forecast:
        positions, game = self._positions, self._problem.game
        if candidates[0] not in game.weight_of:  # no listed answer fits this board
            unlisted = replace(game, answers=candidates, answer_weights=None, name=None)
            positions = Positions(Problem(unlisted))
        weights = [game.whole_weight_of.get(word, 0) for word in candidates]
        weights = weights if any(weights) else [1] * len(weights)
        total, even = sum(weights), len(set(weights)) == 1
        chances = np.array([weight / total for weight in weights])
        words, guesses = positions.indexes(candidates), positions.root.legal
        alone = _misses_alone(len(words))
        by_chance = positions.groups(words, guesses, chances)
        settled, misses = [], []
        for groups in positions.groups(words, guesses):
            chance = groups.sizes / len(words) if even else next(by_chance).sizes
            settled.append(groups.total(chance * (groups.sizes == 1)))
            misses.append(groups.total(chance * alone[groups.sizes]))
        win = np.zeros(len(guesses))
        win[words] = chances
        return _Forecast(win, np.concatenate(settled) - win, np.concatenate(misses))


def _misses_alone(most: int) -> NDArray[np.float64]:
    """By the number of candidates. The curve is exact for 1 and 2, and near for Wordle's 2,315."""
    return np.asarray(0.5 * np.log2(np.maximum(np.arange(most + 1), 1)) ** 0.65)
