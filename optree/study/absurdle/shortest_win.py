"""The shortest win against Absurdle's adversary, by exhaustive search.

The adversary's reply is fixed by the guess, so a strategy is one line of play. The search finds a
line, then looks for a shorter one until there is none. One bound does the pruning: if no guess
splits n candidates into more than k groups, the adversary keeps at least n / k of them, so a win
in t guesses needs n <= k ** (t - 1).
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from optree.io.running import Clock, Ending
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.study.absurdle.adversary import tie_order
from optree.words.game import Game
from optree.words.search.positions import Position, Positions, Words


@dataclass(frozen=True)
class ShortestWin:
    """`status` means what it means in a `Result`, for a cost that is the number of guesses."""

    status: str
    rows: tuple[Row, ...] | None  # the whole game, `after` rows included
    seconds: float
    nodes: int
    interrupted: bool


def shortest_win(problem: Problem, *, time_limit: float | None = None) -> ShortestWin:
    """The fewest guesses that beat the adversary. Of the weights, only their number matters."""
    clock = Clock(time_limit)
    search = _Search(problem, clock)
    root = search.positions.root
    most_groups = np.full(len(problem.game.guesses), len(root.candidates))
    best, limit = None, problem.weights.max_guesses
    finished = False
    with Ending(clock) as ending, suppress(TimeoutError):
        while rows := search.win(root, limit - len(root.rows), most_groups):
            best, limit = rows, len(rows) - 1
        finished = True
    found, not_found = ("optimal", "infeasible") if finished else ("feasible", "unknown")
    status = found if best else not_found
    win = ShortestWin(status, best, clock.seconds, search.nodes, clock.interrupted)
    return ending.deliver(win, began=best is not None)


class _Search:
    def __init__(self, problem: Problem, clock: Clock) -> None:
        self.game = Game.of(problem)
        self.mode = problem.mode
        self.positions = Positions(problem)
        self.clock = clock
        self.nodes = 0
        self.too_few: dict[tuple[bytes, bytes], int] = {}  # guesses that did not win a position

    def win(
        self, position: Position, left: int, most_groups: NDArray[np.intp]
    ) -> tuple[Row, ...] | None:
        """A won game that goes on from `position` for at most `left` guesses, if there is one.

        `most_groups[word]` is at least the number of groups that the word can make from here on.
        """
        positions, candidates = self.positions, position.candidates
        guesses, forced = positions.guesses(position), positions.is_forced(position)
        count = len(candidates)
        if left >= 1 and count == 1 and candidates[0] in guesses:
            answer = positions.words[candidates[0]]
            return (*position.rows, Row(answer, self.game.reply(answer, answer)))
        if left <= 1 or count > int(most_groups.max()) ** (left - 1):
            return None
        if left == 2:
            guesses = guesses[most_groups[guesses] >= count]
        elif not forced:
            guesses = self._one_of_each_kind(position, guesses)
        key = _packed(candidates), b"" if self.mode == "normal" else _packed(position.legal)
        if not len(guesses) or (not forced and self.too_few.get(key, 0) >= left):
            return None
        if self.clock.is_up:
            raise TimeoutError
        self.nodes += 1

        batches = [(g.counts(), g.largest()) for g in positions.groups(candidates, guesses)]
        counts, largest = map(np.concatenate, zip(*batches, strict=True))
        # After a free choice, every later guess is one of these, or equal to one by symmetry.
        most_groups = np.minimum(most_groups, count if forced else counts.max())
        most_groups[guesses] = counts
        most_kept = min(int(most_groups.max()) ** (left - 2), count if forced else count - 1)
        for choice in np.argsort(largest, kind="stable")[: np.count_nonzero(largest <= most_kept)]:
            if rows := self.win(self._played(position, guesses[choice]), left - 1, most_groups):
                return rows
        if not forced:
            self.too_few[key] = left
        return None

    def _played(self, position: Position, guess: int) -> Position:
        """The position after the adversary's reply to a guess that does not win."""
        words = self.positions.words
        others = position.candidates[position.candidates != guess]
        codes = self.positions.replies(others, np.array([guess]))[0]
        _, examples, sizes = np.unique(codes, return_index=True, return_counts=True)
        tied = {
            self.game.reply(words[guess], words[others[e]]): e
            for e in examples[sizes == sizes.max()]
        }
        reply = min(tied, key=lambda reply: tie_order(self.game, reply))
        kept = others[codes == codes[tied[reply]]]
        return self.positions.after(position, Row(words[guess], reply), kept)

    def _one_of_each_kind(self, position: Position, guesses: Words) -> Words:
        """A symmetry keeps each reply, and so the adversary's choice among replies."""
        if len(self.game.answers) < len(self.game.guesses):
            return guesses
        played = [row.guess for row in position.rows]
        kinds = self.game.rules.representatives(played, self.game.guesses)
        return guesses if kinds is None else np.intersect1d(guesses, self.positions.indexes(kinds))


def _packed(words: Words) -> bytes:
    return words.astype(np.uint32).tobytes()
