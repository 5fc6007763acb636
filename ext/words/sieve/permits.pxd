"""In which groups of a batch a guess is legal, with a group in each bit.

Each group is left by some guess, whose reply adds *fresh* facts to those of the position. A guess
that is legal in the position stays so in the group if it asks all the questions with a fresh yes
and, in strict mode, none with a fresh no. That needs words that say yes to just what they ask. In
other games, such as pegs, every guess is permitted, which can only lower a bound.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from kernels.kernels cimport COUNT_PLANES, SETS, Demands, Slice
from search.bitsets cimport add
from words.context cimport Context, allocate
from words.game cimport KEEP_YES_AND_NO, Game, asked_by, filler_of, holders
from words.legality cimport Legality, Turn, ask, keeps_facts, says_yes, unask
from words.sieve.planes cimport write_number
from words.sieve.waiting cimport Waiting


cdef struct Permits:
    const Game* game
    Legality* legality
    bint apply  # if not, the groups have their position's legal guesses
    Demands demands


cdef inline Permits* new_permits(Context* context, Legality* legality) except NULL:
    cdef const Game* game = context.game
    cdef Permits* permits = <Permits*>allocate(context, 1, sizeof(Permits))
    permits.game, permits.legality = game, legality
    permits.apply = keeps_facts(game) and game.asks_what_it_holds
    if permits.apply:
        permits.demands.required = <Slice*>allocate(context, game.questions, sizeof(Slice))
    if permits.apply and game.legality == KEEP_YES_AND_NO:
        permits.demands.forbidden = <Slice*>allocate(context, game.questions, sizeof(Slice))
    return permits


cdef inline void note_facts(
    Permits* permits, Waiting** waiting, int count, uint64_t* guesses
) noexcept nogil:
    """Note what each group demands. Remove from `guesses` those that lack a yes which all need."""
    cdef const Game* game = permits.game
    cdef Demands* demands = &permits.demands
    cdef int question, word, i
    memset(demands.counts, 0, sizeof(demands.counts))
    memset(&demands.unused, 0, sizeof(Slice))
    memset(demands.required, 0, game.questions * sizeof(Slice))
    if demands.forbidden:
        memset(demands.forbidden, 0, game.questions * sizeof(Slice))
    for i in range(count):
        add_demands(permits, waiting[i], i)
    for i in range(count, SETS):
        add(demands.unused.bits, i)
    for i in range(game.slots):
        question = asked_by(game, waiting[0].guess)[i]
        if game.kernels.count_members(demands.required[question].bits, SETS // 64) == count:
            for word in range(game.words):
                guesses[word] &= holders(game, question)[word]


cdef inline void add_demands(Permits* permits, const Waiting* waiting, int bit) noexcept nogil:
    cdef const Game* game = permits.game
    cdef Demands* demands = &permits.demands
    cdef int depth = waiting.group.depth - 1, yeses = 0, question, i
    cdef const Turn* turn = &permits.legality.turns[depth]
    ask(permits.legality, depth, waiting.guess)
    for i in range(turn.fresh_count):
        question = turn.fresh[i]
        if question == filler_of(game):
            continue
        if says_yes(game, &waiting.group, question):
            add(demands.required[question].bits, bit)
            yeses += 1
        elif demands.forbidden:
            add(demands.forbidden[question].bits, bit)
    unask(permits.legality, depth)
    write_number(demands.counts, COUNT_PLANES, bit, yeses)


cdef inline bint permit(const Permits* permits, int guess, Slice* permitted) noexcept nogil:
    """Fill in the groups in which the guess is legal. False if there is none."""
    cdef const Game* game = permits.game
    return game.kernels.permit(&permits.demands, asked_by(game, guess), game.slots, permitted)
