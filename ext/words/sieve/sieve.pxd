"""Refuting many guesses of one position together. Start here.

Most guesses are refuted by the one-step bounds of their few largest groups. Scanning each of those
groups would read the same rows of replies again and again. So the sieve collects the groups of
thousands of guesses in a *pool*, which counts them in batches. A guess that is not yet refuted puts
in its next largest groups, and so on. The bounds are those of one_step.pxd, only found sooner.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from search.bitsets cimport add, list_members
from search.costs cimport INFINITE, cost_t, plus
from search.memo cimport Memo
from search.rules cimport Rule
from words.capacity cimport Capacity, capacity_bound, size_up
from words.ceilings cimport Ceilings
from words.context cimport Context, allocate, must_halt, new_rule
from words.dominance cimport Dominance, find_live, is_dominated, new_dominance
from words.game cimport ANY_GUESS, CANDIDATES_ONLY, Game
from words.legality cimport ask, unask
from words.one_step cimport OneStep, fewest_groups
from words.position cimport FEW, Position, is_candidate, recall
from words.shortlist cimport Option, Shortlist, lowest_score
from words.sieve.batch cimport Batch, new_batch
from words.sieve.pool cimport Pool, drain, enlist, is_full, new_pool, pooled_stage, reset_pool
from words.split cimport Splitter, set_key, split, sum_of_size_bounds
from words.tally cimport Tally, clear_tally, new_tally, pick_out, put_largest_first, tally_replies


cdef enum:
    HEAD_START = 32  # guesses that are tried singly first, to bring beta down
    FEWEST_SIFTED = 400  # guesses: fewer would not fill the batches
    SMALLEST_SIFTED = 4 * FEW + 1  # candidates: a smaller position has no groups worth pooling
    # Each stretch of a shortlist is this many times as long as all before it. Longer stretches fill
    # more batches, and shorter ones gain more from a beta that falls in between.
    STRETCH_GROWTH = 32

cdef struct Sieve:
    Context* context
    Splitter* splitter
    OneStep* one_step
    Memo* memo
    Rule* rule
    Dominance* dominance
    Pool* pool
    Tally* tally
    uint64_t* chosen  # the set of guesses for the next `sift`
    uint32_t* pending  # those that are not refuted yet
    cost_t* bounds  # by guess
    uint16_t* groups_done  # by guess: how many of its largest groups have been taken
    uint16_t* answers  # of one group


cdef inline Sieve* new_sieve(
    Context* context, Splitter* splitter, OneStep* one_step, Memo* memo, Ceilings* ceilings
) except NULL:
    cdef const Game* game = context.game
    cdef Sieve* sieve = <Sieve*>allocate(context, 1, sizeof(Sieve))
    sieve.context, sieve.splitter, sieve.one_step, sieve.memo = context, splitter, one_step, memo
    sieve.rule = new_rule(context, "sieve")
    sieve.dominance = new_dominance(context)
    cdef Batch* batch = new_batch(context, splitter.legality, sieve.dominance, ceilings)
    sieve.pool = new_pool(context, one_step.capacity, batch, memo)
    sieve.tally = new_tally(context)
    sieve.chosen = <uint64_t*>allocate(context, game.words, 8)
    sieve.pending = <uint32_t*>allocate(context, game.columns, 4)
    sieve.bounds = <cost_t*>allocate(context, game.columns, sizeof(cost_t))
    sieve.groups_done = <uint16_t*>allocate(context, game.columns, 2)
    sieve.answers = <uint16_t*>allocate(context, game.answers + 1, 2)
    return sieve


cdef inline bint can_sift(const Sieve* sieve, const Position* position) noexcept nogil:
    return (
        position.size >= SMALLEST_SIFTED
        and sieve.context.game.legality != CANDIDATES_ONLY
        and sieve.rule.on and sieve.one_step.rule.on and sieve.memo.rule.on
    )


cdef inline void sift(Sieve* sieve, const Position* position, cost_t beta) noexcept nogil:
    """Fill in `bounds` for the `chosen` guesses, and empty that set. Halting leaves some at 0."""
    cdef int words = sieve.context.game.words, i, kept, guess
    # Guesses in order of column read neighbouring replies, which are then in the cache.
    cdef int count = list_members(sieve.chosen, words, sieve.pending)
    memset(sieve.chosen, 0, 8 * words)
    for i in range(count):
        sieve.bounds[sieve.pending[i]] = sieve.groups_done[sieve.pending[i]] = 0
    if not can_sift(sieve, position):
        return
    reset_pool(sieve.pool, position)
    while count:
        kept = 0
        for i in range(count):
            guess = sieve.pending[i]
            if must_halt(sieve.context):
                break
            if sieve.bounds[guess] < beta and raise_guess(sieve, position, guess, beta):
                sieve.pending[kept] = guess
                kept += 1
            if is_full(sieve.pool, position):
                drain(sieve.pool)
        count = kept if drain(sieve.pool) else 0


cdef inline bint raise_guess(
    Sieve* sieve, const Position* position, int guess, cost_t beta
) noexcept nogil:
    """Put the guess's next largest groups in the pool, as many as seem enough to refute it.

    Returns whether the guess is still unrefuted, and has more large groups for another round.
    """
    cdef Capacity* capacity = sieve.one_step.capacity
    cdef cost_t* bound = &sieve.bounds[guess]
    cdef uint16_t* done = &sieve.groups_done[guess]
    cdef int large = 0, least
    cdef cost_t hoped = 0, before
    cdef Position group
    sieve.context.nodes += 1
    tally_replies(sieve.tally, position, guess)
    if done[0] == 0 and sieve.context.game.masses:
        bound[0] = split(sieve.splitter, position, guess, False).total
    elif done[0] == 0:
        bound[0] = sum_of_size_bounds(capacity, sieve.tally, position, guess)
    if bound[0] < beta:
        large = put_largest_first(sieve.tally, sieve.pool.too_small)

    group.answers = sieve.answers
    # Without permits a group is counted with the position's legal guesses, and its key must say so.
    if sieve.pool.batch.permits.apply:
        ask(sieve.splitter.legality, position.depth, guess)
    while done[0] < large and plus(bound[0], hoped) < beta and not is_full(sieve.pool, position):
        group.size = pick_out(sieve.tally, position, done[0], sieve.answers)
        size_up(capacity, position, &group)
        set_key(sieve.splitter, position, &group)
        done[0] += 1
        before = group.known.bound
        recall(sieve.memo, &group)
        bound[0] = plus(bound[0], group.known.bound - before)
        if bound[0] < beta and group.known.stage < pooled_stage(sieve.context.game):
            least = fewest_groups(
                sieve.one_step, &group, True, plus(group.known.bound, beta - bound[0])
            )
            enlist(sieve.pool, &group, guess, max(2, least), bound)
            sieve.rule.fired += 1
            hoped = plus(hoped, likely_gain(capacity, position, &group))

    unask(sieve.splitter.legality, position.depth)
    clear_tally(sieve.tally)
    return done[0] < large and bound[0] < beta


cdef inline cost_t likely_gain(
    const Capacity* capacity, const Position* position, const Position* group
) noexcept nogil:
    """An estimate of what a scan would add to the group's bound.

    The most groups that a guess makes of a set grow roughly as the 3/8th power of the set's size.
    """
    cdef double root = sqrt(sqrt(group.size / <double>position.size))
    cdef int groups = min(<int>group.known.most, 2 + <int>(position.known.most * root * sqrt(root)))
    cdef cost_t likely = capacity_bound(capacity, group, False, groups)
    return max(likely, group.known.bound) - group.known.bound


cdef inline void sift_ahead(Sieve* sieve, Shortlist* shortlist, cost_t beta) noexcept nogil:
    """Drop from the next stretch of a shortlist the guesses that are dominated or refuted.

    It does nothing while guesses that have been sifted, or put in order, are waiting to be tried.
    """
    cdef const Context* context = sieve.context
    cdef const Position* position = shortlist.position
    cdef Option* options = shortlist.options
    cdef int first = shortlist.taken, end = first, kept = first, lowest, guess, i
    # A dominated guess can be dropped only if finer groups never cost more.
    cdef bint by_dominance = (
        context.game.legality == ANY_GUESS and context.rising and sieve.dominance.rule.on
    )
    if first < max(<int>HEAD_START, shortlist.sieved, shortlist.ordered) or context.width:
        return
    if not by_dominance and not can_sift(sieve, position):
        return
    lowest = lowest_score(sieve.one_step, position, beta)
    while end < shortlist.count and options[end].score >= lowest and (
        end < STRETCH_GROWTH * (first + shortlist.dropped)
        or options[end].score == options[end - 1].score
    ):
        end += 1
    shortlist.sieved = end
    if end - first < FEWEST_SIFTED:
        return

    if by_dominance:
        find_live(sieve.dominance, position)
    for i in range(first, end):
        guess = options[i].guess
        if (
            by_dominance
            and not is_candidate(context.game, position, guess)  # it may win, so it stays
            and is_dominated(sieve.dominance, guess)
        ):
            sieve.bounds[guess] = INFINITE
        else:
            add(sieve.chosen, guess)
    sift(sieve, position, beta)

    for i in range(first, shortlist.count):
        if i >= end or sieve.bounds[options[i].guess] < beta:
            options[kept] = options[i]
            kept += 1
    shortlist.sieved -= shortlist.count - kept
    shortlist.dropped += shortlist.count - kept
    shortlist.count = kept
