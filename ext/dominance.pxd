"""Guesses that another guess beats in a position.

A question is live if the candidates do not all agree on it. If another guess asks every live
question that this one asks, then on any of the candidates its groups refine this one's.
This needs a game in which a word says yes to exactly the questions that it asks.
"""

from libc.stdint cimport uint64_t

from legality cimport has, lowest_bit, says_yes
from state cimport Game, Position, Worker


cdef inline void find_live(Worker* worker, const Position* position) noexcept nogil:
    """Fill in `is_live` for every question, and `live_counts` for every guess."""
    cdef const Game* game = worker.game
    cdef const uint64_t* holds
    cdef int question, guess, slot, count, i
    cdef bint first
    for question in range(game.questions):
        holds = game.holds + <size_t>question * game.words
        first, i = says_yes(game, position, question), 1
        while i < position.size and has(holds, game.guess_of[position.answers[i]]) == first:
            i += 1
        worker.is_live[question] = i < position.size
    for guess in range(game.guesses):
        count = 0
        for slot in range(game.slots):
            count += worker.is_live[game.asked[guess * game.slots + slot]]
        worker.live_counts[guess] = count
    worker.work += 10 * game.guesses


cdef inline bint is_dominated(Worker* worker, const Position* position, int guess) noexcept nogil:
    """Whether a legal guess asks all this one's live questions, and asks more or comes earlier.

    That order has no cycle, so some guess that is not dominated asks them all too.
    """
    cdef const Game* game = worker.game
    cdef const uint64_t* legal = worker.levels[position.depth].legal
    cdef const uint64_t** askers = worker.askers
    cdef int count = 0, slot, question, word, rival, i
    cdef uint64_t rivals
    if not 2 <= worker.live_counts[guess] < game.slots:
        return False
    for slot in range(game.slots):
        question = game.asked[guess * game.slots + slot]
        askers[count] = game.holds + <size_t>question * game.words
        count += worker.is_live[question]
    worker.work += game.words
    for word in range(game.words):
        rivals = askers[0][word] & askers[1][word] & askers[2 % count][word] & legal[word]
        for i in range(3, count if rivals else 0):
            rivals &= askers[i][word]
        while rivals:
            rival = 64 * word + lowest_bit(rivals)
            if rival < guess or worker.live_counts[rival] > count:
                return True
            rivals &= rivals - 1
    return False
