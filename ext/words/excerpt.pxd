"""Copies of the table's rows that hold only the legal guesses, side by side as the kernel wants.

The legal guesses depend on the facts alone, and the same facts come up again and again, so a copy
is kept for the next position that has them. When the room runs out, all are thrown away, and
the room grows if there is memory to spare.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from kernels.kernels cimport LINE
from search.allowance cimport Allowance, is_half_used, return_memory, take_memory
from search.bitsets cimport list_members
from search.keys cimport key_t, random_keys
from words.context cimport Context, allocate
from words.game cimport CANDIDATES_ONLY, Game, count_guesses
from words.position cimport Position


cdef enum:
    COPY_COST = 8  # of a reply, against counting one
    FIRST_ROOM = 1 << 22  # bytes
    MOST_ROOM = 1 << 26
    VISITS = 1 << 15

cdef struct Copy:  # a list of legal guesses, or one answer's replies to them
    key_t key
    uint8_t* data
    int length  # in guesses

cdef struct Excerpts:
    Context* context
    const key_t* row_keys  # by answer. Its usual key would cancel out of a position's
    void* borrowed  # from the allowance, once the room has grown
    size_t room  # in bytes
    size_t used
    Copy* copies  # an open hash table, at the start of the room
    size_t slots
    size_t count
    uint8_t visits[VISITS]  # by key, roughly: how many scans have had it
    Copy** open  # the rows of the position that is being scanned


cdef inline Excerpts* new_excerpts(Context* context) except NULL:
    cdef Excerpts* excerpts = <Excerpts*>allocate(context, 1, sizeof(Excerpts))
    excerpts.context = context
    excerpts.row_keys = random_keys(&context.arena, "rows", context.game.answers)
    move_to(excerpts, allocate(context, FIRST_ROOM, 1), FIRST_ROOM)
    excerpts.open = <Copy**>allocate(context, context.game.answers, sizeof(void*))
    return excerpts


cdef inline const Copy* open_excerpt(
    Excerpts* excerpts, const Position* position, const uint64_t* legal, const uint8_t** rows
) noexcept nogil:
    """Point `rows` at copies, and return the list of their guesses. NULL if that is no use."""
    cdef const Game* game = excerpts.context.game
    cdef key_t key = position.key if game.legality == CANDIDATES_ONLY else position.facts_key
    cdef int count = count_guesses(game, legal), i
    cdef size_t list_bytes = in_lines(4 * count), row_bytes = in_lines(count << game.wide)
    cdef size_t needed = list_bytes + row_bytes * position.size
    cdef uint8_t* visits = &excerpts.visits[<size_t>key % VISITS]
    visits[0] += visits[0] < 4 * COPY_COST
    # The more often these facts have come up, the more scans are likely to share the copying.
    if count * max(2, COPY_COST - visits[0] // 4) >= game.guesses:
        return NULL
    if 2 * needed > excerpts.room or 4 * <size_t>position.size > excerpts.slots:
        return NULL
    if 2 * (excerpts.count + position.size) >= excerpts.slots or (
        excerpts.used + needed > excerpts.room
    ):
        forget_all(excerpts)

    cdef Copy* guesses = copy_for(excerpts, key, list_bytes)
    if guesses.length == 0:
        guesses.length = list_members(legal, game.words, <uint32_t*>guesses.data)
    for i in range(position.size):
        excerpts.open[i] = copy_for(
            excerpts, key ^ excerpts.row_keys[position.answers[i]], row_bytes
        )
        rows[i] = excerpts.open[i].data
    return guesses


cdef inline void copy_until(
    Excerpts* excerpts, const Position* position, const Copy* guesses, int end
) noexcept nogil:
    """Fill the open rows as far as a scan has come. Many scans end early.

    `end` is a whole number of lines or the end of the list, so no line is ever left half done.
    """
    cdef const Game* game = excerpts.context.game
    cdef const uint32_t* columns = <const uint32_t*>guesses.data
    cdef const uint8_t* source
    cdef uint8_t* target
    cdef Copy* row
    cdef int i, lane
    for i in range(position.size):
        row = excerpts.open[i]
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
        excerpts.context.work += end - row.length
        row.length = end


cdef inline Copy* copy_for(Excerpts* excerpts, key_t key, size_t size) noexcept nogil:
    """The copy with this key. A new one is empty, and has room for `size` bytes."""
    cdef size_t slot = <size_t>key & excerpts.slots - 1
    while excerpts.copies[slot].data and excerpts.copies[slot].key != key:
        slot = slot + 1 & excerpts.slots - 1
    if excerpts.copies[slot].data == NULL:
        excerpts.copies[slot] = Copy(key, <uint8_t*>excerpts.copies + excerpts.used, 0)
        excerpts.used += size
        excerpts.count += 1
    return &excerpts.copies[slot]


cdef inline void forget_all(Excerpts* excerpts) noexcept nogil:
    cdef Allowance* allowance = excerpts.context.allowance
    cdef size_t room = 4 * excerpts.room
    cdef void* larger = NULL
    if allowance and room <= MOST_ROOM and not is_half_used(allowance):
        larger = take_memory(allowance, room + LINE)
    if larger:
        free_excerpts(excerpts)
        excerpts.borrowed = larger
        move_to(excerpts, <void*>in_lines(<size_t>larger), room)
    else:
        memset(excerpts.copies, 0, excerpts.slots * sizeof(Copy))
        move_to(excerpts, excerpts.copies, excerpts.room)
    memset(excerpts.visits, 0, VISITS)


cdef inline void move_to(Excerpts* excerpts, void* zeros, size_t room) noexcept nogil:
    excerpts.copies, excerpts.room = <Copy*>zeros, room
    excerpts.slots, excerpts.count = room // 256, 0
    excerpts.used = excerpts.slots * sizeof(Copy)


cdef inline void free_excerpts(Excerpts* excerpts) noexcept nogil:
    if excerpts and excerpts.borrowed:
        return_memory(excerpts.context.allowance, excerpts.borrowed, excerpts.room + LINE)


cdef inline size_t in_lines(size_t size) noexcept nogil:
    return (size + LINE - 1) // LINE * LINE
