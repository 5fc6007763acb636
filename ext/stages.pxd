"""Raising the bounds of a guess's groups, cheapest stage first, until their total reaches beta."""

from bounds cimport has_few, one_step_bound, perfect_split_bound
from costs cimport INFINITE, cost_t, plus
from memo cimport SCANNED, SIZED, recall, remember
from split cimport Split, set_key
from state cimport MEMO, ONE_STEP, Position, Worker, must_halt, uses


cdef inline void bound_quickly(
    Worker* worker, const Position* position, Split* groups, cost_t beta
) noexcept nogil:
    """Add what the memo knows, and then what the candidates of the small groups can do."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(groups.count):
        if groups.total >= beta:
            return
        group = &groups.groups[i]
        before = group.known.bound
        set_key(worker, position, group)
        look_up(worker, group)
        groups.total = plus(groups.total, group.known.bound - before)
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and group.known.stage == SIZED and has_few(worker, group):
            before = group.known.bound
            perfect_split_bound(worker, group)
            groups.total = plus(groups.total, group.known.bound - before)


cdef inline void scan_groups(Worker* worker, Split* groups, cost_t beta) noexcept nogil:
    """Add what any guess can do in one step."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    for i in range(groups.count):
        if groups.total >= beta or must_halt(worker):
            return
        group = &groups.groups[i]
        before = group.known.bound
        scan_once(worker, group, refuting(groups, group, beta))
        groups.total = plus(groups.total, group.known.bound - before)


cdef inline cost_t refuting(const Split* groups, const Position* group, cost_t beta) noexcept nogil:
    """The bound that one group would need, to take the total to beta by itself."""
    return beta if beta == INFINITE else group.known.bound + (beta - groups.total)


cdef inline void scan_once(Worker* worker, Position* position, cost_t beta) noexcept nogil:
    if position.known.stage < SCANNED and uses(worker, ONE_STEP):
        one_step_bound(worker, position, beta)
        store(worker, position)


cdef inline void look_up(Worker* worker, Position* position) noexcept nogil:
    if uses(worker, MEMO):
        worker.work += 50
        recall(worker.memo, position.key, &position.known)


cdef inline void store(Worker* worker, const Position* position) noexcept nogil:
    if uses(worker, MEMO):
        remember(worker.memo, position.key, position.size, &position.known)
