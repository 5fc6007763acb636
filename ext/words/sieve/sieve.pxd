"""Refuting many guesses of one position together. Start here.

Most guesses are refuted by the one-step bounds of their few largest groups. Scanning each of those
groups would read the same rows of replies again and again. So the sieve collects the groups of
thousands of guesses in a *pool*, which counts them in batches. A guess that is not yet refuted puts
in its next largest groups, and so on. The bounds are those of one_step.pxd, only found sooner.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from kernels.kernels cimport FEW, LINE, read_transposed
from search.bitsets cimport add, list_members
from search.costs cimport INFINITE, charge, cost_t, plus
from search.knowledge cimport EXACT
from search.levels cimport Level
from search.memo cimport Memo
from search.rules cimport Rule
from words.capacity cimport mass_between, size_up
from words.ceilings cimport Ceilings
from words.context cimport Context, allocate, must_halt, new_rule
from words.dominance cimport Dominance, drop_dominated, new_dominance
from words.game cimport ANY_GUESS, CANDIDATES_ONLY, Game
from words.heaviest cimport goes_by_mass, price_of_labels
from words.legality cimport ask, unask
from words.one_step cimport OneStep
from words.position cimport Position
from words.shortlist cimport Option, Shortlist, lowest_score
from words.sieve.batch cimport Batch, new_batch
from words.sieve.gains cimport first_estimate, likely_gain
from words.sieve.pool cimport Pool, drain, enlist, is_full, new_pool, reset_pool
from words.sieve.tiers cimport new_tiers
from words.split cimport Splitter, set_key, split, sum_of_size_bounds
from words.tally cimport (
    Tally, clear_tally, expect_many, expect_next, new_tally, pick_out, put_largest_first,
    read_labels, tally_labels,
)


cdef enum:
    HEAD_START = 32  # guesses that are tried singly first, to bring beta down
    UNBEATEN_START = 2  # if none of these beats beta it seldom falls, and the rest are one stretch
    FEWEST_SIFTED = 400  # guesses: fewer would not fill the batches
    SMALLEST_SIFTED = 4 * FEW + 1  # candidates: a smaller position has no groups worth pooling
    # Each stretch of a shortlist is this many times as long as all before it. Longer stretches fill
    # more batches, and shorter ones gain more from a beta that falls in between.
    STRETCH_GROWTH = 32
    FEWEST_COPIED = 6  # guesses in one line: for fewer, it is quicker to read each by itself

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
    uint8_t* copy  # one line of the position's replies: see kernels/transpose.h
    int copied_line  # or -1
    cost_t mass  # of the position


cdef inline Sieve* new_sieve(
    Context* context, Splitter* splitter, OneStep* one_step, Memo* memo, Ceilings* ceilings
) except NULL:
    cdef const Game* game = context.game
    cdef Sieve* sieve = <Sieve*>allocate(context, 1, sizeof(Sieve))
    sieve.context, sieve.splitter, sieve.one_step, sieve.memo = context, splitter, one_step, memo
    sieve.rule = new_rule(context, "sieve")
    sieve.dominance = new_dominance(context)
    cdef Batch* batch = new_batch(
        context, splitter.legality, sieve.dominance, ceilings, new_tiers(context, one_step.heaviest)
    )
    sieve.pool = new_pool(context, one_step.capacity, batch, memo)
    sieve.tally = new_tally(context)
    sieve.chosen = <uint64_t*>allocate(context, game.words, 8)
    sieve.pending = <uint32_t*>allocate(context, game.columns, 4)
    sieve.bounds = <cost_t*>allocate(context, game.columns, sizeof(cost_t))
    sieve.groups_done = <uint16_t*>allocate(context, game.columns, 2)
    sieve.answers = <uint16_t*>allocate(context, game.answers + LINE, 2)
    sieve.copy = <uint8_t*>allocate(context, 0 if game.wide else game.answers + 8, LINE)
    return sieve


cdef inline bint can_sift(const Sieve* sieve, const Position* position) noexcept nogil:
    return (
        position.size >= SMALLEST_SIFTED
        and sieve.context.game.legality != CANDIDATES_ONLY
        and sieve.rule.on and sieve.one_step.rule.on and sieve.memo.rule.on
    )


cdef inline void sift(Sieve* sieve, const Position* position, cost_t beta) noexcept nogil:
    """Fill in `bounds` for the `chosen` guesses, and empty that set. Halting leaves some at 0."""
    cdef int words = sieve.context.game.words, i
    # Guesses in order of column read neighbouring replies, which are then in the cache.
    cdef int count = list_members(sieve.chosen, words, sieve.pending)
    memset(sieve.chosen, 0, 8 * words)
    for i in range(count):
        sieve.bounds[sieve.pending[i]] = sieve.groups_done[sieve.pending[i]] = 0
    if not can_sift(sieve, position):
        return
    reset_pool(sieve.pool, position)
    sieve.mass = mass_between(sieve.context.game, position, 0, position.size)
    while count:
        count = sift_once(sieve, position, count, beta)


cdef inline int sift_once(
    Sieve* sieve, const Position* position, int count, cost_t beta
) noexcept nogil:
    """One round for the `pending` guesses. Returns how many are left there for another."""
    cdef uint32_t* pending = sieve.pending
    cdef int unfinished = 0, left = 0, i
    expect_many(sieve.tally, position, count)
    sieve.copied_line = -1
    for i in range(count):
        if must_halt(sieve.context):
            break
        read_first(sieve, position, pending + i, count - i)
        pending[unfinished] = pending[i]
        unfinished += raise_guess(sieve, position, pending[i], beta)
        if is_full(sieve.pool, position):
            drain(sieve.pool, beta)
    if not drain(sieve.pool, beta) or sieve.context.halted:
        return 0
    for i in range(unfinished):
        pending[left] = pending[i]
        left += sieve.bounds[pending[i]] < beta
    return left


cdef inline void read_first(
    Sieve* sieve, const Position* position, const uint32_t* guesses, int count
) noexcept nogil:
    """Fill in the tally's labels for the first of these guesses, and prepare for the next."""
    cdef const Game* game = sieve.context.game
    cdef int guess = guesses[0], line = guess // LINE
    if line != sieve.copied_line and not game.wide and count >= FEWEST_COPIED and (
        <int>guesses[FEWEST_COPIED - 1] // LINE == line
    ):
        game.kernels.transpose(
            game.replies + line * LINE, game.stride, position.answers, position.size, sieve.copy
        )
        sieve.copied_line = line
    if line == sieve.copied_line:
        read_transposed(sieve.copy, guess % LINE, position.size, sieve.tally.labels)
    else:
        expect_next(sieve.tally, position, guess, guesses[count > 1])
        read_labels(sieve.tally, position, guess)


cdef inline bint raise_guess(
    Sieve* sieve, const Position* position, int guess, cost_t beta
) noexcept nogil:
    """Put the guess's next largest groups in the pool, as many as seem enough to refute it.

    Its labels must have been read. Returns whether it is still unrefuted, and has more large groups
    for another round.
    """
    cdef const Game* game = sieve.context.game
    cdef cost_t* bound = &sieve.bounds[guess]
    cdef uint16_t* done = &sieve.groups_done[guess]
    cdef int large = 0
    cdef double hoped = 0, estimate
    cdef cost_t mass, before
    cdef Position group
    sieve.context.nodes += 1
    tally_labels(sieve.tally, position.size, guess)
    if done[0] == 0:
        bound[0] = first_bound(sieve, position, guess)
    if bound[0] < beta:
        large = put_largest_first(sieve.tally, sieve.pool.too_small)

    group.answers = sieve.answers
    # Without permits a group is counted with the position's legal guesses, and its key must say so.
    if sieve.pool.batch.permits.apply:
        ask(sieve.splitter.legality, position.depth, guess)
    while done[0] < large and bound[0] < beta and not is_full(sieve.pool, position):
        if hoped >= <double>(beta - bound[0]):
            break
        group.size = pick_out(sieve.tally, position, done[0], sieve.answers)
        size_up(sieve.one_step.capacity, position, &group)
        done[0] += 1
        mass = mass_between(game, &group, 0, group.size)
        before = part_of_first_bound(sieve, &group, mass)
        if group.known.bound > before:
            bound[0], before = plus(bound[0], group.known.bound - before), group.known.bound
        if bound[0] < beta and group.known.stage != EXACT:
            set_key(sieve.splitter, position, &group)
            estimate = first_estimate(position, &group, mass)
            enlist(sieve.pool, &group, guess, estimate, before, bound)
            sieve.rule.fired += 1
            hoped += likely_gain(sieve.pool.gains, &group, estimate)

    unask(sieve.splitter.legality, position.depth)
    clear_tally(sieve.tally)
    return done[0] < large and bound[0] < beta


cdef inline cost_t first_bound(Sieve* sieve, const Position* position, int guess) noexcept nogil:
    """The quickest bound on the tallied guess that is a sum of bounds on its groups."""
    if goes_by_mass(sieve.one_step.heaviest, position.depth):
        return price_of_labels(
            sieve.one_step.heaviest, position, sieve.mass, guess, sieve.tally.labels
        )
    if sieve.context.game.masses:
        return split(sieve.splitter, position, guess, False).total
    return sum_of_size_bounds(sieve.one_step.capacity, sieve.tally, position, guess)


cdef inline cost_t part_of_first_bound(
    const Sieve* sieve, const Position* group, cost_t mass
) noexcept nogil:
    """What `first_bound` has for a group that has just been sized up, and has this mass."""
    if not goes_by_mass(sieve.one_step.heaviest, group.depth - 1):
        return group.known.bound
    cdef const Level* level = &sieve.context.levels[group.depth]
    cdef cost_t first = sieve.context.game.masses[group.answers[0]]
    return plus(charge(level[0].floor, first), charge(level[1].floor, mass - first))


cdef inline void sift_ahead(
    Sieve* sieve, Shortlist* shortlist, cost_t beta, bint is_unbeaten
) noexcept nogil:
    """Drop from the next stretch of a shortlist the guesses that are dominated or refuted.

    It does nothing while guesses that have been sifted, or put in order, are waiting to be tried.
    `is_unbeaten` says that beta is finite, and that no guess so far has cost less.
    """
    cdef const Context* context = sieve.context
    cdef const Position* position = shortlist.position
    cdef Option* options = shortlist.options
    cdef int first = shortlist.taken, end = first, kept = first, lowest, guess, i
    # A dominated guess can be dropped only if finer groups never cost more.
    cdef bint by_dominance = (
        context.game.legality == ANY_GUESS and context.rising and sieve.dominance.rule.on
    )
    cdef int head_start = UNBEATEN_START if is_unbeaten else HEAD_START
    if first < max(head_start, shortlist.sieved, shortlist.ordered):
        return
    if not by_dominance and not can_sift(sieve, position):
        return
    lowest = lowest_score(sieve.one_step, position, beta)
    while end < shortlist.count and options[end].score >= lowest and (
        is_unbeaten
        or end < STRETCH_GROWTH * (first + shortlist.dropped)
        or options[end].score == options[end - 1].score
    ):
        end += 1
    shortlist.sieved = end
    if end - first < FEWEST_SIFTED:
        return

    for i in range(first, end):
        guess = options[i].guess
        add(sieve.chosen, guess)
        sieve.bounds[guess] = INFINITE  # unless it is sifted
    if by_dominance:
        drop_dominated(sieve.dominance, position, sieve.chosen)
    sift(sieve, position, beta)

    for i in range(first, shortlist.count):
        if i >= end or sieve.bounds[options[i].guess] < beta:
            options[kept] = options[i]
            kept += 1
    shortlist.sieved -= shortlist.count - kept
    shortlist.dropped += shortlist.count - kept
    shortlist.count = kept
