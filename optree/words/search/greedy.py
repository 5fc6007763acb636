"""The greedy rules for a word game."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree._splits import split_scores
from optree.io.numbers import INF
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.tree import Node
from optree.search.greedy.choice import STRATEGIES, Stopped, Strategy, ask, first_lowest
from optree.search.replies import ReplyTable
from optree.words.game import Game
from optree.words.search.encoding import WordEncoding
from optree.words.search.positions import Position, Positions, Words

_CELLS_AT_ONCE = 2**24  # between two calls of `go_on`


class _Replies(NamedTuple):
    labels: NDArray[Any]  # [row, column]
    rows: Words  # by guess
    columns: Words  # by candidate


class WordGrower:
    """For a search, it reads the table of its `encoding`, and gives up on a tree that costs inf."""

    strategies = STRATEGIES

    def __init__(self, problem: Problem, encoding: WordEncoding | None = None) -> None:
        self._problem, self._positions, self._encoding = problem, Positions(problem), encoding

    def grow(self, strategy: str | Strategy, go_on: Callable[[], None]) -> Node:
        positions, problem = self._positions, self._problem
        last = problem.weights.max_guesses
        may_lose = self._encoding is None or problem.weights.of(None) < INF

        def grow(position: Position) -> Node:
            go_on()
            candidates = positions.spelled(position.candidates)
            if callable(strategy):
                guesses = positions.spelled(positions.guesses(position))
                guess = ask(strategy, candidates, guesses, position.rows)
            else:
                guess = positions.words[self._choose(strategy, position, go_on)]
            if len(position.rows) + 1 == last:
                if not may_lose and candidates != [guess]:
                    raise Stopped
                return Node(guess)
            groups = sorted(positions.game.groups(guess, candidates).items())
            return Node(guess, {r: after(position, Row(guess, r), group) for r, group in groups})

        def after(position: Position, row: Row, group: list[str]) -> Node:
            is_forced = len(position.rows) + 1 < len(problem.after) + len(problem.start)
            if len(group) == 1 and not is_forced and not callable(strategy):
                return Node(group[0])
            return grow(positions.after(position, row, positions.indexes(group)))

        return grow(positions.root)

    def _choose(self, name: str, position: Position, go_on: Callable[[], None]) -> int:
        """Ties go to a candidate, then to the heavier, then to the first in order."""
        positions, problem = self._positions, self._problem
        candidates, guesses = position.candidates, positions.guesses(position)
        weights = [problem.game.whole_weight_of[word] for word in positions.spelled(candidates)]
        weight_of = dict(zip(candidates.tolist(), weights, strict=True))
        is_forced = positions.is_forced(position)
        can_win = guesses[np.isin(guesses, candidates)] if is_forced else candidates
        winners = np.array(sorted(can_win.tolist(), key=lambda word: -weight_of[word]), np.intp)

        is_last = len(position.rows) + 1 == problem.weights.max_guesses
        if len(winners) and (len(candidates) == 1 or is_last):
            return int(winners[0])
        if name == "letter-frequency":
            return _commonest_letters(positions, weight_of, winners if len(winners) else guesses)
        if len(winners):
            # No other word can beat a candidate that tells all the candidates apart.
            best = self._best_split(name, weight_of, winners, go_on)
            labels, rows, columns = self._replies
            if len({*labels[rows[best], columns[candidates]].tolist()}) == len(candidates):
                return best
        # Candidates come twice, but the first of equal scores wins.
        return self._best_split(name, weight_of, np.concatenate([winners, guesses]), go_on)

    def _best_split(
        self, name: str, weight_of: dict[int, int], guesses: Words, go_on: Callable[[], None]
    ) -> int:
        labels, rows, columns = self._replies
        candidates, total = np.array(list(weight_of)), sum(weight_of.values())
        weights = np.ones(len(candidates))  # in units of the mean candidate's
        if total:
            weights[:] = [weight * len(candidates) / total for weight in weight_of.values()]
        scores, step = np.empty(len(guesses)), max(1, _CELLS_AT_ONCE // len(candidates))
        for part in (slice(low, low + step) for low in range(0, len(guesses), step)):
            go_on()
            scores[part] = split_scores(
                name, labels, rows[guesses[part]], columns[candidates], weights
            )
        if name == "entropy":
            # The bonus: one bit, times the chance that the guess wins.
            bonus = np.zeros(len(rows))
            bonus[candidates] = weights
            scores -= bonus[guesses]
        return int(guesses[first_lowest(scores)])

    @cached_property
    def _replies(self) -> _Replies:
        problem, positions, encoding = self._problem, self._positions, self._encoding
        rows, columns = np.arange(len(positions.words)), np.zeros(len(positions.words), np.intp)
        if encoding:
            table, answers = encoding.table, positions.indexes(encoding.answers)
            rows[positions.indexes(encoding.guesses)] = encoding.order
        else:
            table = ReplyTable(Game.of(problem).rules.table, problem.candidates, positions.words)
            answers = positions.root.candidates
        columns[answers] = np.arange(len(answers))
        return _Replies(table.labels, rows, columns)


def _commonest_letters(positions: Positions, weight_of: dict[int, int], guesses: Words) -> int:
    frequency: Counter[tuple[int, str]] = Counter()
    for word, weight in weight_of.items():
        frequency.update(dict.fromkeys(enumerate(positions.words[word]), weight))
    scores = [sum(frequency[tile] for tile in enumerate(w)) for w in positions.spelled(guesses)]
    return int(guesses[scores.index(max(scores))])
