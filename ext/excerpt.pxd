"""Copies of the table's rows that hold only the legal guesses, side by side as the kernel wants.

The legal guesses depend on the facts alone, and the same facts come up again and again, so a copy
is kept for the next position that has them. When the room runs out, all are thrown away.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from kernels cimport LINE
from legality cimport list_guesses
from memo cimport key_t
from state cimport (
    CANDIDATES_ONLY, EXCERPT_BYTES, STRIPS, Excerpts, Game, Position, Strip, Worker,
)


cdef enum:
    SPARSE = 2  # copying pays if under one guess in this many is legal


cdef inline const Strip* open_excerpt(
    Worker* worker, const Position* position, const uint64_t* legal
) noexcept nogil:
    """Point the worker's rows at copies, and return the list of their guesses. NULL if no use."""
    cdef const Game* game = worker.game
    cdef Excerpts* excerpts = &worker.excerpts
    cdef key_t key = position.key if game.legality == CANDIDATES_ONLY else position.facts_key
    cdef const Strip* guesses = guess_list(excerpts, game, key, legal)
    cdef size_t row_bytes = in_lines(guesses.length << game.wide)
    cdef size_t needed = row_bytes * position.size
    cdef int i
    if guesses.length * SPARSE >= game.guesses or 2 * needed > EXCERPT_BYTES:
        return NULL
    if 4 * position.size > STRIPS:
        return NULL
    if not has_room(excerpts, position.size, needed):
        forget_all(excerpts)
        guesses = guess_list(excerpts, game, key, legal)
    for i in range(position.size):
        excerpts.open[i] = strip_for(excerpts, key ^ game.row_keys[position.answers[i]])
        if excerpts.open[i].data == NULL:
            give_room(excerpts, excerpts.open[i], row_bytes)
        worker.rows[i] = excerpts.open[i].data
    return guesses


cdef inline void copy_until(
    Worker* worker, const Position* position, const Strip* guesses, int end
) noexcept nogil:
    """Fill the open rows as far as a scan has come. Many scans end early."""
    cdef const Game* game = worker.game
    cdef const uint16_t* columns = <const uint16_t*>guesses.data
    cdef const uint8_t* source
    cdef uint8_t* target
    cdef Strip* row
    cdef int i, lane
    for i in range(position.size):
        row = worker.excerpts.open[i]
        if row.length >= end:
            continue
        source, target = game.replies + position.answers[i] * game.stride, row.data
        memset(target + in_lines(end << game.wide) - LINE, 0, LINE)
        if game.wide:
            for lane in range(row.length, end):
                (<uint16_t*>target)[lane] = (<const uint16_t*>source)[columns[lane]]
        else:
            for lane in range(row.length, end):
                target[lane] = source[columns[lane]]
        worker.work += end - row.length
        row.length = end


cdef inline const Strip* guess_list(
    Excerpts* excerpts, const Game* game, key_t key, const uint64_t* legal
) noexcept nogil:
    if not has_room(excerpts, 1, in_lines(2 * game.guesses)):
        forget_all(excerpts)
    cdef Strip* guesses = strip_for(excerpts, key)
    if guesses.data == NULL:
        guesses.length = list_guesses(game, legal, <uint16_t*>(excerpts.bytes + excerpts.used))
        give_room(excerpts, guesses, in_lines(2 * guesses.length))
    return guesses


cdef inline Strip* strip_for(Excerpts* excerpts, key_t key) noexcept nogil:
    """The strip with this key. If it is new, it has no data."""
    cdef size_t slot = <size_t>key % STRIPS
    while excerpts.strips[slot].data and excerpts.strips[slot].key != key:
        slot = (slot + 1) % STRIPS
    excerpts.strips[slot].key = key
    return &excerpts.strips[slot]


cdef inline void give_room(Excerpts* excerpts, Strip* strip, size_t size) noexcept nogil:
    strip.data = excerpts.bytes + excerpts.used
    excerpts.used += size
    excerpts.count += 1


cdef inline bint has_room(const Excerpts* excerpts, int strips, size_t size) noexcept nogil:
    return 2 * (excerpts.count + strips) <= STRIPS and excerpts.used + size <= EXCERPT_BYTES


cdef inline void forget_all(Excerpts* excerpts) noexcept nogil:
    memset(excerpts.strips, 0, STRIPS * sizeof(Strip))
    excerpts.count = excerpts.used = 0


cdef inline size_t in_lines(size_t size) noexcept nogil:
    return (size + LINE - 1) // LINE * LINE
