"""Cells of several possible values: what is left of them in a position, and whom they tell apart.

A case gives the same value whenever its column is asked about. So after "at most 3?" was answered
with no, the cell {2, 4, 5} is {4, 5}, and two thirds of its row's mass are left.
"""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from tables.context cimport Context, Part, allocate
from tables.position cimport Position, part_in
from tables.table cimport Column, Test, members_of, outcome_of


cdef enum:
    UNMET = 0
    MIXED = -1

cdef struct Cells:
    Context* context
    uint8_t* is_possible  # by value, in the column that `narrow` was last given
    int* met_in  # by cell: 1 more than the class that has it, or MIXED. UNMET between uses
    uint16_t* met


cdef inline Cells* new_cells(Context* context) except NULL:
    cdef Cells* cells = <Cells*>allocate(context, 1, sizeof(Cells))
    cells.context = context
    cells.is_possible = <uint8_t*>allocate(context, context.table.most_cells, 1)
    cells.met_in = <int*>allocate(context, context.table.most_cells, sizeof(int))
    cells.met = <uint16_t*>allocate(context, context.table.most_cells, 2)
    return cells


cdef inline void narrow(Cells* cells, const Position* position, int column) noexcept nogil:
    """Find the column's values that fit the outcomes on the way to the position."""
    cdef int values = cells.context.table.columns[column].values, value
    cdef const Test* test
    memset(cells.is_possible, True, values)
    while position.parent:
        test = &cells.context.table.tests[position.test]
        for value in range(values if test.column == column else 0):
            cells.is_possible[value] &= outcome_of(test, value) == position.outcome
        position = position.parent


cdef inline int values_left(
    const Cells* cells, const Column* column, int cell, uint16_t* left
) noexcept nogil:
    """List the values of a set that `narrow` has left, and say how many. It needs room for all."""
    cdef const uint8_t* members = members_of(column, cell)
    cdef int count = 0, value
    for value in range(column.values):
        left[count] = value
        count += members[value] & cells.is_possible[value]
    cells.context.work += column.values
    return count


cdef inline bint tells_apart(Cells* cells, const Position* position, int number) noexcept nogil:
    """Whether two rows of different classes have no possible value in common in a column."""
    cdef const Column* column = &cells.context.table.columns[number]
    cdef const Part* part
    cdef int first_value = -1, first_kind = -1, i, cell
    cdef bint values_differ = False, kinds_differ = False
    # If the certain cells have two values and two classes, some two of them differ in both.
    for i in range(position.size):
        part = part_in(cells.context, position, i)
        cell = column.cells[part.row]
        if cell < column.values:
            if first_value < 0:
                first_value, first_kind = cell, part.kind
            values_differ |= cell != first_value
            kinds_differ |= part.kind != first_kind
            if values_differ and kinds_differ:
                return True
    cells.context.work += 10 + 2 * position.size
    return column.has_partial_sets and sets_tell_apart(cells, position, number)


cdef inline bint sets_tell_apart(Cells* cells, const Position* position, int number) noexcept nogil:
    cdef const Column* column = &cells.context.table.columns[number]
    cdef const Part* part
    cdef int* met_in = cells.met_in
    cdef int count = 0, i, j, cell, other
    cdef bint found = False
    narrow(cells, position, number)
    for i in range(position.size):
        part = part_in(cells.context, position, i)
        cell = column.cells[part.row]
        if met_in[cell] == UNMET:
            met_in[cell], cells.met[count] = part.kind + 1, cell
            count += 1
        elif met_in[cell] != part.kind + 1:
            met_in[cell] = MIXED
    for i in range(count):
        cell = cells.met[i]
        for j in range(count if cell >= column.values and not found else 0):
            other = cells.met[j]
            if met_in[cell] == MIXED or met_in[cell] != met_in[other]:
                found |= not share_a_value(column, cell, other, cells.is_possible)
    for i in range(count):
        met_in[cells.met[i]] = UNMET
    cells.context.work += 4 * count * count
    return found


cdef inline bint share_a_value(
    const Column* column, int first, int second, const uint8_t* is_possible
) noexcept nogil:
    """For the cells of two rows of a position. `is_possible` may be NULL if all values are."""
    cdef int lower = min(first, second), higher = max(first, second), value
    if higher < column.values:
        return first == second
    cdef const uint8_t* members = members_of(column, higher)
    if lower < column.values:
        return members[lower]
    cdef const uint8_t* others = members_of(column, lower)
    for value in range(column.values):
        if members[value] and others[value] and (is_possible == NULL or is_possible[value]):
            return True
    return False
