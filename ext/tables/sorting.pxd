"""Sorting a position's rows by the outcome of a test.

A row whose cell has several possible values goes to every outcome that it could give, as a new part
with that outcome's share of its mass.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from search.contracts cimport ensure
from search.costs cimport cost_t
from search.keys cimport key_t
from tables.cells cimport Cells, narrow, values_left
from tables.context cimport Context, Part, allocate
from tables.position cimport Position
from tables.table cimport EVERY_VALUE, INSIDE, OUTSIDE, Column, Test, column_of, outcome_of


cdef struct Narrowed:  # what is left of a set
    uint64_t sorting  # the one for which it was worked out
    int counts[2]  # of its values, by the outcome of a test that has two
    key_t keys[2]  # the sums of their keys

cdef struct Sorter:
    Context* context
    Cells* cells
    int count  # of the outcomes that occur
    uint16_t* outcomes  # those, in the order in which their rows are laid out
    uint32_t* sizes  # by outcome; 0 for any other
    uint32_t* places  # by outcome
    uint32_t* outside  # room for the rows of one outcome
    Narrowed* narrowed  # by cell
    uint32_t* counts  # by cell; all 0 between uses
    uint16_t* met  # the cells that occur
    uint16_t* lefts  # by set: the values that are left, in as much room as its column has values
    uint64_t sortings


cdef inline Sorter* new_sorter(Context* context, Cells* cells) except NULL:
    cdef Sorter* sorter = <Sorter*>allocate(context, 1, sizeof(Sorter))
    cdef int groups = context.table.most_groups, cells_room = context.table.most_cells + 1
    sorter.context, sorter.cells = context, cells
    sorter.outcomes = <uint16_t*>allocate(context, groups + 1, 2)
    sorter.sizes = <uint32_t*>allocate(context, groups, 4)
    sorter.places = <uint32_t*>allocate(context, groups, 4)
    sorter.outside = <uint32_t*>allocate(context, context.table.rows + 1, 4)
    sorter.narrowed = <Narrowed*>allocate(context, cells_room, sizeof(Narrowed))
    sorter.counts = <uint32_t*>allocate(context, cells_room, 4)
    sorter.met = <uint16_t*>allocate(context, cells_room, 2)
    sorter.lefts = <uint16_t*>allocate(context, context.table.most_in_sets + 1, 2)
    return sorter


cdef inline void sort_rows(
    Sorter* sorter, const Position* position, int number, uint32_t* members, uint32_t new_part
) noexcept nogil:
    """Lay out the groups' `members` one after another. New parts get numbers from `new_part` on."""
    cdef const Test* test = &sorter.context.table.tests[number]
    cdef const Column* column = column_of(sorter.context.table, number)
    cdef int i
    for i in range(sorter.count):
        sorter.sizes[sorter.outcomes[i]] = 0
    sorter.count = 0
    if column.sets:
        narrow(sorter.cells, position, test.column)
    if test.low != EVERY_VALUE:
        sort_in_two(sorter, position, column, test[0], members, new_part)
    elif column.values == 2:  # "is it the first value?" has the same outcomes, and is quicker
        sort_in_two(sorter, position, column, Test(test.column, 0, 0), members, new_part)
    else:
        sort_by_value(sorter, position, column, members, new_part)
    sorter.context.work += 20 + 2 * position.size


cdef inline void sort_in_two(
    Sorter* sorter,
    const Position* position,
    const Column* column,
    Test test,
    uint32_t* inside,
    uint32_t new_part,
) noexcept nogil:
    cdef Part* parts = sorter.context.parts
    cdef const uint16_t* cells = column.cells
    cdef const uint32_t* members = position.members
    cdef uint32_t* outside = sorter.outside
    cdef const Narrowed* halves
    cdef uint32_t member, span = test.high - test.low
    cdef int values = column.values, ins = 0, outs = 0, cell, i
    cdef bint is_inside
    sorter.sortings += 1
    for i in range(position.size):
        member = members[i]
        cell = cells[parts[member].row]
        inside[ins] = outside[outs] = member  # to both, as a branch would often be mispredicted
        if cell < values:
            is_inside = <uint32_t>(cell - test.low) <= span
            ins, outs = ins + is_inside, outs + 1 - is_inside
            continue
        halves = halves_of(sorter, column, &test, cell)
        if halves.counts[INSIDE] and halves.counts[OUTSIDE]:
            parts[new_part] = half_of(sorter, &parts[member], halves, INSIDE)
            parts[new_part + 1] = half_of(sorter, &parts[member], halves, OUTSIDE)
            inside[ins], outside[outs], new_part = new_part, new_part + 1, new_part + 2
        ins += halves.counts[INSIDE] != 0
        outs += halves.counts[OUTSIDE] != 0
    memcpy(inside + ins, outside, 4 * outs)
    add_rows(sorter, INSIDE, ins)
    add_rows(sorter, OUTSIDE, outs)


cdef inline const Narrowed* halves_of(
    Sorter* sorter, const Column* column, const Test* test, int cell
) noexcept nogil:
    cdef Narrowed* halves = &sorter.narrowed[cell]
    cdef int outcome, i
    if halves.sorting != sorter.sortings:
        halves.sorting = sorter.sortings
        for outcome in range(2):
            halves.counts[outcome], halves.keys[outcome] = 0, 0
        for i in range(values_left(sorter.cells, column, cell, sorter.lefts)):
            outcome = outcome_of(test, sorter.lefts[i])
            halves.counts[outcome] += 1
            halves.keys[outcome] += column.keys[sorter.lefts[i]]
    return halves


cdef inline Part half_of(
    const Sorter* sorter, const Part* part, const Narrowed* halves, int outcome
) noexcept nogil:
    cdef int values = halves.counts[INSIDE] + halves.counts[OUTSIDE]
    return share_of(sorter, part, halves.counts[outcome], values, halves.keys[1 - outcome])


cdef inline void sort_by_value(
    Sorter* sorter,
    const Position* position,
    const Column* column,
    uint32_t* members,
    uint32_t new_part,
) noexcept nogil:
    cdef Part* parts = sorter.context.parts
    cdef uint32_t* places = sorter.places
    cdef const uint16_t* cells = column.cells
    cdef const uint16_t* left
    cdef uint32_t member, end = 0
    cdef int values = column.values, cell, count, i, j
    count_by_value(sorter, position, column)
    for i in range(sorter.count):
        places[sorter.outcomes[i]] = end
        end += sorter.sizes[sorter.outcomes[i]]
    for i in range(position.size):
        member = position.members[i]
        cell = cells[parts[member].row]
        if cell < values:
            members[places[cell]] = member
            places[cell] += 1
            continue
        # One part serves for all the outcomes. Which value it has no longer matters, as every row
        # of its group has the same.
        count, left = sorter.narrowed[cell].counts[0], left_of(sorter, column, cell)
        if count > 1:
            parts[new_part] = share_of(sorter, &parts[member], 1, count, column.keys[values])
            member, new_part = new_part, new_part + 1
        for j in range(count):
            members[places[left[j]]] = member
            places[left[j]] += 1
    sorter.context.work += position.size + end


cdef inline void count_by_value(
    Sorter* sorter, const Position* position, const Column* column
) noexcept nogil:
    cdef const Part* parts = sorter.context.parts
    cdef uint32_t* counts = sorter.counts
    cdef uint16_t* met = sorter.met
    cdef uint16_t* left
    cdef int distinct = 0, cell, i, j
    for i in range(position.size):
        cell = met[distinct] = column.cells[parts[position.members[i]].row]
        distinct += counts[cell] == 0
        counts[cell] += 1
    for i in range(distinct):
        cell = met[i]
        if cell < column.values:
            add_rows(sorter, cell, counts[cell])
        else:
            left = left_of(sorter, column, cell)
            sorter.narrowed[cell].counts[0] = values_left(sorter.cells, column, cell, left)
            for j in range(sorter.narrowed[cell].counts[0]):
                add_rows(sorter, left[j], counts[cell])
        counts[cell] = 0


cdef inline uint16_t* left_of(const Sorter* sorter, const Column* column, int cell) noexcept nogil:
    return sorter.lefts + <size_t>(cell - column.values) * column.values


cdef inline void add_rows(Sorter* sorter, int outcome, int rows) noexcept nogil:
    sorter.outcomes[sorter.count] = outcome
    sorter.count += rows != 0 and sorter.sizes[outcome] == 0
    sorter.sizes[outcome] += rows


cdef inline Part share_of(
    const Sorter* sorter, const Part* part, int kept, int values, key_t lost
) noexcept nogil:
    """The part whose cell has `kept` of its `values`. `lost` is the key of the others."""
    cdef Part share = part[0]
    cdef cost_t each = part.mass >> 1 if values == 2 else part.mass // values  # which is slow
    cdef uint64_t rest = part.mass - each * values
    ensure(rest == 0 or sorter.context.rounds, "the unit of mass divides into every share")
    share.mass = each * kept + (rest * kept // values if rest else 0)
    share.key += sorter.context.table.row_keys[part.row] * lost
    share.chance = max(1, part.chance // values * kept)
    sorter.context.work += 10
    return share
