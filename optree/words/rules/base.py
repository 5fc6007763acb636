"""What a family of games must say about itself. NumPy is loaded only for tables and questions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from optree.model.kind import Row

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


SameTiles = tuple[tuple[str, str], ...]  # letters, each with the other letter that it counts as


class Questions(NamedTuple):
    """Legality as data. A guess asks yes/no questions, and its reply answers exactly those.

    Hard mode allows the words that repeat every yes so far; strict mode, every yes and every no.
    """

    holds: NDArray[np.bool_]  # [question, word]: whether that word would answer yes
    asked: NDArray[np.int32]  # [word, slot]: the questions that it asks when guessed


class Rules(ABC):
    """How a guess is scored. A game is won when the guess is the answer."""

    name: str
    modes: tuple[str, ...] = ("normal", "strict")
    has_colours = False  # a reply is a green, yellow or grey tile for each letter
    has_pegs = False  # a reply is two counts: exact and misplaced
    # Each word answers yes to exactly the questions that it asks, and all the words share a few.
    # The search then knows from the questions alone which answers a guess tells apart.
    asks_what_it_holds = False
    same_tiles: SameTiles = ()

    def tiles(self, word: str) -> str:
        """The letters that are scored, which differ from the spelling if letters are folded."""
        return word

    @abstractmethod
    def reply(self, guess: str, answer: str) -> str:
        """The reply, as the tree file writes it."""

    @abstractmethod
    def read_reply(self, text: str, guess: str) -> str:
        """A reply as a person types it, in the tree's notation. InputError if it is impossible."""

    @abstractmethod
    def table(self, answers: Sequence[str], guesses: Sequence[str]) -> NDArray[Any]:
        """Unsigned codes, [answer, guess]. Within a column, equal codes mean equal replies."""

    def questions(self, words: Sequence[str]) -> Questions:
        """The questions that each of `words` asks, and how each of `words` answers them.

        For strict mode any rules can ask for the bits of the reply's code, as here. That takes
        several tables' worth of memory, so rules with fewer questions should say so.
        """
        import numpy as np

        codes = self.table(words, words).T
        bits = max(1, int(codes.max()).bit_length())
        holds = np.empty((len(words), bits, len(words)), np.bool_)
        for bit in range(bits):
            holds[:, bit] = codes & 1 << bit
        asked = np.arange(len(words) * bits, dtype=np.int32).reshape(-1, bits)
        return Questions(holds.reshape(-1, len(words)), asked)

    def record(self) -> dict[str, Any]:
        """What a file must hold of these rules besides their name, as JSON."""
        return {}

    def hard_objection(self, guess: str, row: Row) -> str | None:
        """Why hard mode forbids `guess` after `row`, or None. Only for rules with that mode."""
        raise NotImplementedError

    def representatives(self, played: Sequence[str], words: Sequence[str]) -> Sequence[str] | None:
        """The first of each class of `words` that are equal by symmetry once `played` are made.

        `words` is the game's sorted list, and is both its answers and its guesses. None means
        that no symmetry is known.
        """
        return None

    def objection(self, guess: str, rows: Sequence[Row], mode: str) -> str | None:
        """Why `mode` forbids `guess` after `rows`, or None if it is legal."""
        for row in rows:
            if mode == "hard" and (reason := self.hard_objection(guess, row)):
                return reason
            if mode == "strict" and self.reply(row.guess, guess) != row.reply:
                return f"it does not fit {row}"
        return None
