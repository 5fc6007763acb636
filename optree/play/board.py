"""The rows of a real game, which need not keep to any list."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from optree.errors import InputError
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.words.game import Game


@dataclass(frozen=True)
class Board:
    """The rows so far, from the first guess, under the game, mode and weights of `problem`."""

    problem: Problem
    rows: tuple[Row, ...] = ()
    _before: "Board | None" = field(default=None, compare=False, repr=False)

    def then(self, guess: str, reply: str) -> "Board":
        return Board(self.problem, (*self.rows, Row(guess, reply)), self)

    def corrected(self, number: int, reply: str) -> "Board":
        """With another reply, in any notation, in row `number`, counted from 1."""
        if not len(self.problem.after) < number <= len(self.rows):
            raise InputError(f"you have not typed a row {number}")
        rows = list(self.rows)
        guess = rows[number - 1].guess
        rows[number - 1] = Row(guess, self.game.rules.read_reply(reply, guess))
        if Board(self.problem, tuple(rows[:-1])).won:
            raise InputError(f"row {number} cannot be a win: there are rows after it")
        return Board(self.problem, tuple(rows))

    @property
    def game(self) -> Game:
        return Game.of(self.problem)

    @property
    def won(self) -> bool:
        return any(reply == self.game.reply(guess, guess) for guess, reply in self.rows)

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) >= self.problem.weights.max_guesses

    @property
    def stuck(self) -> bool:
        """Whether no word fits the rows, so that no guess can follow."""
        return not (self.won or self.candidates)

    @cached_property
    def listed(self) -> tuple[str, ...]:
        """The listed answers that fit."""
        if self._before:
            return tuple(self.game.fitting(self.rows[-1:], self._before.listed))
        return tuple(self.game.fitting(self.rows))

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The listed answers that fit or, if none does, the allowed words that fit."""
        return self.listed or tuple(self.game.fitting(self.rows, self.game.guesses))

    def to_solve(self, guess: str | None = None, allowing: Iterable[str] = ()) -> Problem:
        """The problem of finding the candidates, with `guess` played first if it is given.

        Its guesses include every word that was played, and those of `allowing`.
        """
        game, weights, start = self.game, self.problem.weights, [guess] if guess else []
        played = {*(row.guess for row in self.rows), *start, *allowing}
        if not played <= game.allowed:
            game = replace(game, guesses=tuple(sorted(game.allowed | played)), name=None)
        if not any(game.weight_of[word] for word in self.listed):
            # What the list held impossible has happened, so it no longer says what is likely.
            game = replace(game, answers=self.candidates, answer_weights=None, name=None)
        return self.problem.replace(
            game=game,
            # Named weights depend on the number of answers.
            weights=weights.name if weights.name and game.answers != self.game.answers else weights,
            max_guesses=weights.max_guesses,
            after=self.rows,
            start=start,
            openers=None,
        )


def known_guess(game: Game, text: str) -> str | None:
    """The guess, if the real game takes it. Wordle's list has grown since the original one."""
    with suppress(InputError):
        return game.read_guess(text)
    is_original = game.guesses == Game.named("wordle").guesses
    return known_guess(Game.named("wordle-nyt"), text) if is_original else None


def read_played(game: Game, text: str) -> str:
    """A guess made in a real game. Tiles can be coloured for any word, listed or not."""
    if not game.rules.has_colours:
        return game.read_guess(text)
    if word := known_guess(game, text):
        return word
    word, length = game.spell(text), len(game.answers[0])
    if len(word) != length:
        raise InputError(f"{text[:60]!r} is not a guess of {length} tiles")
    # A short list need not show every letter, but does show whether its words are of letters.
    symbols = alphabet(game)
    for symbol in sorted(set(game.rules.tiles(word)) - symbols):
        if not (symbol.isalpha() and game.name is None and max(symbols).isalpha()):
            raise InputError(f"{text!r} is not a guess: no word of this game has {symbol!r}")
    return word


def alphabet(game: Game) -> set[str]:
    return set(game.rules.tiles("".join(game.guesses)))
