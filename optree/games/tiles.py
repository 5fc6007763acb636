"""Wordle's rules: one tile to a letter, green, yellow or grey."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.games.rules import Questions, Row, Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

COLOURINGS = ("wordle", "simple")


@dataclass(frozen=True)
class Tiles(Rules):
    """Under `wordle`, each letter of the answer colours one tile at most, greens first.

    Under `simple`, every misplaced letter that the answer has is yellow.
    """

    name: str = "wordle"
    modes = ("normal", "hard", "strict")

    def reply(self, guess: str, answer: str) -> str:
        simple = self.name == "simple"
        spare = [a for g, a in zip(guess, answer, strict=True) if simple or g != a]
        tiles = ""
        for guessed, hidden in zip(guess, answer, strict=True):
            if guessed == hidden:
                tiles += "G"
            elif guessed in spare:
                tiles += "Y"
                if not simple:
                    spare.remove(guessed)
            else:
                tiles += "B"
        return tiles

    def read_reply(self, text: str, guess: str) -> str:
        reply = text.strip().upper()
        if len(reply) != len(guess) or set(reply) - set("GYB"):
            raise InputError(f"{text!r} is not {len(guess)} colours out of G, Y and B")
        return reply

    def hard_objection(self, guess: str, row: Row) -> str | None:
        tiles = list(zip(row.guess, row.reply, strict=True))
        for place, (letter, colour) in enumerate(tiles):
            if colour == "G" and guess[place] != letter:
                return f"letter {place + 1} must be {letter!r}"
        for letter, shown in Counter(letter for letter, colour in tiles if colour != "B").items():
            if letter not in guess:
                return f"it must contain {letter!r}"
            if self.name == "wordle" and guess.count(letter) < shown:
                return f"it must contain {letter!r} {shown} times"
        return None

    def table(self, answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
        from optree.games.tile_arrays import reply_table

        return reply_table(answers, guesses, simple=self.name == "simple")

    def questions(self, words: Sequence[str]) -> Questions:
        from optree.games.tile_arrays import letter_questions

        return letter_questions(words, simple=self.name == "simple")
