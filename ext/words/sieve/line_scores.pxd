"""Finding the ceilings of ceilings.pxd: each group's best score within each line of 64 guesses.

The kernel leaves a line's scores in planes, with a bit for each group. They are then turned round
into a byte for each line, and kept as the group's ceilings.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from kernels.kernels cimport BYTE_PLANES, LINE, Slice
from search.bitsets cimport transpose
from words.ceilings cimport Ceilings, has_ceilings, keep_ceilings
from words.context cimport Context, allocate
from words.position cimport Position
from words.sieve.waiting cimport Waiting


cdef struct LineScores:
    Ceilings* ceilings
    bint wanted  # for this batch
    int eights  # the number of lines divided by 8, rounded up: the words of one group's ceilings
    Slice* planes  # BYTE_PLANES for each line
    uint64_t* by_group  # for each of 64 groups, a byte for each line


cdef inline LineScores* new_line_scores(Context* context, Ceilings* ceilings) except NULL:
    cdef LineScores* scores = <LineScores*>allocate(context, 1, sizeof(LineScores))
    scores.ceilings, scores.eights = ceilings, (ceilings.lines + 7) // 8
    if ceilings.rule.on:
        scores.planes = <Slice*>allocate(context, 8 * scores.eights * BYTE_PLANES, sizeof(Slice))
        scores.by_group = <uint64_t*>allocate(context, 64 * scores.eights, 8)
    return scores


cdef inline void begin_lines(
    LineScores* scores, const Position* group, bint has_all_guesses
) noexcept nogil:
    scores.wanted = has_all_guesses and has_ceilings(scores.ceilings, group)
    fill_from(scores, 0, 0)


cdef inline void give_up_from(LineScores* scores, int guess) noexcept nogil:
    """This guess and all after it go uncounted, so their lines get the highest score."""
    fill_from(scores, guess // LINE, 0xFF)


cdef inline void fill_from(LineScores* scores, int line, int byte) noexcept nogil:
    cdef size_t planes = (scores.ceilings.lines - line) * BYTE_PLANES
    if scores.wanted:
        memset(scores.planes + line * BYTE_PLANES, byte, planes * sizeof(Slice))


cdef inline Slice* planes_for(const LineScores* scores, int guess) noexcept nogil:
    return scores.planes + guess // LINE * BYTE_PLANES if scores.wanted else NULL


cdef inline void end_lines(LineScores* scores, Waiting** waiting, int count) noexcept nogil:
    """Keep each group's ceilings. A score without its lowest bit is a number of groups."""
    cdef uint64_t bits[64]
    cdef int word, eight, i
    for word in range((count + 63) // 64 if scores.wanted else 0):
        for eight in range(scores.eights):
            for i in range(64):
                bits[i] = scores.planes[(8 * eight + i // 8) * BYTE_PLANES + 1 + i % 8].bits[word]
            transpose(bits)
            for i in range(64):
                scores.by_group[i * scores.eights + eight] = bits[i]
        for i in range(min(64, count - 64 * word)):
            keep_ceilings(
                scores.ceilings, &waiting[64 * word + i].group,
                <uint8_t*>&scores.by_group[i * scores.eights],
            )
