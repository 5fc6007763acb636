"""The cores that have been found, shared by all threads and by searches under any weights.

Cores are kept on a *shelf* for each shortfall, in *blocks*. A core lies within a position if all
its answers agree with the position's facts. So for each question, a block has the set of its cores
in which all answers say yes, and the set in which any does. A few ANDs then pick out the cores of a
position. Once the memory is used up, a shelf overwrites its oldest block, which costs only time.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport LINE, prefetch
from search.allowance cimport Allowance
from search.arena cimport Arena
from search.bitsets cimport add, has, is_subset, list_members
from search.contracts cimport ensure, is_checking
from search.locks cimport SharedLock, lock_to_read, lock_to_write, set_up_lock, unlock_shared
from search.slabs cimport Slabs, free_slabs, take_piece
from words.cores.core cimport Core, Fact, Facts, core_bytes, live_of
from words.cores.finest cimport Finest, free_finest, new_finest
from words.cores.questions cimport (
    QUESTION_WORDS, Agreement, Questions, can_have_cores, new_questions, yes_of,
)
from words.game cimport Game


cdef enum:
    SHELVES = 48  # the last takes all the larger shortfalls
    BLOCK = 2048  # cores: enough that each set of the index fills a few cache lines
    BLOCK_WORDS = BLOCK // 64
    # Each read of the store misses the cache, so it is started this far ahead of its use.
    BLOCKS_AHEAD = 2
    CORES_AHEAD = 24

cdef struct Block:  # its index starts in the next line of memory, and its cores follow that
    Block* older  # in a ring, so the oldest leads to the newest
    Block* newer
    int count

cdef struct Shelf:
    SharedLock lock
    Block* newest

cdef struct CoreStore:
    const Questions* questions  # NULL if the game has no cores
    size_t core_bytes
    size_t block_bytes
    Shelf shelves[SHELVES]
    Slabs slabs
    Finest* finest


cdef inline int open_store(
    CoreStore* store, Arena* arena, const Game* game, Allowance* allowance
) except -1:
    """Prepare a store that is all zeros."""
    cdef int shelf
    if not can_have_cores(game):
        return 0
    store.questions, store.slabs.allowance = new_questions(arena, game), allowance
    store.finest = new_finest(arena, game, store.questions, allowance)
    store.core_bytes = core_bytes(game, store.questions)
    store.block_bytes = LINE + index_bytes(store) + BLOCK * store.core_bytes
    for shelf in range(SHELVES):
        set_up_lock(&store.shelves[shelf].lock, NULL)
    return 0


cdef inline void free_store(CoreStore* store) noexcept nogil:
    if store.finest:
        free_finest(store.finest)
    free_slabs(&store.slabs)


cdef inline size_t index_bytes(const CoreStore* store) noexcept nogil:
    return 2 * store.questions.count * BLOCK // 8


cdef inline uint64_t* cores_where(const Block* block, int question, bint all_yes) noexcept nogil:
    """The cores in which all answers say yes to the question, or else in which any does."""
    return <uint64_t*>(<uint8_t*>block + LINE) + (2 * question + all_yes) * BLOCK_WORDS


cdef inline uint8_t* core_in(const CoreStore* store, const Block* block, int place) noexcept nogil:
    return <uint8_t*>block + LINE + index_bytes(store) + place * store.core_bytes


cdef inline void keep(
    CoreStore* store, const Core* core, const Agreement* agreement
) noexcept nogil:
    """Store a copy of the core, whose answers have this agreement, if there is memory for it."""
    cdef Shelf* shelf = &store.shelves[min(<int>core.shortfall, SHELVES - 1)]
    cdef uint32_t listed[64 * QUESTION_WORDS]
    cdef int words = store.questions.words, i
    cdef const uint64_t* yes = yes_of(store.questions, core.answer)
    ensure(0 < core.shortfall < core.size, "a shortfall is some but not all of a core")
    ensure(
        is_subset(agreement.all_yes, yes, words) and is_subset(yes, agreement.any_yes, words),
        "a core is indexed by the agreement of its own answers",
    )
    lock_to_write(&shelf.lock)
    cdef Block* block = block_with_room(store, shelf)
    if block:
        memcpy(core_in(store, block, block.count), core, store.core_bytes)
        for i in range(list_members(agreement.any_yes, words, listed)):
            add(cores_where(block, listed[i], False), block.count)
        for i in range(list_members(agreement.all_yes, words, listed)):
            add(cores_where(block, listed[i], True), block.count)
        block.count += 1
    unlock_shared(&shelf.lock)


cdef inline Block* block_with_room(CoreStore* store, Shelf* shelf) noexcept nogil:
    """The newest block, a new one, or the oldest emptied. NULL if the shelf can have none."""
    cdef Block* newest = shelf.newest
    if newest and newest.count < BLOCK:
        return newest
    cdef Block* block = <Block*>take_piece(&store.slabs, store.block_bytes)
    if block and newest:
        block.older, block.newer = newest, newest.newer
        block.newer.older = newest.newer = block
    elif block:
        block.older = block.newer = block
    elif newest:
        block = newest.newer
        block.count = 0
        memset(cores_where(block, 0, False), 0, index_bytes(store))
    shelf.newest = block
    return block


cdef inline void expect_block(const Block* block, const Facts* facts) noexcept nogil:
    """Start to fetch the parts of its index that the facts need."""
    cdef int line, i
    prefetch(block)
    for i in range(facts.count):
        for line in range(BLOCK_WORDS // 8):
            prefetch(cores_where(block, facts.items[i].question, facts.items[i].yes) + 8 * line)


cdef inline int copy_agreeing(
    CoreStore* store, int shortfall, const Facts* facts, int blocks, uint8_t* copies, int most,
    const uint8_t** room,
) noexcept nogil:
    """From a shelf's newest blocks, copy up to `most` cores that have the facts. Says how many.

    `room` is for as many addresses.
    """
    cdef Shelf* shelf = &store.shelves[shortfall]
    cdef size_t size = store.core_bytes, word
    cdef const uint8_t* later
    cdef int i
    lock_to_read(&shelf.lock)
    cdef int count = find_agreeing(store, shelf, facts, blocks, room, most) if shelf.newest else 0
    for i in range(-CORES_AHEAD if count else 0, count):
        later = room[min(i + CORES_AHEAD, count - 1)]
        prefetch(later)
        prefetch(later + size - 1)
        for word in range(size // 8 if i >= 0 else 0):
            (<uint64_t*>(copies + i * size))[word] = (<const uint64_t*>room[i])[word]
    unlock_shared(&shelf.lock)
    for i in range(count if is_checking() else 0):
        check_copy(store, <const Core*>(copies + i * size), shortfall, facts)
    return count


cdef inline int find_agreeing(
    const CoreStore* store, const Shelf* shelf, const Facts* facts, int blocks,
    const uint8_t** found, int most,
) noexcept nogil:
    cdef uint64_t agreeing[BLOCK_WORDS]
    cdef uint32_t places[BLOCK]
    cdef const uint64_t* cores
    cdef uint64_t flip
    cdef int count = 0, more, word, i
    cdef const Block* block = shelf.newest
    cdef const Block* ahead = block
    for _ in range(BLOCKS_AHEAD):
        expect_block(ahead, facts)
        ahead = ahead.older
    while block != NULL and blocks > 0 and count < most:
        blocks -= 1
        if blocks >= BLOCKS_AHEAD:
            expect_block(ahead, facts)
        memset(agreeing, 0, sizeof(agreeing))
        memset(agreeing, 0xFF, block.count // 8)
        for i in range(block.count // 8 * 8, block.count):
            add(agreeing, i)
        for i in range(facts.count):
            cores = cores_where(block, facts.items[i].question, facts.items[i].yes)
            flip = 0 if facts.items[i].yes else ~<uint64_t>0
            for word in range(BLOCK_WORDS):
                agreeing[word] &= cores[word] ^ flip
        more = min(list_members(agreeing, BLOCK_WORDS, places), most - count)
        for i in range(more):
            found[count + i] = core_in(store, block, places[i])
        count += more
        block, ahead = NULL if block.older == shelf.newest else block.older, ahead.older
    return count


cdef inline void check_copy(
    const CoreStore* store, const Core* core, int shelf, const Facts* facts
) noexcept nogil:
    cdef const uint64_t* yes = yes_of(store.questions, core.answer)
    cdef Fact fact
    ensure(min(<int>core.shortfall, SHELVES - 1) == shelf, "a core is on its shortfall's shelf")
    for fact in facts.items[:facts.count]:
        ensure(
            has(yes, fact.question) == fact.yes and not has(live_of(core), fact.question),
            "a core that is found for a position lies within it",
        )
