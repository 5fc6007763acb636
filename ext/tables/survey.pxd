"""What a table's tests can do in a position. None can do more in any of its groups.

A test is live if it has two possible outcomes or more, and idle if not. It takes off the rows that
are not in its largest group. A test that is of no use here is of none further down, so a position
looks only at the tests that its parent has kept.
"""

from libc.stdint cimport UINT32_MAX, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from search.costs cimport cost_t
from search.keys cimport key_t
from search.rules cimport Rule, fires
from tables.cells cimport Cells, narrow, tells_apart
from tables.context cimport Context, allocate, new_rule, toll_of
from tables.histogram cimport Histogram, amount_below, amount_inside, fill, new_histogram
from tables.position cimport Position, part_in
from tables.table cimport EVERY_VALUE, Column, Table, Test, is_threshold


cdef enum:
    # The bounds follow this many tests one by one, and take every further test to be like the last
    # of them. Longer lists would cost time in every position, and few paths are longer.
    CHEAPEST = 12  # by their tolls
    WIDEST = 32  # by the rows that they take off

cdef struct Survey:
    key_t key  # of the position
    int* tests  # those that may be of use, cheapest first
    uint16_t* off  # for each of them, the rows that it takes off, if all cells are certain
    int count
    int most_groups
    uint16_t most_off[WIDEST]  # the largest numbers in `off`, in order. Each is at least 1
    cost_t tolls[CHEAPEST + 1]  # [n]: the least that a row pays for n different live tests

cdef struct Span:  # of the numbers of rows that are at most a threshold
    uint32_t least
    uint32_t most

cdef struct Surveyor:
    Context* context
    Cells* cells
    Histogram* histogram
    Rule* idle_rule
    Rule* threshold_rule
    Rule* ends_rule
    Rule* tolls_rule
    Survey* everything  # it lists all the tests, and holds in any position
    Survey* surveys  # by depth: the last one
    uint16_t* ones  # by the table's bits: how many rows have a 1
    int* tests_by_off  # how many take off so many rows. All 0 between uses


cdef inline Surveyor* new_surveyor(Context* context, Cells* cells) except NULL:
    cdef const Table* table = context.table
    cdef Surveyor* surveyor = <Surveyor*>allocate(context, 1, sizeof(Surveyor))
    cdef Survey* surveys = <Survey*>allocate(context, context.last + 1, sizeof(Survey))
    cdef int i
    surveyor.context, surveyor.cells = context, cells
    surveyor.histogram = new_histogram(context, cells)
    surveyor.idle_rule = new_rule(context, "idle", context.delay_never_pays)
    surveyor.threshold_rule = new_rule(context, "threshold")
    surveyor.ends_rule = new_rule(context, "ends", context.delay_never_pays and table.is_certain)
    surveyor.tolls_rule = new_rule(context, "tolls", context.delay_never_pays)
    for i in range(context.last + 1):
        surveys[i].tests = <int*>allocate(context, table.test_count, sizeof(int))
        surveys[i].off = <uint16_t*>allocate(context, table.test_count, 2)
    for i in range(table.test_count):
        surveys[0].tests[i] = i
    surveys[0].count, surveys[0].most_groups = table.test_count, table.most_groups
    surveyor.everything, surveyor.surveys = surveys, surveys + 1
    surveyor.ones = <uint16_t*>allocate(context, table.bit_count, 2)
    surveyor.tests_by_off = <int*>allocate(context, table.rows + 1, sizeof(int))
    return surveyor


cdef inline const Survey* survey_of(Surveyor* surveyor, const Position* position) noexcept nogil:
    """For a position that is not settled. It lasts until another at this depth is surveyed."""
    cdef Survey* survey = &surveyor.surveys[position.depth]
    if survey.key != position.key:
        keep_useful_tests(surveyor, position, survey_above(surveyor, position), survey)
        if survey.most_groups == 2 and surveyor.context.table.is_certain:
            keep_most_off(surveyor, survey)
        if fires(surveyor.tolls_rule, surveyor.context.toll != 0):
            add_up_tolls(surveyor.context, survey)
        survey.key = position.key
    return survey


cdef inline const Survey* survey_above(Surveyor* surveyor, const Position* position) noexcept nogil:
    """One that holds in the position, and has most likely been made already."""
    if position.parent:
        return survey_for_groups(surveyor, position.parent, position.test)
    return surveyor.everything


cdef inline const Survey* survey_for_groups(
    Surveyor* surveyor, const Position* position, int number
) noexcept nogil:
    """A survey that holds in the groups of a test: nearly always the position's own.

    But a test can be forced on a column that tells no rows apart, and make it do so. The cells
    {1, 2} and {2, 3} have no value in common once "is it 2?" has been answered with no.
    """
    cdef const Test* test = &surveyor.context.table.tests[number]
    if test.low != EVERY_VALUE and surveyor.context.table.columns[test.column].has_partial_sets:
        if not tells_apart(surveyor.cells, position, test.column):
            return surveyor.everything
    return survey_of(surveyor, position)


cdef inline void keep_useful_tests(
    Surveyor* surveyor, const Position* position, const Survey* above, Survey* survey
) noexcept nogil:
    cdef const Table* table = surveyor.context.table
    cdef Histogram* histogram = surveyor.histogram
    cdef const Test* test
    cdef const Test* before = NULL  # the last test that was kept, if it is of this column
    cdef const Column* column
    cdef uint32_t off, inside = 0, inside_before = 0
    cdef int number = -1, count = 0, most_groups = 2, i
    cdef bint may_ask = True
    cdef Span useful = Span(0, 0)
    count_ones(surveyor, position)
    for i in range(above.count):
        test = &table.tests[above.tests[i]]
        column = &table.columns[test.column]
        if column.bit >= 0:
            off = min(<int>surveyor.ones[column.bit], position.size - surveyor.ones[column.bit])
            may_ask, number = off or table.is_certain, -1
        else:
            if test.column != number:
                number, before = test.column, NULL
                may_ask = look_at_column(surveyor, position, number)
                useful = useful_thresholds(surveyor, position, above.tests[i])
            if not may_ask:
                continue
            if test.low == EVERY_VALUE:
                off = histogram.total - largest_amount(histogram)
                most_groups = max(most_groups, histogram.count)
            else:
                inside = amount_inside(histogram, test)
                off = min(inside, histogram.total - inside)
                if fires(surveyor.ends_rule, not useful.least <= inside <= useful.most):
                    continue
                if before and before.low == test.low:
                    if fires(surveyor.threshold_rule, inside == inside_before):
                        continue
                before, inside_before = test, inside
        if may_ask and not fires(surveyor.idle_rule, off == 0):
            survey.tests[count], survey.off[count] = above.tests[i], off
            count += 1
    survey.count, survey.most_groups = count, most_groups
    surveyor.context.work += 20 + 3 * above.count


cdef inline bint look_at_column(
    Surveyor* surveyor, const Position* position, int number
) noexcept nogil:
    """Whether the column may be asked about. If so, the histogram has the counts of its values."""
    cdef const Table* table = surveyor.context.table
    cdef const Column* column = &table.columns[number]
    if not (table.is_certain or tells_apart(surveyor.cells, position, number)):
        return False
    if column.sets:
        narrow(surveyor.cells, position, number)
    fill(surveyor.histogram, column, position.members, position.size, False)
    return True


cdef inline Span useful_thresholds(
    Surveyor* surveyor, const Position* position, int test
) noexcept nogil:
    """For the column of this test, which the histogram has.

    If the 20 smallest rows are of one class, a threshold that settles only 12 of them is no better
    than the one that settles all 20. The same goes for the largest rows.
    """
    cdef Histogram* histogram = surveyor.histogram
    if not surveyor.ends_rule.on or not is_threshold(surveyor.context.table, test):
        return Span(0, UINT32_MAX)
    # Over the classes: the two lowest of their least values, and the two highest of their greatest.
    cdef int lowest = histogram.column.values, next_lowest = lowest, highest = -1, next_highest = -1
    cdef int low, high, kind, value, i = 0
    while i < position.size:
        low, high, kind = histogram.column.values, -1, part_in(surveyor.context, position, i).kind
        while i < position.size and part_in(surveyor.context, position, i).kind == kind:
            value = histogram.column.cells[part_in(surveyor.context, position, i).row]
            low, high, i = min(low, value), max(high, value), i + 1
        lowest, next_lowest = min(lowest, low), min(next_lowest, max(lowest, low))
        highest, next_highest = max(highest, high), max(next_highest, min(highest, high))
    surveyor.context.work += 2 * position.size
    return Span(amount_below(histogram, next_lowest), amount_below(histogram, next_highest + 1))


cdef inline uint32_t largest_amount(const Histogram* histogram) noexcept nogil:
    cdef uint32_t largest = 0
    cdef int i
    for i in range(histogram.count):
        largest = max(largest, histogram.amounts[histogram.present[i]])
    return largest


cdef inline void count_ones(Surveyor* surveyor, const Position* position) noexcept nogil:
    cdef const Table* table = surveyor.context.table
    cdef uint16_t* ones = surveyor.ones
    cdef const uint8_t* bits
    cdef int count = table.bit_count, bit, i
    memset(ones, 0, 2 * count)
    for i in range(position.size if count else 0):
        bits = table.bits + <size_t>part_in(surveyor.context, position, i).row * count
        for bit in range(count):
            ones[bit] += bits[bit]
    surveyor.context.work += <size_t>count * position.size // 8


cdef inline void keep_most_off(Surveyor* surveyor, Survey* survey) noexcept nogil:
    cdef int* tests_by_off = surveyor.tests_by_off
    cdef int most = 1, off, i
    for i in range(survey.count):
        tests_by_off[survey.off[i]] += 1
        most = max(most, <int>survey.off[i])
    off = most
    for i in range(WIDEST):
        while off > 1 and tests_by_off[off] == 0:
            off -= 1
        survey.most_off[i] = off
        tests_by_off[off] -= 1
    memset(tests_by_off, 0, (most + 1) * sizeof(int))


cdef inline void add_up_tolls(const Context* context, Survey* survey) noexcept nogil:
    cdef cost_t toll = 0
    cdef int i
    for i in range(min(<int>CHEAPEST, context.last)):
        if i < survey.count:
            toll = toll_of(context, survey.tests[i])
        survey.tolls[i + 1] = survey.tolls[i] + toll


cdef inline int centred(Surveyor* surveyor, const Position* position, int number) noexcept nogil:
    """The middle one of the thresholds that split the position as this test does.

    They cost the same, but the middle one is the best guess for a case that the table lacks.
    """
    cdef const Table* table = surveyor.context.table
    cdef const Test* test = &table.tests[number]
    cdef Histogram* histogram = surveyor.histogram
    cdef int low = test.high, high = test.high + 1
    if not is_threshold(table, number) or not look_at_column(surveyor, position, test.column):
        return number
    while low >= 0 and histogram.amounts[low] == 0:
        low -= 1
    while high < histogram.column.values and histogram.amounts[high] == 0:
        high += 1
    if low < 0 or high == histogram.column.values:
        return number
    return number + (low + high - 1) // 2 - test.high


cdef inline bint is_listed(const Survey* survey, int test) noexcept nogil:
    cdef int low = 0, high = survey.count - 1, middle
    while low < high:
        middle = (low + high) // 2
        if survey.tests[middle] < test:
            low = middle + 1
        else:
            high = middle
    return survey.tests[low] == test


cdef inline int most_off_by(const Survey* survey, int place, int done_off) noexcept nogil:
    """The largest number of rows that a test takes off, or for place 1 the second largest, etc.

    The test that was just done, which took `done_off` rows off, is left out.
    """
    place += survey.most_off[min(place, WIDEST - 1)] <= done_off
    return survey.most_off[min(place, WIDEST - 1)]


cdef inline cost_t least_tolls(const Survey* survey, int tests) noexcept nogil:
    """The least that a row pays on its way through so many more tests."""
    cdef const cost_t* tolls = survey.tolls
    if tests <= CHEAPEST:
        return tolls[tests]
    return tolls[CHEAPEST] + (tolls[CHEAPEST] - tolls[CHEAPEST - 1]) * (tests - CHEAPEST)
