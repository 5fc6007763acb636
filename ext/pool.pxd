"""One-step bounds for many groups of one position at once.

Scanning a group costs its size times the guesses. Counting 512 groups together costs the size of
their position times the guesses, which for large groups is far less. The groups must have the
position's own legal guesses, and the results go to the memo.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from bounds cimport FEW, capacity_bound
from costs cimport plus
from dominance cimport find_live, is_dominated
from kernels cimport PLANES, SETS, Hit, Probe, Sets, Slice
from memo cimport NO_HINT, SCANNED
from scan cimport Scan, end_scan, next_batch, scan_work, start_scan
from stages cimport store
from state cimport (
    BATCH, CLAIMS, DOMINANCE, POOL, POOLED_ANSWERS, Claim, Game, Pool, Position, Waiting, Worker,
    must_halt, uses,
)


cdef inline uint64_t slice_work(const Game* game, int rows) noexcept nogil:
    """The work of counting the groups of SETS sets for 8 guesses. Compare `scan_work`."""
    return 8 * (rows + game.group_counts[0]) << game.wide


cdef inline void reset_pool(Worker* worker, const Position* position) noexcept nogil:
    """Prepare for a position. A batch of its groups usually covers about a third of it."""
    cdef Pool* pool = &worker.pool
    cdef uint64_t batch_work = slice_work(worker.game, position.size // 3)
    pool.splitter_count, pool.too_small = 0, FEW
    while SETS * scan_work(worker.game, pool.too_small) < batch_work:
        pool.too_small += 1


cdef inline bint is_full(const Worker* worker, const Position* position) noexcept nogil:
    cdef const Pool* pool = &worker.pool
    return (
        pool.count == POOL
        or pool.claim_count == CLAIMS
        or pool.answer_count + position.size > POOLED_ANSWERS
    )


cdef inline void enlist(Worker* worker, int guess, const Position* group, int least) noexcept nogil:
    """Add a group of `guess`, which is refuted if nothing splits it into `least` groups."""
    cdef Pool* pool = &worker.pool
    cdef size_t slot = <size_t>group.key % (2 * POOL)
    while pool.index[slot] and pool.waiting[pool.index[slot] - 1].group.key != group.key:
        slot = (slot + 1) % (2 * POOL)
    cdef Waiting* waiting = &pool.waiting[pool.index[slot] - 1 if pool.index[slot] else pool.count]
    if pool.index[slot] == 0:
        waiting[0] = Waiting(group[0], kind_of(worker.game, group), 2 * least - 1)
        waiting.group.answers = <const uint16_t*>memcpy(
            pool.answers + pool.answer_count, group.answers, 2 * group.size
        )
        pool.answer_count += group.size
        pool.order[pool.count] = waiting
        pool.count += 1
        pool.index[slot] = pool.count
    waiting.score = min(waiting.score, 2 * least - 1)
    pool.claims[pool.claim_count] = Claim(group.known.bound, waiting, guess)
    pool.claim_count += 1


cdef inline bint drain(Worker* worker, const Position* position) noexcept nogil:
    """Bound the groups, credit their guesses and empty the pool. False if none was worth it."""
    cdef Pool* pool = &worker.pool
    cdef int batches = (pool.count + SETS - 1) // SETS, first, end, i
    cdef bint any_counted = False
    cdef Claim* claim
    qsort(pool.order, pool.count, sizeof(Waiting*), by_kind)
    for i in range(batches):
        first, end = pool.count * i // batches, pool.count * (i + 1) // batches
        if not must_halt(worker):
            any_counted |= count_together(worker, position, pool.order + first, end - first)
    for i in range(pool.claim_count):
        claim = &pool.claims[i]
        if claim.waiting.group.known.bound > claim.before:
            worker.guess_bounds[claim.guess] = plus(
                worker.guess_bounds[claim.guess], claim.waiting.group.known.bound - claim.before
            )
    pool.count = pool.answer_count = pool.claim_count = 0
    memset(pool.index, 0, 2 * POOL * sizeof(uint16_t))
    return any_counted


cdef inline uint64_t kind_of(const Game* game, const Position* group) noexcept nogil:
    """Two bits for each trait. Groups that sort together overlap, and so need fewer rows."""
    cdef uint32_t in_all = 0xFFFFFFFF, in_any = 0
    cdef uint64_t kind = 0
    cdef int i
    for i in range(group.size):
        in_all &= game.traits[group.answers[i]]
        in_any |= game.traits[group.answers[i]]
    for i in range(31, -1, -1):
        kind = kind << 2 | (in_all >> i & 1) << 1 | (~in_any >> i & 1)
    return kind


cdef inline int by_kind(const void* first, const void* second) noexcept nogil:
    cdef const Waiting* a = (<const Waiting**>first)[0]
    cdef const Waiting* b = (<const Waiting**>second)[0]
    if a.kind != b.kind:
        return -1 if a.kind < b.kind else 1
    return -1 if a.group.key < b.group.key else 1


cdef inline void list_splitters(Worker* worker, const Position* position) noexcept nogil:
    """The legal guesses that could have the best score on some part of the position."""
    cdef Pool* pool = &worker.pool
    cdef bint prune = uses(worker, DOMINANCE)
    cdef int guess, i
    cdef Scan scan = start_scan(worker, position)
    if prune:
        find_live(worker, position)
    while next_batch(worker, &scan, 2):
        for i in range(scan.found):
            guess = worker.hits[i].lane
            if not prune or worker.marked[guess] or not is_dominated(worker, position, guess):
                pool.splitters[pool.splitter_count] = worker.hits[i]
                pool.splitter_count += 1
    end_scan(worker, &scan)


cdef inline bint count_together(
    Worker* worker, const Position* position, Waiting** waiting, int count
) noexcept nogil:
    """Bound up to SETS groups, unless scanning them one by one would be quicker."""
    cdef const Game* game = worker.game
    cdef Pool* pool = &worker.pool
    cdef int done = 0, probes, least, answer, i
    cdef Hit splitter
    cdef Sets sets = slice_up(worker, waiting, count)
    cdef uint64_t singly = 0
    for i in range(count):
        singly += scan_work(game, waiting[i].group.size)
    cdef bint worthwhile = singly > slice_work(game, sets.size)
    if worthwhile and pool.splitter_count == 0:
        list_splitters(worker, position)

    while worthwhile and done < pool.splitter_count and not must_halt(worker):
        probes, least = 0, least_score(&sets)
        while done < pool.splitter_count and probes < BATCH:
            splitter = pool.splitters[done]
            done += 1
            if 2 * splitter.groups + 1 > least:  # the superset rule, with this position
                answer = game.answer_of[splitter.lane]
                pool.probes[probes] = Probe(
                    game.columns[splitter.lane],
                    game.group_counts[splitter.lane],
                    pool.row_of[answer] - 1 if answer >= 0 else -1,
                )
                probes += 1
        game.scorer(&sets, pool.probes, probes)
        worker.work += probes * slice_work(game, sets.size) // 8

    for i in range(position.size):
        pool.row_of[position.answers[i]] = 0
    for i in range(count if worthwhile and not worker.halted else 0):
        record(worker, waiting[i], score_of(&sets, i))
    return worthwhile


cdef inline Sets slice_up(Worker* worker, Waiting** waiting, int count) noexcept nogil:
    """The groups as the kernel wants them. Bits that no group has get the highest score."""
    cdef const Game* game = worker.game
    cdef Pool* pool = &worker.pool
    cdef Sets sets = Sets(
        pool.row_answers, pool.members, 0, game.wide, game.answers << game.wide, 4,
        pool.seen, pool.best,
    )
    cdef int i, j, answer, plane
    cdef uint64_t bit
    for i in range(count):
        while (2 * waiting[i].group.known.most + 1) >> sets.planes:
            sets.planes += 1
    memset(sets.best, 0xFF, PLANES * sizeof(Slice))
    for i in range(count):
        bit = <uint64_t>1 << (i % 64)
        for plane in range(sets.planes):
            if not waiting[i].score >> plane & 1:
                sets.best[plane].bits[i // 64] ^= bit
        for j in range(waiting[i].group.size):
            answer = waiting[i].group.answers[j]
            if pool.row_of[answer] == 0:
                pool.row_answers[sets.size] = answer
                memset(&pool.members[sets.size], 0, sizeof(Slice))
                sets.size += 1
                pool.row_of[answer] = sets.size
            pool.members[pool.row_of[answer] - 1].bits[i // 64] |= bit
    return sets


cdef inline int score_of(const Sets* sets, int which) noexcept nogil:
    cdef int plane, score = 0
    for plane in range(sets.planes):
        score |= (sets.best[plane].bits[which // 64] >> (which % 64) & 1) << plane
    return score


cdef inline int least_score(const Sets* sets) noexcept nogil:
    cdef int which, least = 1 << PLANES
    for which in range(SETS):
        least = min(least, score_of(sets, which))
    return least


cdef inline void record(Worker* worker, Waiting* waiting, int score) noexcept nogil:
    """No guess has more than score // 2 groups, and no candidate more than (score - 1) // 2."""
    cdef Position* group = &waiting.group
    group.known.most = min(<int>group.known.most, score // 2)
    group.known.bound = max(
        group.known.bound,
        min(
            capacity_bound(worker, group, False, score // 2),
            capacity_bound(worker, group, True, (score - 1) // 2),
        ),
    )
    if score > waiting.score:
        group.known.stage, group.known.hint = SCANNED, NO_HINT
    store(worker, group)
