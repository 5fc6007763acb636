"""How often each peg occurs in a position, and what follows for its places and symbols.

A move that maps one position onto another also maps these counts onto each other. So they say
which moves are worth trying. No result rests on them.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from words.pegs.codes cimport MOST_PEGS, MOST_POINTS, Codes, pegs_of
from words.position cimport Position


cdef struct Profile:
    uint16_t counts[MOST_PEGS]  # by peg
    # For each place and then each symbol, a hash of its counts that does not depend on their order.
    uint32_t marks[MOST_POINTS]


cdef inline void find_profile(
    const Codes* codes, const Position* position, Profile* profile
) noexcept nogil:
    cdef int places = codes.places, symbols = codes.symbols, place, symbol, i
    cdef const uint8_t* pegs
    cdef uint32_t mark
    memset(profile.counts, 0, 2 * places * symbols)
    for i in range(position.size):
        pegs = pegs_of(codes, codes.of_answer, position.answers[i])
        for place in range(places):
            profile.counts[pegs[place]] += 1
    for place in range(places):
        mark = 0
        for symbol in range(symbols):
            mark += scramble(profile.counts[place * symbols + symbol])
        profile.marks[place] = mark
    for symbol in range(symbols):
        mark = 0
        for place in range(places):
            mark += scramble(profile.counts[place * symbols + symbol] + profile.marks[place])
        profile.marks[places + symbol] = mark
    for place in range(places):
        mark = 0
        for symbol in range(symbols):
            mark += scramble(
                profile.counts[place * symbols + symbol] + profile.marks[places + symbol]
            )
        profile.marks[place] = mark


cdef inline uint32_t scramble(uint32_t number) noexcept nogil:
    number *= 0x9E3779B1U  # 2**32 over the golden ratio, which spreads small numbers well
    return (number ^ number >> 15) * number
