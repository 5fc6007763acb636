"""Wordle's rules: one tile to a letter, green, yellow or grey."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.model.kind import Row
from optree.words.rules.base import Questions, Rules, SameTiles
from optree.words.rules.notation import read_colours

if TYPE_CHECKING:
    from numpy.typing import NDArray

COLOURINGS = ("wordle", "simple")


@dataclass(frozen=True)
class Tiles(Rules):
    """Under `wordle`, each letter of the answer colours one tile at most, greens first.

    Under `simple`, every misplaced letter that the answer has is yellow.
    """

    name: str = "wordle"
    same_tiles: SameTiles = ()
    modes = ("normal", "hard", "strict")
    has_colours = True
    asks_what_it_holds = True

    def __post_init__(self) -> None:
        folded = dict(self.same_tiles)
        if any(len(a) != 1 or len(b) != 1 or b in folded for a, b in self.same_tiles):
            raise InputError("a folded letter must count as one letter, which is not folded itself")

    def tiles(self, word: str) -> str:
        return word.translate(self._folding) if self.same_tiles else word

    @cached_property
    def _folding(self) -> dict[int, str]:
        return {ord(letter): tile for letter, tile in self.same_tiles}

    def _all_tiles(self, words: Sequence[str]) -> Sequence[str]:
        return [self.tiles(word) for word in words] if self.same_tiles else words

    def reply(self, guess: str, answer: str) -> str:
        if self.same_tiles:
            guess, answer = self.tiles(guess), self.tiles(answer)
        return _colours(guess, answer, self.name == "simple")

    def read_reply(self, text: str, guess: str) -> str:
        reply = read_colours(text, len(guess))
        if reason := self._impossibility(self.tiles(guess), reply):
            raise InputError(f"impossible colours {guess}:{reply}: {reason}")
        return reply

    def _impossibility(self, guess: str, reply: str) -> str | None:
        """Why no string of letters at all gives this reply, or None if one does.

        A yellow needs a tile that is not green and shows another letter. Two different letters
        can use every such tile between them, so it is enough to check each letter alone.
        """
        tiles = list(zip(guess, reply, strict=True))
        for letter in dict.fromkeys(guess):
            colours = "".join(colour for shown, colour in tiles if shown == letter)
            needed = colours.count("Y")
            if self.name == "simple":
                if "B" in colours and colours.strip("B"):
                    return f"{letter!r} is both grey and coloured"
                needed = 0 if "G" in colours else min(needed, 1)
            elif "BY" in colours.replace("G", ""):
                return f"a grey {letter!r} comes before a yellow one"
            if needed > sum(shown != letter and colour != "G" for shown, colour in tiles):
                return f"no place is left for the yellow {letter!r}"
        return None

    def hard_objection(self, guess: str, row: Row) -> str | None:
        guess = self.tiles(guess)
        tiles = list(zip(self.tiles(row.guess), row.reply, strict=True))
        for place, (letter, colour) in enumerate(tiles):
            if colour == "G" and guess[place] != letter:
                return f"letter {place + 1} must be {letter!r}"
        for letter, shown in Counter(letter for letter, colour in tiles if colour != "B").items():
            if letter not in guess:
                return f"it must contain {letter!r}"
            if self.name == "wordle" and guess.count(letter) < shown:
                copies = f"a second {letter!r}" if shown == 2 else f"{letter!r} {shown} times"
                return f"it needs {copies}"
        return None

    def table(self, answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
        from optree.words.rules.tile_arrays import reply_table

        answers, guesses = self._all_tiles(answers), self._all_tiles(guesses)
        return reply_table(answers, guesses, simple=self.name == "simple")

    def questions(self, words: Sequence[str]) -> Questions:
        from optree.words.rules.tile_arrays import letter_questions

        return letter_questions(self._all_tiles(words), simple=self.name == "simple")


@lru_cache(2**15)  # a tree is walked several times between the search and the file
def _colours(guess: str, answer: str, simple: bool) -> str:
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
