"""The classes of a group that each need a leaf of their own, and their masses."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport qsort

from search.costs cimport cost_t
from search.keys cimport key_t
from tables.context cimport Context, Part, allocate
from tables.position cimport Position, are_alike, part_in


cdef enum:
    SHORT_LIST = 64  # masses that are nearly in order: up to this many, insertion beats qsort

cdef struct Classes:  # of the group that was weighed last
    Context* context
    const uint8_t* is_anchor  # by row: see anchors.pxd. Only anchors are counted
    int count
    cost_t total  # of all the rows, anchors or not
    cost_t least
    bint are_equal  # if so, `masses` is not filled in
    cost_t* masses  # lightest first


cdef inline Classes* new_classes(Context* context, const uint8_t* is_anchor) except NULL:
    cdef Classes* classes = <Classes*>allocate(context, 1, sizeof(Classes))
    classes.context, classes.is_anchor = context, is_anchor
    classes.masses = <cost_t*>allocate(context, context.table.class_count, sizeof(cost_t))
    return classes


cdef inline void weigh(Classes* classes, Position* group) noexcept nogil:
    """This also gives the group its mass and its key."""
    cdef const Context* context = classes.context
    cdef const Part* part
    cdef key_t key = 0
    cdef cost_t mass = 0, others = 0
    cdef int count = 0, kind = -1, i
    if are_alike(context, group):
        for i in range(group.size):
            key += part_in(context, group, i).key
        weigh_alike(classes, group.size, part_in(context, group, 0).mass)
        group.key, group.mass = key, classes.total
        return
    for i in range(group.size - 1, -1, -1):  # the lightest classes tend to come last
        part = part_in(context, group, i)
        key += part.key
        if not classes.is_anchor[part.row]:
            others += part.mass
            continue
        if part.kind != kind:
            if count:
                classes.masses[count - 1] = mass
            count, kind, mass = count + 1, part.kind, 0
        mass += part.mass
    if count:
        classes.masses[count - 1] = mass
    weigh_listed(classes, count, others)
    group.key, group.mass = key, classes.total


cdef inline void weigh_listed(Classes* classes, int count, cost_t others) noexcept nogil:
    """For so many classes, whose `masses` are filled in, and the mass that is of no anchor."""
    cdef int i
    for i in range(count):
        others += classes.masses[i]
    sort_masses(classes.masses, count)
    classes.count, classes.are_equal = count, False
    classes.least, classes.total = classes.masses[0], others


cdef inline void weigh_alike(Classes* classes, int count, cost_t mass) noexcept nogil:
    classes.count, classes.are_equal = count, True
    classes.least, classes.total = mass, mass * count


cdef inline void sort_masses(cost_t* masses, int count) noexcept nogil:
    cdef int i, place
    cdef cost_t mass
    for i in range(1, count):
        mass, place = masses[i], i
        if count > SHORT_LIST and masses[i - 1] > mass:
            qsort(masses, count, sizeof(cost_t), by_mass)
            return
        while place and masses[place - 1] > mass:
            masses[place] = masses[place - 1]
            place -= 1
        masses[place] = mass


cdef inline int by_mass(const void* first, const void* second) noexcept nogil:
    cdef cost_t a = (<const cost_t*>first)[0], b = (<const cost_t*>second)[0]
    return <int>(a > b) - <int>(a < b)


cdef inline cost_t mass_of_lightest(const Classes* classes, int count) noexcept nogil:
    cdef cost_t mass = 0
    cdef int i
    if classes.are_equal:
        return classes.least * count
    for i in range(count):
        mass += classes.masses[i]
    return mass
