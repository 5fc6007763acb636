"""Refuting many guesses of one position together, so that their large groups share a pool.

It proves nothing that `cost_of_guess` would not. It only orders the same work differently.
"""

from libc.math cimport sqrt

from bounds cimport FEW, capacity_bound, fewest_groups
from costs cimport cost_t, plus
from legality cimport ask, unask
from memo cimport SCANNED
from pool cimport drain, enlist, is_full
from shortlist cimport Shortlist, lowest_score
from split cimport Split, crowding_bound, split
from stages cimport bound_quickly, refuting
from state cimport CANDIDATES_ONLY, MEMO, ONE_STEP, SIEVE, Option, Position, Worker, must_halt, uses


cdef enum:
    HEAD_START = 32  # guesses that are tried singly first, to bring beta down
    ROUNDS = 8


cdef inline bint can_sieve(const Worker* worker, const Position* position) noexcept nogil:
    return (
        position.size > 4 * FEW
        and worker.game.legality != CANDIDATES_ONLY
        and uses(worker, SIEVE) and uses(worker, ONE_STEP) and uses(worker, MEMO)
    )


cdef inline void sieve(
    Worker* worker, const Position* position, int count, cost_t beta
) noexcept nogil:
    """Fill in `guess_bounds` for the first `count` of `pending`, unless it halts."""
    cdef int i, kept, guess, attempt
    worker.pool.splitter_count = 0
    for attempt in range(ROUNDS):
        kept = 0
        for i in range(count):
            guess = worker.pending[i]
            if must_halt(worker):
                break
            if attempt == 0 and worker.game.masses == NULL:
                worker.guess_bounds[guess] = crowding_bound(worker, position, guess)
                if worker.guess_bounds[guess] >= beta:
                    continue
            if enlist_groups(worker, position, guess, beta):
                worker.pending[kept] = guess
                kept += 1
            if is_full(worker, position):
                drain(worker, position)
        if not drain(worker, position) and attempt:
            return
        count = kept


cdef inline bint enlist_groups(
    Worker* worker, const Position* position, int guess, cost_t beta
) noexcept nogil:
    """Bound a guess, and enlist as many of its large groups as seem needed. True if any."""
    cdef Position* group
    cdef bint any_enlisted = False
    cdef int i, least
    worker.nodes += 1
    ask(worker, position.depth, guess)
    cdef Split groups = split(worker, position, guess, False)
    bound_quickly(worker, position, &groups, beta)
    unask(worker, position.depth)
    worker.guess_bounds[guess] = groups.total

    cdef cost_t hoped = groups.total
    for i in range(groups.count):
        group = &groups.groups[i]
        if hoped >= beta or group.size <= FEW or is_full(worker, position):
            break
        if group.known.stage < SCANNED and group.facts_key == position.facts_key:
            least = fewest_groups(worker, group, True, refuting(&groups, group, beta))
            enlist(worker.game, &worker.pool, group, max(2, least))
            hoped = plus(hoped, likely_gain(worker, position, group))
            any_enlisted = True
    return any_enlisted


cdef inline cost_t likely_gain(
    const Worker* worker, const Position* position, const Position* group
) noexcept nogil:
    """What a scan may add, given that groups grow roughly with the 3/8th power of the size."""
    cdef double root = sqrt(sqrt(group.size / <double>position.size))
    cdef int groups = min(<int>group.known.most, 2 + <int>(position.known.most * root * sqrt(root)))
    return max(capacity_bound(worker, group, False, groups), group.known.bound) - group.known.bound


cdef inline void sieve_ahead(Worker* worker, Shortlist* shortlist, cost_t beta) noexcept nogil:
    """Between bands, drop from the next stretch of a shortlist the guesses that are refuted."""
    cdef Option* options = shortlist.options
    cdef int first = shortlist.taken, end = first, count = 0, kept = first, lowest, i
    if first < max(<int>HEAD_START, shortlist.sieved, shortlist.ordered):
        return
    if worker.width or not can_sieve(worker, shortlist.position):
        return
    lowest = lowest_score(worker, shortlist.position, beta)
    while end < shortlist.count and options[end].score >= lowest and (
        end < 32 * (first + shortlist.dropped) or options[end].score == options[end - 1].score
    ):
        end += 1
    shortlist.sieved = end
    if end - first < 4 * HEAD_START:
        return

    for i in range(first, end):  # in order of column, neighbours share lines of the table
        worker.marked[options[i].guess] = True
    for i in range(worker.game.guesses):
        worker.pending[count] = i
        count += worker.marked[i]
        worker.marked[i] = False
    sieve(worker, shortlist.position, count, beta)

    for i in range(first, 0 if worker.halted else shortlist.count):
        if i >= end or worker.guess_bounds[options[i].guess] < beta:
            options[kept] = options[i]
            kept += 1
    shortlist.sieved -= shortlist.count - kept
    shortlist.dropped += shortlist.count - kept
    shortlist.count = kept
