"""The best of a few candidates, by the one-step bound. It is often the best guess of all."""

from libc.stdint cimport uint32_t

from kernels.kernels cimport Candidates
from search.bitsets cimport lowest_bit
from search.costs cimport INFINITE, cost_t
from words.capacity cimport Capacity, capacity_bound, mass_between
from words.context cimport Context
from words.game cimport Game
from words.heaviest cimport Heaviest, cost_in_turns, goes_by_mass
from words.position cimport Position


cdef struct Candidate:
    int guess
    int groups
    cost_t cost  # no tree that opens with any of the candidates costs less


cdef inline Candidate best_candidate(
    Capacity* capacity, Heaviest* heaviest, const Position* position
) noexcept nogil:
    """The first of the best, in a position that has no more than FEW."""
    cdef const Game* game = capacity.context.game
    cdef Candidates played
    cdef int best = 0, i
    played.size, played.wide = position.size, game.wide
    for i in range(position.size):
        played.rows[i] = game.replies + position.answers[i] * game.stride
        played.columns[i] = game.guess_of[position.answers[i]]
    game.kernels.play_candidates(&played)
    capacity.context.work += 40 + 2 * position.size * position.size
    if goes_by_mass(heaviest, position.depth):
        return cheapest_candidate(heaviest, position, &played)
    for i in range(position.size):
        best = i if played.groups[i] > played.groups[best] else best
    cdef int groups = played.groups[best]
    return Candidate(played.columns[best], groups, capacity_bound(capacity, position, True, groups))


cdef inline Candidate cheapest_candidate(
    Heaviest* heaviest, const Position* position, const Candidates* played
) noexcept nogil:
    cdef const Context* context = heaviest.context
    cdef cost_t total = mass_between(context.game, position, 0, position.size), late, cost
    cdef Candidate best = Candidate(played.columns[0], played.groups[0], INFINITE)
    cdef uint32_t repeats
    cdef int i
    for i in range(position.size):
        late, repeats = 0, played.repeats[i]
        while repeats:
            late += context.game.masses[position.answers[lowest_bit(repeats)]]
            repeats &= repeats - 1
        cost = cost_in_turns(context, position, total, position.answers[i], played.groups[i], late)
        if cost < best.cost:
            best = Candidate(played.columns[i], played.groups[i], cost)
    heaviest.rule.fired += 1
    return best
