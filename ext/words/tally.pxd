"""The sizes of the groups that one guess makes of one position."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from words.context cimport Context, allocate
from words.game cimport Game
from words.position cimport FEW, Position


cdef struct Column:  # one guess's replies
    const uint8_t* start
    size_t step  # in bytes, from one answer to the next
    bint wide

cdef struct Tally:
    Context* context
    uint16_t* labels  # each candidate's reply
    uint16_t* distinct  # the labels that occur
    int count  # how many do
    uint32_t* sizes  # by label; all 0 between uses


cdef inline Tally* new_tally(Context* context) except NULL:
    cdef Tally* tally = <Tally*>allocate(context, 1, sizeof(Tally))
    tally.context = context
    tally.labels = <uint16_t*>allocate(context, context.game.answers, 2)
    tally.distinct = <uint16_t*>allocate(context, context.game.most_groups + 1, 2)
    tally.sizes = <uint32_t*>allocate(context, context.game.most_groups, 4)
    return tally


cdef inline Column column_of(const Game* game, const Position* position, int guess) noexcept nogil:
    if position.size <= 4 * FEW:  # their rows are in the cache, and this column may not be
        return Column(game.replies + (guess << game.wide), game.stride, game.wide)
    return Column(game.by_guess[guess], 1 << game.wide, game.wide)


cdef inline int label_in(Column column, int answer) noexcept nogil:
    cdef const uint8_t* place = column.start + answer * column.step
    return (<const uint16_t*>place)[0] if column.wide else place[0]


cdef inline void tally_replies(Tally* tally, const Position* position, int guess) noexcept nogil:
    """Fill the tally. It must be cleared before the next."""
    cdef const Game* game = tally.context.game
    cdef uint16_t* labels = tally.labels
    cdef uint16_t* distinct = tally.distinct
    cdef uint32_t* sizes = tally.sizes
    cdef int size = position.size, count = 0, i
    cdef size_t a, b, c, d
    cdef Column column = column_of(game, position, guess)
    cdef const uint16_t* answers = position.answers
    for i in range(size):
        labels[i] = label_in(column, answers[i])
    if size < game.group_counts[guess]:
        for i in range(size):
            distinct[count] = labels[i]
            count += sizes[labels[i]] == 0
            sizes[labels[i]] += 1
    else:
        for i in range(0, size - 3, 4):  # loads first, so that they need not wait for the stores
            a, b, c, d = labels[i], labels[i + 1], labels[i + 2], labels[i + 3]
            sizes[a] += 1
            sizes[b] += 1
            sizes[c] += 1
            sizes[d] += 1
        for i in range(size & ~3, size):
            sizes[labels[i]] += 1
        for i in range(game.group_counts[guess]):
            distinct[count] = i
            count += sizes[i] != 0
    tally.count = count
    tally.context.work += 100 + 4 * size


cdef inline int size_of(const Tally* tally, int group) noexcept nogil:
    return tally.sizes[tally.distinct[group]]


cdef inline void clear_tally(Tally* tally) noexcept nogil:
    cdef int i
    for i in range(tally.count):
        tally.sizes[tally.distinct[i]] = 0


cdef inline int put_largest_first(Tally* tally, int small) noexcept nogil:
    """Sort the groups by their size, down to `small`. Returns how many are above it."""
    cdef uint16_t* distinct = tally.distinct
    cdef const uint32_t* sizes = tally.sizes
    cdef int large = 0, gap, i, place, label
    for i in range(tally.count):
        if sizes[distinct[i]] > <uint32_t>small:
            distinct[large], distinct[i] = distinct[i], distinct[large]
            large += 1
    gap = large // 8
    while True:  # Shell's sort
        gap = gap // 3 + 1
        for i in range(gap, large):
            label, place = distinct[i], i
            while place >= gap and sizes[distinct[place - gap]] < sizes[label]:
                distinct[place] = distinct[place - gap]
                place -= gap
            distinct[place] = label
        if gap == 1:
            return large


cdef inline void lay_out(
    const Tally* tally, const Position* position, uint32_t* places, uint16_t* answers
) noexcept nogil:
    """Copy the candidates group by group. `places` is room for a number for each label."""
    cdef int end = 0, i
    for i in range(tally.count):
        places[tally.distinct[i]] = end
        end += size_of(tally, i)
    for i in range(position.size):
        answers[places[tally.labels[i]]] = position.answers[i]
        places[tally.labels[i]] += 1


cdef inline int pick_out(
    const Tally* tally, const Position* position, int group, uint16_t* answers
) noexcept nogil:
    """Copy one group's candidates, and say how many. `answers` has room for one more."""
    cdef const uint16_t* labels = tally.labels
    cdef const uint16_t* source = position.answers
    cdef int size = 0, i = 0, total = position.size, label = tally.distinct[group]
    cdef uint16_t a, b, c, d
    cdef bint is_a, is_b, is_c, is_d
    for i in range(0, total - 3, 4):  # loads first, so that they need not wait for the stores
        a, b, c, d = source[i], source[i + 1], source[i + 2], source[i + 3]
        is_a, is_b = labels[i] == label, labels[i + 1] == label
        is_c, is_d = labels[i + 2] == label, labels[i + 3] == label
        answers[size] = a
        answers[size + is_a] = b
        answers[size + is_a + is_b] = c
        answers[size + is_a + is_b + is_c] = d
        size += is_a + is_b + is_c + is_d
    for i in range(total & ~3, total):
        answers[size] = source[i]
        size += labels[i] == label
    tally.context.work += total
    return size
