"""The rule: bounding a position by the cores that its guesses leave whole. Start here.

core.pxd says what a core is. A guess wins at most one answer, and the next guess at most one in
each group. If the third guess won all the rest, the guess would have its `hopeful_cost`. But each
core that it leaves whole has a shortfall of answers that are won later still. Each of those adds at
least the *gap*, which is the weight of the fourth guess from here less that of the third.

Under within:4, with one guess used, the hopeful cost is 0 and the gap is 1. So every guess that
leaves the _ATCH words whole costs at least 2. Under the average, the gap is no wider than the steps
before it. The one-step bound then does better, and cores are not used.

A position's guesses start *open*. striking.pxd proves a shortfall for one of them, and *strikes
off* all the others for which the same cores prove it too. For the small positions of hard mode,
by_table.pxd does the same without the store.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from kernels.kernels cimport FEW
from search.bitsets cimport has, lowest_bit
from search.costs cimport INFINITE, charge, cost_t
from search.knowledge cimport CORES_TRIED, NO_HINT
from search.levels cimport Level
from search.rules cimport Rule, fires
from words.capacity cimport mass_between
from words.context cimport Context, allocate, must_halt, new_rule
from words.cores.by_table cimport Cheapest, bound_by_table
from words.cores.confusions cimport Confuser, fits_table, new_confuser
from words.cores.finest cimport choose_letters, list_for
from words.cores.hopeful cimport hopeful_cost, needed, with_shortfall
from words.cores.questions cimport Agreement, find_agreement
from words.cores.store cimport CoreStore
from words.cores.striking cimport Striker, gather, new_striker, prove, strike
from words.game cimport KEEP_YES, mass_of
from words.legality cimport Legality, find_legal
from words.position cimport Position
from words.shortlist cimport Shortlist, Shortlister, make_shortlist


cdef enum:
    STEEP = 2  # cores beat the one-step bound if the gap is over this many times the step before

cdef struct Cores:
    Context* context
    Legality* legality
    Shortlister* lister
    Rule* rule
    Rule* table_rule
    Striker* striker
    Confuser* confuser  # NULL except in hard mode
    cost_t* gaps  # by depth, or 0 where cores are not used
    uint64_t** open_guesses  # by depth: the position's guesses that are not struck off


cdef inline Cores* new_cores(
    Context* context, Legality* legality, Shortlister* lister, CoreStore* store
) except NULL:
    cdef Cores* cores = <Cores*>allocate(context, 1, sizeof(Cores))
    cdef const Level* level
    cdef cost_t gap
    cdef int depth
    cores.context, cores.legality, cores.lister = context, legality, lister
    cores.rule, cores.table_rule = new_rule(context, "cores"), new_rule(context, "confusions")
    cores.gaps = <cost_t*>allocate(context, context.last + 2, sizeof(cost_t))
    cores.open_guesses = <uint64_t**>allocate(context, context.last + 1, sizeof(void*))
    for depth in range(context.last - 2 if store.questions else 0):
        level = &context.levels[depth]
        gap = INFINITE if level[3].floor == INFINITE else level[3].floor - level[2].floor
        if level[2].floor < INFINITE and gap > <int>STEEP * (level[2].floor - level[1].floor):
            cores.gaps[depth] = gap
            cores.open_guesses[depth] = <uint64_t*>allocate(context, store.questions.guess_words, 8)
            if cores.striker == NULL:
                cores.striker = new_striker(context, legality, store)
    if cores.striker and context.game.legality == KEEP_YES:
        cores.confuser = new_confuser(context, store.finest)
    return cores


cdef inline cost_t gap_of(const Cores* cores, const Position* position) noexcept nogil:
    """The least that each answer of a shortfall adds, or 0 if cores are not used here."""
    cdef cost_t gap = cores.gaps[position.depth]
    if gap == 0 or position.size < FEW or not cores.rule.on:
        return 0
    return charge(gap, mass_of(cores.context.game, position.answers[position.size - 1]))


cdef inline bint is_flat(
    const Cores* cores, int depth, const Position* position, cost_t missing
) noexcept nogil:
    """Whether it hardly matters how many groups a guess at this depth makes of these answers.

    That is so if the best and the worst split differ by less than one gap, and by less than what
    the bound is `missing`. One-step bounds, which only count groups, are then not worth their time.
    """
    cdef const Level* level = &cores.context.levels[depth]
    if cores.gaps[depth] == 0 or position.size < FEW or not cores.rule.on:
        return False
    cdef cost_t mass = mass_between(cores.context.game, position, 0, position.size)
    return min(missing, cores.gaps[depth]) > (level[2].floor - level[1].floor) * mass


cdef inline bint has_table(Cores* cores, const Position* position) noexcept nogil:
    """Whether its cores would be counted from a table of confusions."""
    return cores.confuser != NULL and cores.table_rule.on and fits_table(
        cores.context.game, position.size, find_legal(cores.legality, position)
    )


cdef inline void open_all(Cores* cores, const Position* position) noexcept nogil:
    """Begin on a position in which cores are used, with all its legal guesses open."""
    cdef const uint64_t* legal = find_legal(cores.legality, position)
    memcpy(cores.open_guesses[position.depth], legal, 8 * cores.context.game.words)
    cores.striker.position = NULL


cdef inline void bound_by_cores(Cores* cores, Position* position, cost_t beta) noexcept nogil:
    """Raise the bound as far towards beta as cores can, without searching any guess."""
    if position.known.stage >= CORES_TRIED or position.known.bound >= beta:
        return
    open_all(cores, position)
    cdef const uint64_t* legal = cores.open_guesses[position.depth]
    cdef Cheapest best = Cheapest(0, NO_HINT)
    if fires(cores.table_rule, has_table(cores, position)):
        best = bound_by_table(cores.confuser, position, legal, gap_of(cores, position), beta)
    elif is_flat(cores, position.depth, position, INFINITE):
        best.bound = strike_in_any_order(cores, position, beta)
    else:
        best.bound = strike_by_score(cores, position, beta)
    if cores.context.halted:
        return
    position.known.bound = max(position.known.bound, best.bound)
    if position.known.bound < beta:
        position.known.stage, position.known.hint = CORES_TRIED, best.guess


cdef inline cost_t strike_in_any_order(
    Cores* cores, const Position* position, cost_t beta
) noexcept nogil:
    """A bound on the position, from one shortfall that every guess is proven to leave.

    It starts as the shortfall that would reach beta, and drops whenever a guess leaves less.
    """
    cdef cost_t gap = gap_of(cores, position)
    cdef cost_t hopeful = hopeful_cost(cores.context, position, position.known.most + 1)
    cdef int need = needed(position, hopeful, gap, beta), word
    cdef uint64_t* open_guesses = cores.open_guesses[position.depth]
    # A core that a guess leaves whole is also left whole by the guesses that ask less. So the
    # first round takes the guesses that ask the most, and the second takes any that are still open.
    cdef const uint64_t* chosen = finest_guesses(cores.striker, position)
    gather(cores.striker, position, need)
    for _ in range(2):
        for word in range(cores.context.game.words):
            while need and open_guesses[word] & chosen[word] and not must_halt(cores.context):
                need = prove(
                    cores.striker, 64 * word + lowest_bit(open_guesses[word] & chosen[word]), need
                )
                strike(cores.striker, need, open_guesses)
                cores.rule.fired += need > 0
        chosen = open_guesses
    return with_shortfall(hopeful, gap, need)


cdef inline const uint64_t* finest_guesses(
    const Striker* striker, const Position* position
) noexcept nogil:
    """A set of guesses in which each guess has one that splits the position at least as finely."""
    cdef Agreement agreement
    find_agreement(striker.questions, position.answers, position.size, &agreement)
    cdef int choice = choose_letters(striker.store.finest, agreement.live, NULL)
    return list_for(striker.store.finest, choice).members


cdef inline cost_t strike_by_score(Cores* cores, Position* position, cost_t beta) noexcept nogil:
    """A bound on the position, from its guesses in order of falling score.

    A lower score means a higher hopeful cost, and so a smaller shortfall to prove. The cores that
    refute one guess are therefore enough for every later guess that leaves them whole.
    """
    cdef Shortlist shortlist = make_shortlist(cores.lister, position, beta)
    cdef cost_t best = beta
    while not cores.context.halted and shortlist.taken < shortlist.count:
        best = min(best, skip_refuted(cores, &shortlist, best, True))
        shortlist.taken += 1
    return best


cdef inline cost_t skip_refuted(
    Cores* cores, Shortlist* shortlist, cost_t beta, bint to_bound
) noexcept nogil:
    """Move on to the first guess that cores do not refute, and return its bound; or else beta.

    `to_bound` says that the caller only wants a bound on the position, and will lower beta to the
    result. That guess's cores then reach the new beta, so they strike off other guesses too.
    """
    cdef const Position* position = shortlist.position
    cdef uint64_t* open_guesses = cores.open_guesses[position.depth]
    cdef cost_t gap = gap_of(cores, position), hopeful = 0
    cdef int score = -1, need = 0, shortfall, guess
    while shortlist.taken < shortlist.count and not must_halt(cores.context):
        guess = shortlist.options[shortlist.taken].guess
        if has(open_guesses, guess):
            if shortlist.options[shortlist.taken].score != score:
                score = shortlist.options[shortlist.taken].score
                hopeful = hopeful_cost(cores.context, position, score)
                need = needed(position, hopeful, gap, beta)
            if need == position.size and not to_bound:
                return hopeful
            if cores.striker.position != position:
                gather(cores.striker, position, need)
            shortfall = prove(cores.striker, guess, need)
            if shortfall == need or to_bound:
                strike(cores.striker, shortfall, open_guesses)
            if shortfall < need:
                return with_shortfall(hopeful, gap, shortfall)
            cores.rule.fired += need > 0
        shortlist.taken += 1
    return beta


cdef inline void drop_refuted(Cores* cores, Shortlist* shortlist, cost_t beta) noexcept nogil:
    """Pass over the next guesses while cores refute them. Call `open_all` on the position first."""
    cdef int first = shortlist.taken
    skip_refuted(cores, shortlist, beta, False)
    if shortlist.taken > first:  # the guess that survived is tried next, so nothing is sorted
        shortlist.ordered = max(shortlist.ordered, min(shortlist.taken + 1, shortlist.count))
