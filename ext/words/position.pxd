"""A position: the answers that are still possible, and what is known about their least cost."""

from libc.stdint cimport uint16_t

from search.costs cimport cost_t
from search.keys cimport key_t
from search.knowledge cimport Knowledge, answers_cutoff
from search.memo cimport Memo, look_up, write_down
from words.game cimport Game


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
    return not answers_cutoff(&position.known, beta)


cdef inline void recall(Memo* memo, Position* position) noexcept nogil:
    """Add what the memo knows to the position's knowledge."""
    look_up(memo, position.key, &position.known)


cdef inline void remember(Memo* memo, const Position* position) noexcept nogil:
    write_down(memo, position.key, &position.known, position.size)


cdef inline bint holds_answer(const Position* position, int answer) noexcept nogil:
    """A binary search without branches, which could not be predicted."""
    cdef const uint16_t* first = position.answers
    cdef int left = position.size if answer >= 0 else 1, half
    while left > 1:
        half = left // 2
        first += half & -(first[half] <= answer)
        left -= half
    return first[0] == answer


cdef inline bint is_candidate(const Game* game, const Position* position, int guess) noexcept nogil:
    return holds_answer(position, game.answer_of[guess])
