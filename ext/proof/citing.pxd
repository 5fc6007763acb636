"""Refuting the guesses of one position by the search's cores, and noting which it cites (rule 5).

words/cores/ makes and finds the cores. The verifier differs from the search in three ways, and
this file makes up for them:

- It counts a core with all the root's guesses. So the cores are made as if in normal mode.
- It wants a core's answers, and charges its shortfall as the lightest of them: the core's *gain*.
- It takes only one core from each group. So a sum holds for a second guess only if that guess also
  puts the cores in different groups.
"""

from libc.math cimport ceil
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from proof.notes cimport Citation, Notes, take
from search.allowance cimport Allowance
from search.arena cimport release
from search.bitsets cimport add, has, list_members, remove
from search.costs cimport cost_t, from_cost, to_cost, units_to_reach
from words.capacity cimport mass_between
from words.context cimport Context, allocate
from words.cores.core cimport Core, live_of
from words.cores.forecast cimport Forecaster, forecast, new_forecaster
from words.cores.questions cimport QUESTION_WORDS, Questions, yes_of
from words.cores.store cimport CoreStore, free_store, open_store
from words.cores.striking cimport Striker, gather, new_striker, prove, strike
from words.cores.sums cimport Sum, drop_spare
from words.game cimport ANY_GUESS, Game, mass_of, reply
from words.legality cimport Legality
from words.position cimport Position


cdef enum:
    STORE_BYTES = 128 << 20  # several times what the cores of a full section take

cdef struct Citer:  # works on one position at a time
    int depth  # of every core, or 0 if cores are of no use
    cost_t step  # the one rise in the weights that a shortfall pays
    cost_t grain  # the gain of a typical answer
    Game game  # the prover's, but in normal mode
    Context context  # for that game
    Allowance allowance
    CoreStore store
    Striker* striker
    Forecaster* forecaster
    void* known  # a dict from a core's bytes to its number, its gain and its answers
    void* cited  # a set of the numbers that this position has used
    uint64_t* left  # the position's guesses that are not refuted
    uint64_t* struck  # the guesses that leave the last sum's cores whole
    uint32_t* listed
    uint16_t* answers  # of one core


cdef inline int open_citer(
    Citer* citer, const Context* prover, Legality* legality, int depth, dict known, set cited
) except -1:
    """Prepare a citer that is all zeros. It stays so if no cores are to be used."""
    cdef Context* context = &citer.context
    cdef Game* game = &citer.game
    if depth == 0:
        return 0
    game[0], context.game = prover.game[0], game
    game.legality = ANY_GUESS
    citer.allowance.total = citer.allowance.left = STORE_BYTES
    open_store(&citer.store, &context.arena, game, &citer.allowance)
    if citer.store.questions == NULL:
        return 0
    citer.depth, citer.known, citer.cited = depth, <void*>known, <void*>cited
    citer.step = prover.levels[depth + 2].weight - prover.levels[depth + 1].weight
    citer.grain = citer.step * max(<cost_t>1, mass_of(game, game.answers // 2))
    citer.striker = new_striker(context, legality, &citer.store)
    citer.forecaster = new_forecaster(context, citer.store.questions)
    citer.left = <uint64_t*>allocate(context, citer.store.questions.guess_words, 8)
    citer.struck = <uint64_t*>allocate(context, citer.store.questions.guess_words, 8)
    citer.listed = <uint32_t*>allocate(context, game.columns, 4)
    citer.answers = <uint16_t*>allocate(context, game.answers, 2)
    return 0


cdef inline void free_citer(Citer* citer) noexcept:
    free_store(&citer.store)
    release(&citer.context.arena)


cdef inline cost_t forecast_gain(Citer* citer, const Position* position) noexcept:
    """Roughly the most that cores can add to the position's size bound."""
    return citer.grain * <int>ceil(forecast(citer.forecaster, position))


cdef inline int shortfall_for(const Citer* citer, cost_t gain) noexcept:
    return min(units_to_reach(gain, 0, citer.grain), <cost_t>citer.game.answers)


cdef inline int start_citing(
    Citer* citer, const Position* position, const uint64_t* legal, cost_t need
) except -1:
    """Begin on a position, with none of its guesses refuted. `need` is the gain that refutes."""
    (<set>citer.cited).clear()
    memcpy(citer.left, legal, 8 * citer.game.words)
    gather(citer.striker, position, shortfall_for(citer, need))
    return 0


cdef inline cost_t gain_of_guess(Citer* citer, int guess, cost_t need) except? 1:
    """What cores add to the guess's cost: `need` or more, or else the most that was found."""
    cdef Sum* total = citer.striker.total
    cdef int wanted = 0, found = 0, i
    cdef cost_t gain = 0
    while gain < need and found == wanted:  # once is enough, unless the answers are light ones
        wanted += shortfall_for(citer, need - gain)
        found = prove(citer.striker, guess, wanted)
        drop_spare(total, found)
        gain = 0
        for i in range(total.count):
            gain += to_cost(describe(citer, total.cores[total.labels[i]])[1])
    return gain


cdef inline int cite(Citer* citer, int guess) except -1:
    """Cite the cores of the last `gain_of_guess`, and refute every guess that gains as much."""
    cdef const Sum* total = citer.striker.total
    cdef int words = citer.game.words, i
    for i in range(total.count):
        (<set>citer.cited).add(describe(citer, total.cores[total.labels[i]])[0])
    remove(citer.left, guess)
    memcpy(citer.struck, citer.left, 8 * words)
    strike(citer.striker, total.shortfall, citer.left)
    for i in range(words):
        citer.struck[i] ^= citer.left[i]
    for i in range(list_members(citer.struck, words, citer.listed) if total.count > 1 else 0):
        if joins_two(&citer.game, total, citer.listed[i]):
            add(citer.left, citer.listed[i])
    return 0


cdef inline bint joins_two(const Game* game, const Sum* total, int guess) noexcept:
    """Whether the guess, which leaves the sum's cores whole, puts two of them in one group."""
    cdef int label, i, j
    for i in range(1, total.count):
        label = reply(game, total.cores[total.labels[i]].answer, guess)
        for j in range(i):
            if reply(game, total.cores[total.labels[j]].answer, guess) == label:
                return True
    return False


cdef inline tuple describe(Citer* citer, const Core* core):
    """The core's number, its gain and its answers."""
    cdef bytes key = (<const char*>core)[:citer.store.core_bytes]
    cdef dict known = <dict>citer.known
    cdef Position part
    if key not in known:
        part.answers, part.size = citer.answers, list_answers(citer, core)
        gain = from_cost(
            citer.step * mass_between(&citer.game, &part, part.size - core.shortfall, part.size)
        )
        known[key] = len(known), gain, (<const char*>part.answers)[:2 * part.size]
    return known[key]


cdef inline int list_answers(Citer* citer, const Core* core) noexcept:
    """Those that differ from `core.answer` only on live questions and their children."""
    cdef const Questions* questions = citer.store.questions
    cdef const Position* position = citer.striker.position
    cdef const uint64_t* own = yes_of(questions, core.answer)
    cdef uint64_t agreed[QUESTION_WORDS]
    cdef uint64_t differs
    cdef int size = 0, word, i
    memset(agreed, 0, sizeof(agreed))
    for i in range(questions.count):
        if not (has(live_of(core), i) or has(live_of(core), questions.parents[i])):
            add(agreed, i)
    for i in range(position.size):
        differs = 0
        for word in range(questions.words):
            differs |= (yes_of(questions, position.answers[i])[word] ^ own[word]) & agreed[word]
        if not differs:
            citer.answers[size] = position.answers[i]
            size += 1
    return size


cdef inline Citation citation(const Citer* citer, Notes* notes) except *:
    """A lasting copy of the cores that the position has cited."""
    cdef set cited = <set>citer.cited
    cdef uint32_t* numbers = <uint32_t*>take(notes, 4 * len(cited) + 1)
    for place, number in enumerate(cited):
        numbers[place] = number
    return Citation(numbers, len(cited))
