"""A position: the rows that are still possible, and what is known about their least cost."""

from libc.stdint cimport uint32_t

from search.costs cimport cost_t
from search.keys cimport key_t
from search.knowledge cimport Knowledge, answers_cutoff
from tables.context cimport Context, Part


cdef struct Position:
    key_t key  # the sum of its parts' keys
    cost_t mass
    Knowledge known
    const uint32_t* members  # its parts, by their numbers, in the order of their rows
    int size
    int depth  # tests done
    int most_tests  # that a row can still meet, if each splits the rows that meet it
    # How it was reached, which says what is still possible in a cell of several values.
    const Position* parent  # or NULL
    int test
    int outcome

cdef struct Split:  # what a test makes of a position
    cost_t ended  # its tolls, and the cost of the groups that it settles
    cost_t total  # that, and the bounds of the other groups
    Position* groups  # those that are not settled, largest first
    int count


cdef inline bint is_open(const Position* position, cost_t beta) noexcept nogil:
    """Whether it takes more work to give the position's value, or a bound of at least beta."""
    return not answers_cutoff(&position.known, beta)


cdef inline const Part* part_in(
    const Context* context, const Position* position, int place
) noexcept nogil:
    return &context.parts[position.members[place]]


cdef inline bint are_alike(const Context* context, const Position* position) noexcept nogil:
    """Whether each row is a class of its own, and all have one mass. Then only sizes matter."""
    return (
        context.table.is_certain
        and context.table.class_count == context.table.rows
        and part_in(context, position, 0).mass == part_in(context, position, position.size - 1).mass
    )
