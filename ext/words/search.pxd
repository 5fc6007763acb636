"""The branch and bound: `value` of a position and `cost_of_guess`, each calling the other.

Both take a cutoff, `beta`, and have one contract: a result below beta is exact, and any other is a
lower bound. If the search has halted the result means nothing, and nothing has been remembered.
"""

from libc.stdint cimport uint64_t

from kernels.kernels cimport FEW
from search.contracts cimport ensure, is_checking
from search.costs cimport INFINITE, cost_t, plus
from search.knowledge cimport CORES_TRIED, EXACT, NO_HINT, SCANNED
from search.memo cimport Memo, MemoStore, new_memo
from words.capacity cimport Capacity, new_capacity
from words.ceilings cimport Ceilings, CeilingStore, new_ceilings
from words.context cimport Context, allocate, must_halt
from words.cores.asking cimport Asker, ask_for_shortfalls, new_asker
from words.cores.cores cimport (
    Cores, bound_by_cores, drop_refuted, gap_of, has_table, is_flat, new_cores, open_all,
)
from words.cores.store cimport CoreStore
from words.legality cimport Legality, ask, find_legal, keeps_facts, new_legality, unask
from words.one_step cimport OneStep, new_one_step
from words.pegs.symmetry cimport Symmetry, drop_twins, new_symmetry
from words.pegs.turns cimport Pegs, cost_of_peg_guess, new_pegs, value_of_pegs
from words.position cimport Position, Split, is_open, recall, remember
from words.scan cimport new_scanner
from words.shares cimport (
    Round, Shares, first_round, in_turn, new_shares, next_round, note_lost, note_search,
    shared_target,
)
from words.shortlist cimport Shortlist, Shortlister, make_shortlist, new_shortlister, next_guess
from words.sieve.sieve cimport Sieve, new_sieve, sift_ahead
from words.split cimport Splitter, new_splitter, split
from words.stages cimport recall_groups, refuting, scan_groups, scan_once, try_candidates
from words.tally cimport expect_guess


cdef enum:
    # After so many guesses the best has usually been found. The rest only have to be refuted, which
    # takes as long in any order.
    WORTH_ORDERING = 8
    # A larger group takes longer to search for a very late win than the other groups take to bound.
    LARGEST_SUSPECT = 64

cdef struct Searcher:  # one thread's techniques
    Context* context
    Legality* legality
    Capacity* capacity
    Splitter* splitter
    Memo* memo
    OneStep* one_step
    Shortlister* lister
    Symmetry* symmetry
    Pegs* pegs
    Sieve* sieve
    Shares* shares
    Cores* cores
    Asker* asker


cdef inline Searcher* new_searcher(
    Context* context, MemoStore* memo_store, CoreStore* core_store, CeilingStore* ceiling_store
) except NULL:
    cdef Searcher* s = <Searcher*>allocate(context, 1, sizeof(Searcher))
    cdef Ceilings* ceilings = new_ceilings(context, ceiling_store)
    s.context = context
    s.legality = new_legality(context)
    s.capacity = new_capacity(context)
    s.splitter = new_splitter(context, s.capacity, s.legality)
    s.memo = new_memo(&context.arena, memo_store, &context.rules, &context.work, True)
    s.one_step = new_one_step(context, s.capacity, new_scanner(context, s.legality, ceilings))
    s.lister = new_shortlister(context, s.one_step)
    s.symmetry = new_symmetry(context)
    s.pegs = new_pegs(context, s.memo, s.symmetry)
    s.sieve = new_sieve(context, s.splitter, s.one_step, s.memo, ceilings)
    s.shares = new_shares(context, s.legality)
    s.cores = new_cores(context, s.legality, s.lister, core_store)
    s.asker = new_asker(context, s.cores, s.memo)
    return s


cdef inline cost_t value(Searcher* s, Position* position, cost_t beta) noexcept nogil:
    """The least cost of any tree for the position. What is learnt is also left in `known`."""
    cdef const Context* context = s.context

    # 1. Perhaps a bound settles it.
    if is_open(position, beta):
        recall(s.memo, position)
    if is_open(position, beta) and s.pegs.rule.on:
        return value_of_pegs(s.pegs, position, beta)
    if is_open(position, beta):
        bound_once(s, position, beta)
    if not is_open(position, beta):
        return position.known.bound

    # 2. The guess that gave the bound often meets it, and is a good start if not.
    cdef cost_t best = beta
    if position.known.stage >= SCANNED and position.known.hint != NO_HINT:
        find_legal(s.legality, position)
        best = min(best, cost_of_guess(s, position, position.known.hint, best))

    # 3. Try every guess that could do better.
    if best > position.known.bound and not context.halted:
        best = best_of_all(s, position, beta, best)

    # 4. Remember the outcome.
    if not context.halted:
        ensure(best >= position.known.bound, "no tree costs less than a bound")
        position.known.bound = best
        if best < beta:
            position.known.stage = EXACT
        remember(s.memo, position)
        ensure(not is_open(position, beta), "a position's cost below the cutoff is exact")
    return position.known.bound


cdef inline void bound_once(Searcher* s, Position* position, cost_t beta) noexcept nogil:
    cdef cost_t gap = gap_of(s.cores, position), missing = beta - position.known.bound
    if gap == 0 or not is_flat(s.cores, position.depth, position, missing):
        scan_once(s.one_step, s.memo, position, beta)
    elif missing // gap < <cost_t>position.size:
        bound_by_cores(s.cores, position, beta)
        remember(s.memo, position)


cdef inline cost_t best_of_all(
    Searcher* s, Position* position, cost_t beta, cost_t best
) noexcept nogil:
    """The least cost of a guess, or `best` if none costs less. `best` is no more than beta."""
    cdef Shortlist shortlist = make_shortlist(s.lister, position, best)
    cdef cost_t gap = gap_of(s.cores, position)
    cdef int guess
    drop_twins(s.symmetry, &shortlist)
    if gap:
        open_all(s.cores, position)
    while best > position.known.bound and not s.context.halted:
        # If the gap is the end of the game, cores refute only guesses that lose, and few do.
        if gap and (gap < INFINITE or best == INFINITE and shortlist.taken):
            drop_refuted(s.cores, &shortlist, best)
        else:
            sift_ahead(s.sieve, &shortlist, best, best == beta < INFINITE)
        guess = next_guess(s.lister, &shortlist, best, shortlist.taken < WORTH_ORDERING)
        if guess < 0:
            break
        if shortlist.taken < shortlist.count:
            expect_guess(s.splitter.tally, position, shortlist.options[shortlist.taken].guess)
        best = min(best, cost_of_guess(s, position, guess, best))
    return best


cdef inline cost_t cost_of_guess(
    Searcher* s, const Position* position, int guess, cost_t beta, bint shallow=False
) noexcept nogil:
    """The least cost of any tree that opens with `guess`. If `shallow`, always just a bound."""
    cdef int i
    ensure(position.depth < s.context.last, "no guess is played after the last")
    if s.pegs.rule.on:
        return cost_of_peg_guess(s.pegs, position, guess, beta, shallow)
    s.context.nodes += 1
    if must_halt(s.context):
        return INFINITE
    ask(s.legality, position.depth, guess)
    cdef Split groups = split(s.splitter, position, guess, False)
    # Each stage raises the groups' bounds, and does nothing once their total has reached beta.
    recall_groups(s.memo, s.splitter, position, &groups, beta)
    if not is_flat(s.cores, position.depth + 1, position, beta - min(beta, groups.total)):
        try_candidates(s.one_step, &groups, beta)
        scan_groups(s.one_step, s.memo, &groups, beta)
    if not shallow:
        ask_for_shortfalls(s.asker, &groups, beta)
        search_groups(s, &groups, beta)
        if is_checking() and groups.total < beta and not s.context.halted:
            for i in range(groups.count):
                ensure(groups.groups[i].known.stage == EXACT, "a guess below the cutoff is exact")
    unask(s.legality, position.depth)
    return groups.total


cdef inline void search_groups(Searcher* s, Split* groups, cost_t beta) noexcept nogil:
    """Search the groups until all are exact or their total reaches beta, a share at a time."""
    if groups.total >= beta or groups.count == 0:
        return
    cdef bint by_cores = 0 < gap_of(s.cores, groups.groups) < INFINITE
    if by_cores and keeps_facts(s.context.game) and beta < INFINITE:
        # Cores give most of a group's cost, for far less work than its tree would take.
        bound_small_groups(s, groups, beta)
        share_out(s, groups, beta, CORES_TRIED, True)
    share_out(s, groups, beta, EXACT, not by_cores)


cdef inline void bound_small_groups(Searcher* s, Split* groups, cost_t beta) noexcept nogil:
    """Ask them for all that they have, as that is cheaper than any part of what a large one has."""
    cdef Position* group
    cdef int turn
    for turn in range(groups.count):
        group = in_turn(groups, turn)
        if groups.total >= beta or s.context.halted:
            return
        if group.known.stage < CORES_TRIED and (
            has_table(s.cores, group) if gap_of(s.cores, group) else group.size < FEW
        ):
            raise_group(s, groups, group, refuting(groups, group, beta), CORES_TRIED)
            search_if_suspect(s, groups, group, beta)


cdef inline void search_if_suspect(
    Searcher* s, Split* groups, Position* group, cost_t beta
) noexcept nogil:
    """Cores see only four guesses ahead. Under minimax, one win after that may refute the guess.

    Few groups have such a win, so a group is searched only if its best guess by cores has one.
    """
    if groups.total >= beta or group.known.stage != CORES_TRIED or group.known.hint == NO_HINT:
        return
    if group.size > LARGEST_SUSPECT or s.cores.gaps[group.depth + 1] < beta - groups.total:
        return
    cdef cost_t target = refuting(groups, group, beta)
    find_legal(s.legality, group)
    if cost_of_guess(s, group, group.known.hint, target) >= target and not s.context.halted:
        raise_group(s, groups, group, target, EXACT)


cdef inline void share_out(
    Searcher* s, Split* groups, cost_t beta, int last_stage, bint from_base
) noexcept nogil:
    """Raise the groups in rounds, until their total reaches beta or all have reached that stage."""
    if groups.total >= beta or s.context.halted:
        return
    cdef Round round = first_round(s.shares, groups, beta, last_stage, from_base)
    while search_round(s, &round, beta) and next_round(&round):
        pass


cdef inline bint search_round(Searcher* s, Round* round, cost_t beta) noexcept nogil:
    """Give each of the round's groups a turn. False once the total reaches beta, or on a halt."""
    cdef Split* groups = round.groups
    cdef Position* group
    cdef cost_t before, target
    cdef int turn
    for turn in range(groups.count):
        group = in_turn(groups, turn)
        if group.known.stage >= round.last_stage:
            continue
        before, target = group.known.bound, shared_target(s.shares, round, group, beta)
        if target == before:
            continue
        raise_group(s, groups, group, target, round.last_stage)
        note_search(s.shares, group, before)
        if groups.total == INFINITE:
            note_lost(s.shares, group)
        if s.context.halted or groups.total >= beta:
            return False
    return True


cdef inline void raise_group(
    Searcher* s, Split* groups, Position* group, cost_t target, int last_stage
) noexcept nogil:
    """Until its bound reaches the target, or it reaches that stage or a later one."""
    cdef cost_t before = group.known.bound
    if last_stage == EXACT or gap_of(s.cores, group) == 0:
        value(s, group, target)
    else:
        bound_by_cores(s.cores, group, target)
        remember(s.memo, group)
    groups.total = plus(groups.total, group.known.bound - before)


cdef inline int first_best_guess(Searcher* s, Position* position, cost_t cost) noexcept nogil:
    """The first guess, in the shortlist's order, that costs no more than `cost`, or else -1."""
    cdef Shortlist shortlist = make_shortlist(s.lister, position, cost + 1)
    cdef int guess
    drop_twins(s.symmetry, &shortlist)
    while not s.context.halted:
        guess = next_guess(s.lister, &shortlist, cost + 1)
        if guess < 0 or cost_of_guess(s, position, guess, cost + 1) <= cost:
            return guess
    return -1
