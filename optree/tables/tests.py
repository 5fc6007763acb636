"""A table's tests, and the outcome that each gives for each row."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field

from optree.errors import InputError
from optree.io.numbers import Cost
from optree.io.text import quoted

YES, NO = "yes", "no"
_SYNONYMS = ({YES, "y", "true", "1"}, {NO, "n", "false", "0"})
_OUTCOMES_SHOWN = 12


def folded(text: str) -> str:
    """What two spellings of one outcome have in common."""
    return unicodedata.normalize("NFC", " ".join(text.split()).casefold())


@dataclass(frozen=True)
class Test:
    """`codes` has a character for each row, whose code point is its place among the `outcomes`."""

    name: str
    outcomes: tuple[str, ...]
    codes: str = field(repr=False)
    cost: Cost = 1
    asks: tuple[str, str] | None = None  # for a yes/no test made from a column: it, and the value

    @property
    def encoding(self) -> str:
        """The codec that makes one byte of each code, or else two with the low first."""
        return "latin-1" if len(self.outcomes) <= 256 else "utf-16-le"

    def read_outcome(self, text: str) -> str:
        """An outcome as a person types it. Yes, y, true and 1 can stand for each other."""
        typed = folded(text)
        known = {folded(outcome): outcome for outcome in self.outcomes}
        if typed in known:
            return known[typed]
        if known.keys() <= set().union(*_SYNONYMS):
            meant = [known[key] for same in _SYNONYMS if typed in same for key in same & {*known}]
            if len(meant) == 1:
                return meant[0]
        some = ", ".join(self.outcomes[:_OUTCOMES_SHOWN])
        more = ", ..." if self.outcomes[_OUTCOMES_SHOWN:] else ""
        raise InputError(
            f"{quoted(text)} is not an outcome of {quoted(self.name)}, which has: {some}{more}"
        )
