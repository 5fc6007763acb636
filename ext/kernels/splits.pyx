# cython: initializedcheck=False
"""The inner loop of optree/words/search/greedy.py: how well each guess splits some candidates."""

from libc.math cimport log2
from libc.stdint cimport uint8_t, uint16_t

import numpy as np

cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void* place)

ctypedef fused label_t:
    uint8_t
    uint16_t

cdef enum Rule:
    ENTROPY, EXPECTED_SIZE, WORST_BUCKET, MOST_PARTS

RULES = ("entropy", "expected-size", "worst-bucket", "most-parts")


def split_scores(
    str name,
    const label_t[:, ::1] labels,
    const Py_ssize_t[::1] guesses,
    const Py_ssize_t[::1] candidates,
    const double[::1] weights,
):
    """The score of each of `guesses` under a rule. Lower is better.

    They are rows of `labels`, and `candidates` are its columns. A group's size is its weight.
    """
    cdef Rule rule = RULES.index(name)
    cdef Py_ssize_t count = candidates.shape[0], guess, member, group, groups
    cdef double[::1] scores = np.empty(guesses.shape[0])
    cdef double[::1] sizes = np.zeros(labels.shape[1])  # by label
    cdef Py_ssize_t[::1] met_by = np.full(labels.shape[1], -1)  # by label: the last guess with it
    cdef Py_ssize_t[::1] firsts = np.empty(count + 1, np.intp)  # each group's first candidate
    cdef double[::1] alone = np.empty(count)  # most groups have one candidate, and need no log2
    cdef const label_t* row
    cdef const label_t* later_row
    cdef label_t label
    cdef double score, size
    with nogil:
        for member in range(count):
            alone[member] = times_its_log(weights[member])
        for guess in range(guesses.shape[0]):
            row, groups, score = &labels[guesses[guess], 0], 0, 0
            later_row = &labels[guesses[min(guess + 4, guesses.shape[0] - 1)], 0]
            for member in range(count):
                prefetch(later_row + candidates[member])  # a few candidates lie far apart
                label = row[candidates[member]]
                firsts[groups] = member
                groups += met_by[label] != guess
                met_by[label] = guess
                sizes[label] += weights[member]
            for group in range(groups):
                member = firsts[group]
                label = row[candidates[member]]
                size, sizes[label] = sizes[label], 0
                if rule == ENTROPY:
                    score += alone[member] if size == weights[member] else times_its_log(size)
                elif rule == EXPECTED_SIZE:
                    score += size * size
                elif rule == WORST_BUCKET:
                    score = max(score, size)
            scores[guess] = -groups if rule == MOST_PARTS else score
    return np.asarray(scores)


cdef inline double times_its_log(double size) noexcept nogil:
    return size * log2(size) if size else 0
