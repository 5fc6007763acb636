"""Which groups of a guess to bound by cores, and how far. Neither choice changes a result.

A small part of a group's true shortfall is quick to prove, and the whole of it is slow. So each
large group is asked for the same small part of its forecast, just enough to reach beta together.
Where guesses become illegal such forecasts are poor, and the usual shares do better.
"""

from libc.math cimport ceil

from search.context cimport Context, allocate
from search.costs cimport INFINITE, charge, cost_t, plus
from search.memo cimport Memo, remember
from search.position cimport CORES_TRIED, Position, Split
from words.cores.cores cimport Cores, bound_by_cores, gap_of, is_flat
from words.cores.forecast cimport Forecaster, forecast, new_forecaster
from words.legality cimport keeps_facts
from words.stages cimport refuting


cdef enum:
    MOST_ASKED = 64  # groups
    LEAST_PART = 10  # a group is asked for a tenth of its forecast, or more

cdef struct Asker:
    Context* context
    Cores* cores
    Memo* memo
    Forecaster* forecaster
    double forecasts[MOST_ASKED]


cdef inline Asker* new_asker(Context* context, Cores* cores, Memo* memo) except NULL:
    cdef Asker* asker = <Asker*>allocate(context, 1, sizeof(Asker))
    asker.context, asker.cores, asker.memo = context, cores, memo
    if cores.striker:
        asker.forecaster = new_forecaster(context, cores.striker.questions)
    return asker


cdef inline void ask_for_shortfalls(Asker* asker, Split* groups, cost_t beta) noexcept nogil:
    """Raise the bounds of the large groups, until their total reaches beta."""
    if groups.total >= beta or groups.count == 0 or keeps_facts(asker.context.game):
        return
    cdef Position* group = groups.groups
    cdef cost_t gap = gap_of(asker.cores, group)
    if gap == 0 or gap == INFINITE and not is_flat(
        asker.cores, group.depth, group, beta - groups.total
    ):
        return
    cdef double missing = 1 if gap == INFINITE else <double>(beta - groups.total) / <double>gap
    cdef double* forecasts = asker.forecasts
    cdef double expected = 0, part
    cdef int count = 0, best, i

    # 1. Find enough groups. Each costs some work, however little it is asked for.
    while count < min(groups.count, <int>MOST_ASKED) and expected < LEAST_PART * missing:
        group = &groups.groups[count]
        forecasts[count] = 0
        if gap_of(asker.cores, group) and group.known.stage < CORES_TRIED:
            forecasts[count] = forecast(asker.forecaster, group)
        expected += forecasts[count]
        count += 1
    if missing > 2 * expected + 2:
        return

    # 2. Ask each for its part, the most promising first.
    part = max(1.0 / LEAST_PART, min(1, (missing + 2) / max(expected, 1)))
    while groups.total < beta:
        best = 0
        for i in range(count):
            if forecasts[i] > forecasts[best]:
                best = i
        if count == 0 or forecasts[best] == 0:
            break
        ask_group(asker, groups, &groups.groups[best], beta, <int>ceil(part * forecasts[best]))
        forecasts[best] = 0

    # 3. If that was not enough, ask for all the rest.
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and is_flat(asker.cores, group.depth, group, beta - groups.total):
            ask_group(asker, groups, group, beta, group.size // 2)


cdef inline void ask_group(
    Asker* asker, Split* groups, Position* group, cost_t beta, int shortfall
) noexcept nogil:
    cdef cost_t before = group.known.bound, gap = gap_of(asker.cores, group), target
    if gap and group.known.stage < CORES_TRIED and not asker.context.halted:
        target = min(refuting(groups, group, beta), plus(before, charge(gap, shortfall)))
        bound_by_cores(asker.cores, group, target)
        remember(asker.memo, group)
        groups.total = plus(groups.total, group.known.bound - before)
