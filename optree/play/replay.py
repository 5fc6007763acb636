"""A game that was played, from its guesses, its rows or both."""

from collections.abc import Iterable
from typing import NamedTuple

from optree.errors import InputError
from optree.model.problem import Problem
from optree.play.board import Board, read_played
from optree.play.mistypes import read_answer, why_nothing_fits
from optree.words.game import Game

Played = str | tuple[str, str]  # "crane", "crane:BBYBG" or ("crane", "BBYBG")


class Move(NamedTuple):
    guess: str
    reply: str | None  # None if only the guess was given


def replay(problem: Problem, played: Iterable[Played], answer: str | None = None) -> list[Board]:
    """The board before the first guess, and after each.

    The answer is by default the last guess, unless its reply says that it was not. If the answer
    is known and the guesses stop early, it is taken as the next guess.
    """
    game = Game.of(problem, "analyze")
    moves = read_moves(game, played)
    if not moves:
        raise InputError("there is no guess to analyze")
    last, reply = moves[-1]
    if answer is None and reply in (None, game.reply(last, last)):
        answer = last
    answer = None if answer is None else read_answer(game, answer)
    boards = [Board(problem)]
    for number, move in enumerate(moves, 1):
        board = boards[-1]
        if board.over:
            raise InputError(f"guess {number}, {move.guess}, comes after the end of the game")
        if reason := problem.objection(move.guess, board.rows):
            raise InputError(f"{problem.mode} mode forbids guess {number}, {move.guess}: {reason}")
        boards.append(board.then(move.guess, _reply(game, number, move, answer)))
    if boards[-1].stuck:
        raise InputError(why_nothing_fits(game, boards[-1].rows))
    if answer and not boards[-1].over:
        boards.append(boards[-1].then(answer, game.reply(answer, answer)))
    return boards


def read_moves(game: Game, played: Iterable[Played]) -> list[Move]:
    """Guesses and replies in any spelling and notation."""
    moves = []
    for number, item in enumerate(played, 1):
        text, *replies = item.split(":", 1) if isinstance(item, str) else item
        try:
            guess = read_played(game, text)
            moves.append(Move(guess, game.rules.read_reply(replies[0], guess) if replies else None))
        except InputError as error:
            raise InputError(f"row {number}: {error}") from None
    return moves


def _reply(game: Game, number: int, move: Move, answer: str | None) -> str:
    guess, given = move
    if answer is None:
        if given is None:
            raise InputError(f"guess {number}, {guess}, needs its reply, as no answer is given")
        return given
    reply = game.reply(guess, answer)
    if given not in (None, reply):
        raise InputError(
            f"row {number}, {guess}:{given}, does not fit {answer}, which gives {reply}"
        )
    return reply
