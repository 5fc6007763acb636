"""Positions that are the same but for the names of their rows and tests share what is learnt.

Sorting by comparisons is a table in which "a < b, b < c" and "d < a, a < c" leave different rows,
but the same puzzle. Where the rows are alike and the tests are yes or no and cost the same, a
position's cost depends only on its shape: the set of its rows' patterns over the live tests, with
the tests in any order, and yes and no either way round.

So the tests are put in an order that goes by the patterns alone, and the key of the shape is made
from the patterns in that order. Any order would be sound, as equal keys mean equal patterns. A good
one only makes more positions meet.

The order comes from colours. Each side of each test has one. A row's colour is mixed from those of
its sides, and a side's from those of its rows, until that tells no more sides apart. If two sides
still have one colour, the first gets a new one, and the mixing goes on.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from search.keys cimport key_t, random_keys
from search.rules cimport Rule
from tables.context cimport Context, allocate, new_rule
from tables.position cimport Position, are_alike, part_in
from tables.survey cimport Survey, Surveyor, survey_of
from tables.table cimport Table, column_of


cdef enum:
    MOST_TESTS = 64  # a pattern is one word
    FEWEST_ROWS = 8  # a smaller position is solved sooner than its shape is found
    # Shapes are looked for only if the whole table needs this many new colours. A table with no
    # symmetry needs none, or one for each copy of a column.
    FEWEST_TIES = 3

cdef struct Shapes:
    Context* context
    Surveyor* surveyor
    Rule* rule
    bint looks_symmetric
    const key_t* byte_keys  # for each byte of a pattern, one for each of its values
    uint64_t* patterns  # by place in the position
    int rows
    int tests
    uint64_t colours[2 * MOST_TESTS]  # the two sides of a test are neighbours
    int ties  # that were broken for the last shape


cdef inline Shapes* new_shapes(
    Context* context, Surveyor* surveyor, const Position* root
) except NULL:
    cdef const Table* table = context.table
    cdef Shapes* shapes = <Shapes*>allocate(context, 1, sizeof(Shapes))
    cdef bint holds = (
        context.delay_never_pays
        and not context.toll
        and table.bit_count == table.column_count == table.test_count <= MOST_TESTS
        and are_alike(context, root)
    )
    shapes.context, shapes.surveyor = context, surveyor
    if holds:
        shapes.byte_keys = random_keys(&context.arena, "shapes", MOST_TESTS // 8 * 256)
        shapes.patterns = <uint64_t*>allocate(context, table.rows, 8)
    shapes.rule = new_rule(context, "shape", holds)
    return shapes


cdef inline void look_for_symmetry(Shapes* shapes, const Position* root) noexcept nogil:
    if shapes.rule.on:
        shape_of(shapes, root)
        shapes.looks_symmetric = shapes.ties >= FEWEST_TIES


cdef inline bint goes_by_shape(const Shapes* shapes, const Position* position) noexcept nogil:
    return shapes.looks_symmetric and position.size >= FEWEST_ROWS


cdef inline key_t shape_of(Shapes* shapes, const Position* position) noexcept nogil:
    """A key that can stand for the position's own."""
    cdef int tied
    read_patterns(shapes, position)
    memset(shapes.colours, 0, sizeof(shapes.colours))
    shapes.ties = 0
    while True:
        tied = mix_until_stable(shapes)
        if tied < 0 or shapes.ties == shapes.tests:
            return key_of_patterns(shapes)
        shapes.ties += 1
        shapes.colours[tied] = mixed(shapes.colours[tied] + shapes.ties)


cdef inline void read_patterns(Shapes* shapes, const Position* position) noexcept nogil:
    cdef const Table* table = shapes.context.table
    cdef const Survey* survey = survey_of(shapes.surveyor, position)
    cdef const uint8_t* bits
    cdef uint64_t pattern
    cdef int live[MOST_TESTS]
    cdef int count = 0, i, test
    for i in range(survey.count):
        live[count] = column_of(table, survey.tests[i]).bit
        count += survey.off[i] != 0
    for i in range(position.size):
        bits, pattern = table.bits + part_in(shapes.context, position, i).row * table.bit_count, 0
        for test in range(count):
            pattern |= <uint64_t>bits[live[test]] << test
        shapes.patterns[i] = pattern
    shapes.rows, shapes.tests = position.size, count


cdef inline int mix_until_stable(Shapes* shapes) noexcept nogil:
    """Returns a side of the lowest colour that another side has too, or else -1."""
    cdef const uint64_t* colours = shapes.colours
    cdef int before, repeats = 2 * shapes.tests, tied, side, other
    while True:
        mix(shapes)
        before, repeats, tied = repeats, 0, -1
        for side in range(2 * shapes.tests):
            for other in range(side):
                if colours[other] == colours[side]:
                    repeats += 1
                    tied = other if tied < 0 or colours[other] < colours[tied] else tied
                    break
        if repeats == 0 or repeats >= before:
            return tied


cdef inline void mix(Shapes* shapes) noexcept nogil:
    cdef uint64_t* colours = shapes.colours
    cdef uint64_t sums[2 * MOST_TESTS]
    cdef uint64_t colour, pattern
    cdef int tests = shapes.tests, row, test, side
    memset(sums, 0, 16 * tests)
    for row in range(shapes.rows):
        colour, pattern = 0, shapes.patterns[row]
        for test in range(tests):
            colour += colours[2 * test + (pattern >> test & 1)]
        colour = mixed(colour)
        for test in range(tests):
            sums[2 * test + (pattern >> test & 1)] += colour
    for side in range(2 * tests):
        colours[side] = mixed(colours[side] + sums[side])
    shapes.context.work += 2 * tests * (shapes.rows + tests)


cdef inline uint64_t mixed(uint64_t colour) noexcept nogil:
    """Scramble the bits, by an odd multiplier that is 2**64 over the golden ratio."""
    colour = (colour ^ colour >> 31 ^ 1) * 0x9E3779B97F4A7C15ULL
    return (colour ^ colour >> 29) * 0x9E3779B97F4A7C15ULL


cdef inline key_t key_of_patterns(const Shapes* shapes) noexcept nogil:
    """The sum, over the rows, of the product of the keys of their patterns' bytes."""
    cdef const uint64_t* colours = shapes.colours
    cdef uint64_t lower[MOST_TESTS]
    cdef int places[MOST_TESTS]
    cdef uint64_t flips = 0, pattern, ordered
    cdef key_t key = 0, product
    cdef int tests = shapes.tests, test, other, row, byte
    for test in range(tests):
        lower[test] = min(colours[2 * test], colours[2 * test + 1])
        flips |= <uint64_t>(colours[2 * test] > colours[2 * test + 1]) << test
    for test in range(tests):
        places[test] = 0
        for other in range(tests):
            places[test] += (
                lower[other] <= lower[test] if other < test else lower[other] < lower[test]
            )
    for row in range(shapes.rows):
        pattern, ordered, product = shapes.patterns[row] ^ flips, 0, 1
        for test in range(tests):
            ordered |= (pattern >> test & 1) << places[test]
        for byte in range((tests + 7) // 8):
            product *= shapes.byte_keys[256 * byte + (ordered >> 8 * byte & 255)] | 1
        key += product
    return key
