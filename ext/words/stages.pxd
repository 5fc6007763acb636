"""Raising the bounds of a guess's groups, cheapest stage first, until their total reaches beta."""

from search.costs cimport INFINITE, cost_t, plus
from search.knowledge cimport SCANNED, SIZED
from search.memo cimport Memo, expect
from words.context cimport must_halt
from words.one_step cimport OneStep, has_few, one_step_bound, perfect_split_bound
from words.position cimport Position, Split, recall, remember
from words.split cimport Splitter, set_key


cdef inline void recall_groups(
    Memo* memo, const Splitter* splitter, const Position* position, Split* groups, cost_t beta
) noexcept nogil:
    """Give the groups their keys, and add what the memo knows."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(groups.count if groups.total < beta else 0):
        set_key(splitter, position, &groups.groups[i])
        expect(memo, groups.groups[i].key)
    for i in range(groups.count):
        if groups.total >= beta:
            return
        group = &groups.groups[i]
        before = group.known.bound
        recall(memo, group)
        groups.total = plus(groups.total, group.known.bound - before)


cdef inline void try_candidates(OneStep* one_step, Split* groups, cost_t beta) noexcept nogil:
    """Add what the candidates of the small groups can do."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and group.known.stage == SIZED and has_few(one_step, group):
            before = group.known.bound
            perfect_split_bound(one_step, group)
            groups.total = plus(groups.total, group.known.bound - before)


cdef inline void scan_groups(
    OneStep* one_step, Memo* memo, Split* groups, cost_t beta
) noexcept nogil:
    """Add what any guess can do in one step."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(groups.count):
        if groups.total >= beta or must_halt(one_step.context):
            return
        group = &groups.groups[i]
        before = group.known.bound
        scan_once(one_step, memo, group, refuting(groups, group, beta))
        groups.total = plus(groups.total, group.known.bound - before)


cdef inline void scan_once(
    OneStep* one_step, Memo* memo, Position* position, cost_t beta
) noexcept nogil:
    if position.known.stage < SCANNED and one_step.rule.on:
        one_step_bound(one_step, position, beta)
        remember(memo, position)


cdef inline cost_t refuting(const Split* groups, const Position* group, cost_t beta) noexcept nogil:
    """The bound that one group would need, to take the total to beta by itself."""
    return beta if beta == INFINITE else group.known.bound + (beta - groups.total)
