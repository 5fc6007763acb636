"""Refuting many guesses of one position together, so that their large groups share a pool.

The groups keep the legal guesses of the position, whatever the guess reveals. That can only lower
their cost, so the bounds hold in every mode, and equal groups of different guesses share them.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint16_t

from bounds cimport FEW, capacity_bound, fewest_groups
from costs cimport INFINITE, cost_t, plus
from dominance cimport find_live, is_dominated
from memo cimport SCANNED
from pool cimport drain, enlist, is_full, reset_pool
from shortlist cimport Shortlist, lowest_score
from split cimport (
    clear_tally, put_largest_first, set_key, size_up, sum_of_size_bounds, tally_replies,
)
from stages cimport look_up
from state cimport (
    ANY_GUESS, CANDIDATES_ONLY, DOMINANCE, MEMO, ONE_STEP, SIEVE, Option, Position, Worker,
    is_candidate, must_halt, uses,
)


cdef enum:
    HEAD_START = 32  # guesses that are tried singly first, to bring beta down


cdef inline bint can_sieve(const Worker* worker, const Position* position) noexcept nogil:
    return (
        position.size > 4 * FEW
        and worker.game.masses == NULL
        and worker.game.legality != CANDIDATES_ONLY
        and uses(worker, SIEVE) and uses(worker, ONE_STEP) and uses(worker, MEMO)
    )


cdef inline void sieve(
    Worker* worker, const Position* position, int count, cost_t beta
) noexcept nogil:
    """Fill in `guess_bounds` for the first `count` of `pending`. Halting leaves some at 0."""
    cdef int i, kept, guess
    reset_pool(worker, position)
    for i in range(count):
        worker.guess_bounds[worker.pending[i]] = worker.groups_done[worker.pending[i]] = 0
    while count:
        kept = 0
        for i in range(count):
            guess = worker.pending[i]
            if must_halt(worker):
                break
            if worker.guess_bounds[guess] < beta and raise_guess(worker, position, guess, beta):
                worker.pending[kept] = guess
                kept += 1
            if is_full(worker, position):
                drain(worker, position)
        count = kept if drain(worker, position) else 0


cdef inline bint raise_guess(
    Worker* worker, const Position* position, int guess, cost_t beta
) noexcept nogil:
    """Take the guess's next largest groups, as many as seem needed. False if none is left."""
    cdef cost_t* bound = &worker.guess_bounds[guess]
    cdef uint16_t* done = &worker.groups_done[guess]
    cdef int count = tally_replies(worker, position, guess), large = 0, least
    cdef cost_t hoped = 0, before
    cdef Position group
    worker.nodes += 1
    if done[0] == 0:
        bound[0] = sum_of_size_bounds(worker, position, guess, count)
    if bound[0] < beta:
        large = put_largest_first(worker, count, worker.pool.too_small)

    while done[0] < large and plus(bound[0], hoped) < beta and not is_full(worker, position):
        pick_out(worker, position, worker.distinct[done[0]], &group)
        done[0] += 1
        before = group.known.bound
        look_up(worker, &group)
        bound[0] = plus(bound[0], group.known.bound - before)
        if bound[0] < beta and group.known.stage < SCANNED:
            least = fewest_groups(worker, &group, True, plus(group.known.bound, beta - bound[0]))
            enlist(worker, guess, &group, max(2, least))
            hoped = plus(hoped, likely_gain(worker, position, &group))

    clear_tally(worker, count)
    return done[0] < large and bound[0] < beta


cdef inline void pick_out(
    Worker* worker, const Position* position, int label, Position* group
) noexcept nogil:
    """One group of the guess that was just tallied."""
    cdef uint16_t* answers = worker.levels[position.depth].grouped
    cdef const uint16_t* labels = worker.labels
    cdef const uint16_t* source = position.answers
    cdef int size = 0, i = 0, total = position.size
    cdef uint16_t a, b, c, d
    cdef bint is_a, is_b, is_c, is_d
    for i in range(0, total - 3, 4):  # loads first, so that they need not wait for the stores
        a, b, c, d = source[i], source[i + 1], source[i + 2], source[i + 3]
        is_a, is_b = labels[i] == label, labels[i + 1] == label
        is_c, is_d = labels[i + 2] == label, labels[i + 3] == label
        answers[size] = a
        answers[size + is_a] = b
        answers[size + is_a + is_b] = c
        answers[size + is_a + is_b + is_c] = d
        size += is_a + is_b + is_c + is_d
    for i in range(total & ~3, total):
        answers[size] = source[i]
        size += labels[i] == label
    group.answers, group.size = answers, size
    size_up(worker, position, group)
    set_key(worker, position, group)
    worker.work += total


cdef inline cost_t likely_gain(
    const Worker* worker, const Position* position, const Position* group
) noexcept nogil:
    """What a scan may add, given that groups grow roughly with the 3/8th power of the size."""
    cdef double root = sqrt(sqrt(group.size / <double>position.size))
    cdef int groups = min(<int>group.known.most, 2 + <int>(position.known.most * root * sqrt(root)))
    return max(capacity_bound(worker, group, False, groups), group.known.bound) - group.known.bound


cdef inline void sieve_ahead(Worker* worker, Shortlist* shortlist, cost_t beta) noexcept nogil:
    """Between bands, drop from the next stretch of a shortlist the guesses that need no search."""
    cdef const Position* position = shortlist.position
    cdef Option* options = shortlist.options
    cdef int first = shortlist.taken, end = first, count = 0, kept = first, lowest, guess, i
    cdef bint by_dominance = (
        worker.game.legality == ANY_GUESS and worker.rising and uses(worker, DOMINANCE)
    )
    if first < max(<int>HEAD_START, shortlist.sieved, shortlist.ordered) or worker.width:
        return
    if not by_dominance and not can_sieve(worker, position):
        return
    lowest = lowest_score(worker, position, beta)
    while end < shortlist.count and options[end].score >= lowest and (
        end < 32 * (first + shortlist.dropped) or options[end].score == options[end - 1].score
    ):
        end += 1
    shortlist.sieved = end
    if end - first < 4 * HEAD_START:
        return

    for i in range(first, end):
        worker.marked[options[i].guess] = True
        worker.guess_bounds[options[i].guess] = 0
    if by_dominance:
        drop_dominated(worker, position, options + first, end - first)
    for guess in range(worker.game.guesses):  # in order of column, which the cache likes
        worker.pending[count] = guess
        count += worker.marked[guess]
        worker.marked[guess] = False
    if can_sieve(worker, position):
        sieve(worker, position, count, beta)

    for i in range(first, shortlist.count):
        if i >= end or worker.guess_bounds[options[i].guess] < beta:
            options[kept] = options[i]
            kept += 1
    shortlist.sieved -= shortlist.count - kept
    shortlist.dropped += shortlist.count - kept
    shortlist.count = kept


cdef inline void drop_dominated(
    Worker* worker, const Position* position, const Option* options, int count
) noexcept nogil:
    """When every guess stays legal, finer groups never cost more. A candidate may win, so stays."""
    cdef int guess, i
    find_live(worker, position)
    for i in range(count):
        guess = options[i].guess
        if not is_candidate(worker.game, position, guess) and is_dominated(worker, position, guess):
            worker.marked[guess], worker.guess_bounds[guess] = False, INFINITE
