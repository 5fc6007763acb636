"""One-step bounds for many groups of one position at once.

Groups wait in the pool until it is drained. They are then counted in batches, and the results go to
the memo and to the guesses that left them.
"""

from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from kernels.kernels cimport SETS
from search.costs cimport cost_t, plus
from search.knowledge cimport CANDIDATES_TRIED, NO_HINT, SCANNED
from search.memo cimport Memo, expect
from words.capacity cimport Capacity, capacity_bound
from words.context cimport Context, allocate, must_halt
from words.game cimport Game
from words.position cimport FEW, Position, remember
from words.scan cimport scan_work
from words.sieve.batch cimport Batch, batch_work, count_together, score_of, turn_to
from words.sieve.waiting cimport Waiting, by_kind, kind_of


cdef enum:
    MOST_WAITING = 1 << 15  # the more there are, the more alike are those of one batch
    GROUPS_TO_A_GUESS = 4  # few guesses need more, so a short list of guesses gets a smaller pool
    # The room for each group, on average. The pool is drained early if either runs out.
    ANSWERS_EACH = 128
    CLAIMS_EACH = 2
    COVERED = 3  # the groups of a batch usually hold about one in this many of the candidates
    LOOK_AHEAD = 8  # groups between fetching a memo entry and using it, to hide the wait

cdef struct Claim:  # says that a guess's total is to gain whatever a waiting group's bound gains
    cost_t before  # the group's bound that the total has in it
    const Waiting* waiting
    cost_t* total

cdef struct Pool:
    Context* context
    Capacity* capacity
    Batch* batch
    Memo* memo
    int too_small  # a group of this size is quicker to scan by itself

    int room  # for groups
    Waiting* waiting
    Waiting** order
    int count
    uint16_t* index  # an open hash table of places in `waiting`, plus 1. It is half empty
    Claim* claims
    int claim_count
    uint16_t* answers
    int answer_count


cdef inline Pool* new_pool(
    Context* context, Capacity* capacity, Batch* batch, Memo* memo
) except NULL:
    cdef Pool* pool = <Pool*>allocate(context, 1, sizeof(Pool))
    cdef int room = min(<int>MOST_WAITING, GROUPS_TO_A_GUESS * max(<int>SETS, context.game.guesses))
    pool.context, pool.capacity, pool.batch, pool.memo = context, capacity, batch, memo
    pool.room = room
    pool.waiting = <Waiting*>allocate(context, room, sizeof(Waiting))
    pool.order = <Waiting**>allocate(context, room, sizeof(void*))
    pool.index = <uint16_t*>allocate(context, 2 * room, 2)
    pool.claims = <Claim*>allocate(context, CLAIMS_EACH * room, sizeof(Claim))
    pool.answers = <uint16_t*>allocate(context, ANSWERS_EACH * room, 2)
    return pool


cdef inline void reset_pool(Pool* pool, const Position* position) noexcept nogil:
    """Begin on a position, and work out how large a group must be to gain from a batch."""
    cdef uint64_t work = batch_work(pool.context.game, position.size // COVERED)
    pool.too_small = FEW
    while SETS * scan_work(pool.context.game, pool.too_small) < work:
        pool.too_small += 1
    turn_to(pool.batch, position)


cdef inline bint is_full(const Pool* pool, const Position* position) noexcept nogil:
    return (
        pool.count == pool.room
        or pool.claim_count == CLAIMS_EACH * pool.room
        or pool.answer_count + position.size > ANSWERS_EACH * pool.room
    )


cdef inline void enlist(
    Pool* pool, const Position* group, int guess, int least, cost_t* total
) noexcept nogil:
    """Add a group, whose guess is refuted if nothing splits it into `least` groups.

    `drain` will add to `total` whatever the group's bound gains.
    """
    cdef size_t slot = <size_t>group.key % (2 * pool.room)
    while pool.index[slot] and pool.waiting[pool.index[slot] - 1].group.key != group.key:
        slot = (slot + 1) % (2 * pool.room)
    cdef Waiting* waiting = &pool.waiting[pool.index[slot] - 1 if pool.index[slot] else pool.count]
    if pool.index[slot] == 0:
        waiting[0] = Waiting(group[0], guess, 2 * least - 1, kind_of(pool.context.game, group))
        waiting.group.answers = <const uint16_t*>memcpy(
            pool.answers + pool.answer_count, group.answers, 2 * group.size
        )
        pool.answer_count += group.size
        pool.order[pool.count] = waiting
        pool.count += 1
        pool.index[slot] = pool.count
    waiting.score = min(waiting.score, 2 * least - 1)
    pool.claims[pool.claim_count] = Claim(group.known.bound, waiting, total)
    pool.claim_count += 1


cdef inline bint drain(Pool* pool) noexcept nogil:
    """Bound the groups, credit their claims and empty the pool. False if none was counted."""
    cdef bint any_counted = False
    cdef Claim* claim
    cdef int first = 0, i
    qsort(pool.order, pool.count, sizeof(Waiting*), by_kind)
    while first < pool.count and not must_halt(pool.context):
        any_counted |= bound_batch(pool, pool.order + first, min(<int>SETS, pool.count - first))
        first += SETS
    for i in range(pool.claim_count):
        claim = &pool.claims[i]
        if claim.waiting.group.known.bound > claim.before:
            claim.total[0] = plus(claim.total[0], claim.waiting.group.known.bound - claim.before)
    pool.count = pool.answer_count = pool.claim_count = 0
    memset(pool.index, 0, 4 * pool.room)
    return any_counted


cdef inline bint bound_batch(Pool* pool, Waiting** waiting, int count) noexcept nogil:
    """Bound one batch of groups. Returns False, having done nothing, if scans would be quicker."""
    cdef uint64_t singly = 0
    cdef int i
    for i in range(count):
        singly += scan_work(pool.context.game, waiting[i].group.size)
    if not count_together(pool.batch, waiting, count, singly):
        return False
    for i in range(count):
        expect(pool.memo, waiting[min(i + LOOK_AHEAD, count - 1)].group.key)
        record(pool, waiting[i], score_of(pool.batch, i))
    return True


cdef inline int pooled_stage(const Game* game) noexcept nogil:
    """The stage that a counted group has reached. With masses, a scan can still add more."""
    return CANDIDATES_TRIED if game.masses else SCANNED


cdef inline void record(Pool* pool, Waiting* waiting, int score) noexcept nogil:
    """Turn a group's best score into its bound, and remember that.

    No guess makes more than score // 2 groups, and no candidate more than (score - 1) // 2.
    """
    cdef Position* group = &waiting.group
    group.known.most = min(<int>group.known.most, score // 2)
    group.known.bound = max(
        group.known.bound,
        min(
            capacity_bound(pool.capacity, group, False, score // 2),
            capacity_bound(pool.capacity, group, True, (score - 1) // 2),
        ),
    )
    if score > waiting.score:
        group.known.stage, group.known.hint = pooled_stage(pool.context.game), NO_HINT
    remember(pool.memo, group)
