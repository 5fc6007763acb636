"""How a table's positions are filed in the memo.

Under weights that rise evenly, such as 1, 2, 3, ..., the same rows cost one rise more for each unit
of mass if they are met one test later. So unless the limit on depth is near enough to matter, the
memo keeps only the cost beyond the next test, and it serves at every depth.
"""

from search.costs cimport INFINITE, cost_t, plus, to_cost
from search.keys cimport key_t, random_keys
from search.knowledge cimport Knowledge
from search.memo cimport Memo, MemoStore, expect, look_up, new_memo, write_down
from search.rules cimport Rule, fires
from tables.context cimport Context, allocate, new_rule
from tables.position cimport Position, Split, is_open


cdef struct Filing:
    Context* context
    Memo* memo
    Rule* any_depth_rule
    bint is_even  # whether the weights rise evenly, and no test is done only to use up a turn
    cost_t rise
    key_t any_depth_key


cdef inline Filing* new_filing(
    Context* context, MemoStore* store, tuple weights, variant
) except NULL:
    cdef Filing* filing = <Filing*>allocate(context, 1, sizeof(Filing))
    rises = {weights[turn] - weights[turn - 1] for turn in range(1, context.last)}
    filing.context = context
    filing.memo = new_memo(&context.arena, store, &context.rules, &context.work, not context.rounds)
    filing.is_even = (
        context.delay_never_pays
        and len(rises) == 1
        and context.levels[context.last - 1].weight < INFINITE
    )
    filing.any_depth_rule = new_rule(context, "any-depth")
    if filing.is_even:
        filing.rise = to_cost(min(rises))
        filing.any_depth_key = random_keys(&context.arena, ("any depth", min(rises), variant), 1)[0]
    return filing


cdef inline bint is_unlimited(const Filing* filing, const Position* position) noexcept nogil:
    """Whether each further test costs the same, however long a row's path is."""
    return filing.is_even and position.depth + position.most_tests <= filing.context.last


cdef inline key_t key_for(const Filing* filing, const Position* position) noexcept nogil:
    if filing.any_depth_rule.on and is_unlimited(filing, position):
        return position.key ^ filing.any_depth_key
    return position.key ^ filing.context.levels[position.depth].key


cdef inline cost_t left_out(const Filing* filing, const Position* position) noexcept nogil:
    """The part of the position's cost that the memo does not keep."""
    if fires(filing.any_depth_rule, is_unlimited(filing, position)):
        return filing.context.levels[position.depth].weight * position.mass
    return 0


cdef inline void recall(Filing* filing, Position* position) noexcept nogil:
    """Add what the memo knows to the position's knowledge."""
    cdef cost_t less = left_out(filing, position)
    position.known.bound -= less
    look_up(filing.memo, key_for(filing, position), &position.known)
    position.known.bound += less


cdef inline void remember(Filing* filing, const Position* position) noexcept nogil:
    cdef Knowledge known = position.known
    known.bound -= left_out(filing, position)
    write_down(filing.memo, key_for(filing, position), &known, position.size)


cdef inline void recall_groups(Filing* filing, Split* split, cost_t beta) noexcept nogil:
    """Add what the memo knows of the groups, until their total reaches beta."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(split.count if split.total < beta else 0):
        expect(filing.memo, key_for(filing, &split.groups[i]))
    for i in range(split.count):
        group = &split.groups[i]
        if split.total < beta and is_open(group, INFINITE):
            before = group.known.bound
            recall(filing, group)
            split.total = plus(split.total, group.known.bound - before)
