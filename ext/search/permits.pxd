"""In which groups of a batch a guess is legal, with a group in each bit.

A guess that is legal in their position stays so in a group if it asks all the group's fresh yeses
and, in strict mode, none of its noes. Where a word can say yes to a question that it does not ask,
every guess is permitted, which can only lower a bound.
"""

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy, memset

from bitsets cimport add, count_members
from context cimport Context, allocate
from game cimport KEEP_YES_AND_NO, Game, asked_by, holders
from kernels cimport SETS, Slice
from legality cimport Legality, Turn, ask, keeps_facts, says_yes, unask
from waiting cimport Waiting


cdef enum:
    WORDS = SETS // 64
    COUNT_BITS = 4  # larger counts wrap around, which can only permit more

cdef struct Permits:
    const Game* game
    Legality* legality
    bint apply  # if not, the groups have their position's legal guesses
    Slice* required  # by question
    Slice* forbidden
    Slice counts[COUNT_BITS]  # of each group's required questions
    Slice unused  # the bits that no group has


cdef inline Permits* new_permits(Context* context, Legality* legality) except NULL:
    cdef const Game* game = context.game
    cdef Permits* permits = <Permits*>allocate(context, 1, sizeof(Permits))
    permits.game, permits.legality = game, legality
    permits.apply = keeps_facts(game) and game.asks_what_it_holds
    if permits.apply:
        permits.required = <Slice*>allocate(context, game.questions, sizeof(Slice))
        permits.forbidden = <Slice*>allocate(context, game.questions, sizeof(Slice))
    return permits


cdef inline void note_facts(
    Permits* permits, Waiting** waiting, int count, uint64_t* guesses
) noexcept nogil:
    """Turn to a batch. `guesses` loses those that lack a yes which all the groups require."""
    cdef const Game* game = permits.game
    cdef int depth = waiting[0].group.depth - 1, question, yeses, bit, word, i, j
    cdef const Turn* turn = &permits.legality.turns[depth]
    memset(permits.required, 0, game.questions * sizeof(Slice))
    memset(permits.forbidden, 0, game.questions * sizeof(Slice))
    memset(permits.counts, 0, sizeof(permits.counts))
    memset(&permits.unused, 0, sizeof(Slice))
    for i in range(count, SETS):
        add(permits.unused.bits, i)
    for i in range(count):
        ask(permits.legality, depth, waiting[i].guess)
        yeses = 0
        for j in range(turn.fresh_count):
            question = turn.fresh[j]
            if not says_yes(game, &waiting[i].group, question):
                add(permits.forbidden[question].bits, i)
            elif question != game.questions - 1:  # every word says yes to it, some more than once
                add(permits.required[question].bits, i)
                yeses += 1
        unask(permits.legality, depth)
        for bit in range(COUNT_BITS):
            if yeses >> bit & 1:
                add(permits.counts[bit].bits, i)
    for j in range(game.slots):
        question = asked_by(game, waiting[0].guess)[j]
        if count_members(permits.required[question].bits, WORDS) == count:
            for word in range(game.words):
                guesses[word] &= holders(game, question)[word]


cdef inline bint permit(const Permits* permits, int guess, Slice* permitted) noexcept nogil:
    """Fill in the groups in which the guess is legal. False if there is none."""
    cdef const int32_t* asked = asked_by(permits.game, guess)
    cdef uint64_t missing[COUNT_BITS][WORDS]
    cdef uint64_t illegal[WORDS]
    cdef uint64_t borrow, anywhere = 0
    cdef int slot, bit, word
    memcpy(missing, permits.counts, sizeof(missing))
    memcpy(illegal, &permits.unused, sizeof(illegal))
    for slot in range(permits.game.slots):
        for word in range(WORDS):
            borrow = permits.required[asked[slot]].bits[word]
            for bit in range(COUNT_BITS):
                missing[bit][word] ^= borrow
                borrow &= missing[bit][word]
    for slot in range(permits.game.slots if permits.game.legality == KEEP_YES_AND_NO else 0):
        for word in range(WORDS):
            illegal[word] |= permits.forbidden[asked[slot]].bits[word]
    for word in range(WORDS):
        for bit in range(COUNT_BITS):
            illegal[word] |= missing[bit][word]
        permitted.bits[word] = ~illegal[word]
        anywhere |= ~illegal[word]
    return anywhere != 0
