"""Memory that is reserved piece by piece and freed all at once."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from kernels.kernels cimport LINE


cdef extern from *:
    """
    #ifdef __SANITIZE_ADDRESS__
    #include <sanitizer/asan_interface.h>
    #else
    #define ASAN_POISON_MEMORY_REGION(start, size)
    #endif
    """
    void ASAN_POISON_MEMORY_REGION(void* start, size_t size)


cdef struct Arena:
    void* newest  # each block begins with the address of the one before
    size_t size  # in bytes


cdef inline void* reserve(Arena* arena, size_t count, size_t each) except NULL:
    """Zeros for `count` items, from the start of a cache line."""
    cdef void** block = <void**>calloc(count * each + 2 * LINE, 1)
    if block == NULL:
        raise MemoryError
    block[0], arena.newest = arena.newest, block
    arena.size += count * each + 2 * LINE
    cdef uint8_t* start = <uint8_t*>block + LINE - <size_t>block % LINE
    ASAN_POISON_MEMORY_REGION(start + count * each, LINE)  # or the padding would hide an overrun
    return start


cdef inline void* copy_of(Arena* arena, values, str dtype) except NULL:
    """A copy of some numbers, as NumPy's `dtype`."""
    import numpy as np

    cdef bytes data = np.asarray(values).astype(dtype).tobytes()
    return memcpy(reserve(arena, len(data), 1), <const char*>data, len(data))


cdef inline void release(Arena* arena) noexcept nogil:
    cdef void* block
    while arena.newest:
        block, arena.newest = arena.newest, (<void**>arena.newest)[0]
        free(block)
