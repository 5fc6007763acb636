"""The setter's side: chances for the answers, and the weighted problem that they make."""

from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from optree.model.problem import Problem
from optree.words.game import Game
from optree.words.search.positions import Positions

Floats = NDArray[np.float64]


class Setter:
    """Numbers the kinds of answer. The setter gives each kind a chance, which its answers share.

    Each candidate is a kind of its own, unless every permutation of the places and the symbols
    maps the problem onto itself. Then codes with the same repeats, like 1123 and 5456, are a kind.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, game = problem, Game.of(problem)
        is_free = not (problem.start or problem.after or problem.openers)
        can_permute = is_free and game.rules.has_pegs and game.answers == game.guesses
        distinct = game.rules.representatives((), game.guesses) if can_permute else None
        self.is_symmetric = distinct is not None
        self.openers = list(distinct or problem.first_guesses())
        numbers: dict[object, int] = {}
        self.kind_of = {
            word: numbers.setdefault(_repeats(word) if distinct else word, len(numbers))
            for word in problem.candidates
        }
        self._kinds = np.array([*self.kind_of.values()])
        self.sizes = np.bincount(self._kinds)
        self._positions = Positions(problem)

    def rounded(self, chances: Floats, total: int) -> list[int]:
        """A whole weight for the answers of each kind. All together come to about `total`."""
        weights = np.rint(chances / self.sizes * total).astype(np.int64)
        return [*map(int, weights // np.gcd.reduce(weights))]

    def chances(self, weights: list[int]) -> Floats:
        masses = np.array(weights, np.float64) * self.sizes
        return np.asarray(masses / masses.sum())

    def by_answer(self, weights: list[int]) -> dict[str, int]:
        """The weight of every answer of the game. It is 0 if the `after` rows rule it out."""
        weighted = {word: weights[kind] for word, kind in self.kind_of.items()}
        return dict.fromkeys(self.problem.game.answers, 0) | weighted

    def weighted(self, weights: list[int]) -> Problem:
        """The problem of finding the best tree against these weights."""
        masses = tuple(self.by_answer(weights).values())
        kept = None if set(masses) == {1} else masses
        return self.problem.replace(game=replace(self.problem.game, answer_weights=kept, name=None))

    def promising(self, weights: list[int], openers: list[str]) -> list[str]:
        """The openers by the entropy of their reply, highest first."""
        positions, chances = self._positions, (self.chances(weights) / self.sizes)[self._kinds]
        batches = positions.groups(
            positions.root.candidates[chances > 0], positions.indexes(openers), chances[chances > 0]
        )
        scores = np.concatenate([each.total(each.sizes * np.log(each.sizes)) for each in batches])
        return [openers[place] for place in np.argsort(scores, kind="stable")]


def _repeats(code: str) -> tuple[int, ...]:
    return tuple(sorted(Counter(code).values()))
