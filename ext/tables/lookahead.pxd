"""Looking one test ahead: a bound for each test, and a shortlist of those worth trying."""

from libc.stdint cimport uint64_t

from search.costs cimport INFINITE, charge, cost_t, plus
from search.knowledge cimport EXACT, SCANNED, Knowledge
from search.rules cimport Rule, fires
from tables.classes cimport weigh_alike
from tables.context cimport Context, allocate, must_halt, new_rule, toll_of
from tables.gain cimport Gain, Option, put_in_order
from tables.glance cimport Glance, bound_at_a_glance, glance_at, least_at_a_glance
from tables.outcomes cimport Tester, do_test, first_bound
from tables.position cimport Position, Split, are_alike, part_in
from tables.recall cimport Filing, is_unlimited, recall_groups
from tables.survey cimport Survey, survey_above, survey_of
from tables.tally cimport Tally, new_tally, take_tally, tallied_bound


cdef struct Preview:  # of one test
    cost_t bound
    bint is_exact
    uint64_t look  # the one that it is from

cdef struct Shortlist:
    Option* options  # they last until the next shortlist at this depth
    int count
    cost_t others  # no test that is left out costs less
    bint go_by_off

cdef struct Lookahead:
    Context* context
    Tester* tester
    Filing* filing
    Gain* gain
    Glance* glance
    Tally* tally
    Rule* one_step_rule
    Rule* parts_rule
    Option** options  # by depth
    Preview* by_off  # where rows are alike and tests make two groups, only `off` matters
    uint64_t looks


cdef inline Lookahead* new_lookahead(
    Context* context, Tester* tester, Filing* filing, Gain* gain, Glance* glance
) except NULL:
    cdef Lookahead* ahead = <Lookahead*>allocate(context, 1, sizeof(Lookahead))
    cdef int depth
    ahead.context, ahead.tester, ahead.filing, ahead.gain = context, tester, filing, gain
    ahead.glance, ahead.tally = glance, new_tally(context, tester)
    ahead.one_step_rule = new_rule(context, "one-step")
    ahead.parts_rule = new_rule(context, "parts", context.table.is_certain)
    ahead.options = <Option**>allocate(context, context.last, sizeof(void*))
    for depth in range(context.last):
        ahead.options[depth] = <Option*>allocate(context, context.table.test_count, sizeof(Option))
    ahead.by_off = <Preview*>allocate(context, context.table.rows // 2 + 1, sizeof(Preview))
    return ahead


cdef inline Shortlist all_tests(Lookahead* ahead, const Position* position) noexcept nogil:
    """The tests that may be of use, cheapest first, with no bounds yet."""
    cdef const Survey* survey = survey_of(ahead.tester.surveyor, position)
    cdef Option* options = ahead.options[position.depth]
    cdef int i
    for i in range(survey.count):
        options[i] = Option(0, 0, 0, survey.tests[i], survey.off[i])
    cdef bint go_by_off = survey.most_groups == 2 and are_alike(ahead.context, position)
    return Shortlist(options, survey.count, INFINITE, go_by_off)


cdef inline Shortlist look_ahead(Lookahead* ahead, Position* position, cost_t beta) noexcept nogil:
    """The tests whose bounds are below beta. The position's knowledge gains from their bounds.

    The list is cut short once that knowledge is exact, or has reached beta.
    """
    if not ahead.one_step_rule.on:
        return all_tests(ahead, position)

    # 1. A glance often refutes every test, and then the position needs no survey of its own.
    cdef const Survey* above = survey_above(ahead.tester.surveyor, position)
    glance_at(ahead.glance, position, above, beta)
    cdef cost_t least = least_at_a_glance(ahead.glance, above, beta)
    if fires(ahead.glance.rule, least >= beta):
        position.known.bound, position.known.stage = least, SCANNED
        return Shortlist(NULL, 0, least, False)

    # 2. Otherwise each test gets a bound of its own.
    cdef Shortlist shortlist = all_tests(ahead, position)
    cdef Option* options = shortlist.options
    cdef cost_t met = INFINITE
    cdef Preview found
    cdef int count = shortlist.count, i
    take_tally(ahead.tally, position, survey_of(ahead.tester.surveyor, position), beta)
    least = INFINITE
    ahead.looks += 1
    shortlist.count = 0
    for i in range(count):
        found = Preview(quick_bound(ahead, &options[i], beta), False, ahead.looks)
        if found.bound < beta:
            found = preview(ahead, position, &options[i], beta, shortlist.go_by_off)
        least = min(least, found.bound)
        if found.is_exact:
            met = min(met, found.bound)
        if found.bound < beta:
            options[shortlist.count] = options[i]
            options[shortlist.count].bound = found.bound
            shortlist.count += 1
        else:
            shortlist.others = min(shortlist.others, found.bound)
            bound_by_parts(ahead, position, &options[i], found.bound)
        if met <= position.known.bound or position.known.bound >= beta or must_halt(ahead.context):
            break
    else:
        if fires(ahead.one_step_rule, least > position.known.bound):
            position.known.bound = least
    position.known.stage = EXACT if met <= position.known.bound else SCANNED
    return shortlist


cdef inline cost_t quick_bound(Lookahead* ahead, const Option* option, cost_t beta) noexcept nogil:
    """From the glance or the tally that was taken last, without doing the test."""
    cdef cost_t bound = bound_at_a_glance(ahead.glance, option.test)
    if not fires(ahead.glance.rule, bound >= beta):
        bound = tallied_bound(ahead.tally, option.test, option.off)
        fires(ahead.tally.rule, bound >= beta)
    return bound


cdef inline void bound_by_parts(
    Lookahead* ahead, Position* position, const Option* option, cost_t bound
) noexcept nogil:
    """Raise the position's bound to a test's, less what the test itself costs.

    Any tree for the position also settles each group of the test. So the position costs no less
    than those groups together would, if they had been told apart for nothing.
    """
    if not option.off or not is_unlimited(ahead.filing, position):
        return
    cdef cost_t price = (ahead.filing.rise + toll_of(ahead.context, option.test)) * position.mass
    if fires(ahead.parts_rule, bound > price and bound - price > position.known.bound):
        position.known.bound = bound - price


cdef inline Preview preview(
    Lookahead* ahead, const Position* position, const Option* option, cost_t beta, bint go_by_off
) noexcept nogil:
    cdef Preview found
    if go_by_off and option.off:
        if ahead.by_off[option.off].look != ahead.looks:
            ahead.by_off[option.off] = preview_by_size(ahead, position, option.off)
        found = ahead.by_off[option.off]
        if ahead.context.toll:
            found.bound = plus(found.bound, toll_of(ahead.context, option.test) * position.mass)
        return found
    cdef Split split = do_test(ahead.tester, position, option.test)
    cdef int i
    recall_groups(ahead.filing, &split, beta)
    found = Preview(split.total, True, ahead.looks)
    for i in range(split.count):
        found.is_exact &= split.groups[i].known.stage == EXACT
    return found


cdef inline Preview preview_by_size(
    Lookahead* ahead, const Position* position, int off
) noexcept nogil:
    """For any test that takes `off` rows off, apart from its toll. The rows are alike."""
    cdef Tester* tester = ahead.tester
    cdef const Survey* survey = survey_of(tester.surveyor, position)
    cdef cost_t mass = part_in(ahead.context, position, 0).mass
    cdef Preview found = Preview(0, True, ahead.looks)
    cdef Knowledge known
    cdef int side, size
    for side in range(2):
        size = off if side else position.size - off
        if size == 1:
            known.bound = charge(ahead.context.levels[position.depth].weight, mass)
        else:
            weigh_alike(tester.classes, size, mass)
            known = first_bound(tester, survey, size, position.depth + 1, off)
            found.is_exact &= known.stage == EXACT
        found.bound = plus(found.bound, known.bound)
    ahead.context.work += 40
    return found


cdef inline void order(
    Lookahead* ahead, const Position* position, Shortlist* shortlist
) noexcept nogil:
    """Put the most promising first. The order of any two tests depends on the position alone."""
    put_in_order(ahead.gain, position, shortlist.options, shortlist.count, shortlist.go_by_off)


cdef inline Shortlist ordered_tests(
    Lookahead* ahead, const Position* position, cost_t beta
) noexcept nogil:
    """In order, all the tests whose bounds are below beta."""
    cdef Shortlist shortlist = all_tests(ahead, position)
    cdef Option* options = shortlist.options
    cdef int count = shortlist.count, i
    ahead.looks += 1
    shortlist.count = 0
    for i in range(count):
        if preview(ahead, position, &options[i], beta, shortlist.go_by_off).bound < beta:
            options[shortlist.count] = options[i]
            shortlist.count += 1
    order(ahead, position, &shortlist)
    return shortlist
