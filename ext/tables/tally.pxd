"""The mass of each class on each side of every yes-or-no test, from one pass over a position.

That is all that the bounds of leaves.pxd ask for. So where a class has many rows, most tests are
refuted without being done.
"""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from search.costs cimport INFINITE, charge, cost_t, plus
from search.rules cimport Rule
from tables.classes cimport Classes, weigh_listed
from tables.context cimport Context, Part, allocate, new_rule, toll_of
from tables.leaves cimport leaves_bound
from tables.outcomes cimport Tester
from tables.position cimport Position, part_in
from tables.survey cimport Survey
from tables.table cimport Table, column_of


cdef enum:
    MOST_CLASSES = 64  # of a position that is tallied
    FEWEST_ROWS_EACH = 2  # with fewer to a class, doing a test is as quick

cdef struct Tally:  # of the last position
    Context* context
    Tester* tester
    Rule* rule
    const Position* position  # or NULL if it was not tallied. Then every bound is 0
    const Survey* survey
    int count  # of its classes
    uint32_t masses[MOST_CLASSES]  # by class
    uint8_t order[MOST_CLASSES]  # the classes, lightest first
    uint32_t* ones  # by class and by the table's bits: the mass that has a 1


cdef inline Tally* new_tally(Context* context, Tester* tester) except NULL:
    cdef const Table* table = context.table
    cdef Tally* tally = <Tally*>allocate(context, 1, sizeof(Tally))
    tally.context, tally.tester = context, tester
    tally.rule = new_rule(context, "tally", table.is_certain and table.bit_count > 0)
    tally.ones = <uint32_t*>allocate(
        context, min(table.class_count, <int>MOST_CLASSES), 4 * <size_t>table.bit_count
    )
    return tally


cdef inline void take_tally(
    Tally* tally, const Position* position, const Survey* survey, cost_t beta
) noexcept nogil:
    """If the position lends itself to one. Its mass must fit in 32 bits, so that sums are quick."""
    cdef const Context* context = tally.context
    cdef int count = 1, i
    tally.position = NULL
    if not tally.rule.on or beta == INFINITE:
        return
    if position.mass >> 32 or position.depth + 1 == context.last:
        return
    for i in range(1, position.size):
        count += part_in(context, position, i).kind != part_in(context, position, i - 1).kind
    # The glance knows as much about two classes.
    if not 2 < count <= min(<int>MOST_CLASSES, position.size // FEWEST_ROWS_EACH):
        return
    tally.position, tally.survey, tally.count = position, survey, count
    add_up_ones(tally, position)
    put_lightest_first(tally)


cdef inline void add_up_ones(Tally* tally, const Position* position) noexcept nogil:
    cdef const Table* table = tally.context.table
    cdef const Part* part
    cdef const uint8_t* bits
    cdef uint32_t* ones
    cdef uint32_t mass
    cdef int width = table.bit_count, place = -1, kind = -1, bit, i
    memset(tally.ones, 0, 4 * <size_t>width * tally.count)
    memset(tally.masses, 0, 4 * tally.count)
    for i in range(position.size):
        part = part_in(tally.context, position, i)
        place, kind, mass = place + (part.kind != kind), part.kind, part.mass
        bits, ones = table.bits + <size_t>part.row * width, tally.ones + <size_t>place * width
        tally.masses[place] += mass
        for bit in range(width):
            ones[bit] += mass & -<uint32_t>bits[bit]
    tally.context.work += <size_t>width * position.size // 6


cdef inline void put_lightest_first(Tally* tally) noexcept nogil:
    """Then the masses on a side of a test are nearly in order."""
    cdef int i, place
    for i in range(tally.count):
        place = i
        while place and tally.masses[tally.order[place - 1]] > tally.masses[i]:
            tally.order[place] = tally.order[place - 1]
            place -= 1
        tally.order[place] = i


cdef inline cost_t tallied_bound(Tally* tally, int test, int off) noexcept nogil:
    """On the cost of every tree that opens with a test, which takes `off` rows off."""
    cdef Context* context = tally.context
    cdef Classes* classes = tally.tester.classes
    cdef int bit = column_of(context.table, test).bit, side, count, kind, i
    if tally.position == NULL or bit < 0:
        return 0
    cdef cost_t total = toll_of(context, test) * tally.position.mass, cost
    cdef int depth = tally.position.depth
    cdef uint32_t mass
    for side in range(2):
        count = 0
        for i in range(tally.count):
            kind = tally.order[i]
            mass = tally.ones[<size_t>kind * context.table.bit_count + bit]
            mass = mass if side else tally.masses[kind] - mass
            if mass:  # to overlook a class of no mass only lowers the bound
                classes.masses[count], count = mass, count + 1
        if count:
            weigh_listed(classes, count, 0)
            if count == 1:
                cost = charge(context.levels[depth].floor, classes.total)
            else:
                cost = leaves_bound(tally.tester.leaves, tally.survey, off, classes, depth + 1)
            total = plus(total, cost)
    context.work += 30 + 6 * tally.count
    return total
