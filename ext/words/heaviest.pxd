"""The one-step cost of a single guess, where answers have masses.

The number of its groups says little then, as it matters which answers share one. The guess wins
only itself, and the next guess in each group at best wins the heaviest answer there.
"""

from libc.stdint cimport uint16_t, uint64_t

from search.costs cimport INFINITE, charge, cost_t, plus, units_to_reach
from search.levels cimport Level
from search.rules cimport Rule
from words.capacity cimport mass_between
from words.context cimport Context, allocate, new_rule
from words.game cimport Game
from words.position cimport Position, is_candidate
from words.tally cimport Column, column_of, label_in


cdef struct Priced:
    cost_t cost  # no tree that opens with the guess costs less
    int groups

cdef struct Heaviest:
    Context* context
    Rule* rule
    uint64_t prices  # how many have been worked out
    uint64_t* seen_by  # by label: the number of the last price that met it


cdef inline Heaviest* new_heaviest(Context* context) except NULL:
    cdef Heaviest* heaviest = <Heaviest*>allocate(context, 1, sizeof(Heaviest))
    heaviest.context, heaviest.rule = context, new_rule(context, "heaviest")
    heaviest.seen_by = <uint64_t*>allocate(context, context.game.most_groups, 8)
    return heaviest


cdef inline bint goes_by_mass(const Heaviest* heaviest, const Position* position) noexcept nogil:
    cdef const Context* context = heaviest.context
    return context.game.masses != NULL and heaviest.rule.on and position.depth + 2 <= context.last


cdef inline Priced price(
    Heaviest* heaviest, const Position* position, cost_t total, int guess, cost_t beta
) noexcept nogil:
    """`total` is the position's mass. It stops at `beta`, and `groups` may then be too high."""
    cdef const Game* game = heaviest.context.game
    cdef const Level* level = &heaviest.context.levels[position.depth]
    cdef Column column = column_of(game, position, guess)
    cdef const uint16_t* answers = position.answers
    cdef const cost_t* masses = game.masses
    cdef uint64_t* seen_by = heaviest.seen_by
    cdef uint64_t mark = heaviest.prices + 1
    cdef int size = position.size, wins = is_candidate(game, position, guess), groups = size, i = 0
    cdef int label
    cdef bint repeats
    cdef cost_t won = masses[game.answer_of[guess]] if wins else 0, late = 0, too_late = INFINITE
    cdef cost_t cost = charge(level[0].floor, won) if wins else 0, if_none_late
    if level[1].floor < level[2].floor < INFINITE and beta < INFINITE:
        if_none_late = cost + level[1].floor * (total - won)
        too_late = units_to_reach(beta, if_none_late, level[2].floor - level[1].floor)
    while i < size and late < too_late:  # the heaviest of a group comes first
        label = label_in(column, answers[i])
        repeats = seen_by[label] == mark
        seen_by[label] = mark
        groups -= repeats
        late += masses[answers[i]] & -<cost_t>repeats
        i += 1
    heaviest.prices = mark
    heaviest.context.work += 20 + 2 * i
    if groups > wins:
        cost = plus(cost, charge(level[1].floor, total - late - won))
    if groups < size:
        cost = plus(cost, charge(level[2].floor, late))
    return Priced(cost, groups)


cdef inline Priced price_candidates(Heaviest* heaviest, Position* position) noexcept nogil:
    """The cheapest candidate, which becomes the hint. Light ones are often not worth a look."""
    cdef const Game* game = heaviest.context.game
    cdef const Level* level = &heaviest.context.levels[position.depth]
    cdef int most = min(position.size, <int>position.known.most), guess, i
    cdef cost_t early = mass_between(game, position, 0, most), mass
    cdef cost_t late = mass_between(game, position, most, position.size)
    cdef Priced best = Priced(INFINITE, 0), priced
    for i in range(position.size):
        mass = game.masses[position.answers[i]]
        if level[2].floor < INFINITE and best.cost <= (
            level[0].floor * mass + level[1].floor * (early - mass) + level[2].floor * late
        ):
            heaviest.rule.fired += 1
            break
        guess = game.guess_of[position.answers[i]]
        priced = price(heaviest, position, early + late, guess, best.cost)
        if priced.cost < best.cost:
            best, position.known.hint = priced, guess
    return best
