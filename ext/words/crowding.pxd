"""Passing over guesses without pricing them one by one, where answers have masses.

Every answer but the first of its group, which is a heaviest, is crowded: `price` makes it wait a
turn. The kernel finds the crowded mass of many guesses at once. It rounds down to 16 bits, so only
guesses that `price` would drop are dropped.
"""

from libc.stdint cimport uint16_t

from kernels.kernels cimport Hit
from search.costs cimport INFINITE, cost_t, units_to_reach
from search.levels cimport Level
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, new_rule
from words.game cimport Game
from words.scan cimport Scanner


cdef enum:
    MOST_WEIGHT = 0xFFFF
    # A candidate can be more crowded than another guess, as it wins itself. The kernel goes on long
    # enough for all but the heaviest one in this many. Those are priced one by one.
    HEAVY_CANDIDATES = 16

cdef struct Crowding:
    Context* context
    Scanner* scanner
    Rule* rule
    cost_t uncrowded  # the cost if every answer were won next
    cost_t unit  # what each unit of crowded weight adds to that
    cost_t saving  # what a candidate takes off it, for each unit of its own mass
    cost_t beta
    int too_crowded  # for a guess that is no candidate
    int allowance  # how much more is too crowded for a light candidate
    uint16_t* weights


cdef inline Crowding* new_crowding(Context* context, Scanner* scanner) except NULL:
    cdef Crowding* crowding = <Crowding*>allocate(context, 1, sizeof(Crowding))
    crowding.context, crowding.scanner = context, scanner
    crowding.rule = new_rule(context, "crowding", not context.game.wide)
    crowding.weights = <uint16_t*>allocate(context, context.game.answers, 2)
    return crowding


cdef inline void start_weighing(Crowding* crowding, cost_t total, cost_t beta) noexcept nogil:
    """For a scan that has just started, in a position that goes by mass. `total` is its mass."""
    cdef Scanner* scanner = crowding.scanner
    cdef const cost_t* masses = crowding.context.game.masses
    cdef const uint16_t* answers = scanner.position.answers
    cdef const Level* level = &crowding.context.levels[scanner.position.depth]
    cdef cost_t rest = total - masses[answers[0]]  # the heaviest is never crowded
    cdef int size = scanner.position.size, shift = 0, i
    if not (crowding.rule.on and level[1].floor < level[2].floor < INFINITE and rest):
        return
    while rest >> shift > <cost_t>MOST_WEIGHT:
        shift += 1
    for i in range(1, size):
        crowding.weights[i] = <uint16_t>(masses[answers[i]] >> shift)
    crowding.uncrowded = level[1].floor * total
    crowding.unit = (level[2].floor - level[1].floor) << shift
    crowding.saving = level[1].floor - level[0].floor
    crowding.allowance = in_weight(
        crowding, crowding.saving * masses[answers[size // HEAVY_CANDIDATES]], 0
    )
    scanner.weights = crowding.weights
    lower_cutoff(crowding, beta)


cdef inline int in_weight(const Crowding* crowding, cost_t beta, cost_t cost) noexcept nogil:
    """The crowded weight that takes `cost` to `beta`, or else more than there can be."""
    return <int>min(units_to_reach(beta, cost, crowding.unit), <cost_t>MOST_WEIGHT + 1)


cdef inline void lower_cutoff(Crowding* crowding, cost_t beta) noexcept nogil:
    """Work out how crowded a guess must be, to cost `beta` or more."""
    if crowding.scanner.weights:
        crowding.beta, crowding.too_crowded = beta, in_weight(crowding, beta, crowding.uncrowded)
        crowding.scanner.too_crowded = crowding.too_crowded + crowding.allowance


cdef inline bint is_too_crowded(Crowding* crowding, Hit hit) noexcept nogil:
    cdef const Game* game = crowding.context.game
    if crowding.scanner.weights == NULL or hit.crowded < crowding.too_crowded:
        return False
    if not crowding.scanner.is_candidate[hit.lane]:
        return fires(crowding.rule, True)
    cdef cost_t saved = crowding.saving * game.masses[game.answer_of[hit.lane]]
    return fires(
        crowding.rule, crowding.uncrowded - saved + crowding.unit * hit.crowded >= crowding.beta
    )
