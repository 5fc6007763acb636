"""How much a test tells about the class, for what it costs. It orders tests, and bounds nothing.

The uncertainty of some rows is the entropy of their classes, times their chance. With f(x) for
x * log2(x), that is f of their total chance, less the sum of f over their classes. The sums are
whole numbers, so that every machine gets the same order.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from search.costs cimport cost_t
from tables.cells cimport Cells, narrow
from tables.context cimport Context, allocate
from tables.histogram cimport Histogram, amount_inside, fill, new_histogram
from tables.position cimport Position, part_in
from tables.table cimport EVERY_VALUE, Table, Test


cdef extern from * nogil:
    int leading_zeros "__builtin_clz"(uint32_t number)

cdef struct Option:  # a test that is worth trying
    cost_t bound  # on the cost of every tree that opens with it
    int64_t gain
    uint64_t place  # in the order of trying: the lowest first
    int test
    int off

cdef struct Gain:
    Context* context
    Cells* cells
    Histogram* histogram
    int* ends  # of the runs of one class among a position's members


cdef inline Gain* new_gain(Context* context, Cells* cells) except NULL:
    cdef Gain* gain = <Gain*>allocate(context, 1, sizeof(Gain))
    gain.context, gain.cells, gain.histogram = context, cells, new_histogram(context, cells)
    gain.ends = <int*>allocate(context, context.table.class_count, sizeof(int))
    return gain


cdef inline void put_in_order(
    Gain* gain, const Position* position, Option* options, int count, bint go_by_off
) noexcept nogil:
    """Most gain for the price first. `go_by_off` if rows are alike and tests make two groups."""
    cdef const Table* table = gain.context.table
    cdef uint32_t chance = part_in(gain.context, position, 0).chance
    cdef int i
    if count < 2:
        return
    if go_by_off:
        for i in range(count):
            options[i].gain = (
                times_log(table, chance * position.size)
                - times_log(table, chance * options[i].off)
                - times_log(table, chance * (position.size - options[i].off))
            )
    else:
        measure_gains(gain, position, options, count)
    for i in range(count):
        options[i].place = place_in_order(table, options[i].test, options[i].gain)
    sort_options(options, count)
    gain.context.work += 30 * count


cdef inline void measure_gains(
    Gain* gain, const Position* position, Option* options, int count
) noexcept nogil:
    """The uncertainty of the position, less that of each test's groups."""
    cdef const Table* table = gain.context.table
    cdef int classes = find_classes(gain, position), first = 0, end, column, start, i
    while first < count:  # the tests of one column are together, and share its histograms
        column, end = table.tests[options[first].test].column, first
        while end < count and table.tests[options[end].test].column == column:
            options[end].gain, end = 0, end + 1
        if table.columns[column].sets:
            narrow(gain.cells, position, column)
        add_entropy(gain, position.members, position.size, options + first, end - first, 1)
        start = 0
        for i in range(classes):
            # A class of one row is not divided, unless its cell has several values.
            if gain.ends[i] - start > 1 or table.columns[column].sets:
                add_entropy(
                    gain, position.members + start, gain.ends[i] - start,
                    options + first, end - first, -1,
                )
            start = gain.ends[i]
        first = end


cdef inline int find_classes(Gain* gain, const Position* position) noexcept nogil:
    cdef int count = 0, i
    for i in range(1, position.size):
        if part_in(gain.context, position, i).kind != part_in(gain.context, position, i - 1).kind:
            gain.ends[count], count = i, count + 1
    gain.ends[count] = position.size
    return count + 1


cdef inline void add_entropy(
    Gain* gain, const uint32_t* members, int size, Option* options, int count, int sign
) noexcept nogil:
    """For tests of one column: add `sign` times the entropy of their outcomes among some rows."""
    cdef const Table* table = gain.context.table
    cdef Histogram* histogram = gain.histogram
    cdef const Test* test = &table.tests[options[0].test]
    cdef uint32_t inside
    cdef int64_t whole, entropy
    cdef int i, j
    fill(histogram, &table.columns[test.column], members, size, True)
    if histogram.count < 2:
        return
    whole = times_log(table, histogram.total)
    for i in range(count):
        test, entropy = &table.tests[options[i].test], whole
        if test.low == EVERY_VALUE:
            for j in range(histogram.count):
                entropy -= times_log(table, histogram.amounts[histogram.present[j]])
        else:
            inside = amount_inside(histogram, test)
            entropy -= times_log(table, inside) + times_log(table, histogram.total - inside)
        options[i].gain += sign * entropy
    gain.context.work += 10 * count


cdef inline int64_t times_log(const Table* table, uint32_t number) noexcept nogil:
    """number * log2(number), in units of 2**-24, for a number up to 2**31.

    The number is a power of 2 times some x from 1 to 2. The first 8 bits of x's fraction choose a
    piece of the table's curve, and the other 24 a point on it.
    """
    if number == 0:
        return 0
    cdef int power = 31 - leading_zeros(number)
    cdef uint32_t fraction = number << (31 - power) << 1
    cdef const uint32_t* curve = table.log_curve + (fraction >> 24)
    cdef uint64_t between = <uint64_t>(curve[1] - curve[0]) * (fraction & 0xFFFFFF) >> 24
    return (<int64_t>number * power << 24) + ((curve[0] + between) << power)


cdef inline uint64_t place_in_order(const Table* table, int test, int64_t gained) noexcept nogil:
    """Lower for more gain at the test's price. Its low half is the test, which breaks ties."""
    cdef float ratio = <double>max(gained, 1) / table.prices[test]
    cdef uint32_t bits = 0  # positive floats are in the order of their bits
    memcpy(&bits, &ratio, 4)
    return <uint64_t><uint32_t>~bits << 32 | <uint32_t>test


cdef inline uint32_t merit_of(const Option* option) noexcept nogil:
    """The same for tests of equal gain at their price. They are mostly one test in disguise."""
    return option.place >> 32


cdef inline void sort_options(Option* options, int count) noexcept nogil:
    """Shell's sort, which beats qsort on the short lists that most positions have."""
    cdef Option option
    cdef int gap = count // 4, i, place
    while True:
        gap = gap // 3 + 1
        for i in range(gap, count):
            option, place = options[i], i
            while place >= gap and options[place - gap].place > option.place:
                options[place] = options[place - gap]
                place -= gap
            options[place] = option
        if gap == 1:
            return
