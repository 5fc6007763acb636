"""Bounding a small position in hard mode, by cores that are counted from its table of confusions.

The guesses are taken in order of falling groups, so each needs no more of a shortfall than the one
before. The cores that refute one are therefore enough for every later one that leaves them whole.
A guess that falls short may lower the best bound, and the need with it, so its cores can serve too.
"""

from libc.stdint cimport uint64_t

from kernels.kernels cimport Trial
from search.bitsets cimport lowest_bit
from search.costs cimport cost_t
from search.knowledge cimport NO_HINT
from search.levels cimport Level
from words.context cimport must_halt
from words.cores.confusions cimport Confuser, count_shortfall, making_groups, tabulate
from words.cores.hopeful cimport cost_in_three, needed, with_shortfall
from words.game cimport mass_of
from words.position cimport Position


cdef struct Cheapest:
    cost_t bound
    int guess  # that has that bound, or NO_HINT if it is the cutoff


cdef inline Cheapest bound_by_table(
    Confuser* confuser, const Position* position, const uint64_t* legal, cost_t gap, cost_t beta
) noexcept nogil:
    """The least bound of a legal guess, if that is below beta."""
    cdef uint64_t* open_guesses = confuser.open_guesses
    cdef Cheapest best = Cheapest(beta, NO_HINT)
    cdef cost_t hopeful, bound
    cdef uint64_t band
    cdef Trial trial
    cdef int groups, need, place, word, i
    tabulate(confuser, position, legal)
    for groups in range(min(position.size, <int>position.known.most), 0, -1):
        hopeful = cost_in_three(confuser.context, position, True, groups)
        need = needed(position, hopeful, gap, best.bound)
        for word in range(confuser.table.length if need else 0):
            band = making_groups(&confuser.table, groups, word) if open_guesses[word] else 0
            while need and band & open_guesses[word] and not must_halt(confuser.context):
                place = 64 * word + lowest_bit(band & open_guesses[word])
                band &= ~(<uint64_t>1 << place % 64)
                trial = count_shortfall(confuser, place, need)
                if trial.shortfall < need:
                    bound = bound_of(confuser, position, place, groups, gap, &trial)
                    if bound < best.bound:
                        best = Cheapest(bound, confuser.listed[place])
                        need = needed(position, hopeful, gap, bound)
                for i in range(confuser.table.length if trial.shortfall >= need else 0):
                    open_guesses[i] &= ~confuser.whole[i]
    return best


cdef inline cost_t bound_of(
    const Confuser* confuser, const Position* position, int place, int groups, cost_t gap,
    const Trial* trial,
) noexcept nogil:
    """A lower bound on the cost of a guess whose groups have all been counted.

    An *outsider* is a guess that is none of a group's own answers. If only outsiders split a group
    best, the next guess either is one and wins nothing, or adds to the shortfall, which costs more.
    """
    cdef const Level* level = &confuser.context.levels[position.depth]
    cdef cost_t lightest = mass_of(confuser.context.game, position.answers[position.size - 1])
    cdef cost_t cost = cost_in_three(confuser.context, position, place < position.size, groups)
    cost += (level[2].floor - level[1].floor) * lightest * trial.outsiders
    return with_shortfall(cost, gap, trial.shortfall)
