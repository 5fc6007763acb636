"""Which groups of a guess to bound by cores, and how far. Neither choice changes a result.

A small part of a group's true shortfall is quick to prove, and the whole of it is slow. So the
shortfall of each large group is forecast, and all are asked for the same fraction of their
forecasts: just enough to reach beta together. In hard and strict mode the forecasts are poor, and
the cutoffs of shares.pxd do better.
"""

from libc.math cimport ceil

from search.costs cimport INFINITE, charge, cost_t, plus
from search.knowledge cimport CORES_TRIED
from search.memo cimport Memo
from words.context cimport Context, allocate
from words.cores.cores cimport Cores, bound_by_cores, gap_of, is_flat
from words.cores.forecast cimport Forecaster, forecast, new_forecaster
from words.legality cimport keeps_facts
from words.position cimport Position, Split, remember
from words.stages cimport refuting


cdef enum:
    MOST_ASKED = 64  # groups that get a forecast. Those after them are too small to give much
    LEAST_PART = 10  # below a tenth of its forecast, a group's proof gets no quicker
    HOPELESS = 2  # nothing is asked if the guess needs more than this many times all the forecasts
    MARGIN = 2  # answers by which the forecasts may be out, however small they are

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

    # 1. Forecast only as many groups as are needed, since each takes work however little it gives.
    while count < min(groups.count, <int>MOST_ASKED) and expected < LEAST_PART * missing:
        group = &groups.groups[count]
        forecasts[count] = 0
        if gap_of(asker.cores, group) and group.known.stage < CORES_TRIED:
            forecasts[count] = forecast(asker.forecaster, group)
        expected += forecasts[count]
        count += 1
    if missing > HOPELESS * expected + MARGIN:
        return

    # 2. Ask each for its part, the most promising first.
    part = max(1.0 / LEAST_PART, min(1, (missing + MARGIN) / max(expected, 1)))
    while groups.total < beta:
        best = 0
        for i in range(count):
            if forecasts[i] > forecasts[best]:
                best = i
        if count == 0 or forecasts[best] == 0:
            break
        ask_group(asker, groups, &groups.groups[best], beta, <int>ceil(part * forecasts[best]))
        forecasts[best] = 0

    # 3. If that was not enough, ask each group for all that it could plausibly give.
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and is_flat(asker.cores, group.depth, group, beta - groups.total):
            ask_group(asker, groups, group, beta, group.size // 2)


cdef inline void ask_group(
    Asker* asker, Split* groups, Position* group, cost_t beta, int shortfall
) noexcept nogil:
    """Try to raise a group's bound by this many gaps, but no further than refutes the guess."""
    cdef cost_t before = group.known.bound, gap = gap_of(asker.cores, group), target
    if gap and group.known.stage < CORES_TRIED and not asker.context.halted:
        target = min(refuting(groups, group, beta), plus(before, charge(gap, shortfall)))
        bound_by_cores(asker.cores, group, target)
        remember(asker.memo, group)
        groups.total = plus(groups.total, group.known.bound - before)
