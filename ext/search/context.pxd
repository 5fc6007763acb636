"""What every technique of one thread's search is given: the game, the weights and the limits.

A technique keeps its state in a struct of its own, which its `new_...` function makes from the
context's arena. If it prunes, it also asks the context for a `Rule`, which is its switch.
"""

from libc.stdint cimport uint64_t

from search.allowance cimport Allowance
from search.arena cimport Arena, reserve
from search.costs cimport cost_t, to_cost
from search.keys cimport key_t, random_keys
from search.locks cimport RELAXED, atomic_load
from words.game cimport Game


cdef enum:
    MOST_RULES = 32

cdef struct Rule:  # docs/search.md proves each under its name
    const char* name
    bint on
    uint64_t fired  # how often it has acted

cdef struct Level:  # the weights, seen from one depth
    cost_t weight  # of a win on the next guess, or of a loss at the last level
    cost_t floor  # the least weight from here on
    key_t key

cdef struct Context:
    const Game* game
    Level* levels
    int last  # the depth at which the guesses have run out
    bint rising
    cost_t toll  # what a row of mass 1 pays for each unit of a test's extra cost
    int width  # if not 0, try only this many guesses in a position: the result is no bound
    int* stop
    bint halted  # once set, results mean nothing and none is remembered
    uint64_t work  # roughly in nanoseconds, but the same on every machine
    uint64_t budget
    uint64_t nodes
    Rule rules[MOST_RULES]
    int rule_count
    Arena arena
    Allowance* allowance  # or NULL if nothing may grow


cdef inline int set_up(
    Context* context, const Game* game, tuple weights, toll, int width, int* stop
) except -1:
    """Fill in a context that is all zeros."""
    cdef int depth
    cdef key_t key
    context.game, context.width, context.stop = game, width, stop
    context.last, context.rising = len(weights) - 1, list(weights) == sorted(weights)
    context.toll, context.budget = to_cost(toll), <uint64_t>-1
    context.levels = <Level*>allocate(context, len(weights), sizeof(Level))
    for depth in range(len(weights)):
        ahead = weights[depth:]
        # The width is in the key, so that nothing from a narrowed search is taken for a bound.
        key = random_keys(&context.arena, (ahead, width, toll) if toll else (ahead, width), 1)[0]
        context.levels[depth] = Level(to_cost(ahead[0]), to_cost(min(ahead)), key)
    return 0


cdef inline void* allocate(Context* context, size_t count, size_t each) except NULL:
    return reserve(&context.arena, count, each)


cdef inline Rule* new_rule(Context* context, const char* name) except NULL:
    """A switch that is on. The engine turns it off by its name, if asked to."""
    assert context.rule_count < MOST_RULES
    context.rules[context.rule_count] = Rule(name, True, 0)
    context.rule_count += 1
    return &context.rules[context.rule_count - 1]


cdef inline bint fires(Rule* rule, bint applies) noexcept nogil:
    """Whether the rule applies and is on."""
    if applies and rule.on:
        rule.fired += 1
        return True
    return False


cdef inline cost_t toll_of(const Context* context, int test) noexcept nogil:
    """What a row of mass 1 pays for meeting a table's test, on top of the weights."""
    return context.toll * context.game.extras[test]


cdef inline bint must_halt(Context* context) noexcept nogil:
    if context.work > context.budget or atomic_load(context.stop, RELAXED):
        context.halted = True
    return context.halted
