"""A table's tests, and the outcome that each gives for each row."""

from __future__ import annotations

from dataclasses import dataclass, field

from optree.errors import InputError
from optree.io.numbers import Cost
from optree.io.text import quoted
from optree.tables.spelling import EMPTY, NO, YES, is_tick, outcome_meant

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
