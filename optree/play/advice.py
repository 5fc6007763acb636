"""What to guess where no tree says. The search is imported when the first board is solved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from optree.errors import InputError
from optree.io.numbers import INF
from optree.model.problem import Problem
from optree.model.result import Ranking, Result
from optree.play.board import Board
from optree.play.shipped import borrowed_opener
from optree.play.shortlist import likeliest_first

if TYPE_CHECKING:
    from optree.search.api import Searches

TIME_LIMIT = 1.5  # seconds: a person is waiting
EXACT = "solved exactly"
_TRIED, _SAMPLED = 50, 500  # keeps the rule of thumb to a fraction of a second
RANKING_PATIENCE = 4  # times the limit for one guess


@dataclass(frozen=True)
class Advice:
    """A guess, and in plain words what is known about it. A tree's own guesses have no note."""

    guess: str
    note: str | None = None


class Adviser:
    """Solves the boards of one game, each in about `time_limit` seconds. Ctrl-C is passed on."""

    def __init__(self, time_limit: float = TIME_LIMIT, *, jobs: int | None = None) -> None:
        self.time_limit, self._jobs = time_limit, jobs

    @property
    def ranking_limit(self) -> float:
        return RANKING_PATIENCE * self.time_limit

    def advise(self, board: Board) -> Advice:
        """The best guess that can be found in time. There always is one."""
        try:
            return _without_a_search(board, self.time_limit) or self._searched(board)
        except ImportError:
            return _rule_of_thumb(board, "the engine cannot be imported")
        except InputError as error:
            return _rule_of_thumb(board, str(error))

    def rank(
        self, board: Board, words: Sequence[str] = (), top: int | None = None
    ) -> tuple[Problem, Ranking]:
        """The exact costs of `words`, or of the best guesses, and the problem that they are of.

        That is the board's own problem, unless all these guesses can lose and so cost inf.
        """
        own = board.to_solve(allowing=words)
        ranking = self._ranked(own, words, top)
        if not ranking.complete or any(entry.tree for entry in ranking.entries):
            return own, ranking
        problem = _for_fewest_losses(own)
        return problem, self._ranked(problem, words, top)

    @cached_property
    def _searches(self) -> Searches:
        from optree.search.api import Searches

        return Searches(for_a_player=True, jobs=self._jobs)

    def _searched(self, board: Board) -> Advice:
        problem = board.problem if board.rows == board.problem.after else board.to_solve()
        result, warning = self._solved(problem), ""
        if result.status == "infeasible":
            warning = "no guess is sure to win in time, so this one is for the fewest losses; "
            result = self._solved(_for_fewest_losses(problem))
        if result.opener is None:
            advice = _rule_of_thumb(board, f"the search found no tree in {self.time_limit:g} s")
            return Advice(advice.guess, f"{warning}{advice.note}")
        if result.tree and result.tree.problem.game.rounded_to:
            warning += "for rounded weights, "
        so_far = f"best so far after {self.time_limit:g} s, not proven"
        return Advice(result.opener, warning + (EXACT if result.status == "optimal" else so_far))

    def _solved(self, problem: Problem) -> Result:
        result = self._searches.solve(problem, time_limit=self.time_limit)
        if result.interrupted:
            raise KeyboardInterrupt
        return result

    def _ranked(self, problem: Problem, words: Sequence[str], top: int | None) -> Ranking:
        limit = self.ranking_limit
        ranking = self._searches.rank(problem, words or None, top=top, time_limit=limit)
        if ranking.interrupted:
            raise KeyboardInterrupt
        return ranking


def start_word(board: Board) -> Advice | None:
    """The next of the problem's start words, if the rows have kept to them."""
    given = board.problem
    made = tuple(row.guess for row in board.rows[len(given.after) :])
    if made == given.start[: len(made)] != given.start and board.listed:
        return Advice(given.start[len(made)], "a start word")
    return None


def _without_a_search(board: Board, time_limit: float) -> Advice | None:
    problem, weights = board.problem, board.problem.weights
    if advice := start_word(board):
        return advice
    if board.rows == problem.after:
        # The usual limit is too short to find a better opener for so many answers.
        if time_limit > TIME_LIMIT or not (borrowed := borrowed_opener(problem)):
            return None
        opener, best_for = borrowed
        return Advice(opener, f"best for {best_for}, not proven here")
    if len(board.candidates) == 1 and weights.rising and weights.of(len(board.rows) + 1) < INF:
        return Advice(board.candidates[0], EXACT)
    return None


def _rule_of_thumb(board: Board, reason: str) -> Advice:
    """Of the likeliest candidates, which every mode allows, the one that makes the most groups."""
    game, candidates = board.game, board.candidates
    sample = candidates[:: len(candidates) // _SAMPLED + 1]
    likeliest = likeliest_first(game, candidates)[:_TRIED]
    guess = max(likeliest, key=lambda guess: len({game.reply(guess, word) for word in sample}))
    return Advice(guess, f"a rule of thumb: {reason}")


def _for_fewest_losses(problem: Problem) -> Problem:
    return problem.replace(weights="fewest-losses", max_guesses=problem.weights.max_guesses)
