"""The rules of a user's own game, held as a table of every reply.

A table is plain data, where a function is not: it goes to a cluster and into a tree file, and the
game can then be played and checked without the code that made it.
"""

from __future__ import annotations

from array import array
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from optree.errors import InputError
from optree.words.rules.base import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOST_REPLIES = 2**16
MOST_BYTES = 80 * 2**20  # so that a tree file, which holds the table as text, can still be read


@dataclass(frozen=True, repr=False)
class Tabulated(Rules):
    """`codes` numbers the `replies`, [answer, guess]: one byte each, or two with the low first."""

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    replies: tuple[str, ...]
    codes: bytes = field(hash=False)
    name = "table"

    def __post_init__(self) -> None:
        # Strict mode treats a guess as if it were the answer, and only answers have replies.
        modes = ("normal", "strict") if self.answers == self.guesses else ("normal",)
        object.__setattr__(self, "modes", modes)
        for reply in self.replies:
            if not reply or " " in reply or not reply.isprintable():
                raise InputError(f"the reply {reply[:40]!r} must be printable text with no spaces")
        if len(set(self.replies)) < len(self.replies):
            raise InputError("the table lists a reply twice")
        if len(self.codes) != len(self.answers) * len(self.guesses) * self._width:
            raise InputError("the table does not hold one reply for each answer and guess")
        for answer in self.answers:
            column = self._column(answer)
            if column.count(winning := column[self._row_of[answer]]) > 1:
                twin = next(
                    word
                    for word, code in zip(self.answers, column, strict=True)
                    if code == winning and word != answer
                )
                raise InputError(
                    f"the guess {answer!r} gets the same reply when it wins as when the answer "
                    f"is {twin!r}: a winning reply must be the answer's alone"
                )
        if any(max(self._column(guess)) >= len(self.replies) for guess in self.guesses):
            raise InputError("the table names a reply that it does not list")

    def reply(self, guess: str, answer: str) -> str:
        """A word that is not an answer gives the empty reply, and so fits no row."""
        if guess not in self._column_of:
            raise InputError(f"{guess!r} is not a guess of this game, so it has no replies")
        if answer not in self._row_of:
            return ""
        start = (self._row_of[answer] * len(self.guesses) + self._column_of[guess]) * self._width
        return self.replies[int.from_bytes(self.codes[start : start + self._width], "little")]

    def read_reply(self, text: str, guess: str) -> str:
        possible = sorted({self.reply(guess, answer) for answer in self.answers})
        typed = text.strip()
        alike = [reply for reply in possible if reply.casefold() == typed.casefold()]
        if typed in alike or len(alike) == 1:
            return typed if typed in alike else alike[0]
        some = " ".join(possible[:12]) + (" ..." if len(possible) > 12 else "")
        raise InputError(f"{text!r} is not a reply to {guess}, which can get: {some}")

    def table(self, answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
        import numpy as np

        whole = np.frombuffer(self.codes, f"<u{self._width}").reshape(len(self.answers), -1)
        rows = [self._row_of[answer] for answer in answers]
        return whole[np.ix_(rows, [self._column_of[guess] for guess in guesses])]

    def record(self) -> dict[str, Any]:
        return {"replies": list(self.replies), "table": b64encode(self.codes).decode()}

    def _column(self, guess: str) -> Sequence[int]:
        start, step = self._column_of[guess] * self._width, len(self.guesses) * self._width
        low = self.codes[start::step]
        if self._width == 1:
            return low
        return [a | b << 8 for a, b in zip(low, self.codes[start + 1 :: step], strict=True)]

    @cached_property
    def _width(self) -> int:
        return _bytes_per_code(len(self.replies))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {answer: row for row, answer in enumerate(self.answers)}

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {guess: column for column, guess in enumerate(self.guesses)}


def tabulate(
    answers: tuple[str, ...], guesses: tuple[str, ...], rows: Iterable[Iterable[object]]
) -> Tabulated:
    """The rules whose replies are `rows`: one for each answer, with a reply for each guess."""
    import numpy as np

    _require_room(len(answers) * len(guesses))
    code_of: dict[str, int] = {}
    codes = array("H")
    for answer, row in zip(answers, rows, strict=True):
        for guess, reply in zip(guesses, row, strict=True):
            if (text := _reply_text(reply)) is None:
                raise InputError(
                    f"the reply to {guess!r} when the answer is {answer!r} is {reply!r}: "
                    "it must be text, a whole number, or a tuple of them"
                )
            if (code := code_of.setdefault(text, len(code_of))) >= MOST_REPLIES:
                raise InputError(f"the game has more than {MOST_REPLIES:,} different replies")
            codes.append(code)
    width = _bytes_per_code(len(code_of))
    _require_room(len(codes) * width)
    return Tabulated(answers, guesses, tuple(code_of), np.asarray(codes, f"<u{width}").tobytes())


def _reply_text(reply: object) -> str | None:
    if isinstance(reply, str | int):
        return str(reply)
    if isinstance(reply, tuple | list):
        parts = [text for part in reply if (text := _reply_text(part)) is not None]
        return ",".join(parts) if len(parts) == len(reply) else None
    return _reply_text(reply.tolist()) if hasattr(reply, "tolist") else None  # NumPy's values


def _bytes_per_code(replies: int) -> int:
    return 1 if replies <= 256 else 2


def _require_room(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"the table of replies would pass the limit of {MOST_BYTES // 2**20} MB")
