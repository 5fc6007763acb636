"""What is known about the least cost of a position."""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from search.costs cimport cost_t


cdef enum:
    NO_HINT = -1

cdef enum:  # how much work has gone into a bound. A kind of problem may skip any of the middle ones
    SIZED
    CANDIDATES_TRIED
    SCANNED
    CORES_TRIED
    EXACT

cdef packed struct Knowledge:
    cost_t bound  # no tree costs less
    int32_t hint  # once SCANNED, the guess that gave the bound of that stage, or NO_HINT
    uint16_t most  # no legal guess makes more groups than this
    uint8_t stage


cdef inline bint answers_cutoff(const Knowledge* known, cost_t beta) noexcept nogil:
    """The contract of both recursions: a result is exact, or else a bound of at least beta."""
    return known.stage == EXACT or known.bound >= beta


cdef inline bint agree(const Knowledge* first, const Knowledge* second) noexcept nogil:
    """Whether both can be true of one position: neither bound is above the other's exact cost."""
    if first.bound == second.bound:
        return True
    return (first.stage if first.bound < second.bound else second.stage) != EXACT


cdef inline void merge(Knowledge* known, const Knowledge* other) noexcept nogil:
    if other.bound > known.bound:
        known.bound = other.bound
    if other.most < known.most:
        known.most = other.most
    if other.stage > known.stage:
        known.stage, known.hint = other.stage, other.hint
