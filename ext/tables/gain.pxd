"""How much a test tells about the class, for what it costs. It orders tests, and bounds nothing.

The sums are whole numbers, so that every machine gets the same order.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from tables.classes cimport are_alike
from words.context cimport Context, allocate
from words.game cimport Game
from words.position cimport Position


cdef extern from * nogil:
    int leading_zeros "__builtin_clz"(uint32_t number)

cdef struct Gain:
    const Game* game
    uint32_t* by_class  # all 0 between uses


cdef inline Gain* new_gain(Context* context) except NULL:
    cdef Gain* gain = <Gain*>allocate(context, 1, sizeof(Gain))
    gain[0] = Gain(context.game, <uint32_t*>allocate(context, context.game.class_count, 4))
    return gain


cdef inline int64_t times_log(const Game* game, uint32_t number) noexcept nogil:
    """number * log2(number), in units of 2**-24, for a number from 1 to 2**31."""
    cdef int power = 31 - leading_zeros(number)
    cdef uint32_t fraction = number << (31 - power) << 1
    cdef const uint32_t* curve = game.log_curve + (fraction >> 24)
    cdef uint64_t between = <uint64_t>(curve[1] - curve[0]) * (fraction & 0xFFFFFF) >> 24
    return (<int64_t>number * power << 24) + ((curve[0] + between) << power)


cdef inline int64_t uncertainty(Gain* gain, const Position* rows) noexcept nogil:
    """The entropy of the rows' classes, times their chance."""
    cdef const Game* game = gain.game
    cdef uint32_t chance = game.chances[rows.answers[0]], total = 0
    cdef uint32_t* of_class
    cdef int64_t within = 0
    cdef int i
    if are_alike(game, rows):
        return times_log(game, chance * rows.size) - times_log(game, chance) * rows.size
    for i in range(rows.size):
        gain.by_class[game.classes[rows.answers[i]]] += game.chances[rows.answers[i]]
    for i in range(rows.size):
        of_class = &gain.by_class[game.classes[rows.answers[i]]]
        if of_class[0]:
            total, within = total + of_class[0], within + times_log(game, of_class[0])
            of_class[0] = 0
    return times_log(game, total) - within


cdef inline uint64_t place_in_order(const Game* game, int test, int64_t gained) noexcept nogil:
    """Lower for more gain at the test's price. Its low half is the test, which breaks ties."""
    cdef float ratio = <double>max(gained, 1) / game.prices[test]
    cdef uint32_t bits = 0  # positive floats are in the order of their bits
    memcpy(&bits, &ratio, 4)
    return <uint64_t><uint32_t>~bits << 32 | <uint32_t>test
