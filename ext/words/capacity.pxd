"""Lower bounds in a word game, from counting how many answers can be won how soon.

They charge each level's `floor`, so they hold for weights that fall, and they give the earliest
wins to the heaviest answers.
"""

from libc.stdint cimport uint64_t

from search.costs cimport INFINITE, charge, cost_t, plus
from search.knowledge cimport EXACT, NO_HINT, SIZED, Knowledge
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, new_rule
from words.game cimport Game
from words.position cimport Position


cdef struct Capacity:
    Context* context
    Rule* size_rule
    Rule* capacity_rule
    Knowledge** by_size  # [depth][size]: the last size bound, which equal masses can use again


cdef inline Capacity* new_capacity(Context* context) except NULL:
    cdef Capacity* capacity = <Capacity*>allocate(context, 1, sizeof(Capacity))
    cdef Knowledge** by_size = <Knowledge**>allocate(context, context.last + 1, sizeof(void*))
    for depth in range(context.last + 1):
        by_size[depth] = <Knowledge*>allocate(context, context.game.answers + 1, sizeof(Knowledge))
    capacity[0] = Capacity(
        context, new_rule(context, "size"), new_rule(context, "capacity"), by_size
    )
    return capacity


cdef inline cost_t mass_between(
    const Game* game, const Position* position, int first, int end
) noexcept nogil:
    cdef cost_t mass = 0
    cdef int i
    if game.masses == NULL:
        return end - first
    for i in range(first, end):
        mass += game.masses[position.answers[i]]
    return mass


cdef inline cost_t capacity_bound(
    const Capacity* capacity, const Position* position, bint wins, int groups
) noexcept nogil:
    """The least cost of a guess that makes `groups` groups, and is a candidate if `wins`.

    Each node of a tree wins one answer at most, and has a limited number of children.
    """
    cdef const Context* context = capacity.context
    cdef int size = position.size, depth = position.depth, won = 0, reach
    cdef uint64_t branching = max(1, min(<int>position.known.most, context.game.branching))
    cdef uint64_t nodes = wins
    cdef cost_t total = 0, mass
    if not fires(capacity.capacity_rule, branching < <uint64_t>size):
        branching = size
    while won < size:
        reach = size if depth == context.last else min(<uint64_t>size, won + nodes)
        if reach > won:
            mass = mass_between(context.game, position, won, reach)
            total = plus(total, charge(context.levels[depth].floor, mass))
        nodes = max(groups - wins, 1) if depth == position.depth else nodes * branching
        won = reach
        depth += 1
    return total


cdef inline void size_bound(const Capacity* capacity, Position* position) noexcept nogil:
    """The first bound of a position. A guess among one or two candidates meets it."""
    cdef const Context* context = capacity.context
    cdef int most = position.known.most if capacity.capacity_rule.on else position.size
    if position.depth == context.last:
        position.known.bound = capacity_bound(capacity, position, False, 1)
        position.known.stage = EXACT
    elif fires(capacity.size_rule, True):
        position.known.bound = min(
            capacity_bound(capacity, position, True, most),
            capacity_bound(capacity, position, False, most) if most < position.size else INFINITE,
        )
        if context.rising and (position.size <= 2 or position.depth + 1 == context.last):
            position.known.stage = EXACT


cdef inline void size_up(
    Capacity* capacity, const Position* position, Position* group
) noexcept nogil:
    """Give a new group of the position, whose size is set, its depth and its size bound."""
    cdef Knowledge* sized = &capacity.by_size[position.depth + 1][group.size]
    cdef int most = min(group.size, <int>position.known.most)
    group.depth = position.depth + 1
    if sized.most != most or capacity.context.game.masses:
        group.known = Knowledge(0, NO_HINT, most, SIZED)
        size_bound(capacity, group)
        sized[0] = group.known
    group.known = sized[0]
