"""Which guesses are legal.

Every guess asks some yes/no questions, and the candidates of a position all answer them alike.
These facts decide the legal guesses, so they stand for that set in a position's key.
"""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy, memset

from memo cimport key_t
from state cimport CANDIDATES_ONLY, KEEP_YES, KEEP_YES_AND_NO, Game, Level, Position, Worker


cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(uint64_t word)
    int count_bits "__builtin_popcountll"(uint64_t word)


cdef inline bint has(const uint64_t* guesses, int guess) noexcept nogil:
    return guesses[guess >> 6] >> (guess & 63) & 1


cdef inline int count_guesses(const Game* game, const uint64_t* guesses) noexcept nogil:
    cdef int count = 0, word
    for word in range(game.words):
        count += count_bits(guesses[word])
    return count


cdef inline int list_guesses(
    const Game* game, const uint64_t* guesses, uint16_t* listed
) noexcept nogil:
    cdef int count = 0, word
    cdef uint64_t bits
    for word in range(game.words):
        bits = guesses[word]
        while bits:
            listed[count] = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return count


cdef inline bint keeps_facts(const Game* game) noexcept nogil:
    return game.legality == KEEP_YES or game.legality == KEEP_YES_AND_NO


cdef inline bint says_yes(const Game* game, const Position* position, int question) noexcept nogil:
    return has(game.holds + <size_t>question * game.words, game.guess_of[position.answers[0]])


cdef inline void ask(Worker* worker, int depth, int guess) noexcept nogil:
    """Note the questions that `guess` is the first to ask, until `unask`."""
    cdef Level* level = &worker.levels[depth]
    cdef int slot, question
    for slot in range(worker.game.slots if keeps_facts(worker.game) else 0):
        question = worker.game.asked[guess * worker.game.slots + slot]
        if not worker.is_asked[question]:
            worker.is_asked[question] = True
            level.fresh[level.fresh_count] = question
            level.fresh_count += 1


cdef inline void unask(Worker* worker, int depth) noexcept nogil:
    cdef Level* level = &worker.levels[depth]
    while level.fresh_count:
        level.fresh_count -= 1
        worker.is_asked[level.fresh[level.fresh_count]] = False


cdef inline key_t key_of_fresh_facts(const Worker* worker, const Position* group) noexcept nogil:
    cdef const Level* above = &worker.levels[group.depth - 1]
    cdef key_t key = 0
    cdef int i, yes
    for i in range(above.fresh_count):
        yes = says_yes(worker.game, group, above.fresh[i])
        if yes or worker.game.legality == KEEP_YES_AND_NO:
            key ^= worker.game.fact_keys[2 * above.fresh[i] + yes]
    return key


cdef inline const uint64_t* find_legal(Worker* worker, const Position* position) noexcept nogil:
    """The position's legal guesses. They stay in its level, where its groups start from them."""
    cdef const Game* game = worker.game
    cdef uint64_t* legal = worker.levels[position.depth].legal
    cdef const Level* above
    cdef const uint64_t* holds
    cdef int i, word, guess, words = game.words
    if game.legality == CANDIDATES_ONLY:
        memset(legal, 0, 8 * words)
        for i in range(position.size):
            guess = game.guess_of[position.answers[i]]
            legal[guess >> 6] |= <uint64_t>1 << (guess & 63)
    elif position.depth and keeps_facts(game):
        above = &worker.levels[position.depth - 1]
        memcpy(legal, above.legal, 8 * words)
        for i in range(above.fresh_count):
            holds = game.holds + <size_t>above.fresh[i] * words
            if says_yes(game, position, above.fresh[i]):
                for word in range(words):
                    legal[word] &= holds[word]
            elif game.legality == KEEP_YES_AND_NO:
                for word in range(words):
                    legal[word] &= ~holds[word]
    return legal
