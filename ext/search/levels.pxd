"""The weights of the turns, as they are seen from each depth."""

from search.arena cimport Arena, reserve
from search.costs cimport cost_t, to_cost
from search.keys cimport key_t, random_keys


cdef struct Level:
    cost_t weight  # of a game that ends on the next turn, or of a loss at the last level
    cost_t floor  # the least weight from here on
    key_t key  # the same wherever the weights ahead are, so such positions share what is learnt


cdef inline Level* new_levels(Arena* arena, tuple weights, variant) except NULL:
    """Searches whose costs mean something else under the same weights differ in `variant`."""
    cdef Level* levels = <Level*>reserve(arena, len(weights), sizeof(Level))
    cdef key_t key
    for depth in range(len(weights)):
        ahead = weights[depth:]
        key = random_keys(arena, (ahead, variant), 1)[0]
        levels[depth] = Level(to_cost(ahead[0]), to_cost(min(ahead)), key)
    return levels
