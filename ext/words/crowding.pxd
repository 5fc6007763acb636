"""Passing over guesses without pricing them one by one, where answers have masses.

Every answer but the first of its group, which is a heaviest, is crowded: `price` makes it wait a
turn. The kernel finds the crowded mass of many guesses at once. It rounds down to 16 bits, so only
guesses that `price` would drop are dropped.
"""

from libc.stdint cimport uint16_t

from kernels.kernels cimport WEIGHED, Hit
from search.costs cimport INFINITE, cost_t, units_to_reach
from search.levels cimport Level
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, new_rule
from words.scan cimport Scanner


cdef enum:
    MOST_WEIGHT = 0xFFFF

cdef struct Crowding:
    Context* context
    Scanner* scanner
    Rule* rule
    cost_t uncrowded  # the cost if every answer were won next
    cost_t unit  # what each unit of crowded weight adds to that
    uint16_t weights[WEIGHED]


cdef inline Crowding* new_crowding(Context* context, Scanner* scanner) except NULL:
    cdef Crowding* crowding = <Crowding*>allocate(context, 1, sizeof(Crowding))
    crowding.context, crowding.scanner = context, scanner
    crowding.rule = new_rule(context, "crowding")
    return crowding


cdef inline void start_weighing(Crowding* crowding, cost_t total, cost_t beta) noexcept nogil:
    """For a scan that has just started, in a position that goes by mass. `total` is its mass."""
    cdef Scanner* scanner = crowding.scanner
    cdef const cost_t* masses = crowding.context.game.masses
    cdef const uint16_t* answers = scanner.position.answers
    cdef const Level* level = &crowding.context.levels[scanner.position.depth]
    cdef cost_t rest = total - masses[answers[0]]  # the heaviest is never crowded
    cdef int shift = 0, i
    if not (crowding.rule.on and level[1].floor < level[2].floor < INFINITE and rest):
        return
    while rest >> shift > <cost_t>MOST_WEIGHT:
        shift += 1
    for i in range(1, min(scanner.position.size, <int>WEIGHED)):
        crowding.weights[i] = <uint16_t>(masses[answers[i]] >> shift)
    crowding.uncrowded = level[1].floor * total
    crowding.unit = (level[2].floor - level[1].floor) << shift
    scanner.weights = crowding.weights
    lower_cutoff(crowding, beta)


cdef inline void lower_cutoff(Crowding* crowding, cost_t beta) noexcept nogil:
    """Work out how crowded a guess that is no candidate must be, to cost `beta` or more."""
    cdef cost_t units
    if crowding.scanner.weights:
        units = units_to_reach(beta, crowding.uncrowded, crowding.unit)
        crowding.scanner.too_crowded = <int>min(units, <cost_t>MOST_WEIGHT + 1)


cdef inline bint is_too_crowded(Crowding* crowding, Hit hit) noexcept nogil:
    cdef const Scanner* scanner = crowding.scanner
    return scanner.weights != NULL and fires(
        crowding.rule, hit.crowded >= scanner.too_crowded and not scanner.is_candidate[hit.lane]
    )
