"""A number for each set of a batch, as the kernels want it: bit p of each is in plane p."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from kernels.kernels cimport SETS, Slice
from search.bitsets cimport has


cdef inline void write_number(Slice* planes, int count, int which, int number) noexcept nogil:
    cdef uint64_t* word
    cdef int bit = which & 63, plane
    for plane in range(count):
        word = &planes[plane].bits[which >> 6]
        word[0] = word[0] & ~(<uint64_t>1 << bit) | <uint64_t>(number >> plane & 1) << bit


cdef inline int read_number(const Slice* planes, int count, int which) noexcept nogil:
    cdef int number = 0, plane
    for plane in range(count):
        number |= has(planes[plane].bits, which) << plane
    return number


cdef inline int least_number(const Slice* planes, int count) noexcept nogil:
    """The least of all the sets' numbers, found from its highest bit down."""
    cdef Slice lowest
    cdef uint64_t zeros
    cdef int least = 0, plane, word
    memset(&lowest, 0xFF, sizeof(Slice))
    for plane in range(count - 1, -1, -1):
        zeros = 0
        for word in range(SETS // 64):
            zeros |= lowest.bits[word] & ~planes[plane].bits[word]
        least = 2 * least + (zeros == 0)
        for word in range(SETS // 64 if zeros else 0):
            lowest.bits[word] &= ~planes[plane].bits[word]
    return least
