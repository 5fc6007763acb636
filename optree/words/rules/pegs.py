"""The rules of Mastermind and of Bulls and Cows: two counts, which do not say where."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.words.rules.base import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

_TYPED = re.compile(r"([0-9]{1,2}) *[, ] *([0-9]{1,2})|([0-9]{1,2})a *([0-9]{1,2})b")


@dataclass(frozen=True)
class Pegs(Rules):
    """A reply is `exact,misplaced`. Each peg of the answer is counted once at most."""

    name = "pegs"
    has_pegs = True

    def reply(self, guess: str, answer: str) -> str:
        exact = shared = 0
        spare = list(answer)
        for guessed, hidden in zip(guess, answer, strict=True):
            exact += guessed == hidden
            if guessed in spare:
                spare.remove(guessed)
                shared += 1
        return f"{exact},{shared - exact}"

    def read_reply(self, text: str, guess: str) -> str:
        typed = _TYPED.fullmatch(text.strip().lower())
        if not typed:
            raise InputError(f"{text!r} is not two counts, exact and misplaced, such as 1,2")
        exact, misplaced = (int(count) for count in typed.groups() if count)
        # A misplaced peg needs a place of another symbol to belong in.
        nowhere_else = len(set(guess)) == 1 or exact == len(guess) - 1
        if exact + misplaced > len(guess) or (misplaced and nowhere_else):
            raise InputError(f"no code gives {exact} exact and {misplaced} misplaced for {guess}")
        return f"{exact},{misplaced}"

    def table(self, answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
        from optree.words.rules.peg_arrays import reply_table

        return reply_table(answers, guesses)

    def representatives(self, played: Sequence[str], words: Sequence[str]) -> Sequence[str] | None:
        from optree.words.rules.symmetry import representatives

        return representatives(played, words)
