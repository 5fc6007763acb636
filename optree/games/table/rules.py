"""A table's tests, and the outcome that each gives for each row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.games.rules import Rules
from optree.games.table.spelling import EMPTY, NO, YES, is_tick, outcome_meant
from optree.io.numbers import Cost
from optree.io.text import quoted

if TYPE_CHECKING:
    from numpy.typing import NDArray

_OUTCOMES_SHOWN = 12


@dataclass(frozen=True)
class Test:
    """`codes` has a character for each row, whose code point is its place among the `outcomes`."""

    name: str
    outcomes: tuple[str, ...]
    codes: str = field(repr=False)
    cost: Cost = 1
    asks: tuple[str, str] | None = None  # for a yes/no test made from a column: it, and the value
    tick: str | None = None  # for a column of one mark and blanks, read as yes and no: the mark

    @property
    def encoding(self) -> str:
        """The codec that makes one byte of each code, or else two with the low first."""
        return "latin-1" if len(self.outcomes) <= 256 else "utf-16-le"

    def read_outcome(self, text: str) -> str:
        """An outcome as a person types it. Yes, y, true and 1 can stand for each other."""
        if self.tick and (text == EMPTY or is_tick(text)):
            return NO if text == EMPTY else YES
        if (outcome := outcome_meant(text, self.outcomes)) is not None:
            return outcome
        some = ", ".join(self.outcomes[:_OUTCOMES_SHOWN])
        more = ", ..." if self.outcomes[_OUTCOMES_SHOWN:] else ""
        raise InputError(
            f"{quoted(text)} is not an outcome of {quoted(self.name)}, which has: {some}{more}"
        )


@dataclass(frozen=True, repr=False)
class Tests(Rules):
    rows: tuple[str, ...]
    tests: tuple[Test, ...] = field(hash=False)
    name = "tests"
    modes = ("normal",)
    has_leaves = True

    @cached_property
    def test_named(self) -> dict[str, Test]:
        return {test.name: test for test in self.tests}

    @cached_property
    def place_of(self) -> dict[str, int]:
        return {row: place for place, row in enumerate(self.rows)}

    def reply(self, guess: str, answer: str) -> str:
        test = self.test_named[guess]
        return test.outcomes[ord(test.codes[self.place_of[answer]])]

    def read_reply(self, text: str, guess: str) -> str:
        return self.test_named[guess].read_outcome(text)

    def table(self, answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
        import numpy as np

        tests = [self.test_named[guess] for guess in guesses]
        narrow = all(test.encoding == "latin-1" for test in tests)
        data = "".join(test.codes for test in tests).encode("latin-1" if narrow else "utf-16-le")
        codes = np.frombuffer(data, "u1" if narrow else "<u2").reshape(len(tests), len(self.rows))
        return codes.T[[self.place_of[answer] for answer in answers]]
