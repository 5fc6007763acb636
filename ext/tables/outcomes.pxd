"""Doing a test: from a position to the groups that are not settled, and their first bounds."""

from libc.stdint cimport uint32_t

from search.costs cimport charge, cost_t, plus
from search.knowledge cimport EXACT, NO_HINT, SIZED, Knowledge
from search.rules cimport Rule, fires
from tables.anchors cimport Anchors, are_surely_apart
from tables.cells cimport Cells, tells_apart
from tables.classes cimport Classes, new_classes, weigh
from tables.context cimport Context, allocate, first_new_part, new_rule, toll_of
from tables.leaves cimport Leaves, leaves_bound, new_leaves
from tables.position cimport Position, Split, part_in
from tables.sorting cimport Sorter, new_sorter, sort_rows
from tables.survey cimport Survey, Surveyor, is_listed, survey_for_groups
from tables.table cimport Table, is_threshold


cdef struct Tester:
    Context* context
    const Anchors* anchors
    Cells* cells
    Surveyor* surveyor
    Sorter* sorter
    Classes* classes
    Leaves* leaves
    Rule* pair_rule
    Position** groups  # by depth: those of the test that was last done there
    uint32_t** members  # by depth: their parts


cdef inline Tester* new_tester(
    Context* context, Cells* cells, Surveyor* surveyor, const Anchors* anchors
) except NULL:
    cdef const Table* table = context.table
    cdef Tester* tester = <Tester*>allocate(context, 1, sizeof(Tester))
    cdef int depth
    tester.context, tester.cells, tester.surveyor = context, cells, surveyor
    tester.sorter, tester.leaves = new_sorter(context, cells), new_leaves(context)
    tester.anchors, tester.classes = anchors, new_classes(context, anchors.flags)
    tester.pair_rule = new_rule(
        context, "pair", context.rising and not context.toll and table.is_certain
    )
    tester.groups = <Position**>allocate(context, context.last, sizeof(void*))
    tester.members = <uint32_t**>allocate(context, context.last, sizeof(void*))
    for depth in range(context.last):
        tester.groups[depth] = <Position*>allocate(context, table.most_groups, sizeof(Position))
        tester.members[depth] = <uint32_t*>allocate(context, table.most_members + 1, 4)
    return tester


cdef inline Split do_test(Tester* tester, const Position* position, int test) noexcept nogil:
    """The groups last until the next test at this depth."""
    cdef Context* context = tester.context
    cdef const Survey* survey = survey_for_groups(tester.surveyor, position, test)
    cdef Sorter* sorter = tester.sorter
    cdef uint32_t* members = tester.members[position.depth]
    cdef Split result = Split(0, 0, tester.groups[position.depth], 0)
    cdef cost_t weight = context.levels[position.depth].weight
    cdef Position* group
    cdef int largest = 0, i
    if position.depth >= context.too_deep:
        context.halted = context.went_too_deep = True
    sort_rows(sorter, position, test, members, first_new_part(context, position.depth))
    for i in range(sorter.count):
        largest = max(largest, <int>sorter.sizes[sorter.outcomes[i]])
    # No test is live twice on one path, so the groups' bounds can leave this one out.
    cdef bint is_used_up = sorter.count > 1 and uses_up_a_test(context.table, survey, test)
    cdef int most_tests = survey.count - is_used_up
    cdef int off = position.size - largest if is_used_up else 0
    result.ended = toll_of(context, test) * position.mass
    for i in range(sorter.count):
        group = &result.groups[result.count]
        group.parent, group.test, group.outcome = position, test, sorter.outcomes[i]
        group.members, group.size = members, sorter.sizes[group.outcome]
        group.depth = position.depth + 1
        members += group.size
        weigh(tester.classes, group)
        context.work += 20 + 2 * group.size
        if is_settled(tester, survey, group):
            result.ended = plus(result.ended, charge(weight, group.mass))
            continue
        group.most_tests = most_tests
        if context.table.is_certain:  # each test also takes off a row
            group.most_tests = min(most_tests, group.size - 1)
        group.known = first_bound(tester, survey, group.size, group.depth, off)
        result.total = plus(result.total, group.known.bound)
        result.count += 1
    result.total = plus(result.total, result.ended)
    return result


cdef inline bint uses_up_a_test(const Table* table, const Survey* survey, int test) noexcept nogil:
    """Whether a live test is among those of the survey. One that is forced may not be."""
    return table.is_certain and not is_threshold(table, test) or is_listed(survey, test)


cdef inline bint is_settled(
    Tester* tester, const Survey* above, const Position* group
) noexcept nogil:
    """Whether no column tells two rows apart, in the group that was weighed last."""
    cdef const Context* context = tester.context
    cdef int first = part_in(context, group, 0).row, column = -1, i
    if tester.classes.count > 1:
        return False
    if part_in(context, group, 0).kind == part_in(context, group, group.size - 1).kind:
        return True
    for i in range(1, group.size):
        if are_surely_apart(tester.anchors, first, part_in(context, group, i).row):
            return False
    for i in range(above.count):
        if context.table.tests[above.tests[i]].column != column:
            column = context.table.tests[above.tests[i]].column
            if tells_apart(tester.cells, group, column):
                return False
    return True


cdef inline Knowledge first_bound(
    Tester* tester, const Survey* above, int size, int depth, int off
) noexcept nogil:
    """For the group that was weighed last, which is not settled. Its test took `off` rows off."""
    cdef const Context* context = tester.context
    # With no test left the rows are lost. Two rows are not twins, so some test settles them.
    if depth == context.last or fires(tester.pair_rule, size == 2):
        return Knowledge(
            charge(context.levels[depth].weight, tester.classes.total), NO_HINT, 0, EXACT
        )
    return Knowledge(
        leaves_bound(tester.leaves, above, off, tester.classes, depth), NO_HINT, 0, SIZED
    )


cdef inline void put_largest_first(Split* split) noexcept nogil:
    cdef Position group
    cdef int i, place
    for i in range(1, split.count):
        if split.groups[i - 1].size < split.groups[i].size:
            group, place = split.groups[i], i
            while place and split.groups[place - 1].size < group.size:
                split.groups[place] = split.groups[place - 1]
                place -= 1
            split.groups[place] = group
