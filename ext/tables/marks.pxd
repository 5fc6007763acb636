"""The table once more, with a bit for each row and each outcome of each test. All threads share it.

A row is marked with the outcomes that it can give. So a few operations on words tell what it has in
common with other rows under all the tests at once: see glance.pxd.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from search.arena cimport Arena, reserve
from search.bitsets cimport add
from tables.table cimport EVERY_VALUE, Column, Table, Test, column_of, members_of, outcome_of


cdef enum:
    MOST_BYTES = 8 << 20  # a table whose marks would take more goes without
    SHARE_BITS = 31  # after the point

cdef struct Marks:
    int words  # for each row, or 0 if there are no marks
    const uint64_t* rows
    const int* firsts  # by test: the number of its first outcome. A last one counts them all
    const int* tests  # by outcome
    const uint32_t** shares  # by outcome and set: the part of the set that gives it, rounded up


cdef inline Marks* new_marks(Arena* arena, const Table* table) except NULL:
    cdef Marks* marks = <Marks*>reserve(arena, 1, sizeof(Marks))
    cdef int* firsts = <int*>reserve(arena, table.test_count + 1, sizeof(int))
    cdef size_t outcomes = 0, shares = 0, count
    cdef int test
    for test in range(table.test_count):
        count = column_of(table, test).values if table.tests[test].low == EVERY_VALUE else 2
        outcomes, shares = outcomes + count, shares + count * column_of(table, test).sets
        firsts[test + 1] = outcomes
    cdef size_t words = (outcomes + 63) // 64
    if 8 * words * table.rows + 4 * shares + 12 * outcomes > MOST_BYTES:
        return marks
    marks.words, marks.firsts = words, firsts
    marks.rows = <uint64_t*>reserve(arena, words * table.rows, 8)
    marks.tests = <int*>reserve(arena, outcomes, sizeof(int))
    marks.shares = <const uint32_t**>reserve(arena, outcomes, sizeof(void*))
    cdef uint32_t* room = <uint32_t*>reserve(arena, shares, 4)
    for test in range(table.test_count):
        room = add_shares(marks, table, test, room)
        mark_rows(marks, table, test)
    return marks


cdef inline uint32_t* add_shares(
    Marks* marks, const Table* table, int number, uint32_t* shares
) noexcept nogil:
    """Fill in a test's outcomes. Their `shares` begin as 0s. Returns where those end."""
    cdef const Column* column = column_of(table, number)
    cdef const uint8_t* members
    cdef int first = marks.firsts[number], count = marks.firsts[number + 1] - first
    cdef int outcome, place, value, values
    cdef uint32_t* share
    for outcome in range(count):
        (<int*>marks.tests)[first + outcome] = number
        marks.shares[first + outcome] = shares + outcome * column.sets
    for place in range(column.sets):
        members, values = members_of(column, column.values + place), 0
        for value in range(column.values):
            shares[outcome_of(&table.tests[number], value) * column.sets + place] += members[value]
            values += members[value]
        for outcome in range(count if values else 0):
            share = &shares[outcome * column.sets + place]
            share[0] = ((<uint64_t>share[0] << SHARE_BITS) + values - 1) // values
    return shares + count * column.sets


cdef inline void mark_rows(Marks* marks, const Table* table, int number) noexcept nogil:
    cdef const Column* column = column_of(table, number)
    cdef const Test* test = &table.tests[number]
    cdef int first = marks.firsts[number], row, cell, outcome
    cdef uint64_t* marked
    for row in range(table.rows):
        cell, marked = column.cells[row], <uint64_t*>marks_of(marks, row)
        if cell < column.values:
            add(marked, first + outcome_of(test, cell))
            continue
        for outcome in range(first, marks.firsts[number + 1]):
            if marks.shares[outcome][cell - column.values]:
                add(marked, outcome)


cdef inline const uint64_t* marks_of(const Marks* marks, int row) noexcept nogil:
    return marks.rows + <size_t>row * marks.words
