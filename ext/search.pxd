"""The branch and bound: `value` of a position and `cost_of_guess`, each calling the other.

Both take a cutoff, `beta`, and have one contract: a result below beta is exact, and any other is a
lower bound. If the worker has halted the result means nothing, and nothing has been remembered.
"""

from libc.math cimport sqrt

from bounds cimport FEW, fewest_groups
from costs cimport INFINITE, cost_t, plus
from legality cimport ask, find_legal, unask
from memo cimport EXACT, NO_HINT, SCANNED
from shortlist cimport Shortlist, make_shortlist, next_guess
from sieve cimport sieve_ahead
from split cimport Split, keep_largest_family, split
from stages cimport bound_quickly, look_up, refuting, scan_groups, scan_once, store
from state cimport ANY_GUESS, SHARES, Position, Worker, holds_answer, must_halt, uses


cdef enum:
    LAX_GROUPS = 8  # a cutoff that asks a guess for no more groups than this refutes few


cdef inline cost_t value(Worker* worker, Position* position, cost_t beta) noexcept nogil:
    """The least cost of any tree for the position. What is learnt is also left in `known`."""
    # 1. Perhaps a bound settles it.
    if is_open(position, beta):
        look_up(worker, position)
    if is_open(position, beta):
        scan_once(worker, position, beta)
    if not is_open(position, beta):
        return position.known.bound

    # 2. The guess that gave the one-step bound often meets it, and is a good start if not.
    cdef cost_t best = beta
    if position.known.stage == SCANNED and position.known.hint != NO_HINT and not worker.width:
        find_legal(worker, position)
        best = min(best, cost_of_guess(worker, position, position.known.hint, best))

    # 3. Try every guess that could do better.
    cdef Shortlist shortlist
    cdef int guess
    if worker.width:
        best = best_of_a_few(worker, position, beta)
    elif best > position.known.bound and not worker.halted:
        shortlist = make_shortlist(worker, position, best, 0)
        while best > position.known.bound and not worker.halted:
            sieve_ahead(worker, &shortlist, best)
            guess = next_guess(worker, &shortlist, best)
            if guess < 0:
                break
            best = min(best, cost_of_guess(worker, position, guess, best))

    # 4. Remember the outcome.
    if not worker.halted:
        position.known.bound = best
        if best < beta:
            position.known.stage = EXACT
        store(worker, position)
    return position.known.bound


cdef inline cost_t best_of_a_few(Worker* worker, Position* position, cost_t beta) noexcept nogil:
    """The narrowed search: the most promising guesses, and a few more while all of them lose."""
    cdef Shortlist shortlist = make_shortlist(worker, position, beta, worker.width)
    cdef cost_t best = INFINITE, cost
    cdef int tries = worker.width, spare = worker.width + 12, guess
    while tries and best > position.known.bound and not worker.halted:
        guess = next_guess(worker, &shortlist, INFINITE)
        if guess < 0:
            break
        if leaves_a_trap(worker, position, guess):
            continue
        cost = cost_of_guess(worker, position, guess, min(best, beta))
        best = min(best, cost)
        if best == INFINITE and spare:
            spare -= 1
        else:
            tries -= 1
    return max(best, position.known.bound)


cdef inline bint leaves_a_trap(Worker* worker, const Position* position, int guess) noexcept nogil:
    """Whether a group holds a family of near-twins that the narrowed search loses by itself."""
    cdef int turns = worker.last - position.depth - 1, i
    cdef Position* group
    cdef bint trapped = False
    if worker.levels[worker.last].weight < INFINITE or position.size <= 2 * turns + 2:
        return False
    ask(worker, position.depth, guess)
    cdef Split groups = split(worker, position, guess, False)
    for i in range(groups.count):
        group = &groups.groups[i]
        if group.size > 2 * turns + 1 and not trapped and not worker.halted:
            keep_largest_family(worker, position, group)
            if group.size > 2 * turns + 1:
                trapped = value(worker, group, INFINITE) == INFINITE
    unask(worker, position.depth)
    return trapped


cdef inline cost_t cost_of_guess(
    Worker* worker, const Position* position, int guess, cost_t beta, bint shallow=False
) noexcept nogil:
    """The least cost of any tree that opens with `guess`. If `shallow`, always just a bound."""
    worker.nodes += 1
    if must_halt(worker):
        return INFINITE
    ask(worker, position.depth, guess)
    cdef Split groups = split(worker, position, guess, False)
    bound_quickly(worker, position, &groups, beta)
    scan_groups(worker, &groups, beta)
    if not shallow:
        search_groups(worker, &groups, beta)
    unask(worker, position.depth)
    return groups.total


cdef inline void search_groups(Worker* worker, Split* groups, cost_t beta) noexcept nogil:
    """Search the groups until all are exact, or their total reaches beta.

    Raising many bounds a little is far cheaper than solving a few groups outright. So each group
    is asked for its share of what is missing, and the shares double every round.
    """
    cdef Position* group
    cdef cost_t before, target
    cdef int i, parts, boost = 1
    # Where guesses become illegal, small groups hide traps: quick to search, and costly to be in.
    cdef bint traps_first = worker.game.legality != ANY_GUESS
    if groups.total < beta and groups.count:
        promote_killer(worker, groups, groups.count - 1 if traps_first else 0)
    while groups.total < beta:
        parts = 0
        for i in range(groups.count):
            if groups.groups[i].known.stage != EXACT:
                parts += part_of(&groups.groups[i])
        if parts == 0:
            return
        for i in range(groups.count):
            group = &groups.groups[groups.count - 1 - i if traps_first else i]
            if group.known.stage == EXACT:
                continue
            before, target = group.known.bound, refuting(groups, group, beta)
            if target < INFINITE and uses(worker, SHARES):
                target = shared_target(worker, group, target, boost * part_of(group), parts)
            parts -= part_of(group)
            groups.total = plus(groups.total, value(worker, group, target) - before)
            if groups.total == INFINITE and not holds_answer(group, worker.killer):
                worker.killer = group.answers[group.size // 2]
            if worker.halted or groups.total >= beta:
                return
        boost = min(2 * boost, 1 << 17)


cdef inline int part_of(const Position* group) noexcept nogil:
    """A large group has more to give, but each step of its bound takes far more work."""
    return <int>sqrt(4 * group.size)


cdef inline cost_t shared_target(
    const Worker* worker, const Position* group, cost_t target, int part, int parts
) noexcept nogil:
    """The cutoff for a group that owes `part` in `parts` of the way to `target`."""
    cdef cost_t bound = group.known.bound
    cdef cost_t modest = bound + share(target - bound, part, parts)
    if fewest_groups(worker, group, False, modest) > LAX_GROUPS:
        return modest
    # That lets nearly every guess through, so asking for more costs little, unless it takes the
    # proof of a trap in a large group.
    if worker.game.legality == ANY_GUESS or group.size <= 4 * FEW:
        return target
    return bound + share(target - bound, 4 * part, parts)


cdef inline void promote_killer(const Worker* worker, Split* groups, int place) noexcept nogil:
    """The answer that was last lost is likely to be lost again, so its group goes first."""
    cdef int i
    for i in range(groups.count if worker.killer >= 0 else 0):
        if holds_answer(&groups.groups[i], worker.killer):
            groups.groups[i], groups.groups[place] = groups.groups[place], groups.groups[i]
            return


cdef inline cost_t share(cost_t whole, int part, int parts) noexcept nogil:
    """whole * part / parts, rounded up, without overflow, and no more than the whole."""
    if part >= parts:
        return whole
    return whole // parts * part + (whole % parts * part + parts - 1) // parts


cdef inline bint is_open(const Position* position, cost_t beta) noexcept nogil:
    return position.known.stage != EXACT and position.known.bound < beta


cdef inline int first_best_guess(Worker* worker, Position* position, cost_t cost) noexcept nogil:
    """The first guess, in the shortlist's order, that costs no more than `cost`, or else -1."""
    cdef Shortlist shortlist = make_shortlist(worker, position, cost + 1, worker.width)
    cdef int guess = -1, attempt
    # A narrowed search may have got its cost from a bound's guess, which is not on its shortlist.
    for attempt in range(2 if worker.width else 1):
        if attempt:
            shortlist = make_shortlist(worker, position, cost + 1, 0)
        while not worker.halted:
            guess = next_guess(worker, &shortlist, cost + 1)
            if guess < 0:
                break
            if cost_of_guess(worker, position, guess, cost + 1) <= cost:
                return guess
    return -1
