"""Bounds from looking one guess ahead: the most groups that any guess makes limit every tree."""

from kernels.kernels cimport FEW, Hit
from search.costs cimport cost_t
from search.knowledge cimport CANDIDATES_TRIED, EXACT, SCANNED
from search.rules cimport Rule
from words.candidates cimport Candidate, best_candidate
from words.capacity cimport Capacity, capacity_bound, mass_between
from words.context cimport Context, allocate, new_rule
from words.crowding cimport Crowding, is_too_crowded, lower_cutoff, new_crowding, start_weighing
from words.heaviest cimport Heaviest, goes_by_mass, new_heaviest, price
from words.position cimport Position
from words.scan cimport Scanner, end_scan, next_batch, start_scan


cdef struct OneStep:
    Context* context
    Capacity* capacity
    Scanner* scanner
    Heaviest* heaviest
    Crowding* crowding
    Rule* rule
    Rule* perfect_split_rule


cdef inline OneStep* new_one_step(
    Context* context, Capacity* capacity, Scanner* scanner
) except NULL:
    cdef OneStep* one_step = <OneStep*>allocate(context, 1, sizeof(OneStep))
    one_step.context, one_step.capacity, one_step.scanner = context, capacity, scanner
    one_step.rule = new_rule(context, "one-step")
    one_step.perfect_split_rule = new_rule(context, "perfect-split")
    one_step.heaviest = new_heaviest(context)
    one_step.crowding = new_crowding(context, scanner)
    return one_step


cdef inline int fewest_groups(
    const OneStep* one_step, const Position* position, bint wins, cost_t beta
) noexcept nogil:
    """The fewest groups with which a guess could cost less than `beta`."""
    cdef int low = 1, high = position.known.most + 1, middle
    while low < high and one_step.rule.on:
        middle = (low + high) // 2
        if capacity_bound(one_step.capacity, position, wins, middle) < beta:
            high = middle
        else:
            low = middle + 1
    return low


cdef inline int fewest_to_scan(
    const OneStep* one_step, const Position* position, bint candidates_left, cost_t beta
) noexcept nogil:
    """The fewest groups of a guess that a scan for a bound below `beta` has to look at.

    A candidate's threshold serves for all: with at most M groups, no tree beats a candidate's bound
    for M, even where another guess's own bound is lower. That fails if guesses are priced by mass,
    as one with more than M groups may then be too dear as an opener and yet serve in the next turn.
    """
    cdef int least = fewest_groups(one_step, position, candidates_left, beta)
    if candidates_left and goes_by_mass(one_step.heaviest, position.depth):
        while least > 1 and capacity_bound(one_step.capacity, position, False, least - 1) < beta:
            least -= 1
    return least


cdef inline bint has_few(const OneStep* one_step, const Position* position) noexcept nogil:
    return position.size <= FEW and one_step.perfect_split_rule.on


cdef inline cost_t perfect_split_bound(OneStep* one_step, Position* position) noexcept nogil:
    """Raise the bound to the better of the best candidate and a perfect split by another guess.

    Returns the one-step bound of the best candidate.
    """
    cdef Context* context = one_step.context
    cdef bint by_mass = goes_by_mass(one_step.heaviest, position.depth)
    cdef Candidate best = best_candidate(one_step.capacity, one_step.heaviest, position)
    position.known.hint = best.guess
    cdef cost_t by_candidate = best.cost
    cdef cost_t by_other = capacity_bound(one_step.capacity, position, False, position.known.most)
    position.known.bound = max(position.known.bound, min(by_candidate, by_other))
    position.known.stage = CANDIDATES_TRIED
    if by_candidate <= by_other:
        one_step.perfect_split_rule.fired += 1
        position.known.stage = SCANNED
        # With at most one pair left the candidate meets its bound, if that knew the masses.
        if best.groups + 1 >= position.size and context.rising and (
            by_mass or context.game.masses == NULL
        ):
            position.known.stage = EXACT
    return by_candidate


cdef inline void one_step_bound(OneStep* one_step, Position* position, cost_t beta) noexcept nogil:
    """Raise the bound by the most groups that a legal guess makes, but not above `beta`."""
    cdef Scanner* scanner = one_step.scanner
    cdef cost_t best = beta, bound
    cdef bint by_mass = goes_by_mass(one_step.heaviest, position.depth)
    cdef bint candidates_left = not has_few(one_step, position)
    cdef int least, most = 0, i
    cdef Hit hit
    if not candidates_left:
        best = min(best, perfect_split_bound(one_step, position))
        if position.known.stage >= SCANNED or position.known.bound >= beta:
            return

    least = fewest_to_scan(one_step, position, candidates_left, best)
    cdef cost_t mass = mass_between(one_step.context.game, position, 0, position.size)
    start_scan(scanner, position)
    if by_mass:
        start_weighing(one_step.crowding, mass, best)
    while best > position.known.bound and next_batch(scanner, least):
        for i in range(scanner.found):
            hit = scanner.hits[i]
            most = max(most, <int>hit.groups)
            if hit.groups >= least and not is_too_crowded(one_step.crowding, hit):
                bound = capacity_bound(
                    one_step.capacity, position, scanner.is_candidate[hit.lane], hit.groups
                )
                if by_mass and bound < best:
                    bound = max(bound, price(one_step.heaviest, position, mass, hit.lane))
                if bound < best:
                    best, position.known.hint = bound, hit.lane
                    least = fewest_to_scan(one_step, position, candidates_left, best)
                    lower_cutoff(one_step.crowding, best)
    end_scan(scanner)

    if best > position.known.bound:  # so the scan went to its end
        one_step.rule.fired += 1
        position.known.bound = best
        position.known.most = min(<int>position.known.most, max(most, least - 1))
    if best < beta:
        position.known.stage = SCANNED
