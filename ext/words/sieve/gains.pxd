"""How much a group's bound is likely to gain from being counted. It only chooses what to count.

The sieve takes just enough of a guess's groups to refute it. With too few the guess needs another
round, and more are wasted. A first estimate comes from the group's size. It is then scaled by what
groups of about that size have really gained so far, so that it suits any game.
"""

from libc.math cimport sqrt

from search.bitsets cimport highest_bit
from search.costs cimport cost_t
from search.levels cimport Level
from words.context cimport Context, allocate
from words.position cimport Position


cdef enum:
    SIZE_CLASSES = 32  # each about 1.4 times as large as the one before
    REMEMBERED = 1024  # groups of a class, roughly. Older ones fade

cdef extern from *:
    # Below the openers' groups, a round seldom fills more than a few batches. One more round then
    # costs more than some spare groups do, so only this much of a likely gain is counted on.
    const double CAUTION "0.8"

cdef struct Record:  # of one class of sizes at one depth
    double estimated
    double gained

cdef struct Gains:
    Context* context
    Record* records


cdef inline Gains* new_gains(Context* context) except NULL:
    cdef Gains* gains = <Gains*>allocate(context, 1, sizeof(Gains))
    gains.context = context
    gains.records = <Record*>allocate(context, (context.last + 1) * SIZE_CLASSES, sizeof(Record))
    return gains


cdef inline double first_estimate(
    const Position* position, const Position* group, cost_t mass
) noexcept nogil:
    """The mass that a count will show to be crowded, beyond what the size bound has.

    The most groups that a guess makes of a set grow roughly as the 3/8th power of the set's size,
    and more slowly as they come near that size.
    """
    cdef double size = group.size, root = sqrt(sqrt(size / position.size))
    cdef double groups = 1 / (1 / size + 1 / (position.known.most * root * sqrt(root)))
    return <double>mass * (min(size, <double>position.known.most) - groups) / size


cdef inline Record* record_for(const Gains* gains, const Position* group) noexcept nogil:
    cdef unsigned size = group.size
    return &gains.records[group.depth * SIZE_CLASSES + highest_bit(size * size)]


cdef inline double likely_gain(
    const Gains* gains, const Position* group, double estimate
) noexcept nogil:
    cdef const Record* record = record_for(gains, group)
    cdef const Level* level = &gains.context.levels[group.depth]
    if group.depth > 1:
        estimate *= CAUTION
    if record.estimated > 0:
        return estimate * record.gained / record.estimated
    if group.depth + 2 > gains.context.last:
        return 0
    return estimate * <double>(level[2].floor - level[1].floor)


cdef inline void note_gain(
    Gains* gains, const Position* group, double estimate, cost_t gain
) noexcept nogil:
    cdef Record* record = record_for(gains, group)
    record.estimated += estimate - record.estimated / REMEMBERED
    record.gained += <double>gain - record.gained / REMEMBERED
