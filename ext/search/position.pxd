"""A position: the answers that are still possible, and what is known about their least cost."""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from search.costs cimport cost_t
from search.keys cimport key_t
from words.game cimport Game


cdef enum:
    NO_HINT = -1
    FEW = 16  # candidates: a position this small is quick to look at in any way

cdef enum:  # how much work has gone into a bound
    SIZED
    CANDIDATES_TRIED
    SCANNED
    CORES_TRIED
    EXACT

cdef packed struct Knowledge:
    cost_t bound  # no tree costs less
    int32_t hint  # once SCANNED, a guess that has the one-step bound, or NO_HINT
    uint16_t most  # no legal guess makes more groups than this
    uint8_t stage

cdef struct Position:
    key_t key
    key_t facts_key  # the part of the key that says which guesses are legal
    Knowledge known
    const uint16_t* answers  # the candidates, in order
    int size
    int depth  # guesses used

cdef struct Split:  # what a guess makes of a position
    cost_t total  # the cost of what the guess ends, and the bounds of all its groups
    Position* groups  # largest first
    int count


cdef inline bint is_open(const Position* position, cost_t beta) noexcept nogil:
    """Whether it takes more work to give the position's value, or a bound of at least beta."""
    return position.known.stage != EXACT and position.known.bound < beta


cdef inline bint holds_answer(const Position* position, int answer) noexcept nogil:
    cdef int low = 0, high = position.size - 1, middle
    while low < high and answer >= 0:
        middle = (low + high) // 2
        if position.answers[middle] < answer:
            low = middle + 1
        else:
            high = middle
    return position.answers[low] == answer


cdef inline bint is_candidate(const Game* game, const Position* position, int guess) noexcept nogil:
    return holds_answer(position, game.answer_of[guess])
