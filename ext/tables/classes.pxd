"""The classes of some rows, and their masses. Rows are settled when they are all of one class."""

from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport qsort

from search.costs cimport cost_t
from words.context cimport Context, allocate
from words.game cimport Game, mass_of
from words.position cimport FEW, Position


cdef struct Classes:  # of the rows that were weighed last
    const Game* game
    int count
    cost_t total
    cost_t least
    bint are_equal  # if so, `masses` is not filled in
    cost_t* masses  # lightest first
    cost_t* by_class
    uint8_t* is_met  # by class; all 0 between uses
    uint16_t* met


cdef inline Classes* new_classes(Context* context) except NULL:
    cdef const Game* game = context.game
    cdef Classes* classes = <Classes*>allocate(context, 1, sizeof(Classes))
    classes.game = game
    classes.masses = <cost_t*>allocate(context, game.class_count, sizeof(cost_t))
    classes.by_class = <cost_t*>allocate(context, game.class_count, sizeof(cost_t))
    classes.is_met = <uint8_t*>allocate(context, game.class_count, 1)
    classes.met = <uint16_t*>allocate(context, game.class_count, 2)
    return classes


cdef inline bint are_alike(const Game* game, const Position* rows) noexcept nogil:
    """Whether each row is a class of its own, and all have one mass. Then only sizes matter."""
    return game.class_count == game.answers and (
        mass_of(game, rows.answers[0]) == mass_of(game, rows.answers[rows.size - 1])
    )


cdef inline void weigh(Classes* classes, const Position* rows) noexcept nogil:
    cdef const Game* game = classes.game
    cdef int i
    classes.count, classes.are_equal = rows.size, are_alike(game, rows)
    if classes.are_equal:
        classes.least = mass_of(game, rows.answers[0])
        classes.total = classes.least * rows.size
        return
    if game.class_count == game.answers:
        for i in range(rows.size):
            classes.masses[i] = mass_of(game, rows.answers[rows.size - 1 - i])
    else:
        add_up_by_class(classes, rows)
        sort_masses(classes.masses, classes.count)
    classes.least, classes.total = classes.masses[0], 0
    for i in range(classes.count):
        classes.total += classes.masses[i]


cdef inline void add_up_by_class(Classes* classes, const Position* rows) noexcept nogil:
    cdef const Game* game = classes.game
    cdef int count = 0, kind, i
    for i in range(rows.size):
        kind = game.classes[rows.answers[i]]
        if not classes.is_met[kind]:
            classes.is_met[kind], classes.by_class[kind], classes.met[count] = True, 0, kind
            count += 1
        classes.by_class[kind] += mass_of(game, rows.answers[i])
    for i in range(count):
        kind = classes.met[count - 1 - i]  # the heaviest rows come first, so this is nearly sorted
        classes.masses[i], classes.is_met[kind] = classes.by_class[kind], False
    classes.count = count


cdef inline void sort_masses(cost_t* masses, int count) noexcept nogil:
    cdef int i, place
    cdef cost_t mass
    if count > 4 * FEW:
        qsort(masses, count, sizeof(cost_t), by_mass)
        return
    for i in range(1, count):
        mass, place = masses[i], i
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
