"""The best score of any legal guess on each of up to SETS groups of one position.

Here a guess's *score* on a group is twice the groups that it makes of it, plus 1 if it is in it.
kernels/score.h works with a bit for each group, which it calls a set, and reads one *row* of
replies for each answer that is in any of them. So a batch takes about as long as scanning the union
of its groups once, which for large groups is far less than scanning each.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport (
    BYTE_PLANES, LINE, PLANES, SETS, SPACING, STEP, WEIGHT_PLANES, Probe, Sets, Slice, Tier,
)
from search.bitsets cimport add, highest_bit, list_members
from words.ceilings cimport Ceilings
from words.context cimport Context, allocate, must_halt
from words.dominance cimport Dominance, drop_dominated
from words.game cimport Game, count_guesses
from words.legality cimport Legality, find_legal
from words.position cimport Position
from words.scan cimport BATCH
from words.sieve.line_scores cimport (
    LineScores, begin_lines, end_lines, give_up_from, new_line_scores, planes_for,
)
from words.sieve.permits cimport Permits, new_permits, note_facts, permit
from words.sieve.planes cimport least_number, read_number
from words.sieve.tiers cimport MOST_TIERS, Tiers, bonus_of, choose_tiers
from words.sieve.waiting cimport Waiting


cdef enum:
    # A row whose answer is in only one half of the sets takes half the work, so the two are marked.
    FIRST_HALF = 1
    SECOND_HALF = 2
    # Ceilings can be kept only if every guess is counted. So the dominated guesses are left out
    # only if they are at least one in this many.
    FEW_DOMINATED = 8

cdef struct Batch:
    Context* context
    Legality* legality
    Dominance* dominance
    Permits* permits
    Tiers* tiers
    LineScores* line_scores
    const Position* position
    bint has_splitters  # whether the next two have been found for this position
    uint64_t* splitters  # the position's legal guesses that could have the best score on a group
    bint has_all_guesses  # whether every legal guess is a splitter

    Sets sets
    const uint8_t** rows  # this and the next two are the arrays of `sets`, where they are const
    Slice* members
    Tier row_tiers[MOST_TIERS]
    uint16_t* answers  # by row
    int32_t* row_of  # by answer: its row, plus 1. All 0 between uses
    uint64_t* guesses  # the splitters that may be legal in some group
    uint32_t* listed  # the same, as a list
    Probe* probes
    Slice* permitted  # for each probe
    uint8_t* halves  # by answer: the halves of the sets that it is in. All 0 between uses


cdef inline Batch* new_batch(
    Context* context, Legality* legality, Dominance* dominance, Ceilings* ceilings, Tiers* tiers
) except NULL:
    cdef const Game* game = context.game
    cdef Batch* batch = <Batch*>allocate(context, 1, sizeof(Batch))
    cdef Sets* sets = &batch.sets
    batch.context, batch.legality, batch.dominance = context, legality, dominance
    batch.permits, batch.tiers = new_permits(context, legality), tiers
    batch.line_scores = new_line_scores(context, ceilings)
    batch.halves = <uint8_t*>allocate(context, game.answers, 1)
    batch.answers = <uint16_t*>allocate(context, game.answers, 2)
    batch.row_of = <int32_t*>allocate(context, game.answers, 4)
    batch.splitters = <uint64_t*>allocate(context, game.words, 8)
    batch.guesses = <uint64_t*>allocate(context, game.words, 8)
    batch.listed = <uint32_t*>allocate(context, game.guesses, 4)
    batch.probes = <Probe*>allocate(context, BATCH, sizeof(Probe))
    batch.permitted = <Slice*>allocate(context, BATCH, sizeof(Slice))
    sets.members = batch.members = <Slice*>allocate(context, game.answers, sizeof(Slice))
    sets.rows = batch.rows = <const uint8_t**>allocate(context, game.answers, sizeof(void*))
    sets.lines = <uint8_t*>allocate(context, game.answers + 1, LINE)
    sets.wide, sets.labels = game.wide, max(256, game.most_groups)
    sets.seen = <Slice*>allocate(context, (STEP >> game.wide) * SPACING(sets.labels), sizeof(Slice))
    sets.best = <Slice*>allocate(context, PLANES, sizeof(Slice))
    sets.tiers = batch.row_tiers
    sets.weights = <Slice*>allocate(context, STEP * WEIGHT_PLANES, sizeof(Slice))
    sets.heaviest = <Slice*>allocate(context, WEIGHT_PLANES, sizeof(Slice))
    return batch


cdef inline uint64_t batch_work(const Batch* batch, int rows) noexcept nogil:
    """The work of counting the groups of SETS sets for 8 guesses. Compare `scan_work`."""
    cdef const Game* game = batch.context.game
    return 8 * (rows + game.group_counts[0] * (1 + batch.tiers.count) // 2) << game.wide


cdef inline void begin_position(Batch* batch, const Position* position) noexcept nogil:
    batch.position, batch.has_splitters = position, False
    choose_tiers(batch.tiers, position)


cdef inline void find_splitters(Batch* batch) noexcept nogil:
    """Leave out the dominated guesses, unless they are few."""
    cdef const Game* game = batch.context.game
    cdef const uint64_t* legal = find_legal(batch.legality, batch.position)
    memcpy(batch.splitters, legal, 8 * game.words)
    if batch.dominance.rule.on:
        drop_dominated(batch.dominance, batch.position, batch.splitters)
    cdef int count = count_guesses(game, legal)
    cdef int dominated = count - count_guesses(game, batch.splitters)
    batch.has_splitters, batch.has_all_guesses = True, FEW_DOMINATED * dominated < count
    if batch.has_all_guesses:
        memcpy(batch.splitters, legal, 8 * game.words)


cdef inline bint count_together(
    Batch* batch, Waiting** waiting, int count, uint64_t most_work
) noexcept nogil:
    """Count the waiting groups, for `score_of` to read. Returns whether that was done.

    It is not done if the search halts, or if `batch_work` would be `most_work` or more.
    """
    cdef int i
    list_rows(batch, waiting, count)
    cdef bint worthwhile = batch_work(batch, batch.sets.size) < most_work
    if worthwhile:
        slice_up(batch, waiting, count)
        if not batch.has_splitters:
            find_splitters(batch)
        memcpy(batch.guesses, batch.splitters, 8 * batch.context.game.words)
        if batch.permits.apply:
            note_facts(batch.permits, waiting, count, batch.guesses)
        begin_lines(batch.line_scores, &waiting[0].group, batch.has_all_guesses)
        score_guesses(batch)
        if not batch.context.halted:
            end_lines(batch.line_scores, waiting, count)
    for i in range(batch.sets.size):
        batch.row_of[batch.answers[i]] = 0
    return worthwhile and not batch.context.halted


cdef inline void list_rows(Batch* batch, Waiting** waiting, int count) noexcept nogil:
    """List the groups' answers tier by tier: those of the first half only, both, and the second."""
    cdef const Tiers* tiers = batch.tiers
    cdef Sets* sets = &batch.sets
    cdef Tier* tier = NULL
    cdef Tier listed
    cdef int first = 0, before, i
    for i in range(count):
        mark_half(batch.halves, &waiting[i].group, FIRST_HALF if i < SETS // 2 else SECOND_HALF)
    sets.size = sets.tier_count = 0
    for i in range(tiers.count):
        before = sets.size
        listed.shared[0] = add_rows(batch, first, tiers.ends[i], FIRST_HALF)
        listed.shared[1] = add_rows(batch, first, tiers.ends[i], FIRST_HALF | SECOND_HALF)
        listed.end, listed.step = add_rows(batch, first, tiers.ends[i], SECOND_HALF), 0
        if sets.size > before:
            tier = &batch.row_tiers[sets.tier_count]
            tier[0] = listed
            sets.tier_count += 1
        # A tier with no rows adds no groups. So the kernel can skip it, and add its step together
        # with that of the tier before.
        if tier:
            tier.step += tiers.weights[i] - tiers.weights[i + 1]
        first = tiers.ends[i]


cdef inline void mark_half(uint8_t* halves, const Position* group, int half) noexcept nogil:
    """It loads before it stores, for the reason that tally.pxd gives."""
    cdef const uint16_t* answers = group.answers
    cdef size_t four[4]
    cdef int size = group.size, i, j
    for i in range(0, size, 4):
        for j in range(4):
            four[j] = answers[min(i + j, size - 1)]
        for j in range(4):
            halves[four[j]] |= half


cdef inline int add_rows(Batch* batch, int first, int end, int halves) noexcept nogil:
    """Add those of some candidates that are in just these halves. Returns the rows so far."""
    cdef const Game* game = batch.context.game
    cdef Sets* sets = &batch.sets
    cdef int answer, i
    for i in range(first, end):
        answer = batch.position.answers[i]
        if batch.halves[answer] == halves:
            batch.answers[sets.size], batch.halves[answer] = answer, 0
            batch.rows[sets.size] = game.replies + answer * game.stride
            sets.size += 1
            batch.row_of[answer] = sets.size
    return sets.size


cdef inline void slice_up(Batch* batch, Waiting** waiting, int count) noexcept nogil:
    """Fill in which groups each row is in, and start their scores and weights at 0.

    Bits that no group uses get the highest score, so that they never keep the count going.
    """
    cdef Sets* sets = &batch.sets
    cdef int most = 0, plane, i
    memset(batch.members, 0, sets.size * sizeof(Slice))
    for i in range(count):
        add_members(batch, &waiting[i].group, i)
        most = max(most, <int>waiting[i].group.known.most)
    sets.planes = max(<int>BYTE_PLANES, 1 + highest_bit(2 * most + 1))
    memset(sets.best, 0, sizeof(Slice))
    for i in range(count, SETS):
        add(sets.best.bits, i)
    for plane in range(1, sets.planes):
        sets.best[plane] = sets.best[0]
    sets.weight_planes = 0
    if batch.tiers.apply:
        sets.weight_planes = 1 + highest_bit(
            1 + most * batch.tiers.weights[0] + bonus_of(batch.tiers, batch.position.answers[0])
        )
        memset(sets.heaviest, 0, sets.weight_planes * sizeof(Slice))


cdef inline void add_members(Batch* batch, const Position* group, int which) noexcept nogil:
    cdef const uint16_t* answers = group.answers
    cdef const int32_t* row_of = batch.row_of
    cdef Slice* members = batch.members
    cdef size_t four[4]
    cdef int size = group.size, i, j
    for i in range(0, size, 4):
        for j in range(4):
            four[j] = row_of[answers[min(i + j, size - 1)]] - 1
        for j in range(4):
            add(members[four[j]].bits, which)


cdef inline void score_guesses(Batch* batch) noexcept nogil:
    cdef const Game* game = batch.context.game
    cdef int count = list_members(batch.guesses, game.words, batch.listed)
    cdef int done = 0, probes, least
    while done < count and not must_halt(batch.context):
        probes = least = 0
        # The count ends once no later guess could beat even the lowest score so far. With tiers it
        # goes on, as a guess with few groups may still have the highest weight.
        if not batch.tiers.apply:
            least = least_number(batch.sets.best, batch.sets.planes)
        while done < count and probes < BATCH:
            if 2 * game.group_counts[batch.listed[done]] + 1 <= least:  # the superset rule
                count = done
                give_up_from(batch.line_scores, batch.listed[done])
            else:
                probes += make_probe(batch, batch.listed[done], probes)
                done += 1
        game.kernels.score(&batch.sets, batch.probes, probes)
        batch.context.work += probes * batch_work(batch, batch.sets.size) // 8


cdef inline bint make_probe(Batch* batch, int guess, int place) noexcept nogil:
    """Describe a guess to the kernel. Returns False if it is legal in no group."""
    cdef const Game* game = batch.context.game
    cdef int answer = game.answer_of[guess], row = batch.row_of[answer] - 1 if answer >= 0 else -1
    cdef Slice* permitted = &batch.permitted[place] if batch.permits.apply else NULL
    cdef uint32_t bonus = bonus_of(batch.tiers, answer) if batch.tiers.apply and row >= 0 else 0
    batch.probes[place] = Probe(
        guess, game.group_counts[guess], row, permitted, planes_for(batch.line_scores, guess), bonus
    )
    return permitted == NULL or permit(batch.permits, guess, permitted)


cdef inline int score_of(const Batch* batch, int which) noexcept nogil:
    """The highest of any legal guess on this group."""
    return read_number(batch.sets.best, batch.sets.planes, which)


cdef inline int weight_of(const Batch* batch, int which) noexcept nogil:
    """The highest of any legal guess on this group, if the tiers apply."""
    return read_number(batch.sets.heaviest, batch.sets.weight_planes, which)
