"""Anchors: rows of which any two of different classes are told apart, and so never share a leaf.

The bounds give each class a leaf of its own. But a row with unknown cells may end in one leaf with
a row of another class, so only anchors are counted. If all cells are certain, every row is one.
"""

from libc.stdint cimport uint8_t, uint64_t

from search.arena cimport Arena, reserve
from search.bitsets cimport add, has
from tables.cells cimport share_a_value
from tables.table cimport Column, Table


cdef enum:
    # Pairs of rows that are compared, which takes about a second. Rows that are not reached are
    # no anchors, which only weakens the bounds.
    MOST_COMPARED = 50_000_000
    MOST_LISTED = 1024  # rows of a table, for which every pair is compared and noted

cdef struct Anchors:
    const uint8_t* flags  # by row
    const uint64_t* apart  # for each row, the set of those that it is told apart from
    int words  # of such a set, or 0 if they are not listed


cdef inline Anchors* new_anchors(Arena* arena, const Table* table, by_certainty) except NULL:
    cdef Anchors* anchors = <Anchors*>reserve(arena, 1, sizeof(Anchors))
    anchors.flags = find_anchors(arena, table, by_certainty)
    if table.is_certain or table.rows > MOST_LISTED:
        return anchors
    cdef int words = (table.rows + 63) // 64, row, other
    cdef uint64_t* apart = <uint64_t*>reserve(arena, table.rows, 8 * words)
    for row in range(table.rows):
        for other in range(row):
            if table.classes[other] != table.classes[row] and are_apart(table, row, other):
                add(apart + row * words, other)
                add(apart + other * words, row)
    anchors.apart, anchors.words = apart, words
    return anchors


cdef inline bint are_surely_apart(const Anchors* anchors, int row, int other) noexcept nogil:
    """If so, the two rows are told apart in every position that has both."""
    return anchors.words and has(anchors.apart + row * anchors.words, other)


cdef inline const uint8_t* find_anchors(Arena* arena, const Table* table, by_certainty) except NULL:
    """A flag for each row. `by_certainty` has each row's number of uncertain cells, and the row."""
    cdef uint8_t* is_anchor = <uint8_t*>reserve(arena, table.rows, 1)
    cdef size_t compared = 0
    cdef int uncertain, row
    for uncertain, row in by_certainty:
        if uncertain == 0:  # two such rows differ somewhere, or they would be twins
            is_anchor[row] = True
        elif compared < MOST_COMPARED:
            is_anchor[row] = is_apart_from_all(table, row, is_anchor)
            compared += table.rows
    return is_anchor


cdef inline bint is_apart_from_all(
    const Table* table, int row, const uint8_t* is_anchor
) noexcept nogil:
    cdef int other
    for other in range(table.rows):
        if is_anchor[other] and table.classes[other] != table.classes[row]:
            if not are_apart(table, row, other):
                return False
    return True


cdef inline bint are_apart(const Table* table, int row, int other) noexcept nogil:
    cdef const Column* column
    cdef int number
    for number in range(table.column_count):
        column = &table.columns[number]
        if not share_a_value(column, column.cells[row], column.cells[other], NULL):
            return True
    return False
