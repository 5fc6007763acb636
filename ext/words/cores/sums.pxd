"""The best core so far in each group of one guess. Cores in different groups are disjoint."""

from libc.stdint cimport uint16_t

from search.context cimport Context, allocate
from words.cores.core cimport Core


cdef struct Sum:
    int shortfall
    const Core** cores  # by the group's label; all NULL between uses
    uint16_t* labels  # those that have a core
    int count


cdef inline Sum* new_sum(Context* context) except NULL:
    cdef Sum* total = <Sum*>allocate(context, 1, sizeof(Sum))
    total.cores = <const Core**>allocate(context, context.game.most_groups, sizeof(void*))
    total.labels = <uint16_t*>allocate(context, context.game.most_groups + 1, 2)
    return total


cdef inline int shortfall_in(const Sum* total, int label) noexcept nogil:
    return total.cores[label].shortfall if total.cores[label] else 0


cdef inline void offer(Sum* total, const Core* core, int label) noexcept nogil:
    cdef int before = shortfall_in(total, label)
    if core.shortfall > before:
        total.labels[total.count] = label
        total.count += before == 0
        total.shortfall += core.shortfall - before
        total.cores[label] = core


cdef inline void clear_sum(Sum* total) noexcept nogil:
    cdef int i
    for i in range(total.count):
        total.cores[total.labels[i]] = NULL
    total.shortfall = total.count = 0
