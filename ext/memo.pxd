"""What is known about positions, shared by all threads.

A key is the XOR of random 128-bit words, one for each thing that defines the position. Each shard
has a lock, so no entry is read half-written. A shard grows until the memory limit, and after that
forgets its smallest positions, which costs time and never exactness.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free

from costs cimport cost_t


cdef extern from "<sched.h>" nogil:
    ctypedef unsigned long long key_t "unsigned __int128"
    int RELAXED "__ATOMIC_RELAXED", ACQUIRE "__ATOMIC_ACQUIRE", RELEASE "__ATOMIC_RELEASE"
    int atomic_exchange "__atomic_exchange_n"(int* place, int value, int order)
    int atomic_load "__atomic_load_n"(int* place, int order)
    void atomic_store "__atomic_store_n"(int* place, int value, int order)
    int sched_yield()


cdef enum:
    SHARDS = 256
    NO_HINT = 0xFFFF
    WINDOW = 4  # an entry is in one of this many slots after its home

cdef enum:  # how much work has gone into a bound
    SIZED
    CANDIDATES_TRIED
    SCANNED
    EXACT

cdef packed struct Knowledge:
    cost_t bound
    uint16_t hint  # once SCANNED, a guess that has the one-step bound, or NO_HINT
    uint16_t most  # no legal guess makes more groups than this
    uint16_t stage

cdef packed struct Entry:
    key_t key
    Knowledge known
    uint16_t size  # 0 marks a free slot

cdef struct Shard:
    Entry* entries
    size_t homes
    size_t filled
    int locked
    uint8_t padding[36]  # a cache line each

cdef struct Memo:
    Shard shards[SHARDS]
    size_t most_homes


cdef inline Shard* lock_shard(Memo* memo, key_t key) noexcept nogil:
    cdef Shard* shard = &memo.shards[<size_t>(key >> 64) % SHARDS]
    while atomic_exchange(&shard.locked, 1, ACQUIRE):
        sched_yield()
    return shard


cdef inline Entry* slot_for(Shard* shard, key_t key) noexcept nogil:
    """The key's entry if it has one, or else the entry that is the least loss."""
    cdef Entry* window = shard.entries + <size_t>(<key_t><uint64_t>key * shard.homes >> 64)
    cdef Entry* smallest = window
    cdef int i
    for i in range(WINDOW):
        if window[i].size == 0 or window[i].key == key:
            return &window[i]
        if window[i].size < smallest.size:
            smallest = &window[i]
    return smallest


cdef inline void grow(Shard* shard, size_t most_homes) noexcept nogil:
    cdef Shard old = shard[0]
    cdef size_t i, homes = min(2 * old.homes + 64, most_homes)
    cdef Entry* entries = <Entry*>calloc(homes + WINDOW, sizeof(Entry))
    if entries == NULL:
        return
    shard.entries, shard.homes = entries, homes
    for i in range(old.homes + WINDOW if old.homes else 0):
        if old.entries[i].size:
            slot_for(shard, old.entries[i].key)[0] = old.entries[i]
    free(old.entries)


cdef inline void merge(Knowledge* known, const Knowledge* other) noexcept nogil:
    if other.bound > known.bound:
        known.bound = other.bound
    if other.most < known.most:
        known.most = other.most
    if other.stage > known.stage:
        known.stage, known.hint = other.stage, other.hint


cdef inline void recall(Memo* memo, key_t key, Knowledge* known) noexcept nogil:
    """Add what the memo knows to `known`."""
    cdef Shard* shard = lock_shard(memo, key)
    cdef Entry* entry
    if shard.homes:
        entry = slot_for(shard, key)
        if entry.size and entry.key == key:
            merge(known, &entry.known)
    atomic_store(&shard.locked, 0, RELEASE)


cdef inline void remember(Memo* memo, key_t key, int size, const Knowledge* known) noexcept nogil:
    cdef Shard* shard = lock_shard(memo, key)
    cdef Entry* entry
    if 2 * shard.filled >= shard.homes and shard.homes < memo.most_homes:
        grow(shard, memo.most_homes)
    if shard.homes:
        entry = slot_for(shard, key)
        if entry.size and entry.key == key:
            merge(&entry.known, known)
        else:
            shard.filled += entry.size == 0
            entry.key, entry.known, entry.size = key, known[0], size
    atomic_store(&shard.locked, 0, RELEASE)
