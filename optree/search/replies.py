"""The table of replies. Everything that splits many positions reads this one."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree._table import LINE_BYTES, relabel, transpose
from optree.errors import InputError
from optree.io.sizes import size_text

CHUNK = 2**25  # replies scored at a time
PROBE, MOST_PROBES = 2**22, 32  # replies scored to find the size of a table that is refused
PROBED_ANSWERS = 2**16  # in all: even a narrow probe takes time for every answer
MOST_NARROW_LABELS = 255  # a count of them must fit in a byte too

# For some answers and guesses: unsigned codes, [answer, guess], which are equal for equal replies.
Codes = Callable[[Sequence[str], Sequence[str]], NDArray[Any]]


class ReplyTable:
    """Each guess's replies as labels 0, 1, 2, ..., so that equal labels mean equal replies.

    `memory` caps this table and one copy of it, by default at the machine's memory. `check` is
    called now and then, and may raise to give up.
    """

    def __init__(
        self,
        codes_of: Codes,
        answers: Sequence[str],
        guesses: Sequence[str],
        memory: int | None = None,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        counts = np.zeros(len(guesses), np.uint16)
        step = max(LINE_BYTES, min(CHUNK, (memory or 4 * CHUNK) // 4) // len(answers))
        limit = _machine_memory() if memory is None else memory
        for width in (1, 2):
            if _size(len(answers), len(guesses), width) > limit:
                raise _refusal(codes_of, answers, guesses, width, limit)
            labels = np.empty((len(guesses), len(answers)), f"u{width}")
            for first in range(0, len(guesses), step):
                check()
                part = slice(first, first + step)
                _label(codes_of(answers, guesses[part]), labels[part], counts[part])
                if width == 1 and counts.max() > MOST_NARROW_LABELS:
                    break
            else:
                break
        self.labels: NDArray[Any] = labels  # [guess, answer]
        self.group_counts = counts.astype(np.int64)  # by guess

    def by_answer(self, order: NDArray[np.intp]) -> NDArray[Any]:
        """A copy with a row for each answer, and the guesses in this order, as the kernels want.

        Rows are padded to whole cache lines. An odd number of them spreads a column over the cache.
        """
        answers, width = self.labels.shape[1], self.labels.itemsize
        row_bytes = LINE_BYTES * (-(-len(order) * width // LINE_BYTES) | 1)
        block = np.zeros(answers * row_bytes + LINE_BYTES, np.uint8)
        aligned = block[-block.ctypes.data % LINE_BYTES :][: answers * row_bytes]
        rows = aligned.reshape(answers, row_bytes).view(f"u{width}")
        transpose(self.labels, order.astype(np.int32), rows)
        return rows


def _label(codes: NDArray[Any], labels: NDArray[Any], counts: NDArray[np.uint16]) -> None:
    code_count = 256 if codes.itemsize == 1 else int(codes.max()) + 1
    relabel(np.ascontiguousarray(codes), code_count, labels, counts)


def _size(answers: int, guesses: int, width: int) -> int:
    return 2 * answers * (guesses * width + LINE_BYTES)


def _machine_memory() -> int:
    from psutil import virtual_memory  # slow to import

    return int(virtual_memory().total)


def _refusal(
    codes_of: Codes, answers: Sequence[str], guesses: Sequence[str], width: int, limit: int
) -> InputError:
    """It names a size that would be accepted, so it must know whether the labels are wide."""
    found = 2 if width == 2 else _label_width(codes_of, answers, guesses)
    needed = size_text(_size(len(answers), len(guesses), found or 1))
    return InputError(
        f"the tables of replies need {needed} of memory{'' if found else ' or twice that'}, "
        f"and the limit is {size_text(limit)}"
    )


def _label_width(codes_of: Codes, answers: Sequence[str], guesses: Sequence[str]) -> int | None:
    """The bytes in a label, without keeping a table. None if that would take long to find."""
    parts = -(-len(answers) * len(guesses) // PROBE)
    probes = min(MOST_PROBES, max(1, PROBED_ANSWERS // len(answers)))
    for first in range(min(parts, len(guesses), probes)):
        codes = codes_of(answers, guesses[first::parts])  # spread over the list
        counts = np.zeros(codes.shape[1], np.uint16)
        _label(codes, np.empty(codes.shape[::-1], np.uint16), counts)
        if counts.max() > MOST_NARROW_LABELS:
            return 2
    return 1 if parts <= probes or codes.itemsize == 1 else None
