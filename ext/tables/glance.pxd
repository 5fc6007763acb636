"""A glance at all of a position's tests at once: the most mass that each of them could settle.

An outcome is mixed if two rows that are told apart can both give it, and then all who give it meet
another test. Of 100 rows, say that at most 15 give an outcome that is not mixed. Then the test
costs at least 15 + 2 * 85. That bound is crude, but most positions of a search are at its edge,
where it refutes every test, for about the price of doing one.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from search.bitsets cimport add, highest_bit, lowest_bit
from search.costs cimport INFINITE, cost_t
from search.rules cimport Rule
from tables.anchors cimport Anchors, are_surely_apart
from tables.context cimport Context, Part, allocate, new_rule, toll_of
from tables.marks cimport SHARE_BITS, Marks, marks_of
from tables.position cimport Position, part_in
from tables.survey cimport Survey
from tables.table cimport EVERY_VALUE, Column, Test, column_of


cdef enum:
    MOST_PAIRED = 48  # rows. In a larger position only anchors are compared, which is quicker

cdef struct Glance:  # at the last position
    Context* context
    const Marks* marks
    const Anchors* anchors
    Rule* rule
    bint is_taken  # if not, every bound is 0
    uint64_t* mixed  # by outcome
    uint64_t* earlier  # the outcomes of the classes so far
    uint64_t* latest  # those of the class in hand
    uint64_t* open  # by outcome: it is of a listed test, and may not be mixed
    uint64_t* settled  # by test: at most so much, in units of 2**(shift - SHARE_BITS)
    int shift  # that takes the position's mass below 2**32
    cost_t mass
    cost_t going_on  # the least that a row pays if it is not settled
    cost_t saving  # the most that it saves if it is
    uint64_t* narrowed  # by column: the last glance at a position in which its sets had lost values
    uint64_t glances


cdef inline Glance* new_glance(
    Context* context, const Marks* marks, const Anchors* anchors
) except NULL:
    cdef Glance* glance = <Glance*>allocate(context, 1, sizeof(Glance))
    glance.context, glance.marks, glance.anchors = context, marks, anchors
    glance.rule = new_rule(context, "glance", marks.words > 0)
    glance.mixed = <uint64_t*>allocate(context, marks.words, 8)
    glance.earlier = <uint64_t*>allocate(context, marks.words, 8)
    glance.latest = <uint64_t*>allocate(context, marks.words, 8)
    glance.open = <uint64_t*>allocate(context, marks.words, 8)
    glance.settled = <uint64_t*>allocate(context, context.table.test_count, 8)
    glance.narrowed = <uint64_t*>allocate(context, context.table.column_count, 8)
    return glance


cdef inline void glance_at(
    Glance* glance, const Position* position, const Survey* survey, cost_t beta
) noexcept nogil:
    """At the tests of a survey that holds in the position, unless none could reach beta."""
    cdef Context* context = glance.context
    cdef cost_t floor = context.levels[position.depth + 1].floor
    glance.is_taken = False
    if not glance.rule.on or floor == INFINITE or survey.count == 0:
        return
    glance.mass, glance.going_on = position.mass, floor + survey.tolls[1]
    glance.saving = glance.going_on - context.levels[position.depth].floor
    if (glance.going_on + toll_of(context, survey.tests[survey.count - 1])) * position.mass < beta:
        return
    glance.is_taken, glance.glances = True, glance.glances + 1
    note_narrowed_columns(glance, position)
    mix_anchors(glance, position)
    if position.size <= MOST_PAIRED and not context.table.is_certain:
        mix_other_rows(glance, position)
    find_open_outcomes(glance, survey)
    add_up_settled(glance, position)
    context.work += 50 + 4 * survey.count + <size_t>position.size * 2 * glance.marks.words


cdef inline cost_t least_at_a_glance(
    const Glance* glance, const Survey* survey, cost_t beta
) noexcept nogil:
    """The least of the tests' bounds if that is beta or more, and otherwise one that is less."""
    cdef cost_t least = INFINITE if glance.is_taken else 0
    cdef int i
    for i in range(survey.count):
        if least < beta:
            break
        least = min(least, bound_at_a_glance(glance, survey.tests[i]))
    return least


cdef inline cost_t bound_at_a_glance(const Glance* glance, int number) noexcept nogil:
    """On the cost of every tree that opens with this test."""
    cdef const Test* test = &glance.context.table.tests[number]
    if not glance.is_taken:
        return 0
    if glance.narrowed[test.column] == glance.glances:
        # The marks are out of date. But a column whose value is known is never asked about again.
        return INFINITE if test.low == EVERY_VALUE else 0
    cdef uint64_t units = (glance.settled[number] + (1ULL << SHARE_BITS) - 1) >> SHARE_BITS
    cdef cost_t settled = min(<cost_t>units << glance.shift, glance.mass)
    cdef cost_t most = (glance.going_on + toll_of(glance.context, number)) * glance.mass
    return most - glance.saving * settled


cdef inline void note_narrowed_columns(Glance* glance, const Position* position) noexcept nogil:
    while position.parent:
        if column_of(glance.context.table, position.test).sets:
            glance.narrowed[glance.context.table.tests[position.test].column] = glance.glances
        position = position.parent


cdef inline void mix_anchors(Glance* glance, const Position* position) noexcept nogil:
    """The outcomes that anchors of two classes have. The rows of a class are together."""
    cdef const Part* part
    cdef const uint64_t* marked
    cdef uint64_t* mixed = glance.mixed
    cdef uint64_t* earlier = glance.earlier
    cdef uint64_t* latest = glance.latest
    cdef int words = glance.marks.words, word, i
    for word in range(words):
        mixed[word] = earlier[word] = latest[word] = 0
    for i in range(position.size):
        part = part_in(glance.context, position, i)
        marked = marks_of(glance.marks, part.row)
        for word in range(words if glance.anchors.flags[part.row] else 0):
            latest[word] |= marked[word]
        if i + 1 == position.size or part_in(glance.context, position, i + 1).kind != part.kind:
            for word in range(words):
                mixed[word] |= earlier[word] & latest[word]
                earlier[word], latest[word] = earlier[word] | latest[word], 0


cdef inline void mix_other_rows(Glance* glance, const Position* position) noexcept nogil:
    cdef const uint64_t* marked
    cdef const uint64_t* others
    cdef uint64_t* mixed = glance.mixed
    cdef uint64_t if_apart
    cdef int words = glance.marks.words, row, other, word, i, j
    for i in range(position.size):
        row = part_in(glance.context, position, i).row
        if glance.anchors.flags[row]:
            continue
        marked = marks_of(glance.marks, row)
        for j in range(position.size):
            other = part_in(glance.context, position, j).row
            others = marks_of(glance.marks, other)
            if_apart = -<uint64_t>are_surely_apart(glance.anchors, row, other)
            for word in range(words):
                mixed[word] |= marked[word] & others[word] & if_apart
        glance.context.work += position.size * (1 + words)


cdef inline void find_open_outcomes(Glance* glance, const Survey* survey) noexcept nogil:
    cdef const int* firsts = glance.marks.firsts
    cdef int test, outcome, word, i
    memset(glance.open, 0, 8 * glance.marks.words)
    for i in range(survey.count):
        test = survey.tests[i]
        glance.settled[test] = 0
        for outcome in range(firsts[test], firsts[test + 1]):
            add(glance.open, outcome)
    for word in range(glance.marks.words):
        glance.open[word] &= ~glance.mixed[word]


cdef inline void add_up_settled(Glance* glance, const Position* position) noexcept nogil:
    """Masses and shares are rounded up, so that their products fit in a word."""
    cdef const Marks* marks = glance.marks
    cdef const Column* column
    cdef const Part* part
    cdef uint64_t high = position.mass >> 64, low = position.mass, open, bits, mass, share
    cdef int shift = max(0, (64 + highest_bit(high) if high else highest_bit(low | 1)) - 31)
    cdef int word, outcome, test, beyond, added = 0, i
    glance.shift = shift
    for word in range(marks.words):
        open = glance.open[word]
        for i in range(position.size if open else 0):
            part = part_in(glance.context, position, i)
            bits = marks_of(marks, part.row)[word] & open
            if not bits:
                continue
            mass = (part.mass + (<cost_t>1 << shift) - 1) >> shift
            while bits:
                outcome, bits = 64 * word + lowest_bit(bits), bits & bits - 1
                test, share = marks.tests[outcome], 1ULL << SHARE_BITS
                column = column_of(glance.context.table, test)
                if column.sets:
                    beyond = column.cells[part.row] - column.values
                    share = share if beyond < 0 else marks.shares[outcome][beyond]
                glance.settled[test] += mass * share
                added += 1
    glance.context.work += 4 * added
