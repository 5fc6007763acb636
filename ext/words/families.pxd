"""Families of near-twins, such as _ILLS, which a narrowed search looks at before the rest."""

from libc.stdint cimport uint16_t

from words.context cimport Context, allocate
from words.position cimport Position


cdef struct Families:
    const uint16_t* family_of  # by answer
    int* sizes  # by family; all 0 between uses


cdef inline Families* new_families(Context* context) except NULL:
    cdef Families* families = <Families*>allocate(context, 1, sizeof(Families))
    families[0] = Families(
        context.game.families, <int*>allocate(context, context.game.answers, sizeof(int))
    )
    return families


cdef inline void keep_largest_family(Families* families, Position* group) noexcept nogil:
    """Shrink a group of the last split, in place, to the family that it has most of."""
    cdef const uint16_t* family_of = families.family_of
    cdef uint16_t* answers = <uint16_t*>group.answers
    cdef int largest = family_of[answers[0]], size = group.size, i
    for i in range(size):
        families.sizes[family_of[answers[i]]] += 1
        if families.sizes[family_of[answers[i]]] > families.sizes[largest]:
            largest = family_of[answers[i]]
    group.size = 0
    for i in range(size):
        families.sizes[family_of[answers[i]]] = 0
        answers[group.size] = answers[i]
        group.size += family_of[answers[i]] == largest
