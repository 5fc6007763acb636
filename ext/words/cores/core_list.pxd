"""One thread's copies of the cores that lie within one position, with an index of their questions.

The index has a row for each bit of a core's `sets`: first the live questions, and then the needs. A
row is the set of the cores that have that bit. So the OR of the rows of a guess's questions is the
set of cores that the guess breaks up.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport STRIP, STRIP_WORDS, Kernels
from search.bitsets cimport add, list_members, transpose
from words.context cimport Context, allocate
from words.cores.core cimport Core
from words.cores.questions cimport MOST_SLOTS, QUESTION_WORDS
from words.cores.store cimport CoreStore


cdef enum:
    SAMPLED = 16  # words of a row that are read to judge how full it is
    COMMON = 4  # if more of those hold a core, reading the row is quicker than testing each core

cdef struct CoreList:
    size_t core_bytes
    uint8_t* cores
    int count
    int capacity
    uint64_t* rows  # each a set of the cores
    int set_words  # the length of a core's `sets`
    int stride  # words from one row to the next


cdef inline CoreList* new_core_list(
    Context* context, const CoreStore* store, int capacity
) except NULL:
    cdef CoreList* cores = <CoreList*>allocate(context, 1, sizeof(CoreList))
    cdef int stride = capacity // 64 + 8  # rows a power of two apart would collide in the cache
    cdef int set_words = store.core_bytes // 8 - 1
    cores[0] = CoreList(
        store.core_bytes,
        <uint8_t*>allocate(context, capacity, store.core_bytes), 0, capacity,
        <uint64_t*>allocate(context, 64 * set_words * stride, 8), set_words, stride,
    )
    return cores


cdef inline Core* core_at(const CoreList* cores, int place) noexcept nogil:
    return <Core*>(cores.cores + place * cores.core_bytes)


cdef inline void index_from(CoreList* cores, int first) noexcept nogil:
    """Index the cores that were copied in, from `first` on."""
    cdef uint64_t bits[64]
    cdef int word, part, i
    for word in range(first // 64, (cores.count + 63) // 64):
        for part in range(cores.set_words):
            for i in range(64):
                bits[i] = core_at(cores, 64 * word + i).sets[part]
            transpose(bits)
            for i in range(64):
                cores.rows[(64 * part + i) * cores.stride + word] = bits[i]


cdef inline const Core* append(CoreList* cores, const Core* core) noexcept nogil:
    """Add a copy, and return it. There must be room."""
    cdef uint32_t rows[2 * 64 * QUESTION_WORDS]
    cdef int place = cores.count, i
    for i in range(64 * cores.set_words if place % 64 == 0 else 0):
        cores.rows[i * cores.stride + place // 64] = 0
    for i in range(list_members(core.sets, cores.set_words, rows)):
        add(cores.rows + rows[i] * cores.stride, place)
    cores.count += 1
    return <Core*>memcpy(core_at(cores, place), core, cores.core_bytes)


cdef inline const uint64_t* row_of(const CoreList* cores, int row) noexcept nogil:
    return cores.rows + row * cores.stride


cdef inline bint is_common(const CoreList* cores, int row) noexcept nogil:
    """Whether so many cores are in the row that every look-up should read it."""
    cdef int words = cores.count // 64, filled = 0, i
    for i in range(SAMPLED if words else 0):
        filled += row_of(cores, row)[i * words // SAMPLED] != 0
    return filled > COMMON


cdef inline void find_in_any_row(
    const CoreList* cores, const Kernels* kernels, int word, const int32_t* rows, int count,
    uint64_t* strip,
) noexcept nogil:
    """Set the bits of the cores that are in any of the rows, in the strip that starts at `word`."""
    cdef const uint64_t* sets[64 * QUESTION_WORDS + MOST_SLOTS]
    cdef int i
    for i in range(count):
        sets[i] = row_of(cores, rows[i]) + word
    memset(strip, 0xFF, STRIP)
    kernels.keep_in_any(strip, sets, count, STRIP_WORDS)
