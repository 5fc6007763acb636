"""Lower bounds on the cost of a position, from counting how many answers can be won how soon.

They charge each level's `floor`, so they hold for weights that fall, and they give the earliest
wins to the heaviest answers. docs/search.md proves each under the same name.
"""

from libc.stdint cimport uint64_t

from costs cimport INFINITE, charge, cost_t, plus
from memo cimport CANDIDATES_TRIED, EXACT, SCANNED
from scan cimport Scan, end_scan, next_batch, start_scan
from state cimport (
    CAPACITY, ONE_STEP, PERFECT_SPLIT, SIZE, Game, Position, Sized, Worker, reply, uses,
)


cdef enum:
    FEW = 16  # up to this many candidates, try them one by one before any scan


cdef inline cost_t mass_between(
    const Game* game, const Position* position, int first, int end
) noexcept nogil:
    cdef cost_t mass = 0
    cdef int i
    if game.masses == NULL:
        return end - first
    for i in range(first, end):
        mass += game.masses[position.answers[i]]
    return mass


cdef inline cost_t capacity_bound(
    const Worker* worker, const Position* position, bint wins, int groups
) noexcept nogil:
    """The least cost of a guess that makes `groups` groups, and is a candidate if `wins`.

    Each node of a tree wins one answer at most, and has a limited number of children.
    """
    cdef int size = position.size, depth = position.depth, won = 0, reach
    cdef uint64_t branching = max(1, min(<int>position.known.most, worker.game.branching))
    cdef uint64_t nodes = wins
    cdef cost_t total = 0, mass
    if not uses(worker, CAPACITY):
        branching = size
    while won < size:
        reach = size if depth == worker.last else min(<uint64_t>size, won + nodes)
        if reach > won:
            mass = mass_between(worker.game, position, won, reach)
            total = plus(total, charge(worker.levels[depth].floor, mass))
        nodes = max(groups - wins, 1) if depth == position.depth else nodes * branching
        won = reach
        depth += 1
    return total


cdef inline void size_bound(const Worker* worker, Position* position) noexcept nogil:
    """The first bound of a position. A guess among one or two candidates meets it."""
    cdef int most = position.known.most if uses(worker, CAPACITY) else position.size
    if position.depth == worker.last:
        position.known.bound = capacity_bound(worker, position, False, 1)
        position.known.stage = EXACT
    elif uses(worker, SIZE):
        position.known.bound = min(
            capacity_bound(worker, position, True, most),
            capacity_bound(worker, position, False, most) if most < position.size else INFINITE,
        )
        if worker.rising and (position.size <= 2 or position.depth + 1 == worker.last):
            position.known.stage = EXACT


cdef inline void shared_size_bound(Worker* worker, Position* position) noexcept nogil:
    """`size_bound`, looked up if the masses are equal and it has been worked out before."""
    cdef Sized* sized = &worker.levels[position.depth].sized[position.size]
    if sized.most != position.known.most or worker.game.masses:
        size_bound(worker, position)
        sized[0] = Sized(position.known.bound, position.known.most, position.known.stage)
    position.known.bound, position.known.stage = sized.bound, sized.stage


cdef inline int fewest_groups(
    const Worker* worker, const Position* position, bint wins, cost_t beta
) noexcept nogil:
    """The fewest groups with which a guess could cost less than `beta`."""
    cdef int low = 1, high = position.known.most + 1, middle
    while low < high and uses(worker, ONE_STEP):
        middle = (low + high) // 2
        if capacity_bound(worker, position, wins, middle) < beta:
            high = middle
        else:
            low = middle + 1
    return low


cdef inline int best_candidate(Worker* worker, Position* position) noexcept nogil:
    """The most groups that a candidate makes. The first that makes them becomes the hint."""
    cdef const Game* game = worker.game
    cdef int labels[FEW]
    cdef int size = position.size, fewest_repeats = size, repeats, guess, i, j, k
    cdef bint repeated
    for i in range(size):
        guess = game.guess_of[position.answers[i]]
        repeats = 0
        for j in range(size):
            labels[j] = reply(game, position.answers[j], guess)
            repeated = False
            for k in range(j):
                repeated |= labels[k] == labels[j]
            repeats += repeated
            if repeats >= fewest_repeats:
                break
        else:
            fewest_repeats, position.known.hint = repeats, guess
            if repeats == 0:
                break
    worker.work += 4 * size * size
    return size - fewest_repeats


cdef inline cost_t perfect_split_bound(Worker* worker, Position* position) noexcept nogil:
    """Raise the bound to the better of the best candidate and a perfect split by another guess.

    Returns the one-step bound of the best candidate.
    """
    cdef int groups = best_candidate(worker, position)
    cdef cost_t by_candidate = capacity_bound(worker, position, True, groups)
    cdef cost_t by_other = capacity_bound(worker, position, False, position.known.most)
    position.known.bound = max(position.known.bound, min(by_candidate, by_other))
    position.known.stage = CANDIDATES_TRIED
    if by_candidate <= by_other:
        position.known.stage = SCANNED
        # With at most one pair left, and answers of equal mass, the candidate meets its bound.
        if groups + 1 >= position.size and worker.rising and worker.game.masses == NULL:
            position.known.stage = EXACT
    return by_candidate


cdef inline bint has_few(const Worker* worker, const Position* position) noexcept nogil:
    return position.size <= FEW and uses(worker, PERFECT_SPLIT)


cdef inline void one_step_bound(Worker* worker, Position* position, cost_t beta) noexcept nogil:
    """Raise the bound by the most groups that a legal guess makes, but not above `beta`."""
    cdef cost_t best = beta, bound
    cdef bint candidates_left = not has_few(worker, position), wins
    cdef int least, most = 0, i
    cdef Scan scan
    if not candidates_left:
        best = min(best, perfect_split_bound(worker, position))
        if position.known.stage >= SCANNED or position.known.bound >= beta:
            return

    # A candidate's threshold serves for all: with at most M groups, no tree beats a candidate's
    # bound for M, even where another guess's own bound is lower.
    least = fewest_groups(worker, position, candidates_left, best)
    scan = start_scan(worker, position)
    while best > position.known.bound and next_batch(worker, &scan, least):
        for i in range(scan.found):
            wins = worker.marked[worker.hits[i].lane]
            most = max(most, worker.hits[i].groups)
            if worker.hits[i].groups >= least:
                bound = capacity_bound(worker, position, wins, worker.hits[i].groups)
                if bound < best:
                    best, position.known.hint = bound, worker.hits[i].lane
                    least = fewest_groups(worker, position, candidates_left, best)
    end_scan(worker, &scan)

    if best > position.known.bound:  # so the scan went to its end
        position.known.bound = best
        position.known.most = min(<int>position.known.most, max(most, least - 1))
    if best < beta:
        position.known.stage = SCANNED
