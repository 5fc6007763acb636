"""A key names a position: the XOR of one random 128-bit word for each thing that defines it."""

from libc.string cimport memcpy

from search.arena cimport Arena, reserve


cdef extern from *:
    ctypedef unsigned long long key_t "unsigned __int128"


cdef inline const key_t* random_keys(Arena* arena, seed, size_t count) except NULL:
    """The same words on every machine, and unrelated ones for another seed."""
    from hashlib import shake_128

    cdef bytes noise = shake_128(repr(seed).encode()).digest(count * sizeof(key_t))
    return <key_t*>memcpy(reserve(arena, count, sizeof(key_t)), <const char*>noise, len(noise))
