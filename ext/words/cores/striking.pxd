"""Proving a shortfall for one guess of a position, and striking off all others that it holds for.

A core that a guess leaves whole lies in one of its groups. The best core of each group is looked
up, or made if the stored ones are not enough, and their shortfalls are added. These cores have no
answer in common. So the sum also holds for every other guess that leaves them all whole and, in
hard and strict mode, asks the questions that they need.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport STRIP_WORDS
from search.bitsets cimport add, has, is_subset, list_members, lowest_bit
from words.context cimport Context, allocate
from words.cores.core cimport Core, Fact, Facts, Path, live_of, needs_of
from words.cores.core_list cimport (
    CoreList, core_at, find_in_any_row, index_from, is_common, new_core_list,
)
from words.cores.maker cimport Maker, make_cores, new_maker
from words.cores.questions cimport QUESTION_WORDS, Questions, askers_of, yes_of
from words.cores.store cimport SHELVES, CoreStore, copy_agreeing
from words.cores.sums cimport Sum, clear_sum, drop_spare, new_sum, offer
from words.game cimport Game, asked_by, count_guesses, reply
from words.legality cimport Legality, keeps_facts
from words.position cimport Position


cdef enum:
    # Longer lists spare the making of some cores, but slow down the look-up for every guess.
    MOST_FOUND = 1 << 14
    MOST_MADE = 1 << 12
    # Reading more of the store is worth its time where there are more guesses to refute.
    FEWEST_BLOCKS = 2
    GUESSES_PER_BLOCK = 64
    # In the units of `context.work`:
    GATHER_WORK = 10_000
    COPY_WORK = 30  # for each core
    PROVE_WORK = 1000

cdef struct Striker:  # works on one position at a time
    Context* context
    const Questions* questions
    const Legality* legality
    CoreStore* store
    Maker* maker
    Sum* total
    const Position* position
    Path path
    Facts facts  # an answer is in the position if it agrees with all of these
    CoreList* found  # the position's cores that were in the store
    const uint8_t** sources  # room for their addresses there
    int blocks  # how many of each shelf's newest blocks are read
    int lowest_shelf  # the shelves below this have not been read yet
    CoreList* made  # the cores that were made in this position
    int32_t* common_needs  # questions that many found cores need, and that are not yet asked
    int common_count
    int32_t* unfit  # rows of the lists' index that hold cores which the guess cannot use
    int unfit_count
    const uint64_t** escapes  # sets of guesses for which the last sum does not hold


cdef inline Striker* new_striker(
    Context* context, const Legality* legality, CoreStore* store
) except NULL:
    cdef Striker* striker = <Striker*>allocate(context, 1, sizeof(Striker))
    striker.context, striker.legality = context, legality
    striker.store, striker.questions, striker.total = store, store.questions, new_sum(context)
    striker.found = new_core_list(context, store, MOST_FOUND)
    striker.sources = <const uint8_t**>allocate(context, MOST_FOUND, sizeof(void*))
    striker.made = new_core_list(context, store, MOST_MADE)
    striker.maker = new_maker(context, store, striker.made, striker.total)
    striker.escapes = <const uint64_t**>allocate(context, 2 * store.questions.count, sizeof(void*))
    striker.common_needs = <int32_t*>allocate(context, store.questions.count, 4)
    striker.unfit = <int32_t*>allocate(context, store.questions.count + context.game.slots, 4)
    return striker


cdef inline void gather(Striker* striker, const Position* position, int need) noexcept nogil:
    """Begin on a position: copy its stored cores that have about the shortfall `need`.

    Those that are just enough come first, as they are small and the most guesses leave them whole.
    The position must hold every answer that fits the replies on the way to it.
    """
    cdef int shelf
    striker.position, striker.found.count, striker.made.count = position, 0, 0
    follow_path(striker)
    cdef const uint64_t* legal = striker.legality.turns[position.depth].legal
    striker.blocks = FEWEST_BLOCKS + count_guesses(striker.context.game, legal) // GUESSES_PER_BLOCK
    striker.lowest_shelf = max(1, min(need, SHELVES - 1))
    for shelf in range(striker.lowest_shelf, SHELVES):
        copy_shelf(striker, shelf)
    gather_smaller(striker, 0)


cdef inline void gather_smaller(Striker* striker, int unindexed) noexcept nogil:
    """Also copy the cores down to half the shortfall so far, and index all from `unindexed` on.

    Cores with a small shortfall are many and often not needed, so they are copied only on demand.
    """
    cdef CoreList* found = striker.found
    cdef int lowest = max(1, striker.lowest_shelf // 2), question
    while striker.lowest_shelf > lowest:
        striker.lowest_shelf -= 1
        copy_shelf(striker, striker.lowest_shelf)
    index_from(found, unindexed)
    striker.common_count = 0
    for question in range(striker.questions.count if keeps_facts(striker.context.game) else 0):
        if not has(striker.path.before, question) and is_common(
            found, 64 * striker.questions.words + question
        ):
            striker.common_needs[striker.common_count] = question
            striker.common_count += 1
    striker.context.work += GATHER_WORK + COPY_WORK * (found.count - unindexed)


cdef inline void copy_shelf(Striker* striker, int shelf) noexcept nogil:
    cdef CoreList* found = striker.found
    found.count += copy_agreeing(
        striker.store, shelf, &striker.facts, striker.blocks, <uint8_t*>core_at(found, found.count),
        found.capacity - found.count, striker.sources,
    )


cdef inline void follow_path(Striker* striker) noexcept nogil:
    """Note the questions asked on the way to the position, and the facts that define it."""
    cdef const Game* game = striker.context.game
    cdef const Questions* questions = striker.questions
    cdef const uint64_t* yes = yes_of(questions, striker.position.answers[0])
    cdef uint64_t* asked = striker.path.before
    cdef Facts* facts = &striker.facts
    cdef int depth, slot, question, parent
    memset(asked, 0, sizeof(striker.path.before))
    for depth in range(striker.position.depth):
        for slot in range(game.slots):
            add(asked, asked_by(game, striker.legality.turns[depth].guess)[slot])
    facts.count = 0
    for question in range(questions.count):
        parent = questions.parents[question]
        if has(asked, question) and (parent == question or has(yes, parent)):
            facts.items[facts.count] = Fact(question, has(yes, question))
            facts.count += 1


cdef inline int prove(Striker* striker, int guess, int need) noexcept nogil:
    """A shortfall that the guess is sure to leave: `need`, or else the most that was found."""
    cdef const Game* game = striker.context.game
    cdef Sum* total = striker.total
    cdef int i
    clear_sum(total)
    if 2 * striker.made.count > MOST_MADE:
        striker.made.count = 0
    if keeps_facts(game):
        for i in range(striker.questions.words):
            striker.path.with_guess[i] = striker.path.before[i]
        for i in range(game.slots):
            add(striker.path.with_guess, asked_by(game, guess)[i])
    memcpy(striker.unfit, asked_by(game, guess), 4 * game.slots)
    striker.unfit_count = game.slots
    for i in range(striker.common_count):
        striker.unfit[striker.unfit_count] = 64 * striker.questions.words + striker.common_needs[i]
        striker.unfit_count += not has(striker.path.with_guess, striker.common_needs[i])
    look_up(striker, striker.found, 0, guess, need)
    look_up(striker, striker.made, 0, guess, need)
    while total.shortfall < need and striker.lowest_shelf > 1:
        i = striker.found.count
        gather_smaller(striker, i)
        look_up(striker, striker.found, i, guess, need)
    if total.shortfall < need:
        make_cores(striker.maker, striker.position, guess, &striker.path, need)
    striker.context.work += PROVE_WORK
    return min(need, total.shortfall)


cdef inline void look_up(
    Striker* striker, const CoreList* cores, int first, int guess, int need
) noexcept nogil:
    """Add the listed cores from `first` on that the guess can use, until the sum reaches `need`."""
    cdef const Game* game = striker.context.game
    cdef const Questions* questions = striker.questions
    cdef const Core* core
    cdef uint64_t unfit[STRIP_WORDS]
    cdef uint64_t whole
    cdef int words = (cores.count + 63) // 64 if striker.total.shortfall < need else 0, word
    for word in range(first // 64, words):
        if word % STRIP_WORDS == 0 or word == first // 64:
            find_in_any_row(
                cores, game.kernels, word - word % STRIP_WORDS, striker.unfit, striker.unfit_count,
                unfit,
            )
        whole = ~unfit[word % STRIP_WORDS]
        if cores.count < 64 * word + 64:
            whole &= (<uint64_t>1 << cores.count % 64) - 1
        while whole:
            core = core_at(cores, 64 * word + lowest_bit(whole))
            whole &= whole - 1
            if keeps_facts(game) and not is_subset(
                needs_of(core, questions), striker.path.with_guess, questions.words
            ):
                continue
            offer(striker.total, core, reply(game, core.answer, guess))
            if striker.total.shortfall >= need:
                return


cdef inline void strike(Striker* striker, int shortfall, uint64_t* guesses) noexcept nogil:
    """Remove from `guesses` all for which the cores of the last `prove` show this shortfall."""
    cdef const Questions* questions = striker.questions
    cdef Sum* total = striker.total
    cdef uint64_t live[QUESTION_WORDS]
    cdef uint64_t needs[QUESTION_WORDS]
    cdef uint32_t listed[64 * QUESTION_WORDS]
    cdef const Core* core
    cdef int count = 0, word, parent, i
    drop_spare(total, shortfall)
    memset(live, 0, sizeof(live))
    memset(needs, 0, sizeof(needs))
    for i in range(total.count):
        core = total.cores[total.labels[i]]
        for word in range(questions.words):
            live[word] |= live_of(core)[word]
            if keeps_facts(striker.context.game):
                needs[word] |= needs_of(core, questions)[word] & ~striker.path.before[word]
    for i in range(list_members(live, questions.words, listed)):
        parent = questions.parents[listed[i]]
        striker.escapes[count] = askers_of(questions, listed[i], True)
        count += parent == <int>listed[i] or not has(live, parent)
    for i in range(list_members(needs, questions.words, listed)):
        striker.escapes[count] = askers_of(questions, listed[i], False)
        count += 1
    striker.context.game.kernels.keep_in_any(guesses, striker.escapes, count, questions.guess_words)
