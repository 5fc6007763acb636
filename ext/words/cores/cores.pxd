"""The rule: bounding a position by the cores that its guesses leave whole. Start here.

A guess wins at most one answer, and the next at most one in each group. Say that the third wins all
the rest: that is the guess's `hopeful_cost`. Each answer of a proven shortfall is won later still,
and adds at least the `gap` between those two weights. Where the gap is no wider than the steps
before it, as in the average, the one-step bound does better, and cores are not used.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from search.bitsets cimport has, lowest_bit
from search.context cimport Context, Level, Rule, allocate, must_halt, new_rule
from search.costs cimport INFINITE, charge, cost_t, plus
from search.position cimport CORES_TRIED, FEW, NO_HINT, Position
from words.capacity cimport mass_between
from words.cores.finest cimport choose_letters, list_for
from words.cores.questions cimport Agreement, find_agreement
from words.cores.store cimport CoreStore
from words.cores.striking cimport Striker, gather, new_striker, prove, strike
from words.game cimport mass_of
from words.legality cimport Legality, find_legal
from words.shortlist cimport Shortlist, Shortlister, make_shortlist


cdef struct Cores:
    Context* context
    Legality* legality
    Shortlister* lister
    Rule* rule
    Striker* striker
    cost_t* gaps  # by depth, or 0 where cores are not used
    uint64_t** open_guesses  # by depth: those of the position that are not struck off


cdef inline Cores* new_cores(
    Context* context, Legality* legality, Shortlister* lister, CoreStore* store
) except NULL:
    cdef Cores* cores = <Cores*>allocate(context, 1, sizeof(Cores))
    cdef const Level* level
    cdef cost_t gap
    cdef int depth
    cores.context, cores.legality, cores.lister = context, legality, lister
    cores.rule = new_rule(context, "cores")
    cores.gaps = <cost_t*>allocate(context, context.last + 2, sizeof(cost_t))
    cores.open_guesses = <uint64_t**>allocate(context, context.last + 1, sizeof(void*))
    for depth in range(context.last - 2 if store.questions and not context.width else 0):
        level = &context.levels[depth]
        gap = INFINITE if level[3].floor == INFINITE else level[3].floor - level[2].floor
        if level[2].floor < INFINITE and gap > 2 * (level[2].floor - level[1].floor):
            cores.gaps[depth] = gap
            cores.open_guesses[depth] = <uint64_t*>allocate(context, store.questions.guess_words, 8)
            if cores.striker == NULL:
                cores.striker = new_striker(context, legality, store)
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

    It can then make up neither a gap nor what is `missing`, and one-step bounds are not worth it.
    """
    cdef const Level* level = &cores.context.levels[depth]
    if cores.gaps[depth] == 0 or position.size < FEW or not cores.rule.on:
        return False
    cdef cost_t mass = mass_between(cores.context.game, position, 0, position.size)
    return min(missing, cores.gaps[depth]) > (level[2].floor - level[1].floor) * mass


cdef inline cost_t hopeful_cost(
    const Context* context, const Position* position, int score
) noexcept nogil:
    """Of any guess whose groups, and one more if it is a candidate, are at most `score`."""
    return min(
        cost_in_three(context, position, True, max(1, score - 1)),
        cost_in_three(context, position, False, min(score, position.size)),
    )


cdef inline cost_t cost_in_three(
    const Context* context, const Position* position, bint wins, int groups
) noexcept nogil:
    cdef const Level* level = &context.levels[position.depth]
    return (
        level[0].floor * mass_between(context.game, position, 0, wins)
        + level[1].floor * mass_between(context.game, position, wins, groups)
        + level[2].floor * mass_between(context.game, position, groups, position.size)
    )


cdef inline int needed(
    const Position* position, cost_t cost, cost_t gap, cost_t beta
) noexcept nogil:
    """The shortfall that takes a cost to beta, or the position's size if that is out of reach."""
    if cost >= beta:
        return 0
    return 1 if gap == INFINITE else min((beta - cost - 1) // gap + 1, <cost_t>position.size)


cdef inline void open_all(Cores* cores, const Position* position) noexcept nogil:
    """Begin on a position in which cores are used, with all its legal guesses open."""
    cdef const uint64_t* legal = find_legal(cores.legality, position)
    memcpy(cores.open_guesses[position.depth], legal, 8 * cores.context.game.words)
    cores.striker.position = NULL


cdef inline void bound_by_cores(Cores* cores, Position* position, cost_t beta) noexcept nogil:
    """Raise the bound as far towards beta as cores can, without searching any guess."""
    cdef cost_t bound
    if position.known.stage >= CORES_TRIED or position.known.bound >= beta:
        return
    open_all(cores, position)
    if is_flat(cores, position.depth, position, INFINITE):
        bound = strike_in_any_order(cores, position, beta)
    else:
        bound = strike_by_score(cores, position, beta)
    if bound and not cores.context.halted:
        position.known.bound = max(position.known.bound, bound)
    if position.known.bound < beta and not cores.context.halted:
        position.known.stage, position.known.hint = CORES_TRIED, NO_HINT


cdef inline cost_t strike_in_any_order(
    Cores* cores, const Position* position, cost_t beta
) noexcept nogil:
    """Ask the same shortfall of every guess, and less from the first that does not have it."""
    cdef cost_t gap = gap_of(cores, position)
    cdef cost_t hopeful = hopeful_cost(cores.context, position, position.known.most + 1)
    cdef int need = needed(position, hopeful, gap, beta), word
    cdef uint64_t* open_guesses = cores.open_guesses[position.depth]
    # Their cores also serve the guesses that they dominate, so the finest guesses go first.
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
    return plus(hopeful, charge(gap, need)) if need else hopeful


cdef inline const uint64_t* finest_guesses(
    const Striker* striker, const Position* position
) noexcept nogil:
    cdef Agreement agreement
    find_agreement(striker.questions, position.answers, position.size, &agreement)
    cdef int choice = choose_letters(striker.store.finest, agreement.live, NULL)
    return list_for(striker.store.finest, choice).members


cdef inline cost_t strike_by_score(Cores* cores, Position* position, cost_t beta) noexcept nogil:
    """Guesses with fewer groups need less. So if they come later, each proof is enough for them."""
    cdef Shortlist shortlist = make_shortlist(cores.lister, position, beta, 0)
    cdef cost_t best = beta
    while not cores.context.halted and shortlist.taken < shortlist.count:
        best = min(best, skip_refuted(cores, &shortlist, best, True))
        shortlist.taken += 1
    return best


cdef inline cost_t skip_refuted(
    Cores* cores, Shortlist* shortlist, cost_t beta, bint to_bound
) noexcept nogil:
    """Move on to the first guess that cores do not refute, and return its bound; or else beta.

    If the caller takes that bound for beta (`to_bound`), the guess's cores strike others as well.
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
                return plus(hopeful, charge(gap, shortfall)) if shortfall else hopeful
            cores.rule.fired += need > 0
        shortlist.taken += 1
    return beta


cdef inline void drop_refuted(Cores* cores, Shortlist* shortlist, cost_t beta) noexcept nogil:
    """Pass over the next guesses while cores refute them. The list must have been `open_all`ed."""
    cdef int first = shortlist.taken
    skip_refuted(cores, shortlist, beta, False)
    if shortlist.taken > first:  # the survivor needs no estimate: it is next
        shortlist.ordered = max(shortlist.ordered, min(shortlist.taken + 1, shortlist.count))
