"""Doing a test: from a table's position to the groups that are not settled, and their bounds."""

from libc.stdint cimport uint16_t, uint32_t

from search.costs cimport charge, plus
from search.knowledge cimport EXACT, NO_HINT, SIZED, Knowledge
from search.levels cimport Level
from search.rules cimport Rule, fires
from tables.classes cimport Classes, new_classes, weigh
from tables.leaves cimport Leaves, leaves_bound, new_leaves
from tables.survey cimport Survey, Surveyor, new_surveyor, survey_of
from words.context cimport Context, allocate, new_rule, toll_of
from words.position cimport Position, Split
from words.tally cimport (
    Tally, clear_tally, lay_out, new_tally, put_largest_first, size_of, tally_replies,
)


cdef struct Tester:
    Context* context
    Surveyor* surveyor
    Classes* classes
    Leaves* leaves
    Rule* pair_rule
    Tally* tally
    uint32_t* places


cdef inline Tester* new_tester(Context* context) except NULL:
    cdef Tester* tester = <Tester*>allocate(context, 1, sizeof(Tester))
    tester.context, tester.surveyor = context, new_surveyor(context)
    tester.classes, tester.leaves = new_classes(context), new_leaves(context)
    tester.pair_rule = new_rule(context, "pair")
    tester.pair_rule.on = context.rising and not context.toll
    tester.tally = new_tally(context)
    tester.places = <uint32_t*>allocate(context, context.game.most_groups, 4)
    return tester


cdef inline Split do_test(
    Tester* tester,
    const Position* position,
    int test,
    Position* groups,
    uint16_t* rows,
    bint keep_exact,
) noexcept nogil:
    """Fills `groups` and their `rows`. Those of known cost are listed only if `keep_exact`."""
    cdef const Survey* survey = survey_of(tester.surveyor, position)
    cdef Tally* tally = tester.tally
    cdef Split result = Split(0, groups, 0)
    cdef Position* group
    cdef int largest = 0, i
    tally_replies(tally, position, test)
    put_largest_first(tally, 2)
    lay_out(tally, position, tester.places, rows)
    for i in range(tally.count):
        largest = max(largest, size_of(tally, i))
    for i in range(tally.count):
        group = &groups[result.count]
        group.answers, group.size, group.depth = rows, size_of(tally, i), position.depth + 1
        rows += group.size
        add_group(tester, survey, &result, test, position.size - largest, keep_exact)
    clear_tally(tally)
    return result


cdef inline void add_group(
    Tester* tester, const Survey* survey, Split* result, int test, int off, bint keep_exact
) noexcept nogil:
    """Add the group after those that are listed to the total, and perhaps to the list."""
    cdef Context* context = tester.context
    cdef Position* group = &result.groups[result.count]
    cdef const Level* level = &context.levels[group.depth]
    cdef const Classes* classes = tester.classes
    weigh(tester.classes, group)
    context.work += 20 if classes.are_equal else 20 + 3 * group.size
    result.total = plus(result.total, toll_of(context, test) * classes.total)
    if classes.count == 1:
        result.total = plus(result.total, charge((level - 1).weight, classes.total))
        return
    # With no test left the rows are lost. Two rows are not twins, so some test settles them.
    if group.depth == context.last or fires(tester.pair_rule, group.size == 2):
        group.known = Knowledge(charge(level.weight, classes.total), NO_HINT, 0, EXACT)
    else:
        group.known = Knowledge(
            leaves_bound(tester.leaves, survey, off, classes, group.depth), NO_HINT, 0, SIZED
        )
    result.total = plus(result.total, group.known.bound)
    result.count += keep_exact or group.known.stage != EXACT
