"""What every technique of one thread's search is given: the game, the weights and the limits.

A technique keeps its state in a struct of its own, which its `new_...` function makes from the
context's arena. If it prunes, it also asks the context for a `Rule`, which is its switch.
"""

from libc.stdint cimport uint64_t

from search.allowance cimport Allowance
from search.arena cimport Arena, reserve
from search.levels cimport Level, new_levels
from search.limits cimport NO_BUDGET, is_over
from search.rules cimport Rule, Rules, add_rule
from words.game cimport Game


cdef struct Context:
    const Game* game
    Level* levels
    int last  # the depth at which the guesses have run out
    bint rising
    int* stop
    bint halted  # once set, results mean nothing and none is remembered
    uint64_t work  # roughly in nanoseconds, but the same on every machine
    uint64_t budget
    uint64_t nodes
    Rules rules
    Arena arena
    Allowance* allowance  # or NULL if nothing may grow


cdef inline int set_up(Context* context, const Game* game, tuple weights, int* stop) except -1:
    """Fill in a context that is all zeros."""
    context.game, context.stop = game, stop
    context.last, context.rising = len(weights) - 1, list(weights) == sorted(weights)
    context.budget = NO_BUDGET
    context.levels = new_levels(&context.arena, weights, None)
    return 0


cdef inline void* allocate(Context* context, size_t count, size_t each) except NULL:
    return reserve(&context.arena, count, each)


cdef inline Rule* new_rule(Context* context, const char* name, bint holds=True) except NULL:
    return add_rule(&context.rules, name, holds)


cdef inline bint must_halt(Context* context) noexcept nogil:
    if is_over(context.work, context.budget, context.stop):
        context.halted = True
    return context.halted
