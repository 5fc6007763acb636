"""The branch and bound: `value` of a position and `cost_of_test`, each calling the other.

Both take a cutoff, `beta`, and have one contract: a result below beta is exact, and any other is a
lower bound. If the search has halted the result means nothing, and nothing has been remembered.
"""

from search.contracts cimport ensure, is_checking
from search.costs cimport INFINITE, cost_t, plus, share
from search.knowledge cimport EXACT, SCANNED
from search.memo cimport MemoStore
from search.rules cimport Rule, fires
from tables.anchors cimport Anchors
from tables.cells cimport Cells, new_cells
from tables.context cimport Context, allocate, must_halt, new_rule
from tables.gain cimport Option, new_gain
from tables.glance cimport new_glance
from tables.lookahead cimport (
    Lookahead, Shortlist, all_tests, bound_by_parts, look_ahead, new_lookahead, order,
)
from tables.marks cimport Marks
from tables.outcomes cimport Tester, do_test, new_tester, put_largest_first
from tables.position cimport Position, Split, is_open
from tables.recall cimport Filing, new_filing, recall, recall_groups, remember
from tables.shapes cimport Shapes, goes_by_shape, new_shapes, shape_of
from tables.survey cimport new_surveyor


cdef enum:
    PARTS = 1000  # into which a cutoff is cut, to be shared among the groups

cdef struct Searcher:  # one thread's techniques
    Context* context
    Tester* tester
    Filing* filing
    Lookahead* ahead
    Shapes* shapes
    Rule* shares_rule


cdef inline Searcher* new_searcher(
    Context* context,
    MemoStore* store,
    const Anchors* anchors,
    const Marks* marks,
    const Position* root,
    tuple weights,
    variant,
) except NULL:
    cdef Searcher* s = <Searcher*>allocate(context, 1, sizeof(Searcher))
    cdef Cells* cells = new_cells(context)
    s.context = context
    s.tester = new_tester(context, cells, new_surveyor(context, cells), anchors)
    s.filing = new_filing(context, store, weights, variant)
    s.ahead = new_lookahead(
        context, s.tester, s.filing, new_gain(context, cells), new_glance(context, marks, anchors)
    )
    s.shapes = new_shapes(context, s.tester.surveyor, root)
    s.shares_rule = new_rule(context, "shares")
    return s


cdef inline cost_t value(Searcher* s, Position* position, cost_t beta) noexcept nogil:
    """The least cost of any tree for the position. What is learnt is also left in `known`."""
    # 1. Perhaps what is known already settles it.
    if is_open(position, beta):
        recall(s.filing, position)
    if not is_open(position, beta):
        return position.known.bound

    # 2. Or what is known of a position of the same shape.
    cdef Position shape = position[0]
    if goes_by_shape(s.shapes, position):
        shape.key = shape_of(s.shapes, position)
        recall(s.filing, &shape)
        position.known = shape.known
        s.shapes.rule.fired += not is_open(position, beta)

    # 3. Bound every test, which bounds the position.
    cdef Shortlist shortlist
    if is_open(position, beta):
        shortlist = look_ahead(s.ahead, position, beta)

    # 4. Try every test that could do better.
    if is_open(position, beta) and not s.context.halted:
        order(s.ahead, position, &shortlist)
        try_tests(s, position, &shortlist, beta)

    # 5. Remember the outcome.
    if not s.context.halted:
        ensure(not is_open(position, beta), "a position's cost below the cutoff is exact")
        remember(s.filing, position)
        if shape.key != position.key:
            shape.known = position.known
            remember(s.filing, &shape)
    return position.known.bound


cdef inline void try_tests(
    Searcher* s, Position* position, const Shortlist* shortlist, cost_t beta
) noexcept nogil:
    cdef cost_t least = shortlist.others, cost
    cdef const Option* option
    cdef int i
    for i in range(shortlist.count):
        option = &shortlist.options[i]
        cost = option.bound
        if cost < min(least, beta):
            cost = cost_of_test(s, position, option.test, min(least, beta))
            if s.context.halted:
                return
            bound_by_parts(s.ahead, position, option, cost)
        least = min(least, cost)
        if min(least, beta) <= position.known.bound:
            break
    else:
        position.known.bound = least
    if least < beta:
        ensure(least == position.known.bound or s.context.rounds, "no tree costs less than a bound")
        position.known.stage = EXACT


cdef inline cost_t cost_of_test(
    Searcher* s, const Position* position, int test, cost_t beta, bint shallow=False
) noexcept nogil:
    """The least cost of any tree that opens with `test`. If `shallow`, always just a bound."""
    cdef int i
    ensure(position.depth < s.context.last, "no test is done after the last")
    s.context.nodes += 1
    if must_halt(s.context):
        return INFINITE
    cdef Split split = do_test(s.tester, position, test)
    put_largest_first(&split)
    # Each stage raises the groups' bounds, and does nothing once their total has reached beta.
    recall_groups(s.filing, &split, beta)
    scan_groups(s, &split, beta)
    if not shallow:
        search_groups(s, &split, beta)
        if is_checking() and split.total < beta and not s.context.halted:
            for i in range(split.count):
                ensure(split.groups[i].known.stage == EXACT, "a test below the cutoff is exact")
    return split.total


cdef inline void scan_groups(Searcher* s, Split* split, cost_t beta) noexcept nogil:
    """Look one test ahead in each group."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(split.count):
        group = &split.groups[i]
        if split.total < beta and group.known.stage < SCANNED:
            before = group.known.bound
            look_ahead(s.ahead, group, refuting(split, group, beta))
            if s.context.halted:
                return
            remember(s.filing, group)
            split.total = plus(split.total, group.known.bound - before)


cdef inline void search_groups(Searcher* s, Split* split, cost_t beta) noexcept nogil:
    """Search the groups until all are exact or their total reaches beta.

    Raising several bounds a little is far cheaper than solving one group outright. So each group
    is asked only for its share of what the total lacks. The smallest go first, so that the large
    ones make up for any that gives less than its share. The last is asked for all that is still
    lacking, so each round either reaches beta or leaves one more group exact.
    """
    cdef Position* group
    cdef cost_t before, target
    cdef int i, part, parts
    while split.total < beta and not s.context.halted:
        parts = 0
        for i in range(split.count):
            parts += part_of(&split.groups[i])
        if parts == 0:
            return
        for i in range(split.count - 1, -1, -1):
            group = &split.groups[i]
            part = part_of(group)
            if part == 0:
                continue
            before, target = group.known.bound, refuting(split, group, beta)
            if fires(s.shares_rule, target < INFINITE and part < parts):
                target = before + share(target - before, part, parts)
            parts -= part
            split.total = plus(split.total, value(s, group, target) - before)
            if s.context.halted or split.total >= beta:
                return


cdef inline int part_of(const Position* group) noexcept nogil:
    """A group's cost lies above its bound by about as much as any other's, for its mass."""
    if group.known.stage == EXACT:
        return 0
    return 1 + <int>(PARTS * <double>group.mass / (<double>group.parent.mass + 1))


cdef inline cost_t refuting(const Split* split, const Position* group, cost_t beta) noexcept nogil:
    """The bound that one group would need, to take the total to beta by itself."""
    return beta if beta == INFINITE else group.known.bound + (beta - split.total)


cdef inline int first_best_test(Searcher* s, Position* position, cost_t cost) noexcept nogil:
    """The first test, in the fixed order, that costs no more than `cost`, or else -1."""
    cdef Shortlist shortlist = all_tests(s.ahead, position)
    cdef cost_t beta = cost + 1, least = INFINITE
    cdef int best = -1, test, i
    order(s.ahead, position, &shortlist)
    for i in range(shortlist.count):
        if cost_of_test(s, position, shortlist.options[i].test, beta) < beta:
            return shortlist.options[i].test
    # A rounded cost can depend on the order of the tests before, so the memo's may be a hair low.
    for i in range(shortlist.count if s.context.rounds else 0):
        test = shortlist.options[i].test
        cost = cost_of_test(s, position, test, least)
        if cost < least:
            best, least = test, cost
    return best
