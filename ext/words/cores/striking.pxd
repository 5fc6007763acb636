"""Proving a shortfall for one guess of a position, and striking off all that the proof fits.

A core that a guess leaves whole lies in one of its groups, and the shortfalls of disjoint cores add
up. So cores that serve one guess serve every other that leaves them all whole, and that asks the
questions which they need.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport STRIP_WORDS
from search.bitsets cimport add, has, is_subset, list_members, lowest_bit
from search.context cimport Context, allocate
from search.position cimport Position
from words.cores.core cimport Core, Fact, Facts, Path, live_of, needs_of
from words.cores.core_list cimport (
    CoreList, core_at, find_in_any_row, index_from, is_common, new_core_list,
)
from words.cores.maker cimport Maker, make_cores, new_maker
from words.cores.questions cimport QUESTION_WORDS, Questions, askers_of, yes_of
from words.cores.store cimport SHELVES, CoreStore, copy_agreeing
from words.cores.sums cimport Sum, clear_sum, new_sum, offer
from words.game cimport Game, asked_by, count_guesses
from words.legality cimport Legality, keeps_facts


cdef enum:
    MOST_FOUND = 1 << 14
    MOST_MADE = 1 << 12

cdef struct Striker:  # works on one position at a time
    Context* context
    const Questions* questions
    const Legality* legality
    CoreStore* store
    Maker* maker
    Sum* total
    const Position* position
    Path path
    Facts facts  # that say which answers are in the position
    CoreList* found  # in the store
    int blocks  # of a shelf that are worth a look: more if there are more guesses to refute
    int lowest_shelf  # that they were taken from
    CoreList* made  # since then
    int32_t* common_needs  # of the found cores, beyond the path's
    int common_count
    int32_t* unfit  # rows of the lists' index that hold cores which the guess cannot use
    int unfit_count
    const uint64_t** escapes  # sets of guesses that a proof does not fit


cdef inline Striker* new_striker(
    Context* context, const Legality* legality, CoreStore* store
) except NULL:
    cdef Striker* striker = <Striker*>allocate(context, 1, sizeof(Striker))
    striker.context, striker.legality = context, legality
    striker.store, striker.questions, striker.total = store, store.questions, new_sum(context)
    striker.found = new_core_list(context, store, MOST_FOUND)
    striker.made = new_core_list(context, store, MOST_MADE)
    striker.maker = new_maker(context, store, striker.made, striker.total)
    striker.escapes = <const uint64_t**>allocate(context, 2 * store.questions.count, sizeof(void*))
    striker.common_needs = <int32_t*>allocate(context, store.questions.count, 4)
    striker.unfit = <int32_t*>allocate(context, store.questions.count + context.game.slots, 4)
    return striker


cdef inline void gather(Striker* striker, const Position* position, int need) noexcept nogil:
    """Turn to a position, which must hold every answer that fits the replies on the way to it.

    Cores that are just enough for `need` come first, as the most guesses leave those whole.
    """
    cdef int shelf
    striker.position, striker.found.count, striker.made.count = position, 0, 0
    follow_path(striker)
    cdef const uint64_t* legal = striker.legality.turns[position.depth].legal
    striker.blocks = 2 + count_guesses(striker.context.game, legal) // 64
    striker.lowest_shelf = max(1, min(need, SHELVES - 1))
    for shelf in range(striker.lowest_shelf, SHELVES):
        copy_shelf(striker, shelf)
    gather_smaller(striker, 0)


cdef inline void gather_smaller(Striker* striker, int unindexed) noexcept nogil:
    """Go on to cores with half the shortfall. Those are many, and often not needed."""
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
    striker.context.work += 10000 + 30 * (found.count - unindexed)


cdef inline void copy_shelf(Striker* striker, int shelf) noexcept nogil:
    cdef CoreList* found = striker.found
    found.count += copy_agreeing(
        striker.store, shelf, &striker.facts, striker.blocks, <uint8_t*>core_at(found, found.count),
        found.capacity - found.count,
    )


cdef inline void follow_path(Striker* striker) noexcept nogil:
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
    """A shortfall that the guess is sure to leave: `need`, or failing that as much as there is."""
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
    striker.context.work += 1000
    return min(need, total.shortfall)


cdef inline void look_up(
    Striker* striker, const CoreList* cores, int first, int guess, int need
) noexcept nogil:
    cdef const Game* game = striker.context.game
    cdef const Questions* questions = striker.questions
    cdef const uint8_t* replies = game.by_guess[guess]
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
            offer(
                striker.total, core,
                (<const uint16_t*>replies)[core.answer] if game.wide else replies[core.answer],
            )
            if striker.total.shortfall >= need:
                return


cdef inline void strike(Striker* striker, int shortfall, uint64_t* guesses) noexcept nogil:
    """Take out every guess to which the last proof gives this shortfall, which it has reached."""
    cdef const Questions* questions = striker.questions
    cdef const Sum* total = striker.total
    cdef uint64_t live[QUESTION_WORDS]
    cdef uint64_t needs[QUESTION_WORDS]
    cdef uint32_t listed[64 * QUESTION_WORDS]
    cdef const Core* core
    cdef int spare = total.shortfall - shortfall, count = 0, word, parent, i
    memset(live, 0, sizeof(live))
    memset(needs, 0, sizeof(needs))
    for i in range(total.count):
        core = total.cores[total.labels[i]]
        if core.shortfall <= spare:
            spare -= core.shortfall
            continue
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
