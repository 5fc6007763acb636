"""Halting the searches of either engine, as Python sees it."""

from search.locks cimport RELAXED, atomic_store


class Halted(Exception):
    """The search was stopped, or ran past its budget."""


cdef class Stop:
    """Once set, from any thread, it halts every search that was given it."""

    cdef int flag

    @property
    def address(self):
        return <size_t>&self.flag

    def set(self):
        atomic_store(&self.flag, 1, RELAXED)
