"""The best score of any legal guess on each of up to SETS groups of one position.

Here a guess's *score* on a group is twice the groups that it makes of it, plus 1 if it is in it.
kernels/score.h works with a bit for each group, which it calls a set, and reads one *row* of
replies for each answer that is in any of them. So a batch takes about as long as scanning the union
of its groups once, which for large groups is far less than scanning each.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport BYTE_PLANES, LINE, PLANES, SETS, SPACING, STEP, Probe, Sets, Slice
from search.bitsets cimport add, list_members, remove
from words.ceilings cimport Ceilings
from words.context cimport Context, allocate, must_halt
from words.dominance cimport Dominance, find_live, is_dominated
from words.game cimport Game
from words.legality cimport Legality, find_legal
from words.position cimport Position
from words.scan cimport BATCH
from words.sieve.line_scores cimport (
    LineScores, begin_lines, end_lines, give_up_from, new_line_scores, planes_for,
)
from words.sieve.permits cimport Permits, new_permits, note_facts, permit
from words.sieve.planes cimport least_number, read_number, write_number
from words.sieve.waiting cimport Waiting


cdef enum:
    # A row whose answer is in only one half of the sets takes half the work, so the two are marked.
    FIRST_HALF = 1
    SECOND_HALF = 2
    # Leaving out dominated guesses loses the ceilings. It pays if at least one in this many is.
    FEW_DOMINATED = 8
    DOMINANCE_WORK = 50  # for each guess, in the units of `context.work`

cdef struct Batch:
    Context* context
    Legality* legality
    Dominance* dominance
    Permits* permits
    LineScores* line_scores
    const Position* position
    bint has_splitters  # whether the next two have been found for this position
    uint64_t* splitters  # the position's legal guesses that could have the best score on a group
    bint has_all_guesses  # whether every legal guess is a splitter

    Sets sets
    const uint8_t** rows  # `sets` points to this and the next, and cannot change them
    Slice* members
    uint16_t* answers  # by row
    int32_t* row_of  # by answer: its row, plus 1. All 0 between uses
    uint64_t* guesses  # the splitters that may be legal in some group
    uint32_t* listed  # the same, as a list
    Probe* probes
    Slice* permitted  # for each probe
    uint8_t* halves  # by answer: the halves of the sets that it is in. All 0 between uses


cdef inline Batch* new_batch(
    Context* context, Legality* legality, Dominance* dominance, Ceilings* ceilings
) except NULL:
    cdef const Game* game = context.game
    cdef Batch* batch = <Batch*>allocate(context, 1, sizeof(Batch))
    cdef Sets* sets = &batch.sets
    batch.context, batch.legality, batch.dominance = context, legality, dominance
    batch.permits = new_permits(context, legality)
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
    return batch


cdef inline uint64_t batch_work(const Game* game, int rows) noexcept nogil:
    """The work of counting the groups of SETS sets for 8 guesses. Compare `scan_work`."""
    return 8 * (rows + game.group_counts[0]) << game.wide


cdef inline void turn_to(Batch* batch, const Position* position) noexcept nogil:
    batch.position, batch.has_splitters = position, False


cdef inline void find_splitters(Batch* batch) noexcept nogil:
    """Leave out the dominated guesses, unless they are few. A candidate scores more, and stays."""
    cdef const Game* game = batch.context.game
    cdef const Position* position = batch.position
    cdef const uint64_t* legal = find_legal(batch.legality, position)
    cdef int count = list_members(legal, game.words, batch.listed), dominated = 0, i
    memcpy(batch.splitters, legal, 8 * game.words)
    if batch.dominance.rule.on:
        find_live(batch.dominance, position)
        for i in range(count):
            if is_dominated(batch.dominance, batch.listed[i]):
                remove(batch.splitters, batch.listed[i])
                dominated += 1
    for i in range(position.size):
        add(batch.splitters, game.guess_of[position.answers[i]])
    batch.has_splitters, batch.has_all_guesses = True, FEW_DOMINATED * dominated < count
    if batch.has_all_guesses:
        memcpy(batch.splitters, legal, 8 * game.words)
    batch.context.work += DOMINANCE_WORK * count


cdef inline bint count_together(
    Batch* batch, Waiting** waiting, int count, uint64_t most_work
) noexcept nogil:
    """Count the waiting groups, for `score_of` to read. Returns whether that was done.

    It is not done if the search halts, or if `batch_work` would be `most_work` or more.
    """
    cdef int i
    list_rows(batch, waiting, count)
    cdef bint worthwhile = batch_work(batch.context.game, batch.sets.size) < most_work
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
    """List the groups' answers: those of the first half only, of both halves, and of the second."""
    cdef int half, i, j
    for i in range(count):
        half = FIRST_HALF if i < SETS // 2 else SECOND_HALF
        for j in range(waiting[i].group.size):
            batch.halves[waiting[i].group.answers[j]] |= half
    batch.sets.size = 0
    batch.sets.shared[0] = add_rows(batch, FIRST_HALF)
    batch.sets.shared[1] = add_rows(batch, FIRST_HALF | SECOND_HALF)
    add_rows(batch, SECOND_HALF)


cdef inline int add_rows(Batch* batch, int halves) noexcept nogil:
    """Add the answers that are in just these halves, and say how many rows there are now."""
    cdef const Game* game = batch.context.game
    cdef Sets* sets = &batch.sets
    cdef int answer, i
    for i in range(batch.position.size):
        answer = batch.position.answers[i]
        if batch.halves[answer] == halves:
            batch.answers[sets.size], batch.halves[answer] = answer, 0
            batch.rows[sets.size] = game.replies + answer * game.stride
            sets.size += 1
            batch.row_of[answer] = sets.size
    return sets.size


cdef inline void slice_up(Batch* batch, Waiting** waiting, int count) noexcept nogil:
    """Fill in which groups each row is in, and start each group at the score that it must beat.

    Bits that no group uses get the highest score, so that they never keep the count going.
    """
    cdef Sets* sets = &batch.sets
    cdef int i, j
    memset(batch.members, 0, sets.size * sizeof(Slice))
    sets.planes = BYTE_PLANES
    for i in range(count):
        while (2 * waiting[i].group.known.most + 1) >> sets.planes:
            sets.planes += 1
    memset(sets.best, 0xFF, PLANES * sizeof(Slice))
    for i in range(count):
        write_number(sets.best, sets.planes, i, waiting[i].score)
        for j in range(waiting[i].group.size):
            add(batch.members[batch.row_of[waiting[i].group.answers[j]] - 1].bits, i)


cdef inline void score_guesses(Batch* batch) noexcept nogil:
    cdef const Game* game = batch.context.game
    cdef int count = list_members(batch.guesses, game.words, batch.listed)
    cdef int done = 0, probes, least
    while done < count and not must_halt(batch.context):
        probes, least = 0, least_number(batch.sets.best, batch.sets.planes)
        while done < count and probes < BATCH:
            if 2 * game.group_counts[batch.listed[done]] + 1 <= least:  # the superset rule
                count = done
                give_up_from(batch.line_scores, batch.listed[done])
            else:
                probes += make_probe(batch, batch.listed[done], probes)
                done += 1
        game.kernels.score(&batch.sets, batch.probes, probes)
        batch.context.work += probes * batch_work(game, batch.sets.size) // 8


cdef inline bint make_probe(Batch* batch, int guess, int place) noexcept nogil:
    """Describe a guess to the kernel. Returns False if it is legal in no group."""
    cdef const Game* game = batch.context.game
    cdef int answer = game.answer_of[guess], row = batch.row_of[answer] - 1 if answer >= 0 else -1
    cdef Slice* permitted = &batch.permitted[place] if batch.permits.apply else NULL
    batch.probes[place] = Probe(
        guess, game.group_counts[guess], row, permitted, planes_for(batch.line_scores, guess)
    )
    return permitted == NULL or permit(batch.permits, guess, permitted)


cdef inline int score_of(const Batch* batch, int which) noexcept nogil:
    """No legal guess scores more on this group. It is exact if it is above the group's `score`."""
    return read_number(batch.sets.best, batch.sets.planes, which)
