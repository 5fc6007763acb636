"""Putting a table of replies into the form that the kernels want, and running them by hand."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

import numpy as np

from kernels cimport LINE, Hit, Kernel, Run, kernel_named

ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t

ctypedef fused label_t:
    uint8_t
    uint16_t

cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void* place)

LINE_BYTES = LINE
KERNELS = tuple(name for name in ("avx512", "avx2", "portable") if kernel_named(name.encode()))


def relabel(const code_t[:, ::1] codes, size_t code_count, label_t[:, :] out, uint16_t[::1] counts):
    """Number each column's replies 0, 1, ... into `out`, and put how many there are in `counts`."""
    cdef Py_ssize_t rows = codes.shape[0], columns = codes.shape[1], first = 0, row, lane, lanes
    cdef Py_ssize_t block = LINE // sizeof(code_t)
    cdef uint16_t[::1] memory = np.empty(block * code_count, np.uint16)
    cdef uint16_t* numbers = &memory[0]  # by code and lane: the label + 1, or 0 if it is new
    cdef uint16_t* number
    cdef const code_t* source
    cdef label_t* target
    with nogil:
        while first < columns:
            lanes = min(block, columns - first)
            memset(numbers, 0, 2 * block * code_count)
            memset(&counts[first], 0, 2 * lanes)
            for row in range(rows):
                source, target = &codes[row, first], &out[row, first]
                prefetch(source + 8 * columns + block - 1)
                prefetch(<char*>target + 8 * out.strides[0])
                for lane in range(lanes):
                    number = numbers + source[lane] * block + lane
                    if number[0] == 0:
                        counts[first + lane] += 1
                        number[0] = counts[first + lane]
                    target[lane] = <label_t>(number[0] - 1)
            first += block


def reorder(label_t[:, ::1] table, const int32_t[::1] order):
    """table[:, :len(order)] = table[:, order], without a second table."""
    cdef label_t[::1] memory = np.array(table[0])
    cdef label_t* copy = &memory[0]
    cdef label_t* target
    cdef const int32_t* source = &order[0]
    cdef Py_ssize_t row, column, columns = order.shape[0]
    with nogil:
        for row in range(table.shape[0]):
            target = &table[row, 0]
            memcpy(copy, target, table.shape[1] * sizeof(label_t))
            for column in range(columns):
                target[column] = copy[source[column]]


def count_groups(str kernel, const label_t[:, ::1] table, int labels, int least):
    """One call of a kernel on a whole table: {column: groups}, where groups >= least."""
    cdef Kernel count = kernel_named(kernel.encode())
    cdef size_t[::1] rows = np.empty(table.shape[0], np.uintp)
    cdef uint32_t[::1] memory = np.empty(table.shape[1] + 1, np.uint32)
    cdef Hit* hits = <Hit*>&memory[0]
    cdef int row, i, lines = table.shape[1] * sizeof(label_t) // LINE
    if count == NULL:
        raise ValueError(f"this processor has no kernel {kernel!r}")
    for row in range(table.shape[0]):
        rows[row] = <size_t>&table[row, 0]
    cdef Run run = Run(
        <const uint8_t**>&rows[0], table.shape[0], sizeof(label_t) == 2, 0, lines, labels, least
    )
    return {hits[i].lane: hits[i].groups for i in range(count(&run, hits))}
