"""The one-step cost of a single guess, where answers have masses.

The number of its groups says little then, as it matters which answers share one. The guess wins
only itself, and the next guess in each group at best wins the heaviest answer there.
"""

from libc.stdint cimport uint16_t, uint64_t

from search.costs cimport charge, cost_t, plus
from search.levels cimport Level
from search.rules cimport Rule
from words.context cimport Context, allocate, new_rule
from words.game cimport Game
from words.position cimport Position, is_candidate
from words.tally cimport Tally, new_tally, read_labels


cdef struct Heaviest:
    Context* context
    Rule* rule
    Tally* tally  # only for its labels
    uint64_t prices  # how many have been worked out
    uint64_t* seen_by  # by label: the number of the last price that met it


cdef inline Heaviest* new_heaviest(Context* context) except NULL:
    cdef Heaviest* heaviest = <Heaviest*>allocate(context, 1, sizeof(Heaviest))
    heaviest.context, heaviest.rule = context, new_rule(context, "heaviest")
    heaviest.tally = new_tally(context)
    heaviest.seen_by = <uint64_t*>allocate(context, context.game.most_groups, 8)
    return heaviest


cdef inline bint goes_by_mass(const Heaviest* heaviest, int depth) noexcept nogil:
    cdef const Context* context = heaviest.context
    return context.game.masses != NULL and heaviest.rule.on and depth + 2 <= context.last


cdef inline cost_t price(
    Heaviest* heaviest, const Position* position, cost_t total, int guess
) noexcept nogil:
    """No tree that opens with the guess costs less. `total` is the position's mass."""
    read_labels(heaviest.tally, position, guess)
    return price_of_labels(heaviest, position, total, guess, heaviest.tally.labels)


cdef inline cost_t price_of_labels(
    Heaviest* heaviest, const Position* position, cost_t total, int guess, const uint16_t* labels
) noexcept nogil:
    """The same as `price`, given each candidate's reply."""
    cdef const Game* game = heaviest.context.game
    cdef const uint16_t* answers = position.answers
    cdef const cost_t* masses = game.masses
    cdef uint64_t* seen_by = heaviest.seen_by
    cdef uint64_t mark = heaviest.prices + 1
    cdef int size = position.size, groups = size, label, following = labels[0], i
    cdef bint repeats
    cdef cost_t late = 0
    for i in range(size):  # the heaviest of a group comes first
        label, following = following, labels[i + 1]
        repeats = seen_by[label] == mark
        seen_by[label] = mark
        groups -= repeats
        late += masses[answers[i]] & -<cost_t>repeats
    heaviest.prices = mark
    heaviest.rule.fired += 1
    heaviest.context.work += 20 + 2 * size
    cdef int won = game.answer_of[guess] if is_candidate(game, position, guess) else -1
    return cost_in_turns(heaviest.context, position, total, won, groups, late)


cdef inline cost_t cost_in_turns(
    const Context* context, const Position* position, cost_t total, int won, int groups, cost_t late
) noexcept nogil:
    """If the guess wins the answer `won` (or -1), and `late` is the mass that is crowded."""
    cdef const Level* level = &context.levels[position.depth]
    cdef cost_t first = context.game.masses[won] if won >= 0 else 0
    cdef cost_t cost = charge(level[0].floor, first) if won >= 0 else 0
    if groups > (won >= 0):
        cost = plus(cost, charge(level[1].floor, total - late - first))
    if groups < position.size:
        cost = plus(cost, charge(level[2].floor, late))
    return cost
