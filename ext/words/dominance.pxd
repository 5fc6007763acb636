"""Guesses that another guess beats in a position.

A question is live if the candidates do not all agree on it. If another guess asks every live
question that this one asks, then on any of the candidates its groups refine this one's.
This needs a game in which a word says yes to exactly the questions that it asks.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from kernels.kernels cimport prefetch
from search.bitsets cimport add, count_bits, list_members_from, next_in_all
from search.keys cimport key_t
from search.rules cimport Rule
from words.context cimport Context, allocate, new_rule
from words.game cimport KEEP_YES, KEEP_YES_AND_NO, Game, asked_by, count_yeses, filler_of, holders
from words.position cimport Position


cdef enum:
    SLOT_BITS = 32  # a game in which a guess asks more questions goes without this rule
    KEPT_BITS = 5  # each guess keeps 32 rivals
    JUDGING_WORK = 30  # for each guess, in the units of `context.work`

cdef struct Rival:  # the first other guess that asks some of a guess's questions
    uint32_t slots  # a bit for each of those
    int32_t guess  # or -1

cdef struct Dominance:
    Context* context
    Rule* rule
    int* yes_counts  # by question
    uint8_t* is_live  # by question
    key_t key  # of the position that the live questions and these two sets of guesses are for
    uint64_t* judged
    uint64_t* dominated
    uint32_t* listed  # guesses to judge
    uint32_t* listed_slots  # their live slots
    Rival* rivals  # a search for one is slow, and the same letters drop out again and again


cdef inline Dominance* new_dominance(Context* context) except NULL:
    cdef const Game* game = context.game
    cdef Dominance* dominance = <Dominance*>allocate(context, 1, sizeof(Dominance))
    dominance.context, dominance.rule = context, new_rule(context, "dominance")
    dominance.rule.on = (
        game.asks_what_it_holds and game.slots <= SLOT_BITS and game.legality != KEEP_YES_AND_NO
    )
    if dominance.rule.on:
        dominance.yes_counts = <int*>allocate(context, game.questions, sizeof(int))
        dominance.is_live = <uint8_t*>allocate(context, game.questions, 1)
        dominance.rivals = <Rival*>allocate(context, game.columns << KEPT_BITS, sizeof(Rival))
        dominance.judged = <uint64_t*>allocate(context, game.words, 8)
        dominance.dominated = <uint64_t*>allocate(context, game.words, 8)
        dominance.listed = <uint32_t*>allocate(context, game.columns, 4)
        dominance.listed_slots = <uint32_t*>allocate(context, game.columns, 4)
    return dominance


cdef inline void drop_dominated(
    Dominance* dominance, const Position* position, uint64_t* guesses
) noexcept nogil:
    """Take the dominated guesses out of a set. A candidate stays, as it may win at once."""
    cdef const Game* game = dominance.context.game
    cdef uint64_t* judged = dominance.judged
    cdef int count = 0, guess, word, i
    if dominance.key != position.key:
        turn_to(dominance, position)
    for word in range(game.words):
        count += list_members_from(guesses[word] & ~judged[word], word, dominance.listed + count)
        judged[word] |= guesses[word]
    for i in range(count):  # the rivals lie far apart, and are quicker to fetch all at once
        dominance.listed_slots[i] = live_slots(dominance, dominance.listed[i])
        prefetch(rival_for(dominance, dominance.listed[i], dominance.listed_slots[i]))
    for i in range(count):
        guess = dominance.listed[i]
        if is_dominated(dominance, guess, dominance.listed_slots[i]):
            add(dominance.dominated, guess)
    for word in range(game.words):
        guesses[word] &= ~dominance.dominated[word]
    dominance.context.work += JUDGING_WORK * count


cdef inline void turn_to(Dominance* dominance, const Position* position) noexcept nogil:
    """Find the live questions, and forget what was judged in the last position.

    In hard mode a question is also live if all say yes, so that a legal guess's rival is legal.
    """
    cdef const Game* game = dominance.context.game
    cdef int* counts = dominance.yes_counts
    cdef int size = position.size, question, i
    memset(counts, 0, sizeof(int) * game.questions)
    for i in range(size):
        count_yeses(game, position.answers[i], 1, counts)
    for question in range(game.questions):
        dominance.is_live[question] = counts[question] > 0 and (
            counts[question] < size or game.legality == KEEP_YES
        )
    dominance.is_live[filler_of(game)] = False
    dominance.key = position.key
    memset(dominance.judged, 0, 8 * game.words)
    memset(dominance.dominated, 0, 8 * game.words)
    for i in range(size):
        add(dominance.judged, game.guess_of[position.answers[i]])
    dominance.context.work += 10 * size


cdef inline Rival* rival_for(const Dominance* dominance, int guess, uint32_t slots) noexcept nogil:
    """The place for it, which may hold the rival for some other slots."""
    cdef uint32_t place = <uint32_t>(slots * 0x9E3779B1U) >> (32 - KEPT_BITS)
    return &dominance.rivals[guess << KEPT_BITS | place]


cdef inline bint is_dominated(Dominance* dominance, int guess, uint32_t slots) noexcept nogil:
    """Whether its rival, which asks all its live questions, comes earlier or asks more of them.

    That order has no cycle, so some guess that is not dominated asks them all too.
    """
    cdef const Game* game = dominance.context.game
    if guess >= game.guesses or slots == 0 or slots == <uint32_t>-1 >> (SLOT_BITS - game.slots):
        return False
    cdef Rival* rival = rival_for(dominance, guess, slots)
    if rival.slots != slots:
        rival[0] = Rival(slots, find_rival(dominance, guess))
    cdef bint dominated = rival.guess >= 0 and (
        rival.guess < guess or count_bits(live_slots(dominance, rival.guess)) > count_bits(slots)
    )
    dominance.rule.fired += dominated
    return dominated


cdef inline uint32_t live_slots(const Dominance* dominance, int guess) noexcept nogil:
    cdef const int32_t* asked = asked_by(dominance.context.game, guess)
    cdef uint32_t slots = 0
    cdef int slot
    for slot in range(dominance.context.game.slots):
        slots = 2 * slots + dominance.is_live[asked[slot]]
    return slots


cdef inline int find_rival(const Dominance* dominance, int guess) noexcept nogil:
    cdef const Game* game = dominance.context.game
    cdef const uint64_t* askers[SLOT_BITS]
    cdef int count = 0, slot, question
    for slot in range(game.slots):
        question = asked_by(game, guess)[slot]
        askers[count] = holders(game, question)
        count += dominance.is_live[question]
    cdef int rival = next_in_all(game.kernels, askers, count, game.words, 0)
    if rival == guess:
        rival = next_in_all(game.kernels, askers, count, game.words, guess + 1)
    return rival if rival < game.guesses else -1
