"""Pieces of memory that last as long as their store, cut from slabs that can have large pages."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from kernels.kernels cimport LINE
from search.allowance cimport Allowance, take_memory
from search.locks cimport lock, unlock


cdef enum:
    # A slab has one piece for so many that were taken before it, so little memory lies idle.
    SLAB_GROWTH = 4

cdef struct Slabs:  # shared by all threads. All zeros but for `allowance`, to begin with
    Allowance* allowance
    void** newest  # each slab begins with the address of the one before
    uint8_t* next_piece
    size_t left  # pieces in the newest slab
    size_t taken
    int locked


cdef inline void* take_piece(Slabs* slabs, size_t size) noexcept nogil:
    """Zeros from the start of a line, or NULL. Each piece is the same whole number of lines."""
    cdef uint8_t* piece = NULL
    lock(&slabs.locked)
    cdef size_t pieces = 1 + slabs.taken // SLAB_GROWTH
    while pieces and not slabs.left:
        add_slab(slabs, pieces, size)
        pieces //= 2
    if slabs.left:
        piece = slabs.next_piece
        slabs.next_piece += size
        slabs.left -= 1
        slabs.taken += 1
    unlock(&slabs.locked)
    return piece


cdef inline void add_slab(Slabs* slabs, size_t pieces, size_t size) noexcept nogil:
    cdef void** slab = <void**>take_memory(slabs.allowance, LINE + pieces * size)
    if slab:
        slab[0], slabs.newest = slabs.newest, slab
        slabs.next_piece, slabs.left = <uint8_t*>slab + LINE - <size_t>slab % LINE, pieces


cdef inline void free_slabs(Slabs* slabs) noexcept nogil:
    cdef void** slab
    while slabs.newest:
        slab, slabs.newest = slabs.newest, <void**>slabs.newest[0]
        free(slab)
