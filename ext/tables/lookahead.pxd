"""Looking one test ahead in a table: the one-step bound, and the tests that are worth trying."""

from libc.stdint cimport int64_t, uint16_t, uint64_t
from libc.stdlib cimport qsort

from search.costs cimport INFINITE, cost_t
from search.knowledge cimport EXACT, SCANNED
from tables.classes cimport are_alike
from tables.gain cimport Gain, new_gain, place_in_order, uncertainty
from tables.outcomes cimport Tester, add_group, do_test
from tables.repeats cimport Repeats, forget_splits, is_repeat, new_repeats
from tables.survey cimport Survey, Surveyor, list_tests
from words.context cimport Context, allocate
from words.position cimport Position, Split


cdef enum:
    # A table's tree is deep, and the tries multiply at each level. So a narrowed search makes them
    # only near the leaves, in positions of up to this many rows for each try.
    ROWS_PER_TRY = 32

cdef struct Preview:  # of one test
    cost_t bound
    bint is_exact
    int64_t uncertainty  # that it leaves, if it is worth trying
    uint64_t scan  # which one it is from

cdef struct Lookahead:
    Context* context
    Tester* tester
    Gain* gain
    Repeats* repeats
    uint64_t scans
    Preview* by_off  # where rows are alike and tests have two outcomes, only `off` matters
    Preview latest
    Position* groups
    uint16_t* rows
    uint64_t* order  # what `order_tests` found, with a test in the low half of each


cdef inline Lookahead* new_lookahead(Context* context, Tester* tester) except NULL:
    cdef Lookahead* ahead = <Lookahead*>allocate(context, 1, sizeof(Lookahead))
    ahead.context, ahead.tester = context, tester
    ahead.gain, ahead.repeats = new_gain(context), new_repeats(context)
    ahead.by_off = <Preview*>allocate(context, context.game.answers // 2 + 1, sizeof(Preview))
    ahead.groups = <Position*>allocate(context, context.game.most_groups, sizeof(Position))
    ahead.rows = <uint16_t*>allocate(context, context.game.answers, 2)
    ahead.order = <uint64_t*>allocate(context, context.game.guesses, 8)
    return ahead


cdef inline bint bound_by_tests(Lookahead* ahead, Position* position) noexcept nogil:
    """Raise the position's bound to the least of its tests' bounds. True if that is higher."""
    cdef const Surveyor* surveyor = ahead.tester.surveyor
    cdef const Survey* survey = start_previews(ahead, position)
    cdef const Preview* found
    cdef cost_t best = INFINITE, before = position.known.bound
    cdef bint is_met = False
    cdef int i
    for i in range(surveyor.count):
        found = preview(ahead, survey, position, surveyor.tests[i], 0)
        if found.bound < best or (found.bound == best and found.is_exact):
            best, is_met = found.bound, found.is_exact
            if best <= before:
                break
    position.known.bound = max(before, best)
    position.known.stage = EXACT if is_met and best >= before else SCANNED
    return best > before


cdef inline int order_tests(Lookahead* ahead, const Position* position, cost_t beta) noexcept nogil:
    """Fill `order` with the tests whose bounds are below beta, most gain first. Says how many."""
    cdef const Surveyor* surveyor = ahead.tester.surveyor
    cdef const Survey* survey = start_previews(ahead, position)
    cdef const Preview* found
    cdef int64_t before = uncertainty(ahead.gain, position)
    cdef int count = 0, test, i
    forget_splits(ahead.repeats, surveyor.count)
    for i in range(surveyor.count):
        test = surveyor.tests[i]
        found = preview(ahead, survey, position, test, beta)
        if found.bound < beta and not is_repeat(ahead.repeats, position, test):
            ahead.order[count] = place_in_order(
                ahead.context.game, test, before - found.uncertainty
            )
            count += 1
    qsort(ahead.order, count, 8, by_place)
    ahead.context.work += 30 * count
    return count


cdef inline const Survey* start_previews(Lookahead* ahead, const Position* position) noexcept nogil:
    ahead.scans += 1
    return list_tests(ahead.tester.surveyor, position)


cdef inline const Preview* preview(
    Lookahead* ahead, const Survey* survey, const Position* position, int test, cost_t beta
) noexcept nogil:
    cdef const Context* context = ahead.context
    cdef int off = ahead.tester.surveyor.off[test], i
    cdef Preview* found = &ahead.latest
    cdef Split groups
    if off and survey.most_groups == 2 and not context.toll and are_alike(context.game, position):
        found = &ahead.by_off[off]
        if found.scan == ahead.scans:
            return found
        groups = split_by_size(ahead, survey, position, test, off)
    else:
        groups = do_test(ahead.tester, position, test, ahead.groups, ahead.rows, True)
    found[0] = Preview(groups.total, True, 0, ahead.scans)
    for i in range(groups.count):
        found.is_exact &= groups.groups[i].known.stage == EXACT
        if groups.total < beta:
            found.uncertainty += uncertainty(ahead.gain, &groups.groups[i])
    return found


cdef inline Split split_by_size(
    Lookahead* ahead, const Survey* survey, const Position* position, int test, int off
) noexcept nogil:
    """Two groups of the right sizes. The rows are alike, so any of them will do."""
    cdef Split result = Split(0, ahead.groups, 0)
    cdef Position* group
    cdef int side
    for side in range(2):
        group = &result.groups[result.count]
        group.answers, group.depth = position.answers, position.depth + 1
        group.size = off if side else position.size - off
        add_group(ahead.tester, survey, &result, test, off, True)
    return result


cdef inline int by_place(const void* first, const void* second) noexcept nogil:
    return -1 if (<const uint64_t*>first)[0] < (<const uint64_t*>second)[0] else 1
