"""The boards of one game, and the next guess for them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from optree.errors import InputError
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.play.advice import Advice, Adviser, start_word
from optree.play.board import Board
from optree.play.mistypes import why_nothing_fits
from optree.words.game import Game

if TYPE_CHECKING:
    from optree.play.boards.heuristic import Heuristic

HEURISTIC = "heuristic"


class BoardsPlayer:
    """Plays `count` boards, each with an answer of its own. Boards are numbered from 1.

    The limit on guesses is that of `problem`, and is for all the boards together.
    """

    def __init__(self, problem: Problem, count: int, adviser: Adviser) -> None:
        if problem.mode != "normal":
            raise InputError(f"one guess cannot obey several boards in {problem.mode} mode")
        if problem.after or problem.openers:
            raise InputError("--after and --openers are for one board: type your rows, or --start")
        if problem.weights.max_guesses < count:
            limit = problem.weights.max_guesses
            raise InputError(f"{count} boards need more guesses than the limit of {limit}")
        self.problem, self.game, self.adviser = problem, Game.of(problem), adviser
        self._empty = (Board(problem),) * count
        self.restart()

    def restart(self) -> None:
        self.boards = self._empty
        self._advised: dict[tuple[tuple[Row, ...], ...], Advice] = {}

    @property
    def played(self) -> int:
        """The guesses so far. A board gets no more rows once it is won."""
        return max(len(board.rows) for board in self.boards)

    @property
    def open(self) -> dict[int, Board]:
        """The boards that are not won, by number."""
        return {number: board for number, board in enumerate(self.boards, 1) if not board.won}

    @property
    def over(self) -> bool:
        return all(board.over for board in self.boards)

    @property
    def trouble(self) -> str | None:
        """Why no guess can follow, if nothing fits one of the boards."""
        for number, board in self.open.items():
            if board.stuck:
                return f"board {number}: {why_nothing_fits(self.game, board.rows)}"
        return None

    @property
    def advice(self) -> Advice:
        """By a heuristic until one board is left, which is solved as any single game is."""
        if self.over or self.trouble:
            raise InputError(self.trouble or "the game is over")
        key = tuple(board.rows for board in self.boards)
        if key not in self._advised:
            self._advised[key] = self._advise(list(self.open.values()))
        return self._advised[key]

    def play(self, guess: str, replies: Sequence[str]) -> None:
        """Record a guess, with a reply for each open board."""
        reply_on = dict(zip(self.open, replies, strict=True))
        self.boards = tuple(
            board.then(guess, reply_on[number]) if number in reply_on else board
            for number, board in enumerate(self.boards, 1)
        )

    def play_against(self, answers: Sequence[str]) -> Advice:
        """Play the advice, where each board hides its one of `answers`."""
        advice = self.advice
        self.play(advice.guess, [self.game.reply(advice.guess, answers[n - 1]) for n in self.open])
        return advice

    def undo(self) -> None:
        """Take back the last guess, on every board that it was played on."""
        if not self.played:
            raise InputError("there is no row to undo")
        kept = self.played - 1
        self.boards = tuple(Board(self.problem, board.rows[:kept]) for board in self.boards)

    def correct(self, number: int, row: int, reply: str) -> None:
        """Change the reply on board `number` in one row, and keep the rows after it."""
        if number > len(self.boards):
            raise InputError(f"there is no board {number}")
        board = self.boards[number - 1].corrected(row, reply)
        if not board.won and len(board.rows) < self.played:
            raise InputError(f"board {number} has no replies after row {row}: undo back to it")
        self.boards = (*self.boards[: number - 1], board, *self.boards[number:])

    def _advise(self, boards: Sequence[Board]) -> Advice:
        if len(boards) == 1:
            return self.adviser.advise(boards[0])
        return start_word(boards[0]) or Advice(self._heuristic.guess(boards), HEURISTIC)

    @cached_property
    def _heuristic(self) -> "Heuristic":
        from optree.play.boards.heuristic import Heuristic  # it loads NumPy

        return Heuristic(self.problem)


def with_a_guess_for_each_board(problem: Problem, count: int) -> Problem:
    """The limit of the real games: one more guess for each further board. The weights are named."""
    limit = problem.weights.max_guesses + count - 1
    return problem.replace(weights=problem.weights.name, max_guesses=limit)
