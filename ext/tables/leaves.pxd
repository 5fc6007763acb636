"""Lower bounds on the cost of a table's position: every class needs a leaf of its own.

Every row pays for one test. What it pays for more is split in two. The steady part rises at each
level by no less than at the one before, and has the balance, sparse and Huffman bounds. The rest
is bounded level by level. docs/proofs/tables.md has the proofs.
"""

from libc.stdint cimport uint64_t

from search.costs cimport INFINITE, charge, cost_t, plus
from search.rules cimport Rule, fires
from tables.classes cimport Classes, mass_of_lightest
from tables.context cimport Context, allocate, new_rule
from tables.survey cimport Survey, least_tolls, most_off_by


cdef struct Rise:  # of the weights' floor, from the level before
    cost_t steady
    cost_t rest
    cost_t steady_so_far

cdef struct Leaves:
    Context* context
    Rule* balance_rule
    Rule* sparse_rule
    Rule* huffman_rule
    Rule* layers_rule
    Rise* rises  # by level
    bint must_settle  # a loss is forbidden. If not, there is no steady part
    int levels  # whose floor is finite
    bint has_rest
    cost_t* merged  # Huffman's queue


cdef inline Leaves* new_leaves(Context* context) except NULL:
    cdef Leaves* leaves = <Leaves*>allocate(context, 1, sizeof(Leaves))
    cdef Rise* rises = <Rise*>allocate(context, context.last + 2, sizeof(Rise))
    cdef cost_t steady, whole
    cdef int level
    leaves.context, leaves.rises = context, rises
    leaves.balance_rule = new_rule(context, "balance")
    leaves.sparse_rule = new_rule(context, "sparse", context.table.is_certain)
    leaves.huffman_rule = new_rule(context, "huffman")
    leaves.layers_rule = new_rule(context, "layers")
    leaves.merged = <cost_t*>allocate(context, context.table.class_count, sizeof(cost_t))
    while leaves.levels <= context.last and context.levels[leaves.levels].floor < INFINITE:
        leaves.levels += 1
    leaves.must_settle = leaves.levels <= context.last
    steady = INFINITE if leaves.must_settle else 0
    for level in range(leaves.levels - 1, 0, -1):
        whole = context.levels[level].floor - context.levels[level - 1].floor
        steady = min(steady, whole)
        rises[level].steady, rises[level].rest = steady, whole - steady
        leaves.has_rest |= whole > steady
    for level in range(1, leaves.levels):
        rises[level].steady_so_far = rises[level - 1].steady_so_far + rises[level].steady
    return leaves


cdef inline cost_t leaves_bound(
    Leaves* leaves, const Survey* survey, int done_off, const Classes* classes, int depth
) noexcept nogil:
    """For a group that is not settled, and has a test left.

    The test that made it took `done_off` rows off the position that was surveyed.
    """
    if depth >= leaves.levels:
        return INFINITE
    cdef cost_t total = (leaves.context.levels[depth].floor + survey.tolls[1]) * classes.total
    if classes.count < 2:
        return total
    if leaves.must_settle:
        total = plus(total, steady_bound(leaves, survey, done_off, classes, depth))
    if fires(leaves.layers_rule, leaves.has_rest):
        total = plus(total, layers_bound(leaves, survey, classes, depth))
    return total


cdef inline cost_t steady_bound(
    Leaves* leaves, const Survey* survey, int done_off, const Classes* classes, int depth
) noexcept nogil:
    cdef bint is_sparse = fires(
        leaves.sparse_rule,
        survey.most_groups == 2 and classes.count > 2 * most_off_by(survey, 0, done_off) + 1,
    )
    cdef cost_t even = (
        sparse_cost(leaves, survey, done_off, classes, depth)
        if is_sparse
        else balanced_cost(leaves, survey, classes.count, classes.least, depth, 0)
    )
    cdef cost_t total = even if fires(leaves.balance_rule, True) else 0
    if even == INFINITE or depth + 1 == leaves.levels:
        return total
    if not fires(leaves.huffman_rule, not classes.are_equal):
        return total
    # The mass that all classes have can go to either bound, and Huffman's gets the rest.
    cdef cost_t slope = further_cost(leaves, survey, depth, 2)
    cdef cost_t by_huffman = slope * huffman(leaves, classes, survey.most_groups, 0)
    cdef bint steepens = (
        leaves.context.toll != 0
        or leaves.rises[depth + 1].steady < leaves.rises[leaves.levels - 1].steady
    )
    if classes.least and (is_sparse or steepens):
        total += slope * huffman(leaves, classes, survey.most_groups, classes.least)
    return max(total, by_huffman)


cdef inline cost_t further_cost(
    const Leaves* leaves, const Survey* survey, int depth, int tests
) noexcept nogil:
    """The steady part of what a row pays for so many tests, beyond what it pays for one."""
    cdef const Rise* rises = leaves.rises + depth
    if depth + tests > leaves.levels:
        return INFINITE
    cdef cost_t tolls = least_tolls(survey, tests) - survey.tolls[1]
    return rises[tests - 1].steady_so_far - rises[0].steady_so_far + tolls


cdef inline cost_t sparse_cost(
    const Leaves* leaves, const Survey* survey, int done_off, const Classes* classes, int depth
) noexcept nogil:
    """The steady part if all classes had the least mass, and each test took off all it could."""
    cdef cost_t total = 0
    cdef int count = classes.count, off = most_off_by(survey, 0, done_off), tests = 0
    while count > 2 * off + 1 and total < INFINITE:
        count, tests = count - off, tests + 1
        total = plus(total, balanced_cost(leaves, survey, off, classes.least, depth, tests))
        off = most_off_by(survey, tests, done_off)
    return plus(total, balanced_cost(leaves, survey, count, classes.least, depth, tests))


cdef inline cost_t balanced_cost(
    const Leaves* leaves, const Survey* survey, int count, cost_t mass, int depth, int tests
) noexcept nogil:
    """The steady part for equal classes under a node `tests` down, on two adjacent levels."""
    cdef uint64_t groups = survey.most_groups, room = 1
    while room < <uint64_t>count:
        room, tests = room * groups, tests + 1
    cdef cost_t deepest = further_cost(leaves, survey, depth, tests)
    cdef uint64_t early = room - count if groups == 2 else (room - count) // (groups - 1)
    cdef cost_t total = charge(deepest, mass * (count - early))
    if early and deepest < INFINITE:
        total += further_cost(leaves, survey, depth, tests - 1) * mass * early
    return total


cdef inline cost_t huffman(
    Leaves* leaves, const Classes* classes, int groups, cost_t less
) noexcept nogil:
    """The least sum of mass times tests beyond the first, with `less` taken off each mass."""
    cdef const cost_t* masses = classes.masses
    cdef cost_t* merged = leaves.merged
    cdef cost_t total = 0, node
    cdef int count = classes.count, leaf = 0, first = 0, end = 0
    cdef int children = 2 + (count - 2) % (groups - 1)  # so that every later node is full
    while count - leaf + end - first > groups:
        node = 0
        for _ in range(children):
            if leaf < count and (first == end or masses[leaf] - less <= merged[first]):
                node, leaf = node + (masses[leaf] - less), leaf + 1
            else:
                node, first = node + merged[first], first + 1
        merged[end], end = node, end + 1
        total, children = total + node, groups
    leaves.context.work += 4 * count
    return total


cdef inline cost_t layers_bound(
    const Leaves* leaves, const Survey* survey, const Classes* classes, int depth
) noexcept nogil:
    """While the tests make fewer nodes than there are classes, the lightest of them go on."""
    cdef uint64_t nodes = survey.most_groups
    cdef cost_t total = 0
    cdef int level = depth + 1
    while nodes < <uint64_t>classes.count and level < leaves.levels:
        total += leaves.rises[level].rest * mass_of_lightest(classes, classes.count - nodes + 1)
        nodes, level = nodes * survey.most_groups, level + 1
    return total
