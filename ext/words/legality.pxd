"""Which guesses are legal.

Every guess asks some yes/no questions, and the candidates of a position all answer them alike.
These facts decide the legal guesses, so they stand for that set in a position's key.
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from search.bitsets cimport add, has
from search.keys cimport key_t
from words.context cimport Context, allocate
from words.game cimport ANY_GUESS, CANDIDATES_ONLY, KEEP_YES, KEEP_YES_AND_NO, Game, holders
from words.position cimport Position


cdef struct Turn:  # belongs to the one position at each depth that is being worked on
    uint64_t* legal
    int guess  # that is being tried
    int32_t* fresh  # the questions that the guess being tried is the first to ask
    int fresh_count

cdef struct Legality:
    const Game* game
    uint8_t* is_asked  # by question
    Turn* turns  # by depth


cdef inline Legality* new_legality(Context* context) except NULL:
    cdef const Game* game = context.game
    cdef Legality* legality = <Legality*>allocate(context, 1, sizeof(Legality))
    cdef Turn* turns = <Turn*>allocate(context, context.last + 1, sizeof(Turn))
    cdef int depth, guess
    legality[0] = Legality(game, <uint8_t*>allocate(context, game.questions, 1), turns)
    for depth in range(context.last + 1):
        if depth and game.legality == ANY_GUESS:
            turns[depth] = turns[0]
        else:
            turns[depth].legal = <uint64_t*>allocate(context, game.words, 8)
            turns[depth].fresh = <int32_t*>allocate(context, game.slots, 4)
    for guess in range(game.guesses):
        add(turns[0].legal, guess)
    return legality


cdef inline bint keeps_facts(const Game* game) noexcept nogil:
    return game.legality == KEEP_YES or game.legality == KEEP_YES_AND_NO


cdef inline bint says_yes(const Game* game, const Position* position, int question) noexcept nogil:
    return has(holders(game, question), game.guess_of[position.answers[0]])


cdef inline void ask(Legality* legality, int depth, int guess) noexcept nogil:
    """Note the questions that `guess` is the first to ask, until `unask`."""
    cdef const Game* game = legality.game
    cdef Turn* turn = &legality.turns[depth]
    cdef int slot, question
    turn.guess = guess
    for slot in range(game.slots if keeps_facts(game) else 0):
        question = game.asked[guess * game.slots + slot]
        if not legality.is_asked[question]:
            legality.is_asked[question] = True
            turn.fresh[turn.fresh_count] = question
            turn.fresh_count += 1


cdef inline void unask(Legality* legality, int depth) noexcept nogil:
    cdef Turn* turn = &legality.turns[depth]
    while turn.fresh_count:
        turn.fresh_count -= 1
        legality.is_asked[turn.fresh[turn.fresh_count]] = False


cdef inline key_t key_of_fresh_facts(
    const Legality* legality, const Position* group
) noexcept nogil:
    cdef const Game* game = legality.game
    cdef const Turn* above = &legality.turns[group.depth - 1]
    cdef key_t key = 0
    cdef int i, yes
    for i in range(above.fresh_count):
        yes = says_yes(game, group, above.fresh[i])
        if yes or game.legality == KEEP_YES_AND_NO:
            key ^= game.fact_keys[2 * above.fresh[i] + yes]
    return key


cdef inline const uint64_t* find_legal(Legality* legality, const Position* position) noexcept nogil:
    """The position's legal guesses. They stay in its turn, where its groups start from them."""
    cdef const Game* game = legality.game
    cdef uint64_t* legal = legality.turns[position.depth].legal
    cdef const Turn* above
    cdef const uint64_t* holds
    cdef int i, word, words = game.words
    if game.legality == CANDIDATES_ONLY:
        memset(legal, 0, 8 * words)
        for i in range(position.size):
            add(legal, game.guess_of[position.answers[i]])
    elif position.depth and keeps_facts(game):
        above = &legality.turns[position.depth - 1]
        memcpy(legal, above.legal, 8 * words)
        for i in range(above.fresh_count):
            holds = holders(game, above.fresh[i])
            if says_yes(game, position, above.fresh[i]):
                for word in range(words):
                    legal[word] &= holds[word]
            elif game.legality == KEEP_YES_AND_NO:
                for word in range(words):
                    legal[word] &= ~holds[word]
    return legal
