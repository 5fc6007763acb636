"""Putting a table of replies into the form that the kernels want, and running one by hand."""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from kernels.kernels cimport LINE, Hit, Kernels, Run, find_kernels

ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t

ctypedef fused label_t:
    uint8_t
    uint16_t

LINE_BYTES = LINE
KERNELS = tuple(name for name in ("avx512", "avx2", "portable") if find_kernels(name.encode()))


cdef const Kernels* named(str name) except NULL:
    if name not in KERNELS:
        raise ValueError(f"this processor has no kernel {name!r}")
    return find_kernels(name.encode())


def kernels_named(str name):
    """For other extensions, so that the kernels are compiled only once."""
    return PyCapsule_New(<void*>named(name), NULL, NULL)


def relabel(
    const code_t[:, ::1] codes, size_t code_count, label_t[:, ::1] by_guess, uint16_t[::1] counts
):
    """From codes[answer, guess], number each guess's replies 0, 1, ... and count them."""
    cdef Py_ssize_t answers = codes.shape[0], guesses = codes.shape[1], first = 0
    cdef Py_ssize_t block = LINE // sizeof(code_t), lane, answer
    cdef code_t[:, ::1] strip = np.empty((answers, block), f"u{sizeof(code_t)}")
    cdef uint16_t[::1] numbers = np.zeros(code_count, np.uint16)  # the label + 1, or 0 if new
    cdef code_t[::1] met = np.empty(answers, f"u{sizeof(code_t)}")
    cdef const code_t* source
    cdef label_t* target
    cdef code_t code
    cdef int count
    with nogil:
        while first < guesses:
            block = min(block, guesses - first)
            for answer in range(answers):  # a strip of columns fits in the cache
                memcpy(&strip[answer, 0], &codes[answer, first], block * sizeof(code_t))
            for lane in range(block):
                source, target, count = &strip[0, lane], &by_guess[first + lane, 0], 0
                for answer in range(answers):
                    code = source[answer * (LINE // sizeof(code_t))]
                    if numbers[code] == 0:
                        met[count] = code
                        count += 1
                        numbers[code] = count
                    target[answer] = <label_t>(numbers[code] - 1)
                counts[first + lane] = count
                for answer in range(count):
                    numbers[met[answer]] = 0
            first += block


def transpose(const label_t[:, ::1] by_guess, const int32_t[::1] order, label_t[:, ::1] by_answer):
    """by_answer[:, :len(order)] = by_guess[order].T, where rows are whole 64-bit words.

    It moves a square of words at a time, and turns each word's worth of rows within registers.
    """
    cdef Py_ssize_t answers = by_answer.shape[0], guesses = order.shape[0]
    cdef Py_ssize_t per_word = 8 // sizeof(label_t), top = 0, left, height, width, row, column
    cdef uint64_t square[64][8]
    cdef const label_t* source
    cdef uint64_t* target
    with nogil:
        while top < answers:
            height = min(8 * per_word, answers - top)
            for left in range(0, guesses, 64):
                width = min(64, guesses - left)
                memset(square, 0, sizeof(square))
                for column in range(width):
                    source = &by_guess[order[left + column], top]
                    memcpy(square[column], source, height * sizeof(label_t))
                if sizeof(label_t) == 1:
                    swap_across(square, 1, 8, 0x00FF00FF00FF00FF)
                swap_across(square, per_word // 4, 16, 0x0000FFFF0000FFFF)
                swap_across(square, per_word // 2, 32, 0x00000000FFFFFFFF)
                for row in range(height):
                    target = <uint64_t*>&by_answer[top + row, left]
                    for column in range((width + per_word - 1) // per_word):
                        target[column] = square[column * per_word + row % per_word][row // per_word]
            top += height


cdef inline void swap_across(uint64_t[8]* rows, int gap, int shift, uint64_t low) noexcept nogil:
    """Swap the high parts of each row with the low parts of the row `gap` below it."""
    cdef uint64_t moved
    cdef int row, word
    for row in range(64):
        for word in range(0 if row & gap else 8):
            moved = (rows[row][word] >> shift ^ rows[row + gap][word]) & low
            rows[row + gap][word] ^= moved
            rows[row][word] ^= moved << shift


def count_groups(
    str kernel, const label_t[:, ::1] table, int labels, int least,
    const uint16_t[::1] weights=None, int too_crowded=0,
):
    """One call of a kernel on a whole table: {column: (groups, crowded)}, where groups >= least."""
    cdef size_t[::1] rows = np.empty(table.shape[0], np.uintp)
    cdef uint64_t[::1] memory = np.empty(table.shape[1] + 1, np.uint64)
    cdef Hit* hits = <Hit*>&memory[0]
    cdef int row, i, lines = table.shape[1] * sizeof(label_t) // LINE
    for row in range(table.shape[0]):
        rows[row] = <size_t>&table[row, 0]
    cdef Run run = Run(
        <const uint8_t**>&rows[0], table.shape[0], sizeof(label_t) == 2, 0, lines, labels, least,
        NULL, too_crowded,
    )
    if weights is not None:
        run.weights = &weights[0]
    found = named(kernel).count(&run, hits)
    return {hits[i].lane: (hits[i].groups, hits[i].crowded) for i in range(found)}
