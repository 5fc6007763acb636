"""Costs are exact 128-bit integers. Finite ones are below 2**127, which stands for infinity."""

from libc.stdint cimport uint64_t


cdef extern from *:
    ctypedef unsigned long long cost_t "unsigned __int128"
    const cost_t INFINITE "((unsigned __int128)1 << 127)"


cdef inline cost_t plus(cost_t a, cost_t b) noexcept nogil:
    return a + b if a < INFINITE - b else INFINITE


cdef inline cost_t charge(cost_t weight, cost_t mass) noexcept nogil:
    """The cost of an outcome that happens. An infinite weight forbids it even for no mass."""
    return INFINITE if weight == INFINITE else weight * mass


cdef inline cost_t units_to_reach(cost_t beta, cost_t cost, cost_t unit) noexcept nogil:
    """How many times `unit`, which is not 0, must be added to `cost` to make `beta` or more."""
    return (beta - cost - 1) // unit + 1 if cost < beta else 0


cdef inline cost_t share(cost_t whole, int part, int parts) noexcept nogil:
    """whole * part / parts, rounded up, without overflow, and no more than the whole."""
    if part >= parts:
        return whole
    return whole // parts * part + (whole % parts * part + parts - 1) // parts


cdef inline cost_t to_cost(number) except? 1:
    return <cost_t><uint64_t>(number >> 64) << 64 | <uint64_t>(number & 0xFFFFFFFFFFFFFFFF)


cdef inline from_cost(cost_t cost):
    return <object><uint64_t>(cost >> 64) << 64 | <object><uint64_t>cost
