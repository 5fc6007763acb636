"""One-step bounds for many groups of one position at once.

Groups wait in the pool until it is drained. They are then looked up in the memo, and the rest are
counted in batches. The results go to the memo and to the guesses that left them.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from kernels.kernels cimport FEW, SETS
from search.costs cimport cost_t, plus
from search.knowledge cimport CANDIDATES_TRIED, NO_HINT, SCANNED
from search.memo cimport Memo, expect
from words.capacity cimport Capacity, capacity_bound
from words.context cimport Context, allocate, must_halt
from words.position cimport Position, recall, remember
from words.scan cimport scan_work
from words.sieve.batch cimport (
    Batch, batch_work, begin_position, count_together, score_of, weight_of,
)
from words.sieve.gains cimport Gains, new_gains, note_gain
from words.sieve.tiers cimport bound_by_weight
from words.sieve.waiting cimport Waiting, by_kind, kind_of


cdef enum:
    MOST_WAITING = 1 << 15  # the more there are, the more alike are those of one batch
    GROUPS_TO_A_GUESS = 4  # few guesses need more, so a short list of guesses gets a smaller pool
    # The room for each group, on average. The pool is drained early if either runs out.
    ANSWERS_EACH = 128
    CLAIMS_EACH = 2
    COVERED = 3  # the groups of a batch usually hold about one in this many of the candidates
    WEIGHING = 3  # a scan that weighs takes this many times the work of one that only counts
    LOOK_AHEAD = 8  # groups between fetching a memo entry and using it, to hide the wait

cdef struct Claim:  # says that a guess's total is to gain whatever a waiting group's bound gains
    cost_t before  # the group's bound that the total has in it
    Waiting* waiting
    cost_t* total

cdef struct Pool:
    Context* context
    Capacity* capacity
    Batch* batch
    Memo* memo
    Gains* gains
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
    pool.room, pool.gains = room, new_gains(context)
    pool.waiting = <Waiting*>allocate(context, room, sizeof(Waiting))
    pool.order = <Waiting**>allocate(context, room, sizeof(void*))
    pool.index = <uint16_t*>allocate(context, 2 * room, 2)
    pool.claims = <Claim*>allocate(context, CLAIMS_EACH * room, sizeof(Claim))
    pool.answers = <uint16_t*>allocate(context, ANSWERS_EACH * room, 2)
    return pool


cdef inline void reset_pool(Pool* pool, const Position* position) noexcept nogil:
    """Begin on a position, and work out how large a group must be to gain from a batch."""
    begin_position(pool.batch, position)
    cdef uint64_t work = batch_work(pool.batch, position.size // COVERED)
    pool.too_small = FEW
    while SETS * work_alone(pool, pool.too_small) < work:
        pool.too_small += 1


cdef inline uint64_t work_alone(const Pool* pool, int size) noexcept nogil:
    """The work of scanning a group by itself, for 8 guesses."""
    return scan_work(pool.context.game, size) * (WEIGHING if pool.batch.tiers.apply else 1)


cdef inline bint is_full(const Pool* pool, const Position* position) noexcept nogil:
    return (
        pool.count == pool.room
        or pool.claim_count == CLAIMS_EACH * pool.room
        or pool.answer_count + position.size > ANSWERS_EACH * pool.room
    )


cdef inline void enlist(
    Pool* pool, const Position* group, int guess, double estimate, cost_t before, cost_t* total
) noexcept nogil:
    """Add a group. `total` has `before` for it, and `drain` will add whatever its bound gains."""
    cdef size_t slots = 2 * pool.room, slot = <uint32_t>group.key * slots >> 32
    while pool.index[slot] and pool.waiting[pool.index[slot] - 1].group.key != group.key:
        slot = slot + 1 if slot + 1 < slots else 0
    cdef Waiting* waiting = &pool.waiting[pool.index[slot] - 1 if pool.index[slot] else pool.count]
    if pool.index[slot] == 0:
        waiting[0] = Waiting(group[0], guess, False, estimate, 0)
        waiting.group.answers = <const uint16_t*>memcpy(
            pool.answers + pool.answer_count, group.answers, 2 * group.size
        )
        pool.answer_count += group.size
        pool.count += 1
        pool.index[slot] = pool.count
    pool.claims[pool.claim_count] = Claim(before, waiting, total)
    pool.claim_count += 1


cdef inline bint drain(Pool* pool, cost_t beta) noexcept nogil:
    """Bound the groups, credit their claims and empty the pool.

    Returns False if there were groups to count, but too few for that to be worth it.
    """
    cdef int first = 0, wanted, i
    for i in range(pool.count):
        expect(pool.memo, pool.waiting[min(i + LOOK_AHEAD, pool.count - 1)].group.key)
        recall(pool.memo, &pool.waiting[i].group)
    credit_claims(pool)
    wanted = list_wanted(pool, beta)
    cdef bint any_counted = wanted == 0
    qsort(pool.order, wanted, sizeof(Waiting*), by_kind)
    while first < wanted and not must_halt(pool.context):
        any_counted |= bound_batch(pool, pool.order + first, min(<int>SETS, wanted - first))
        first += SETS
    credit_claims(pool)
    pool.count = pool.answer_count = pool.claim_count = 0
    memset(pool.index, 0, 4 * pool.room)
    return any_counted


cdef inline void credit_claims(Pool* pool) noexcept nogil:
    cdef Claim* claim
    cdef int i
    for i in range(pool.claim_count):
        claim = &pool.claims[i]
        if claim.waiting.group.known.bound > claim.before:
            claim.total[0] = plus(claim.total[0], claim.waiting.group.known.bound - claim.before)
            claim.before = claim.waiting.group.known.bound


cdef inline int list_wanted(Pool* pool, cost_t beta) noexcept nogil:
    """Put in `order` the groups that a count may still raise, for a guess that still needs it."""
    cdef Waiting* waiting
    cdef int count = 0, i
    for i in range(pool.claim_count):
        waiting = pool.claims[i].waiting
        if pool.claims[i].total[0] < beta and not waiting.is_wanted and (
            waiting.group.known.stage < pooled_stage(pool)
        ):
            waiting.is_wanted, waiting.kind = True, kind_of(pool.context.game, &waiting.group)
            pool.order[count] = waiting
            count += 1
    return count


cdef inline bint bound_batch(Pool* pool, Waiting** waiting, int count) noexcept nogil:
    """False if scanning the groups one by one would be quicker."""
    cdef uint64_t singly = 0
    cdef int i
    for i in range(count):
        singly += work_alone(pool, waiting[i].group.size)
    if not count_together(pool.batch, waiting, count, singly):
        return False
    for i in range(count):
        expect(pool.memo, waiting[min(i + LOOK_AHEAD, count - 1)].group.key)
        record(pool, waiting[i], i)
    return True


cdef inline int pooled_stage(const Pool* pool) noexcept nogil:
    """The stage that a counted group has reached. A scan adds much if masses were left out."""
    cdef bint left_out = pool.context.game.masses != NULL and not pool.batch.tiers.apply
    return CANDIDATES_TRIED if left_out else SCANNED


cdef inline void record(Pool* pool, Waiting* waiting, int which) noexcept nogil:
    """Turn what the batch found for a group into its bound, and remember that.

    No guess makes more than score // 2 groups, and no candidate more than (score - 1) // 2.
    """
    cdef Position* group = &waiting.group
    cdef int score = score_of(pool.batch, which)
    cdef cost_t before = group.known.bound
    group.known.most = min(<int>group.known.most, score // 2)
    group.known.bound = max(
        group.known.bound,
        min(
            capacity_bound(pool.capacity, group, False, score // 2),
            capacity_bound(pool.capacity, group, True, (score - 1) // 2),
        ),
    )
    if pool.batch.tiers.apply:
        group.known.bound = max(
            group.known.bound,
            bound_by_weight(pool.batch.tiers, group, weight_of(pool.batch, which)),
        )
    group.known.stage, group.known.hint = pooled_stage(pool), NO_HINT
    note_gain(pool.gains, group, waiting.estimate, group.known.bound - before)
    remember(pool.memo, group)
