"""What every technique of one thread's search is given: the table, the weights and the limits.

A technique keeps its state in a struct of its own, which its `new_...` function makes from the
context's arena. If it prunes, it also asks the context for a `Rule`, which is its switch.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from search.arena cimport Arena, reserve
from search.costs cimport INFINITE, cost_t, to_cost
from search.keys cimport key_t
from search.levels cimport Level, new_levels
from search.limits cimport NO_BUDGET, is_over
from search.rules cimport Rule, Rules, add_rule
from tables.table cimport Table


cdef enum:
    TOTAL_CHANCE = 1 << 30  # with 1 more for each row of no mass, chances add up to under 2**31

cdef struct Part:  # a row, or those of its cases that give the outcomes so far
    cost_t mass
    key_t key  # of the row, and of the values that its cells have lost
    uint32_t chance  # the mass again, roughly, for choosing what to try first
    uint16_t row
    uint16_t kind  # its class

cdef struct Context:
    const Table* table
    Part* parts  # the whole rows, and then room for what the test at each depth makes of them
    Level* levels
    int last  # the depth at which the tests have run out
    # If that limit is not the user's, no test is done from this depth on, where a bound could feel
    # it. The search halts for good instead, so all that it proves holds with no limit at all.
    int too_deep
    bint went_too_deep
    cost_t toll  # what a row of mass 1 pays for each unit of a test's extra cost
    bint rising  # the weights never fall
    # Using up a turn on a test that splits nothing can pay if weights fall, or if a loss is
    # cheaper than the tolls of the other tests.
    bint delay_never_pays
    # A share of a mass may have to be rounded down. Every cost is then still a lower bound on the
    # true one, but a bound may be a hair above the rounded cost of a tree.
    bint rounds
    int* stop
    bint halted  # once set, results mean nothing and none is remembered
    uint64_t work  # roughly in nanoseconds, but the same on every machine
    uint64_t budget
    uint64_t nodes
    Rules rules
    Arena arena


cdef inline int set_up(
    Context* context, const Table* table, tuple weights, variant, toll, masses, int* stop
) except -1:
    """Fill in a context that is all zeros."""
    context.table, context.stop, context.budget = table, stop, NO_BUDGET
    context.last, context.toll = len(weights) - 1, to_cost(toll)
    context.levels = new_levels(&context.arena, weights, variant)
    context.rising = list(weights) == sorted(weights)
    cdef bint may_lose = context.levels[context.last].weight < INFINITE
    context.delay_never_pays = context.rising and not (context.toll and may_lose)

    cdef int row
    context.parts = <Part*>allocate(context, first_new_part(context, len(weights)), sizeof(Part))
    total = max(1, sum(masses))
    for row, mass in enumerate(masses):
        chance = max(1, mass * TOTAL_CHANCE // total)
        context.parts[row] = Part(
            to_cost(mass), table.row_keys[row], chance, row, table.classes[row]
        )
    return 0


cdef inline size_t first_new_part(const Context* context, int depth) noexcept nogil:
    """Where a test at this depth puts the parts that it makes: at most two of a row."""
    return context.table.rows + <size_t>depth * 2 * context.table.most_uncertain


cdef inline void* allocate(Context* context, size_t count, size_t each) except NULL:
    return reserve(&context.arena, count, each)


cdef inline Rule* new_rule(Context* context, const char* name, bint holds=True) except NULL:
    return add_rule(&context.rules, name, holds)


cdef inline cost_t toll_of(const Context* context, int test) noexcept nogil:
    """What a row of mass 1 pays for meeting a test, on top of the weights."""
    return context.toll * context.table.extras[test]


cdef inline bint must_halt(Context* context) noexcept nogil:
    if is_over(context.work, context.budget, context.stop) or context.went_too_deep:
        context.halted = True
    return context.halted
