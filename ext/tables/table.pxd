"""A table as integers, from optree/tables/search/arrays.py. All threads share it.

A column's values are numbered from 0. A cell is one of those numbers if it is certain. A higher
number stands for one of the column's sets of several possible values.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from search.arena cimport Arena, copy_of, reserve
from search.costs cimport cost_t, to_cost
from search.keys cimport key_t, random_keys


cdef enum:
    EVERY_VALUE = -1  # as a test's `low`: each value is an outcome of its own

cdef enum:  # the outcomes of any other test
    INSIDE
    OUTSIDE

cdef struct Column:
    const uint16_t* cells  # by row
    int values
    int sets
    const uint8_t* members  # for each set, a flag for each value
    bint has_partial_sets  # that lack a value, and so may tell two rows apart
    const key_t* keys  # one for each value, and a last one for all of them
    int bit  # its place in a row of `Table.bits`, or -1

cdef struct Test:  # "is the value from `low` to `high`?" serves for "is it v?" and "at most t?"
    int32_t column
    int32_t low
    int32_t high

cdef struct Table:
    int rows
    const uint16_t* classes  # by row. The rows of a class are together, the heaviest class first
    int class_count
    const key_t* row_keys
    const Column* columns
    int column_count
    const Test* tests  # cheapest first
    int test_count
    const cost_t* extras  # by test: its cost beyond the cheapest
    bint is_certain  # every cell is one value
    int most_cells  # the values and sets of any one column
    size_t most_in_sets  # the values times the sets of any one column
    int most_groups  # that any one test makes
    int most_members  # of all the groups of any one test together
    int most_uncertain  # cells in any one column

    # The certain columns of two values once more, row by row, so that a loop can add up all of
    # them at once.
    const uint8_t* bits
    int bit_count

    # Only for choosing what to try first: see gain.pxd.
    const double* prices  # by test
    const uint32_t* log_curve


cdef inline Table* new_table(Arena* arena, arrays) except NULL:
    """The arrays must outlive it, as the cells are not copied."""
    cdef Table* table = <Table*>reserve(arena, 1, sizeof(Table))
    table.column_count, table.rows = arrays.cells.shape
    table.classes = <uint16_t*>copy_of(arena, arrays.classes, "u2")
    table.class_count = table.classes[table.rows - 1] + 1
    table.row_keys = random_keys(arena, "rows", table.rows)
    table.tests, table.test_count = <Test*>copy_of(arena, arrays.tests, "i4"), len(arrays.tests)
    cdef cost_t* extras = <cost_t*>reserve(arena, table.test_count, sizeof(cost_t))
    for test, extra in enumerate(arrays.extras):
        extras[test] = to_cost(extra)
    table.extras, table.is_certain = extras, arrays.is_certain
    table.prices = <double*>copy_of(arena, arrays.prices, "f8")
    table.log_curve = <uint32_t*>copy_of(arena, arrays.log_curve, "u4")
    add_columns(arena, table, arrays)
    measure_groups(table)
    return table


cdef inline int add_columns(Arena* arena, Table* table, arrays) except -1:
    cdef Column* columns = <Column*>reserve(arena, table.column_count, sizeof(Column))
    cdef const uint16_t* cells = <const uint16_t*><size_t>arrays.cells.ctypes.data
    cdef Column* column
    cdef int number, row
    for number, values in enumerate(arrays.values):
        column = &columns[number]
        column.cells, column.values, column.bit = cells + <size_t>number * table.rows, values, -1
        if (members := arrays.members.get(number)) is not None:
            column.sets, column.has_partial_sets = len(members), not members.all()
            column.members = <uint8_t*>copy_of(arena, members, "u1")
            table.most_in_sets = max(table.most_in_sets, <size_t>members.size)
            column.keys = random_keys(arena, ("values", number), column.values + 1)
        elif column.values <= 2:
            column.bit, table.bit_count = table.bit_count, table.bit_count + 1
        table.most_cells = max(table.most_cells, column.values + column.sets)

    cdef uint8_t* bits = <uint8_t*>reserve(arena, table.rows, table.bit_count)
    for number in range(table.column_count):
        for row in range(table.rows if columns[number].bit >= 0 else 0):
            bits[<size_t>row * table.bit_count + columns[number].bit] = columns[number].cells[row]
    table.columns, table.bits = columns, bits
    return 0


cdef inline void measure_groups(Table* table) noexcept nogil:
    """Find how much room the groups of a test can take."""
    cdef const Column* column
    cdef int test, row, outcomes, uncertain = 0, counted = -1
    table.most_groups, table.most_members = 2, table.rows
    for test in range(table.test_count):
        column = column_of(table, test)
        if table.tests[test].column != counted:
            counted, uncertain = table.tests[test].column, 0
            for row in range(table.rows if column.sets else 0):
                uncertain += column.cells[row] >= column.values
        outcomes = column.values if table.tests[test].low == EVERY_VALUE else 2
        table.most_groups = max(table.most_groups, outcomes)
        table.most_members = max(table.most_members, table.rows + uncertain * (outcomes - 1))
        table.most_uncertain = max(table.most_uncertain, uncertain)


cdef inline const Column* column_of(const Table* table, int test) noexcept nogil:
    return &table.columns[table.tests[test].column]


cdef inline bint is_threshold(const Table* table, int number) noexcept nogil:
    """Whether it is one of several tests "at most t?" of its column. Those come in rising order."""
    cdef const Test* test = &table.tests[number]
    if test.low != 0 or test.high > 0:
        return test.low == 0
    return number + 1 < table.test_count and test[1].column == test.column and test[1].low == 0


cdef inline int outcome_of(const Test* test, int value) noexcept nogil:
    if test.low == EVERY_VALUE:
        return value
    return INSIDE if test.low <= value <= test.high else OUTSIDE


cdef inline const uint8_t* members_of(const Column* column, int cell) noexcept nogil:
    """For a cell that is a set, a flag for each value."""
    return column.members + <size_t>(cell - column.values) * column.values
