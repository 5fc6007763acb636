"""The cost of a guess if every answer were won within three guesses. Cores add to it."""

from search.costs cimport INFINITE, charge, cost_t, plus
from search.levels cimport Level
from words.capacity cimport mass_between
from words.context cimport Context
from words.position cimport Position


cdef inline cost_t hopeful_cost(
    const Context* context, const Position* position, int score
) noexcept nogil:
    """A lower bound on the cost of every guess whose score is at most `score`.

    A guess's score is its number of groups, plus 1 if it is a candidate.
    """
    return min(
        cost_in_three(context, position, True, max(1, score - 1)),
        cost_in_three(context, position, False, min(score, position.size)),
    )


cdef inline cost_t cost_in_three(
    const Context* context, const Position* position, bint wins, int groups
) noexcept nogil:
    """The cost of a guess with this many groups, if every answer were won within three guesses."""
    cdef const Level* level = &context.levels[position.depth]
    return (
        level[0].floor * mass_between(context.game, position, 0, wins)
        + level[1].floor * mass_between(context.game, position, wins, groups)
        + level[2].floor * mass_between(context.game, position, groups, position.size)
    )


cdef inline int needed(
    const Position* position, cost_t cost, cost_t gap, cost_t beta
) noexcept nogil:
    """The shortfall that takes a cost to beta, or the position's size if that is out of reach."""
    if cost >= beta:
        return 0
    return 1 if gap == INFINITE else min((beta - cost - 1) // gap + 1, <cost_t>position.size)


cdef inline cost_t with_shortfall(cost_t cost, cost_t gap, int shortfall) noexcept nogil:
    return plus(cost, charge(gap, shortfall)) if shortfall else cost
