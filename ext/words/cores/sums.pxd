"""The best core so far in each group of one guess.

Cores in different groups have no answer in common, so their shortfalls add up.
"""

from libc.stdint cimport uint16_t

from words.context cimport Context, allocate
from words.cores.core cimport Core


cdef struct Sum:
    int shortfall  # of all its cores together
    const Core** cores  # by the group's label; all NULL between uses
    uint16_t* labels  # of the groups that have a core
    int count


cdef inline Sum* new_sum(Context* context) except NULL:
    cdef Sum* total = <Sum*>allocate(context, 1, sizeof(Sum))
    total.cores = <const Core**>allocate(context, context.game.most_groups, sizeof(void*))
    total.labels = <uint16_t*>allocate(context, context.game.most_groups + 1, 2)
    return total


cdef inline int shortfall_in(const Sum* total, int label) noexcept nogil:
    return total.cores[label].shortfall if total.cores[label] else 0


cdef inline void offer(Sum* total, const Core* core, int label) noexcept nogil:
    """Take the core for the group with this label, if it beats the one that is there."""
    cdef int before = shortfall_in(total, label)
    if core.shortfall > before:
        total.labels[total.count] = label
        total.count += before == 0
        total.shortfall += core.shortfall - before
        total.cores[label] = core


cdef inline void drop_spare(Sum* total, int shortfall) noexcept nogil:
    """Drop the cores that the sum does not need to reach `shortfall`."""
    cdef int kept = 0, label, i
    for i in range(total.count):
        label = total.labels[i]
        if total.shortfall - shortfall_in(total, label) >= shortfall:
            total.shortfall -= shortfall_in(total, label)
            total.cores[label] = NULL
        else:
            total.labels[kept] = label
            kept += 1
    total.count = kept


cdef inline void clear_sum(Sum* total) noexcept nogil:
    cdef int i
    for i in range(total.count):
        total.cores[total.labels[i]] = NULL
    total.shortfall = total.count = 0
