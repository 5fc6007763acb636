"""The groups that wait in the pool, and the order in which they are counted. Any order is sound.

A batch is quick to count if its groups agree on some questions. Fewer answers are then in any of
them, and more guesses are illegal in all of them.
"""

from libc.stdint cimport uint32_t, uint64_t

from words.game cimport Game
from words.position cimport Position


cdef struct Waiting:
    Position group
    int guess  # the first that was found to leave this group
    bint is_wanted  # by a guess that is not refuted yet
    double estimate  # of its gain: see gains.pxd
    uint64_t kind  # the questions of `game.traits` to which all its answers say yes, and all no


cdef inline uint64_t kind_of(const Game* game, const Position* group) noexcept nogil:
    cdef uint32_t in_all = 0xFFFFFFFF, in_any = 0
    cdef int i
    for i in range(group.size):
        in_all &= game.traits[group.answers[i]]
        in_any |= game.traits[group.answers[i]]
    return <uint64_t>in_all << 32 | ~in_any


cdef inline int by_kind(const void* first, const void* second) noexcept nogil:
    cdef const Waiting* a = (<const Waiting**>first)[0]
    cdef const Waiting* b = (<const Waiting**>second)[0]
    if a.kind != b.kind:
        return -1 if a.kind < b.kind else 1
    return -1 if a.group.key < b.group.key else 1
