"""The guesses worth trying in a position, most promising first.

The order is by score (groups, and one more for a candidate), then by an estimate from the groups'
sizes, then by column. It depends on the position alone, which makes trees reproducible. Estimates
are worked out a band of equal scores at a time, so most are never needed.
"""

from libc.stdint cimport uint32_t
from libc.stdlib cimport qsort

from bounds cimport fewest_groups
from costs cimport INFINITE, cost_t
from scan cimport Scan, end_scan, next_batch, start_scan
from split cimport clear_tally, sum_of_size_bounds, tally_replies
from state cimport Option, Position, Worker, is_candidate


cdef struct Shortlist:
    Position* position
    Option* options
    int count
    int ordered  # the options before this one are in their final order
    int taken
    int sieved  # the options before this one have been through the sieve
    int dropped  # by the sieve


cdef inline Shortlist make_shortlist(
    Worker* worker, Position* position, cost_t beta, int width
) noexcept nogil:
    """Every legal guess with enough groups to beat `beta`, or if narrowed the best few of all."""
    cdef Option* options = worker.levels[position.depth].options
    cdef Shortlist shortlist = Shortlist(position, options, 0, 0, 0, 0, 0)
    cdef Option* unsorted = worker.unsorted
    cdef uint32_t* places = worker.tally
    cdef int least[2]
    cdef int most = 0, place = 0, i, guess, groups, wins
    for wins in range(2):
        least[wins] = fewest_groups(worker, position, wins, INFINITE if width else beta)

    cdef int lowest = min(least[0], least[1])
    cdef Scan scan = start_scan(worker, position)
    while next_batch(worker, &scan, lowest):
        for i in range(scan.found):
            guess, groups = worker.hits[i].lane, worker.hits[i].groups
            wins = worker.marked[guess]
            most = max(most, groups)
            if groups >= least[wins]:
                unsorted[shortlist.count] = Option(guess, groups + wins, 0)
                shortlist.count += 1
                places[groups + wins] += 1
    end_scan(worker, &scan)
    position.known.most = min(<int>position.known.most, max(most, lowest - 1))

    for i in range(most + 1, 0, -1):  # a counting sort by score
        place, places[i] = place + places[i], place
    for i in range(shortlist.count):
        shortlist.options[places[unsorted[i].score]] = unsorted[i]
        places[unsorted[i].score] += 1
    for i in range(most + 2):
        places[i] = 0
    worker.work += 4 * shortlist.count

    if width:
        shortlist.count = min(shortlist.count, 4 * width + min(4 * position.size, 300))
        order_until(worker, &shortlist, shortlist.count, beta)
    return shortlist


cdef inline int by_estimate(const void* first, const void* second) noexcept nogil:
    cdef const Option* a = <const Option*>first
    cdef const Option* b = <const Option*>second
    if a.estimate != b.estimate:
        return -1 if a.estimate < b.estimate else 1
    return <int>a.guess - <int>b.guess


cdef inline void order_until(
    Worker* worker, Shortlist* shortlist, int end, cost_t beta
) noexcept nogil:
    """Put the next options in their final order, and pass over those whose sizes refute them."""
    cdef const Position* position = shortlist.position
    cdef Option* options = shortlist.options
    cdef bint can_refute = worker.game.masses == NULL and not worker.width
    cdef int count, guess, i
    for i in range(shortlist.ordered, end):
        guess = options[i].guess
        count = tally_replies(worker, position, guess)
        if can_refute and sum_of_size_bounds(worker, position, guess, count) >= beta:
            options[i], options[shortlist.taken] = options[shortlist.taken], options[i]
            shortlist.taken += 1
        else:
            options[i].estimate = estimate(worker, position, guess, count)
        clear_tally(worker, count)
    qsort(options + shortlist.taken, end - shortlist.taken, sizeof(Option), by_estimate)
    shortlist.ordered = end


cdef inline uint32_t estimate(
    const Worker* worker, const Position* position, int guess, int count
) noexcept nogil:
    cdef uint32_t total = 0
    cdef int i
    for i in range(count):
        total += worker.estimates[worker.tally[worker.distinct[i]]]
    return total - worker.estimates[1] * is_candidate(worker.game, position, guess)


cdef inline int lowest_score(Worker* worker, const Position* position, cost_t beta) noexcept nogil:
    """The lowest score with which a guess could cost less than `beta`."""
    cdef int of_a_candidate = fewest_groups(worker, position, True, beta) + 1
    return min(of_a_candidate, fewest_groups(worker, position, False, beta))


cdef inline int next_guess(Worker* worker, Shortlist* shortlist, cost_t beta) noexcept nogil:
    """The next guess, or -1 once none that is left could cost less than `beta`."""
    cdef int end, score
    while shortlist.taken == shortlist.ordered:
        end = shortlist.taken
        if end == shortlist.count:
            return -1
        score = shortlist.options[end].score
        if score < lowest_score(worker, shortlist.position, beta):
            return -1
        while end < shortlist.count and shortlist.options[end].score == score:
            end += 1
        order_until(worker, shortlist, end, beta)
    shortlist.taken += 1
    return shortlist.options[shortlist.taken - 1].guess
