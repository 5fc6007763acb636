"""What is known about positions, shared by all threads.

Each shard has a lock, so no entry is read half-written. A shard grows until the memory limit, and
after that forgets its smallest positions, which costs time and never exactness.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free

from kernels.kernels cimport LINE, prefetch
from search.allowance cimport Allowance, return_memory, take_memory
from search.arena cimport Arena, reserve
from search.contracts cimport ensure, is_checking
from search.keys cimport key_t
from search.knowledge cimport Knowledge, agree, merge
from search.locks cimport (
    RELAXED, atomic_load_pointer, atomic_load_size, atomic_store_pointer, atomic_store_size, lock,
    unlock,
)
from search.rules cimport Rule, Rules, add_rule


cdef enum:
    SHARDS = 256
    # So many shards grow together, in one piece of memory, which can then have large pages. With
    # more, the old piece and the new would take too much of the limit between them.
    BANK = 16
    WINDOW = 4  # an entry is in one of this many slots after its home
    LOOK_UP_WORK = 50  # about one miss of the cache

cdef packed struct Entry:
    key_t key
    Knowledge known
    uint8_t size  # or 255 if it is more. 0 marks a free slot

cdef struct Shard:
    Entry* entries
    size_t homes
    size_t filled
    int locked
    bint is_full_grown
    int growing  # a lock for the whole bank, in its first shard
    uint8_t padding[28]  # a cache line each

cdef struct MemoStore:
    Shard shards[SHARDS]
    Allowance* allowance

cdef struct Memo:  # one thread's way to the store
    MemoStore* store
    Rule* rule
    uint64_t* work  # the thread's count of it
    bint is_exhaustive  # if not, what the search calls bounds may contradict each other


cdef inline void free_memo(MemoStore* store) noexcept nogil:
    cdef int bank
    for bank in range(SHARDS // BANK):
        free(store.shards[BANK * bank].entries)


cdef inline Memo* new_memo(
    Arena* arena, MemoStore* store, Rules* rules, uint64_t* work, bint is_exhaustive
) except NULL:
    cdef Memo* memo = <Memo*>reserve(arena, 1, sizeof(Memo))
    memo[0] = Memo(store, add_rule(rules, "memo", True), work, is_exhaustive)
    return memo


cdef inline void expect(Memo* memo, key_t key) noexcept nogil:
    """Start to fetch a key's entry. A shard that grows meanwhile only makes that useless."""
    cdef Shard* shard = shard_for(memo.store, key)
    cdef size_t entry = <size_t>atomic_load_pointer(<void**>&shard.entries, RELAXED)
    entry += sizeof(Entry) * home_of(key, atomic_load_size(&shard.homes, RELAXED))
    prefetch(<void*>entry)
    prefetch(<void*>(entry + LINE))


cdef inline void look_up(Memo* memo, key_t key, Knowledge* known) noexcept nogil:
    """Add what the memo knows of the position with this key."""
    if not memo.rule.on:
        return
    cdef Shard* shard = lock_shard(memo.store, key)
    cdef Entry* entry
    if shard.homes:
        entry = slot_for(shard, key)
        if entry.size and entry.key == key:
            check_agreement(memo, known, &entry.known)
            merge(known, &entry.known)
            memo.rule.fired += 1
    unlock(&shard.locked)
    memo.work[0] += LOOK_UP_WORK


cdef inline void write_down(Memo* memo, key_t key, const Knowledge* known, int size) noexcept nogil:
    """Add to what the memo knows of a position. The larger its `size`, the longer it is kept."""
    file_entry(memo, key, known, size, True)


cdef inline void overwrite(Memo* memo, key_t key, const Knowledge* known, int size) noexcept nogil:
    """The same for what is no bound, and takes the place of what was there."""
    file_entry(memo, key, known, size, False)


cdef inline void file_entry(
    Memo* memo, key_t key, const Knowledge* known, int size, bint merges
) noexcept nogil:
    ensure(size > 0, "no position is empty")
    if not memo.rule.on:
        return
    cdef Shard* shard = lock_shard(memo.store, key)
    cdef Entry* entry
    cdef size_t homes = shard.homes
    if 2 * shard.filled >= homes and not shard.is_full_grown:
        unlock(&shard.locked)
        grow(shard - (shard - memo.store.shards) % BANK, homes, memo.store.allowance)
        lock(&shard.locked)
    if shard.homes:
        entry = slot_for(shard, key)
        if merges and entry.size and entry.key == key:
            check_agreement(memo, known, &entry.known)
            merge(&entry.known, known)
        else:
            shard.filled += entry.size == 0
            entry[0] = Entry(key, known[0], min(size, 255))
    unlock(&shard.locked)


cdef inline void check_agreement(
    const Memo* memo, const Knowledge* first, const Knowledge* second
) noexcept nogil:
    if is_checking() and memo.is_exhaustive:
        ensure(agree(first, second), "no bound is above an exact cost")


cdef inline Shard* shard_for(MemoStore* store, key_t key) noexcept nogil:
    return &store.shards[<size_t>(key >> 64) % SHARDS]


cdef inline size_t home_of(key_t key, size_t homes) noexcept nogil:
    return <size_t>(<key_t><uint64_t>key * homes >> 64)


cdef inline Shard* lock_shard(MemoStore* store, key_t key) noexcept nogil:
    cdef Shard* shard = shard_for(store, key)
    lock(&shard.locked)
    return shard


cdef inline Entry* slot_for(Shard* shard, key_t key) noexcept nogil:
    """The key's entry if it has one, or else the entry that is the least loss."""
    cdef Entry* window = shard.entries + home_of(key, shard.homes)
    cdef Entry* smallest = window
    cdef int i
    for i in range(WINDOW):
        if window[i].size == 0 or window[i].key == key:
            return &window[i]
        if window[i].size < smallest.size:
            smallest = &window[i]
    return smallest


cdef inline void grow(Shard* bank, size_t old_homes, Allowance* allowance) noexcept nogil:
    """Unless another thread has done it already. The first shard's entries begin the memory."""
    cdef size_t homes = 2 * old_homes + 64
    cdef Entry* entries
    cdef Entry* old_entries
    cdef int i
    lock(&bank.growing)
    if bank.homes == old_homes and not bank.is_full_grown:
        old_entries, entries = bank.entries, <Entry*>take_memory(allowance, bank_bytes(homes))
        for i in range(BANK):
            lock(&bank[i].locked)
            bank[i].is_full_grown = entries == NULL
            if entries:
                move_shard(&bank[i], entries + i * (homes + WINDOW), homes)
            unlock(&bank[i].locked)
        if entries and old_entries:
            return_memory(allowance, old_entries, bank_bytes(old_homes))
    unlock(&bank.growing)


cdef inline size_t bank_bytes(size_t homes) noexcept nogil:
    return BANK * (homes + WINDOW) * sizeof(Entry)


cdef inline void move_shard(Shard* shard, Entry* entries, size_t homes) noexcept nogil:
    cdef const Entry* old = shard.entries
    cdef size_t i, count = shard.homes + WINDOW if old else 0
    atomic_store_pointer(<void**>&shard.entries, entries, RELAXED)
    atomic_store_size(&shard.homes, homes, RELAXED)
    for i in range(count):
        if old[i].size:
            slot_for(shard, old[i].key)[0] = old[i]
