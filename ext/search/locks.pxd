"""What threads need to share data. A lock is an int, and is held for moments only."""

cdef extern from "<sched.h>" nogil:
    int RELAXED "__ATOMIC_RELAXED", ACQUIRE "__ATOMIC_ACQUIRE", RELEASE "__ATOMIC_RELEASE"
    int atomic_exchange "__atomic_exchange_n"(int* place, int value, int order)
    int atomic_load "__atomic_load_n"(int* place, int order)
    void atomic_store "__atomic_store_n"(int* place, int value, int order)
    void* atomic_load_pointer "__atomic_load_n"(void** place, int order)
    void atomic_store_pointer "__atomic_store_n"(void** place, void* value, int order)
    size_t atomic_load_size "__atomic_load_n"(size_t* place, int order)
    void atomic_store_size "__atomic_store_n"(size_t* place, size_t value, int order)
    int sched_yield()

cdef extern from "<pthread.h>" nogil:
    ctypedef struct SharedLock "pthread_rwlock_t":  # for longer work, which readers do side by side
        pass
    int set_up_lock "pthread_rwlock_init"(SharedLock* lock, void* options)
    int lock_to_read "pthread_rwlock_rdlock"(SharedLock* lock)
    int lock_to_write "pthread_rwlock_wrlock"(SharedLock* lock)
    int unlock_shared "pthread_rwlock_unlock"(SharedLock* lock)


cdef inline void lock(int* locked) noexcept nogil:
    while atomic_exchange(locked, 1, ACQUIRE):
        sched_yield()


cdef inline void unlock(int* locked) noexcept nogil:
    atomic_store(locked, 0, RELEASE)
