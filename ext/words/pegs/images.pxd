"""Images rule: positions that a move maps onto each other share one entry of the memo.

They cost the same if every code may be guessed (see codes.pxd). So a position is remembered under
the key of one of its images. Any image would be sound. The one that is taken has its places and its
symbols in the order of their marks, so that two positions which are images of each other nearly
always arrive at the same one.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t

from search.keys cimport key_t
from words.pegs.codes cimport MOST_PEGS, MOST_POINTS, Codes, moved, pegs_of, tabulate_move
from words.pegs.profile cimport Profile, find_profile, scramble
from words.position cimport Position


cdef inline key_t key_of_image(const Codes* codes, const Position* position) noexcept nogil:
    cdef int places = codes.places, symbols = codes.symbols, place, symbol, i
    cdef Profile profile
    cdef uint8_t image[MOST_POINTS]
    cdef int32_t move[MOST_PEGS]
    cdef uint32_t mark
    cdef key_t key = 0
    find_profile(codes, position, &profile)
    rank(profile.marks, places, image)
    # Places with equal marks now have an order, which may tell more of the symbols apart.
    for symbol in range(symbols):
        mark = 0
        for place in range(places):
            mark += scramble(MOST_POINTS * profile.counts[place * symbols + symbol] + image[place])
        profile.marks[places + symbol] = mark
    rank(profile.marks + places, symbols, image + places)
    tabulate_move(codes, image, move)
    for i in range(position.size):
        key ^= codes.keys[moved(move, pegs_of(codes, codes.of_answer, position.answers[i]), places)]
    return key


cdef inline void rank(const uint32_t* marks, int count, uint8_t* ranks) noexcept nogil:
    """Number the marks from the lowest up. Equal ones keep their order."""
    cdef int below, i, j
    for i in range(count):
        below = 0
        for j in range(i):
            below += marks[j] <= marks[i]
        for j in range(i + 1, count):
            below += marks[j] < marks[i]
        ranks[i] = below
