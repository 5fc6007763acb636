"""A problem as the integers that the engine works on."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree._engine import Engine, Halted
from optree._table import LINE_BYTES, relabel, reorder
from optree.errors import InputError
from optree.games.rules import Rules
from optree.problem import Problem
from optree.search.scale import Scale
from optree.search.settings import Settings, size_text

DEFAULT_MEMO = 2**30
LEAST_MEMO = 2**16
CHUNK = 2**25  # replies scored at a time


class Encoding:
    """Numbers for the candidates and for the guesses that are still legal, and their engine."""

    def __init__(self, problem: Problem, settings: Settings, stopped: Callable[[], bool]) -> None:
        self.scale = Scale(problem)
        self.answers = sorted(problem.candidates, key=lambda word: -self.scale.mass_of[word])
        free = problem.at(problem.after).first_guesses()
        forced = sorted({*problem.start, *(problem.openers or ())}.difference(free))
        words = free + forced

        replies, counts = _labelled(problem.game.rules, self.answers, words, settings, stopped)
        order = np.r_[np.argsort(-counts[: len(free)], kind="stable"), len(free) : len(words)]
        reorder(replies, order.astype(np.int32))
        self.guesses = [words[column] for column in order.tolist()]
        self.group_counts = counts[order]
        self.guess_number = {word: number for number, word in enumerate(self.guesses)}
        self.answer_number = {word: number for number, word in enumerate(self.answers)}

        legality = _legality(problem, len(free))
        holds, asked = _questions(problem.game.rules, self.guesses, legality)
        masses = [self.scale.mass_of[word] for word in self.answers]
        tables = replies.nbytes + holds.nbytes
        self.engine = Engine(
            replies=replies,
            group_counts=self.group_counts,
            free_guesses=len(free),
            guess_of=[self.guess_number[word] for word in self.answers],
            masses=None if set(masses) == {1} else masses,
            legality=legality,
            holds=holds,
            asked=asked,
            estimates=_estimates(len(self.answers)),
            memo_bytes=DEFAULT_MEMO
            if settings.memory is None
            else max(0, settings.memory - tables),
            kernel=settings.kernel_here(),
            rules=settings.rules,
        )


def _labelled(
    rules: Rules,
    answers: Sequence[str],
    guesses: Sequence[str],
    settings: Settings,
    stopped: Callable[[], bool],
) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """The table of replies, with each guess's replies numbered from 0, and how many each has."""
    counts = np.zeros(len(guesses), np.uint16)
    step = max(LINE_BYTES, min(CHUNK, (settings.memory or 4 * CHUNK) // 4) // len(answers))
    for width in (1, 2):
        # An odd number of lines to a row spreads a column over all the cache's sets.
        lines = -(-len(guesses) * width // LINE_BYTES) | 1
        table = _allocate(len(answers), lines * LINE_BYTES, settings.memory).view(f"u{width}")
        for first in range(0, len(guesses), step):
            if stopped():
                raise Halted
            part = slice(first, min(first + step, len(guesses)))
            codes = np.ascontiguousarray(rules.table(answers, guesses[part]))
            code_count = 256 if codes.itemsize == 1 else int(codes.max()) + 1
            relabel(codes, code_count, table[:, part], counts[part])
            if width == 1 and counts.max() > 255:
                break
        else:
            break
    return table, counts.astype(np.int64)


def _allocate(rows: int, row_bytes: int, memory: int | None) -> NDArray[np.uint8]:
    """Zeros that start on a cache line."""
    size = rows * row_bytes
    limit = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if memory is None else memory
    need = f"the table of replies needs {size_text(size + LEAST_MEMO)} of memory"
    if size + LEAST_MEMO > limit:
        raise InputError(f"{need}, and the limit is {size_text(limit)}")
    try:
        block = np.zeros(size + LINE_BYTES, np.uint8)
    except MemoryError:
        raise InputError(f"{need}, which is not available") from None
    return block[-block.ctypes.data % LINE_BYTES :][:size].reshape(rows, row_bytes)


def _legality(problem: Problem, free_guesses: int) -> str:
    only_candidates = problem.mode == "strict" and free_guesses == len(problem.candidates)
    return "candidates" if only_candidates or problem.guess_from == "candidates" else problem.mode


def _questions(
    rules: Rules, guesses: Sequence[str], legality: str
) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
    """Each question's yeses as a set of bits, and the questions that each guess asks."""
    words = -(-len(guesses) // 64)
    if legality not in ("hard", "strict"):
        return np.zeros((0, words), np.uint64), np.zeros((len(guesses), 0), np.int32)
    holds, asked = rules.questions(guesses)
    packed = np.zeros((len(holds), 8 * words), np.uint8)
    packed[:, : -(-len(guesses) // 8)] = np.packbits(holds, axis=1, bitorder="little")
    return packed.view("<u8"), asked


def _estimates(largest: int) -> NDArray[np.int64]:
    """Roughly the guesses that a group of each size needs, in 256ths. It only orders guesses.

    The logarithm is piecewise linear, so that every machine gets the same integers.
    """
    size = np.arange(largest + 1)
    mantissa, exponent = np.frexp(np.maximum(size, 1))
    log = (16 * (exponent - 2 + 2 * mantissa)).astype(np.int64)  # in 16ths
    return np.asarray(256 * np.maximum(2 * size - 1, 0) + size * log**2 // 64)
