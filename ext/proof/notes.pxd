"""What the prover knows about each position, and what the certificate claims of it.

Unlike the search's memo it forgets nothing, since a claim may rest on any bound that was found.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from search.arena cimport Arena, reserve
from search.costs cimport cost_t
from search.keys cimport key_t
from words.position cimport Position


cdef enum:
    BUCKETS = 1 << 19
    BLOCK = 1 << 20  # bytes that are reserved at a time

cdef struct Citation:
    const uint32_t* cores  # their numbers
    int count

cdef struct Note:
    Position position
    cost_t unaided  # a bound that rests on no other position: only on counting and on cores
    cost_t reachable  # cores cannot show more than this, or 0 if that is not worked out yet
    cost_t claimed  # or 0
    Note* parent  # on the first path that led here. NULL if the note holds on every path
    int guess  # that was played in the parent
    Citation cited_unaided  # the cores that `unaided` rests on
    Citation cited  # those that a higher bound rests on
    const uint64_t* left  # the guesses that those do not refute, or NULL for all
    Note* next_in_bucket
    Note* next_claimed  # at the same depth

cdef struct Notes:
    Arena* arena
    Note** buckets
    size_t count
    uint8_t* spare
    size_t spare_bytes


cdef inline Notes* new_notes(Arena* arena) except NULL:
    cdef Notes* notes = <Notes*>reserve(arena, 1, sizeof(Notes))
    notes.arena, notes.buckets = arena, <Note**>reserve(arena, BUCKETS, sizeof(void*))
    return notes


cdef inline void* take(Notes* notes, size_t size) except NULL:
    """Zeros that last as long as the notes. For many small pieces it is cheaper than `reserve`."""
    size = (size + 15) // 16 * 16
    if size > notes.spare_bytes:
        notes.spare_bytes = max(size, <size_t>BLOCK)
        notes.spare = <uint8_t*>reserve(notes.arena, notes.spare_bytes, 1)
    notes.spare += size
    notes.spare_bytes -= size
    return notes.spare - size


cdef inline void* lasting_copy(Notes* notes, const void* source, size_t size) except NULL:
    return memcpy(take(notes, size), source, size)


cdef inline Note* find_note(const Notes* notes, key_t key) noexcept:
    cdef Note* note = notes.buckets[<size_t>key % BUCKETS]
    while note and note.position.key != key:
        note = note.next_in_bucket
    return note


cdef inline Note* add_note(
    Notes* notes, const Position* position, key_t key, Note* parent, int guess
) except NULL:
    """The position's bound must rest on counting alone."""
    cdef Note* note = <Note*>take(notes, sizeof(Note))
    cdef Note** bucket = &notes.buckets[<size_t>key % BUCKETS]
    note.position = position[0]
    note.position.key = key
    note.position.answers = <uint16_t*>lasting_copy(notes, position.answers, 2 * position.size)
    note.unaided, note.parent, note.guess = position.known.bound, parent, guess
    note.next_in_bucket, bucket[0] = bucket[0], note
    notes.count += 1
    return note
