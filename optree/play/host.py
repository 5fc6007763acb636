"""The other side of the table: hiding a word, and replying to a person's guesses."""

import random
from collections.abc import Iterator

from optree.errors import InputError
from optree.formats.shipped import shipped_for
from optree.io.display import counted
from optree.model.problem import Problem
from optree.model.weights import MOST_GUESSES
from optree.play.advice import Advice, Adviser
from optree.play.board import Board, known_guess
from optree.play.mistypes import read_answer
from optree.play.wording import how_many_left
from optree.words.game import Game
from optree.words.rules.notation import squares


def draw_answer(game: Game, seed: str | None = None) -> str:
    """An answer at random, by weight. A seed always draws the same one from the same list."""
    heaviest = max(game.whole_weight_of.values())  # a whole weight may be too large for a float
    weights = [game.whole_weight_of[word] / heaviest for word in game.answers]
    return random.Random(seed).choices(game.answers, weights)[0]


class Host:
    """One game. With no `answer`, the Absurdle adversary puts off choosing one."""

    def __init__(self, problem: Problem, answer: str | None) -> None:
        self.board = Board(problem)
        self.hints_taken = 0
        self._adviser = Adviser()
        self._answer = None if answer is None else read_answer(Game.of(problem), answer)
        self._hints = self._hints_here()

    @property
    def answer(self) -> str:
        """The hidden word, or one that the adversary could still claim."""
        return self._answer or self.board.candidates[0]

    def guess(self, text: str) -> None:
        """Play a guess. One that is unknown, or that the mode forbids, costs no turn."""
        board, game = self.board, self.board.game
        if board.over:
            raise InputError("the game is over")
        word = known_guess(game, text) or game.read_guess(text)
        if reason := board.problem.objection(word, board.rows):
            raise InputError(f"{board.problem.mode} mode forbids {word}: {reason}")
        if self._answer is None:
            from optree.study.absurdle.adversary import adversary

            reply, _ = adversary(game, word, board.candidates)
        else:
            reply = game.reply(word, self._answer)
        self.board = board.then(word, reply)
        self._hints = self._hints_here()

    def hint(self) -> str:
        """Each hint in one position gives away more than the last."""
        hint = next(self._hints, None)
        if hint is None:
            return "there are no more hints for this guess"
        self.hints_taken += 1
        return hint

    def share_text(self, title: str, *, high_contrast: bool = False) -> str:
        """The result with no letters in it, laid out as the real game shares it."""
        problem, rows = self.board.problem, self.board.rows
        limit = problem.weights.max_guesses
        heading = f"{title} {len(rows) if self.board.won else 'X'}/"
        heading += "∞" if limit == MOST_GUESSES else str(limit)
        heading += "" if problem.mode == "normal" else "*"
        if self.hints_taken:
            heading += f" ({counted(self.hints_taken, 'hint')})"
        grid = [row.reply for row in rows]
        if Game.of(problem).rules.has_colours:
            grid = [squares(reply, high_contrast=high_contrast) for reply in grid]
        return "\n".join([heading, "", *grid])

    def _hints_here(self) -> Iterator[str]:
        board = self.board
        yield how_many_left(board)
        tiles = board.game.rules.tiles
        tried = {letter for row in board.rows for letter in tiles(row.guess)}
        if untried := sorted(set(tiles(self._answer or "")) - tried):
            yield f"the answer contains {untried[0]!r}"
        if tree := None if board.rows else shipped_for(board.problem):
            advice = Advice(tree.opener, f"from a shipped {tree.status} tree")
        else:
            advice = self._adviser.advise(board)
        aim = "" if self._answer else "; as if the word were drawn at random"
        yield f"try {advice.guess} ({advice.note}{aim})"
