"""The memory for what is learnt. The memo, the cores, the ceilings and the excerpts draw on it."""

from libc.stdlib cimport calloc, free

from search.contracts cimport ensure
from search.locks cimport lock, unlock


cdef extern from * nogil:
    """
    #ifdef __linux__
    #include <sys/mman.h>
    /* What is learnt is read at random, so with small pages most reads would also miss the
     * processor's table of pages. Linux often gives large ones only to those who ask. */
    static void ask_for_large_pages(void *memory, size_t size) {
        const size_t page = 1 << 21, first = ((size_t)memory + page - 1) / page * page;
        const size_t end = ((size_t)memory + size) / page * page;
        if (first < end) madvise((void *)first, end - first, MADV_HUGEPAGE);
    }
    #else
    #define ask_for_large_pages(memory, size)
    #endif
    """
    void ask_for_large_pages(void* memory, size_t size)


cdef enum:
    LEAST_MEMORY = 1 << 20  # bytes: with no memo at all, a search would hardly end

cdef struct Allowance:
    size_t total  # bytes
    size_t left
    int locked


cdef inline Allowance allowance_of(memory) except *:
    cdef size_t total = max(LEAST_MEMORY, min(memory, 2**62))
    return Allowance(total, total, 0)


cdef inline void* take_memory(Allowance* allowance, size_t size) noexcept nogil:
    """Zeros, or NULL if there is not that much left."""
    lock(&allowance.locked)
    cdef bint fits = size <= allowance.left
    if fits:
        allowance.left -= size
    unlock(&allowance.locked)
    cdef void* memory = calloc(size, 1) if fits else NULL
    if memory:
        ask_for_large_pages(memory, size)
    return memory


cdef inline bint is_half_used(Allowance* allowance) noexcept nogil:
    lock(&allowance.locked)
    cdef bint used = allowance.left < allowance.total // 2
    unlock(&allowance.locked)
    return used


cdef inline void return_memory(Allowance* allowance, void* memory, size_t size) noexcept nogil:
    free(memory)
    lock(&allowance.locked)
    allowance.left += size
    ensure(allowance.left <= allowance.total, "no more memory is returned than was taken")
    unlock(&allowance.locked)
