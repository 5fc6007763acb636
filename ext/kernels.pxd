"""The vector kernels. kernels.h says what each field means."""

from libc.stdint cimport uint8_t, uint16_t


cdef extern from "kernels.h" nogil:
    enum: LINE

    ctypedef struct Hit:
        uint16_t lane
        uint16_t groups

    ctypedef struct Run:
        const uint8_t** rows
        int size
        bint wide
        size_t offset
        int lines
        int labels
        int least

    ctypedef int (*Kernel)(const Run* run, Hit* hits) noexcept nogil

    Kernel kernel_named(const char* name)
