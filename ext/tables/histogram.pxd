"""How much of some rows has each value of one column. It serves all that column's tests at once."""

from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport qsort

from tables.cells cimport Cells, values_left
from tables.context cimport Context, Part, allocate
from tables.table cimport Column, Test


cdef enum:
    SCANNED_PER_SORTED = 32  # looking through this many values takes as long as sorting one in

cdef struct Histogram:
    Cells* cells
    const Column* column
    uint32_t* amounts  # by value; all 0 between uses
    uint16_t* present  # the values that have any
    int count
    uint32_t total
    bint is_sorted
    uint32_t* below  # once `present` is sorted: by place in it, the amount of the values before
    uint16_t* left  # room for the values of one set


cdef inline Histogram* new_histogram(Context* context, Cells* cells) except NULL:
    cdef Histogram* histogram = <Histogram*>allocate(context, 1, sizeof(Histogram))
    cdef int room = context.table.most_cells + 1
    histogram.cells = cells
    histogram.amounts = <uint32_t*>allocate(context, room, 4)
    histogram.present = <uint16_t*>allocate(context, room, 2)
    histogram.below = <uint32_t*>allocate(context, room, 4)
    histogram.left = <uint16_t*>allocate(context, room, 2)
    return histogram


cdef inline void fill(
    Histogram* histogram, const Column* column, const uint32_t* members, int size, bint by_chance
) noexcept nogil:
    """Add up the parts' chances, or else count them. A column with sets must have been narrowed.

    A cell of several values shares its chance among them, and is counted once for each.
    """
    cdef const Part* parts = histogram.cells.context.parts
    cdef uint32_t* amounts = histogram.amounts
    cdef uint16_t* present = histogram.present
    cdef uint32_t amount, total = 0
    cdef int count = 0, cell, i
    for i in range(histogram.count):
        amounts[present[i]] = 0
    for i in range(size):
        cell = column.cells[parts[members[i]].row]
        amount = parts[members[i]].chance if by_chance else 1
        present[count] = cell
        count += amounts[cell] == 0
        amounts[cell] += amount
        total += amount
    histogram.column, histogram.count, histogram.total = column, count, total
    histogram.is_sorted = False
    histogram.cells.context.work += 10 + 2 * size
    if column.sets:
        spread_sets(histogram, by_chance)


cdef inline void spread_sets(Histogram* histogram, bint is_shared) noexcept nogil:
    cdef uint32_t* amounts = histogram.amounts
    cdef uint32_t amount
    cdef int place, cell, count, i
    for place in range(histogram.count - 1, -1, -1):
        cell = histogram.present[place]
        if cell < histogram.column.values:
            continue
        histogram.count -= 1
        histogram.present[place] = histogram.present[histogram.count]
        count = values_left(histogram.cells, histogram.column, cell, histogram.left)
        amount = amounts[cell] // count if is_shared else amounts[cell]
        histogram.total += amount * count - amounts[cell]
        amounts[cell] = 0
        for i in range(count if amount else 0):
            histogram.present[histogram.count] = histogram.left[i]
            histogram.count += amounts[histogram.left[i]] == 0
            amounts[histogram.left[i]] += amount


cdef inline uint32_t amount_inside(Histogram* histogram, const Test* test) noexcept nogil:
    """Of the values in the range that a test asks about."""
    if test.low == test.high:
        return histogram.amounts[test.low]
    return amount_below(histogram, test.high + 1) - amount_below(histogram, test.low)


cdef inline uint32_t amount_below(Histogram* histogram, int value) noexcept nogil:
    cdef int low = 0, high = histogram.count if value else 0, middle
    if not histogram.is_sorted:
        sort_values(histogram)
    while low < high:
        middle = (low + high) // 2
        if histogram.present[middle] < value:
            low = middle + 1
        else:
            high = middle
    return histogram.below[low]


cdef inline void sort_values(Histogram* histogram) noexcept nogil:
    cdef int count = 0, value, i
    if histogram.column.values > SCANNED_PER_SORTED * histogram.count:
        qsort(histogram.present, histogram.count, 2, by_value)
    else:
        for value in range(histogram.column.values):
            histogram.present[count] = value
            count += histogram.amounts[value] != 0
    for i in range(histogram.count):
        histogram.below[i + 1] = histogram.below[i] + histogram.amounts[histogram.present[i]]
    histogram.is_sorted = True
    histogram.cells.context.work += 16 * histogram.count


cdef inline int by_value(const void* first, const void* second) noexcept nogil:
    return <int>(<const uint16_t*>first)[0] - <int>(<const uint16_t*>second)[0]
