"""Traps: a few answers that no guess tells all apart, and that many guesses do not split at all.

Such a set cannot be won in two guesses. So with three guesses left, one trap among the candidates
refutes every guess that leaves it whole (rule 5 of docs/certificates.md). A hundred traps then
stand in for ten thousand claims, and the same ones serve most openers.
"""

import numpy as np
from numpy.typing import NDArray

from optree._prover import Counter
from optree.certificate.tables import Tables, as_bits

Bits = NDArray[np.uint64]
FEWEST_GUESSES = 8  # fewer than this are cheaper to refute one by one
SAMPLE = 128  # guesses by which two answers are compared
NEIGHBOURS = 5  # a trap grows from the answer that is most like this many others


class Traps:
    """The traps found so far, by number."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._counter = tables, Counter(tables)
        self.answers: list[bytes] = []
        self._members = np.zeros((0, -(-len(tables.replies) // 64)), np.uint64)
        self._whole = np.zeros((0, len(tables.pool)), np.uint64)  # the guesses that leave it so

    def strike(self, traps: list[int], guesses: Bits) -> None:
        """Remove from `guesses` those that leave one of these traps whole."""
        guesses &= ~np.bitwise_or.reduce(self._whole[traps])

    def cover(self, answers: bytes, guesses: Bits) -> list[int]:
        """Traps among `answers` that refute `guesses`, up to the first that no trap refutes."""
        if np.bitwise_count(guesses).sum() < FEWEST_GUESSES:
            return []
        candidates = np.frombuffer(answers, np.uint16)
        outside = ~self._as_members(candidates)
        inside = np.flatnonzero(~(self._members[: len(self.answers)] & outside).any(axis=1))
        whole, chosen = self._whole[inside], []
        while guesses.any():
            word = int((guesses != 0).argmax())
            bit = int(guesses[word]) & -int(guesses[word])
            useful = np.flatnonzero(whole[:, word] & np.uint64(bit))
            if len(useful):
                trap = inside[
                    useful[np.bitwise_count(whole[useful] & guesses).sum(axis=1).argmax()]
                ]
            elif self._find(candidates, 64 * word + bit.bit_length() - 1):
                trap = len(self.answers) - 1
            else:
                break
            chosen.append(int(trap))
            guesses &= ~self._whole[trap]
        return chosen

    def _find(self, candidates: NDArray[np.uint16], guess: int) -> bool:
        """Add a trap that `guess` leaves whole, if there is one."""
        replies = self._tables.replies[candidates, guess]
        for reply in np.argsort(-np.bincount(replies), kind="stable"):
            group = candidates[replies == reply]
            if self._is_trap(group):
                self._add(*self._grow(group))
                return True
        return False

    def _grow(self, group: NDArray[np.uint16]) -> tuple[NDArray[np.uint16], Bits]:
        """A trap within `group`, of answers so alike that few guesses split them."""
        replies = self._tables.replies[group]
        sample = np.ascontiguousarray(replies[:, :: replies.shape[1] // SAMPLE + 1])
        alike = np.sort((sample[:, None] == sample).sum(axis=2, dtype=np.uint8))
        seed = alike[:, -NEIGHBOURS:].sum(axis=1).argmax()
        agree, whole = as_bits(replies == replies[seed]), self._tables.pool
        taken = np.zeros(len(group), np.bool_)
        while not self._is_trap(group[taken]):
            kept = np.bitwise_count(agree & whole).sum(axis=1, dtype=np.int64)
            best = np.where(taken, -1, kept).argmax() if taken.any() else seed
            taken[best], whole = True, whole & agree[best]
        return group[taken], whole

    def _is_trap(self, answers: NDArray[np.uint16]) -> bool:
        pool = self._tables.pool
        return len(answers) > 2 and not self._counter.splits_perfectly(answers.tobytes(), pool)

    def _add(self, answers: NDArray[np.uint16], whole: Bits) -> None:
        count = len(self.answers)
        if count == len(self._whole):
            self._whole = np.pad(self._whole, [(0, count + 1), (0, 0)])
            self._members = np.pad(self._members, [(0, count + 1), (0, 0)])
        self._whole[count], self._members[count] = whole, self._as_members(answers)
        self.answers.append(answers.tobytes())

    def _as_members(self, answers: NDArray[np.uint16]) -> Bits:
        return as_bits(np.bincount(answers, minlength=len(self._tables.replies)) > 0)
