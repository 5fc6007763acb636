"""Which guesses stay legal, as yes/no questions that the replies answer."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from optree.words.rules.base import Questions, Rules


class Legality:
    """The questions of some words, which are known by their places in `words`."""

    def __init__(self, rules: Rules, words: Sequence[str], mode: str) -> None:
        self._rules, self._words, self._mode = rules, words, mode

    @cached_property
    def questions(self) -> Questions:
        """No word asks a question twice: a repeat gives way to a last one, which always holds."""
        holds, asked = self._rules.questions(self._words)
        asked = np.sort(asked, axis=1)
        asked[:, 1:][asked[:, 1:] == asked[:, :-1]] = len(holds)
        return Questions(np.vstack([holds, np.ones(len(self._words), np.bool_)]), asked)

    def after(self, legal: NDArray[np.intp], guess: int, answer: int) -> NDArray[np.intp]:
        """Those of the `legal` words that stay so, once `guess` has its reply from `answer`."""
        if self._mode == "normal":
            return legal
        holds, asked = self.questions
        questions = asked[guess]
        if self._mode == "hard":
            questions = questions[holds[questions, answer]]
        said = holds[questions]
        return np.asarray(legal[(said[:, legal] == said[:, [answer]]).all(axis=0)])


def as_bits(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Each row of flags as 64-bit words, lowest bit first, in whole lines for the kernels."""
    packed = np.packbits(flags, axis=-1, bitorder="little")
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -packed.shape[-1] % 64)]
    return np.ascontiguousarray(np.pad(packed, padding)).view("<u8")
