"""The guesses worth trying in a position, most promising first.

The order is by score (groups, and one more for a candidate), then by an estimate from the groups'
sizes, then by column. It depends on the position alone, which makes trees reproducible. Estimates
are worked out a band of equal scores at a time, so most are never needed.
"""

from libc.stdint cimport uint32_t
from libc.stdlib cimport qsort
from libc.string cimport memset

from search.costs cimport INFINITE, cost_t
from words.capacity cimport mass_between
from words.context cimport Context, allocate
from words.crowding cimport is_too_crowded, start_weighing
from words.game cimport Game
from words.heaviest cimport Heaviest, goes_by_mass, price
from words.one_step cimport OneStep, fewest_groups
from words.position cimport Position, is_candidate
from words.scan cimport Scanner, end_scan, next_batch, start_scan
from words.split cimport sum_of_size_bounds
from words.tally cimport Tally, clear_tally, new_tally, size_of, tally_replies


cdef struct Option:
    int guess
    int score  # its groups, and one more if it is a candidate
    uint32_t estimate

cdef struct Shortlist:
    Position* position
    Option* options
    int count
    int ordered  # the options before this one are in their final order
    int taken
    int sieved  # the options before this one have been through the sieve
    int dropped  # by the sieve

cdef struct Shortlister:
    Context* context
    OneStep* one_step
    Tally* tally
    Option* unsorted
    uint32_t* places  # by score: where the next option goes. All 0 between uses
    Option** options  # by depth


cdef inline Shortlister* new_shortlister(Context* context, OneStep* one_step) except NULL:
    cdef const Game* game = context.game
    cdef Shortlister* lister = <Shortlister*>allocate(context, 1, sizeof(Shortlister))
    lister.context, lister.one_step, lister.tally = context, one_step, new_tally(context)
    lister.unsorted = <Option*>allocate(context, game.guesses, sizeof(Option))
    lister.places = <uint32_t*>allocate(context, game.most_groups + 2, 4)
    lister.options = <Option**>allocate(context, context.last, sizeof(void*))
    for depth in range(context.last):
        lister.options[depth] = <Option*>allocate(context, game.guesses, sizeof(Option))
    return lister


cdef inline Shortlist make_shortlist(
    Shortlister* lister, Position* position, cost_t beta
) noexcept nogil:
    """Every legal guess with enough groups to beat `beta`."""
    cdef Scanner* scanner = lister.one_step.scanner
    cdef Shortlist shortlist = Shortlist(position, lister.options[position.depth], 0, 0, 0, 0, 0)
    cdef Option* unsorted = lister.unsorted
    cdef uint32_t* places = lister.places
    cdef int least[2]
    cdef int most = 0, place = 0, i, guess, groups, wins
    for wins in range(2):
        least[wins] = fewest_groups(lister.one_step, position, wins, beta)

    cdef Heaviest* heaviest = lister.one_step.heaviest
    cdef bint by_mass = goes_by_mass(heaviest, position.depth) and beta < INFINITE
    cdef int lowest = min(least[0], least[1])
    cdef cost_t mass = mass_between(lister.context.game, position, 0, position.size)
    start_scan(scanner, position)
    if by_mass:
        start_weighing(lister.one_step.crowding, mass, beta)
    while next_batch(scanner, lowest):
        for i in range(scanner.found):
            guess, groups = scanner.hits[i].lane, scanner.hits[i].groups
            wins = scanner.is_candidate[guess]
            most = max(most, groups)
            if groups < least[wins] or is_too_crowded(lister.one_step.crowding, scanner.hits[i]):
                continue
            # For other guesses than candidates, the kernel's weighing is as good as a price.
            if by_mass and (wins or not scanner.weights) and (
                price(heaviest, position, mass, guess) >= beta
            ):
                continue
            add_option(lister, &shortlist, guess, groups + wins)
    end_scan(scanner)
    position.known.most = min(<int>position.known.most, max(most, lowest - 1))

    for i in range(most + 1, 0, -1):  # a counting sort by score
        place, places[i] = place + places[i], place
    for i in range(shortlist.count):
        shortlist.options[places[unsorted[i].score]] = unsorted[i]
        places[unsorted[i].score] += 1
    memset(places, 0, 4 * (most + 2))
    lister.context.work += 4 * shortlist.count
    return shortlist


cdef inline void add_option(
    Shortlister* lister, Shortlist* shortlist, int guess, int score
) noexcept nogil:
    lister.unsorted[shortlist.count] = Option(guess, score, 0)
    lister.places[score] += 1
    shortlist.count += 1


cdef inline int next_guess(
    Shortlister* lister, Shortlist* shortlist, cost_t beta, bint in_order=True
) noexcept nogil:
    """The next guess, or -1 once none that is left could cost less than `beta`.

    Unless `in_order`, a band that has not been begun is taken as it is, without estimates.
    """
    cdef int end, score
    while shortlist.taken == shortlist.ordered:
        end = shortlist.taken
        if end == shortlist.count:
            return -1
        score = shortlist.options[end].score
        if score < lowest_score(lister.one_step, shortlist.position, beta):
            return -1
        while end < shortlist.count and shortlist.options[end].score == score:
            end += 1
        if in_order:
            order_until(lister, shortlist, end, beta)
        shortlist.ordered = end
    shortlist.taken += 1
    return shortlist.options[shortlist.taken - 1].guess


cdef inline int lowest_score(
    const OneStep* one_step, const Position* position, cost_t beta
) noexcept nogil:
    """The lowest score with which a guess could cost less than `beta`."""
    cdef int of_a_candidate = fewest_groups(one_step, position, True, beta) + 1
    return min(of_a_candidate, fewest_groups(one_step, position, False, beta))


cdef inline void order_until(
    Shortlister* lister, Shortlist* shortlist, int end, cost_t beta
) noexcept nogil:
    """Put the next options in their final order, and pass over those whose sizes refute them."""
    cdef const Game* game = lister.context.game
    cdef const Position* position = shortlist.position
    cdef Option* options = shortlist.options
    cdef Tally* tally = lister.tally
    cdef bint can_refute = game.masses == NULL
    cdef int guess, i
    for i in range(shortlist.ordered, end):
        guess = options[i].guess
        tally_replies(tally, position, guess)
        if can_refute and sum_of_size_bounds(
            lister.one_step.capacity, tally, position, guess
        ) >= beta:
            options[i], options[shortlist.taken] = options[shortlist.taken], options[i]
            shortlist.taken += 1
        else:
            options[i].estimate = estimate(game, tally, is_candidate(game, position, guess))
        clear_tally(tally)
    qsort(options + shortlist.taken, end - shortlist.taken, sizeof(Option), by_estimate)


cdef inline uint32_t estimate(const Game* game, const Tally* tally, bint wins) noexcept nogil:
    cdef uint32_t total = 0
    cdef int i
    for i in range(tally.count):
        total += game.estimates[size_of(tally, i)]
    return total - game.estimates[1] * wins


cdef inline int by_estimate(const void* first, const void* second) noexcept nogil:
    cdef const Option* a = <const Option*>first
    cdef const Option* b = <const Option*>second
    if a.estimate != b.estimate:
        return -1 if a.estimate < b.estimate else 1
    return a.guess - b.guess
