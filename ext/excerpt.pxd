"""Copies of the table's rows that hold only the legal guesses, side by side as the kernel wants.

The legal guesses depend on the facts alone, and the same facts come up again and again, so a copy
is kept for the next position that has them. When the room runs out, all are thrown away.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from kernels cimport LINE
from legality cimport count_guesses, list_guesses
from memo cimport key_t
from state cimport (
    CANDIDATES_ONLY, EXCERPT_BYTES, STRIPS, Excerpts, Game, Position, Strip, Worker,
)


cdef enum:
    COPY_COST = 8  # of a reply, against counting one


cdef inline const Strip* open_excerpt(
    Worker* worker, const Position* position, const uint64_t* legal
) noexcept nogil:
    """Point the worker's rows at copies, and return the list of their guesses. NULL if no use."""
    cdef const Game* game = worker.game
    cdef Excerpts* excerpts = &worker.excerpts
    cdef key_t key = position.key if game.legality == CANDIDATES_ONLY else position.facts_key
    cdef int count = count_guesses(game, legal), i
    cdef size_t list_bytes = in_lines(2 * count), row_bytes = in_lines(count << game.wide)
    cdef size_t needed = list_bytes + row_bytes * position.size
    cdef uint8_t* visits = &excerpts.visits[<size_t>key % STRIPS]
    visits[0] += visits[0] < 4 * COPY_COST
    # The more often these facts have come up, the more scans are likely to share the copying.
    if count * max(2, COPY_COST - visits[0] // 4) >= game.guesses:
        return NULL
    if 2 * needed > EXCERPT_BYTES or 4 * position.size > STRIPS:
        return NULL
    if 2 * (excerpts.count + position.size) >= STRIPS or excerpts.used + needed > EXCERPT_BYTES:
        forget_all(excerpts)

    cdef Strip* guesses = strip_for(excerpts, key, list_bytes)
    if guesses.length == 0:
        guesses.length = list_guesses(game, legal, <uint16_t*>guesses.data)
    for i in range(position.size):
        excerpts.open[i] = strip_for(excerpts, key ^ game.row_keys[position.answers[i]], row_bytes)
        worker.rows[i] = excerpts.open[i].data
    return guesses


cdef inline void copy_until(
    Worker* worker, const Position* position, const Strip* guesses, int end
) noexcept nogil:
    """Fill the open rows as far as a scan has come. Many scans end early.

    `end` is a whole number of lines or the end of the list, so no line is ever left half done.
    """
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


cdef inline Strip* strip_for(Excerpts* excerpts, key_t key, size_t size) noexcept nogil:
    """The strip with this key. A new one is empty, and has room for `size` bytes."""
    cdef size_t slot = <size_t>key % STRIPS
    while excerpts.strips[slot].data and excerpts.strips[slot].key != key:
        slot = (slot + 1) % STRIPS
    if excerpts.strips[slot].data == NULL:
        excerpts.strips[slot] = Strip(key, excerpts.bytes + excerpts.used, 0)
        excerpts.used += size
        excerpts.count += 1
    return &excerpts.strips[slot]


cdef inline void forget_all(Excerpts* excerpts) noexcept nogil:
    memset(excerpts.strips, 0, STRIPS * sizeof(Strip))
    memset(excerpts.visits, 0, STRIPS)
    excerpts.count = excerpts.used = 0


cdef inline size_t in_lines(size_t size) noexcept nogil:
    return (size + LINE - 1) // LINE * LINE
