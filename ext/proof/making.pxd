"""Making new cores in the groups of one guess, largest group first.

The first round takes a part of each group, which many other guesses leave whole too. The second
takes the groups as they are. How large a part must be for each shortfall is learnt on the way.
"""

from libc.stdint cimport uint16_t, uint64_t

from proof.gains cimport Cores, add_core, gain_of, shortfall_of
from proof.shrinking cimport Letters, new_letters, shrink
from words.context cimport Context, allocate
from words.position cimport Position
from words.tally cimport (
    Tally, clear_tally, new_tally, pick_out, put_largest_first, size_of, tally_replies,
)


cdef enum:
    MOST_WANTED = 64  # the largest shortfall that a part is chosen for
    LARGEST_CORE = 255  # that the verifier takes
    FINE = 16  # steps to an answer, in the sizes that are learnt

cdef struct Maker:
    Cores* cores
    const Letters* letters
    Tally* tally
    uint16_t* part
    int sizes[MOST_WANTED + 1]  # by shortfall
    const Position* position
    int groups  # that are large enough to have a shortfall
    int turn  # counts through the groups twice


cdef inline Maker* new_maker(Context* context, Cores* cores, letters) except NULL:
    cdef Maker* maker = <Maker*>allocate(context, 1, sizeof(Maker))
    cdef int wanted
    maker.cores, maker.letters = cores, new_letters(context, letters)
    maker.tally = new_tally(context)
    maker.part = <uint16_t*>allocate(context, context.game.answers + 1, 2)
    for wanted in range(MOST_WANTED + 1):
        maker.sizes[wanted] = FINE * (2 * wanted + 8)
    return maker


cdef inline void start_making(Maker* maker, const Position* position, int guess) noexcept:
    tally_replies(maker.tally, position, guess)
    maker.position, maker.groups, maker.turn = position, put_largest_first(maker.tally, 2), -1


cdef inline void end_making(Maker* maker) noexcept:
    clear_tally(maker.tally)


cdef inline int next_group(Maker* maker) noexcept:
    """Its reply, or -1 after the second round."""
    maker.turn += 1
    return maker.tally.distinct[maker.turn % maker.groups] if maker.turn < 2 * maker.groups else -1


cdef inline int make_core(Maker* maker, uint64_t before, uint64_t lacking) except -2:
    """The number of a new core in this group that gains more than `before`, or else -1."""
    cdef Cores* cores = maker.cores
    cdef int group = maker.turn % maker.groups, wanted = 0, shortfall
    cdef Position part
    if cores.count == cores.room:
        return -1
    if maker.turn < maker.groups:
        wanted = min((before + lacking - 1) // cores.grain + 1, <uint64_t>MOST_WANTED)
        while wanted and maker.sizes[wanted] > FINE * size_of(maker.tally, group):
            wanted -= 1
        if <uint64_t>wanted <= before // cores.grain:
            return -1
    part.answers, part.size = maker.part, pick_out(maker.tally, maker.position, group, maker.part)
    if wanted:
        part.size = shrink(maker.letters, maker.part, part.size, maker.sizes[wanted] // FINE)
    part.size = min(part.size, <int>LARGEST_CORE)
    shortfall = shortfall_of(cores, &part)
    if wanted:
        maker.sizes[wanted] += 1 if shortfall < wanted else -1  # so half of them succeed
        maker.sizes[wanted] = max(maker.sizes[wanted], FINE * (wanted + 2))
    cdef uint64_t gain = gain_of(cores, &part, shortfall)
    return add_core(cores, &part, gain) if gain > before else -1
