"""For the openers' groups: the most groups that a guess in each line of the table makes of them.

The sieve finds these as it counts. If an opener outlasts the sieve, its groups need shortlists, and
a scan for one can skip every line whose ceiling is too low.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from kernels.kernels cimport LINE
from search.allowance cimport Allowance, take_memory
from search.keys cimport key_t
from search.locks cimport lock, unlock
from search.rules cimport Rule
from words.context cimport Context, allocate, new_rule
from words.game cimport ANY_GUESS, Game
from words.position cimport Position


cdef enum:
    GROUPS_PER_GUESS = 24  # that there is room for
    PART_OF_MEMORY = 4  # they take at most a quarter

cdef packed struct Header:  # a byte for each line follows it
    key_t key

cdef struct CeilingStore:  # shared by all threads. An entry never changes, and is never dropped
    Allowance* allowance
    uint32_t* index  # an open hash table of places among the entries, plus 1
    uint8_t* entries
    size_t room  # in entries; 0 until the first is kept
    size_t count
    int locked

cdef struct Ceilings:  # one thread's way to the store
    Context* context
    CeilingStore* store
    Rule* rule
    int lines


cdef inline Ceilings* new_ceilings(Context* context, CeilingStore* store) except NULL:
    cdef const Game* game = context.game
    cdef Ceilings* ceilings = <Ceilings*>allocate(context, 1, sizeof(Ceilings))
    ceilings[0] = Ceilings(
        context, store, new_rule(context, "ceilings"), (game.guesses + LINE - 1) // LINE
    )
    ceilings.rule.on = game.legality == ANY_GUESS and not game.wide
    return ceilings


cdef inline void free_ceilings(CeilingStore* store) noexcept nogil:
    free(store.index)


cdef inline bint has_ceilings(const Ceilings* ceilings, const Position* group) noexcept nogil:
    """Whether they may be kept for this group."""
    return ceilings.rule.on and group.depth == 1


cdef inline void keep_ceilings(
    Ceilings* ceilings, const Position* group, const uint8_t* by_line
) noexcept nogil:
    cdef CeilingStore* store = ceilings.store
    cdef uint32_t* slot
    cdef Header* header
    lock(&store.locked)
    if store.room == 0:
        make_room(ceilings)
    if store.count < store.room:
        slot = slot_for(ceilings, group)
        if slot[0] == 0:
            store.count += 1
            slot[0] = store.count
            header = entry_in(ceilings, slot)
            header.key = key_of(ceilings, group)
            memcpy(header + 1, by_line, ceilings.lines)
    unlock(&store.locked)


cdef inline const uint8_t* find_ceilings(Ceilings* ceilings, const Position* group) noexcept nogil:
    """By line, or NULL if the group has none."""
    cdef CeilingStore* store = ceilings.store
    cdef const uint8_t* by_line = NULL
    cdef const uint32_t* slot
    if not has_ceilings(ceilings, group):
        return NULL
    lock(&store.locked)
    if store.room:
        slot = slot_for(ceilings, group)
        by_line = <const uint8_t*>(entry_in(ceilings, slot) + 1) if slot[0] else NULL
    unlock(&store.locked)
    return by_line


cdef inline void make_room(Ceilings* ceilings) noexcept nogil:
    cdef CeilingStore* store = ceilings.store
    cdef size_t each = 2 * sizeof(uint32_t) + sizeof(Header) + ceilings.lines
    cdef size_t room = min(
        <size_t>GROUPS_PER_GUESS * ceilings.context.game.guesses,
        store.allowance.total // PART_OF_MEMORY // each,
    )
    store.index = <uint32_t*>take_memory(store.allowance, room * each) if room else NULL
    if store.index:
        store.room, store.entries = room, <uint8_t*>(store.index + 2 * room)


cdef inline key_t key_of(const Ceilings* ceilings, const Position* group) noexcept nogil:
    """Of its answers alone, as the weights do not matter."""
    return group.key ^ ceilings.context.levels[group.depth].key


cdef inline uint32_t* slot_for(const Ceilings* ceilings, const Position* group) noexcept nogil:
    """The group's slot if it has one, or else an empty one."""
    cdef const CeilingStore* store = ceilings.store
    cdef key_t key = key_of(ceilings, group)
    cdef size_t place = <uint64_t>key % (2 * store.room)
    while store.index[place] and entry_in(ceilings, &store.index[place]).key != key:
        place = (place + 1) % (2 * store.room)
    return &store.index[place]


cdef inline Header* entry_in(const Ceilings* ceilings, const uint32_t* slot) noexcept nogil:
    return <Header*>(ceilings.store.entries + (slot[0] - 1) * (sizeof(Header) + ceilings.lines))
