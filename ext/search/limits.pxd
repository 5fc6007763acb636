"""When a search must halt: it has used up its budget of work, or another thread has stopped it."""

from libc.stdint cimport uint64_t

from search.locks cimport RELAXED, atomic_load


cdef extern from *:
    const uint64_t NO_BUDGET "UINT64_MAX"


cdef inline int* flag_of(stop) except NULL:
    """The flag of a Stop from halting.pyx. It lasts as long as the Stop does."""
    return <int*><size_t>stop.address


cdef inline bint is_over(uint64_t work, uint64_t budget, int* stop) noexcept nogil:
    return work > budget or atomic_load(stop, RELAXED)
