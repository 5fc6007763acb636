"""The answers that play-outs keep losing, such as the nineteen words like _ILLS.

A guess that looks best for a whole position may leave them together until it is too late. So when
guesses lose, the next are chosen by how well they split these answers.
"""

from libc.stdint cimport uint16_t, uint64_t

from search.keys cimport key_t
from words.context cimport Context, allocate
from words.position cimport Position


cdef enum:
    RARER = 3  # an answer is left out if another of the position is lost this many times as often

cdef struct Trouble:
    const key_t* answer_keys
    uint64_t* losses  # by answer
    uint16_t* answers


cdef inline Trouble* new_trouble(Context* context) except NULL:
    cdef Trouble* trouble = <Trouble*>allocate(context, 1, sizeof(Trouble))
    trouble.answer_keys = context.game.answer_keys
    trouble.losses = <uint64_t*>allocate(context, context.game.answers, 8)
    trouble.answers = <uint16_t*>allocate(context, context.game.answers, 2)
    return trouble


cdef inline void note_trouble(Trouble* trouble, const Position* lost) noexcept nogil:
    cdef int i
    for i in range(lost.size):
        trouble.losses[lost.answers[i]] += 1


cdef inline Position troubled_part(Trouble* trouble, const Position* position) noexcept nogil:
    """The position with only its troublesome answers, or all of it. It lasts until the next.

    The part has a key of its own. A scan keeps a list of the legal guesses under that key, and
    where only candidates are legal, a proof of the whole must not be given the part's list.
    """
    cdef Position part = position[0]
    cdef uint64_t most = 0
    cdef int i
    for i in range(position.size):
        most = max(most, trouble.losses[position.answers[i]])
    part.answers, part.size = trouble.answers, 0
    for i in range(position.size):
        if RARER * trouble.losses[position.answers[i]] >= most:
            trouble.answers[part.size] = position.answers[i]
            part.size += 1
        else:
            part.key ^= trouble.answer_keys[position.answers[i]]
    return part if part.size > 2 else position[0]
