"""The sizes of the groups that one guess makes of one position."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kernels.kernels cimport LINE, prefetch
from words.context cimport Context, allocate
from words.game cimport Game, place_of_reply
from words.position cimport Position


cdef enum:
    # A guess's replies can be read from its own column, or from the rows of the candidates. The
    # rows are quicker if they are still in the cache, which is so for this many:
    CACHED_ROWS = 64  # after a scan
    NEIGHBOURS_ROWS = 512  # after a guess whose replies lie in the same line of each row
    # An addition to a counter has to wait for the one before, so answers take turns among these.
    COUNTERS = 4

cdef struct Tally:
    Context* context
    int most_by_rows  # the largest position whose replies are read from its rows
    uint16_t* labels  # each candidate's reply
    uint16_t* distinct  # the labels that occur
    int count  # how many do
    uint32_t* sizes  # by label; all 0 between uses
    uint16_t* counters  # COUNTERS for each label, which add up to its size; all 0 between uses


cdef inline Tally* new_tally(Context* context) except NULL:
    cdef Tally* tally = <Tally*>allocate(context, 1, sizeof(Tally))
    tally.context, tally.most_by_rows = context, CACHED_ROWS
    tally.labels = <uint16_t*>allocate(context, context.game.answers + 8, 2)  # written by eights
    tally.distinct = <uint16_t*>allocate(context, context.game.most_groups + 1, 2)
    tally.sizes = <uint32_t*>allocate(context, context.game.most_groups + 8, 4)  # read by eights
    tally.counters = <uint16_t*>allocate(context, context.game.most_groups + 8, 2 * COUNTERS)
    return tally


cdef inline void expect_many(Tally* tally, const Position* position, int guesses) noexcept nogil:
    """Prepare for so many guesses in their order, by the way of reading that loads fewer lines."""
    cdef const Game* game = tally.context.game
    cdef size_t by_columns = <size_t>guesses * min(position.size, lines_of(game, game.answers))
    cdef size_t by_rows = <size_t>position.size * min(guesses, lines_of(game, game.guesses))
    tally.most_by_rows = NEIGHBOURS_ROWS if by_rows < by_columns else CACHED_ROWS


cdef inline void expect_next(
    const Tally* tally, const Position* position, int guess, int following
) noexcept nogil:
    """Start to fetch the replies that will be needed after those of `guess`."""
    cdef const Game* game = tally.context.game
    cdef int lines = lines_of(game, game.answers), i
    if position.size > tally.most_by_rows:
        for i in range(lines if position.size > lines else 0):
            prefetch(game.by_guess[following] + LINE * i)
    elif lines_of(game, guess) != lines_of(game, following):
        for i in range(position.size):
            prefetch(place_of_reply(game, position.answers[i], following) + LINE)


cdef inline void expect_guess(
    const Tally* tally, const Position* position, int guess
) noexcept nogil:
    """Start to fetch the replies of a guess that will be tallied soon."""
    cdef const Game* game = tally.context.game
    cdef int lines = lines_of(game, game.answers), i
    if position.size <= tally.most_by_rows:
        for i in range(position.size):
            prefetch(place_of_reply(game, position.answers[i], guess))
    else:
        for i in range(min(lines + 1, position.size)):
            prefetch(game.by_guess[guess] + (
                LINE * i if lines < position.size else position.answers[i] << game.wide
            ))


cdef inline int lines_of(const Game* game, int replies) noexcept nogil:
    return (replies << game.wide) // LINE


cdef inline void read_labels(Tally* tally, const Position* position, int guess) noexcept nogil:
    """Fill in `labels` alone."""
    cdef const Game* game = tally.context.game
    cdef const uint16_t* answers = position.answers
    cdef uint16_t* labels = tally.labels
    cdef const uint8_t* start = game.by_guess[guess]
    cdef size_t step = 1 << game.wide
    cdef int size = position.size, i
    if size <= tally.most_by_rows:
        start, step = game.replies + (guess << game.wide), game.stride
    if game.wide:
        for i in range(size):
            labels[i] = (<const uint16_t*>(start + answers[i] * step))[0]
    else:
        for i in range(size):
            labels[i] = start[answers[i] * step]


cdef inline void tally_replies(Tally* tally, const Position* position, int guess) noexcept nogil:
    """Fill the tally. It must be cleared before the next."""
    read_labels(tally, position, guess)
    tally_labels(tally, position.size, guess)


cdef inline void tally_labels(Tally* tally, int size, int guess) noexcept nogil:
    """The same, once `labels` is filled in.

    Some processors hold a load back until all earlier stores have their addresses. So the loops in
    this file load what they need for several steps, and only then store.
    """
    cdef int replies = tally.context.game.group_counts[guess]
    if size < replies:
        list_as_met(tally, size)
    else:
        count_labels(tally, size)
        list_by_label(tally, replies)
    tally.context.work += 100 + 4 * size


cdef inline void list_as_met(Tally* tally, int size) noexcept nogil:
    cdef const uint16_t* labels = tally.labels
    cdef uint16_t* distinct = tally.distinct
    cdef uint32_t* sizes = tally.sizes
    cdef size_t four[4]
    cdef bint is_new[4]
    cdef int count = 0, i, j
    for i in range(0, size - 3, 4):
        for j in range(4):
            four[j] = labels[i + j]
        for j in range(4):
            is_new[j] = sizes[four[j]] == 0
            sizes[four[j]] += 1
        for j in range(4):
            distinct[count] = four[j]
            count += is_new[j]
    for i in range(size & ~3, size):
        distinct[count] = labels[i]
        count += sizes[labels[i]] == 0
        sizes[labels[i]] += 1
    tally.count = count


cdef inline void count_labels(Tally* tally, int size) noexcept nogil:
    cdef const uint16_t* labels = tally.labels
    cdef uint16_t* counters = tally.counters
    cdef size_t eight[8]
    cdef int i, j
    for i in range(0, size - 7, 8):
        for j in range(8):
            eight[j] = labels[i + j]
        for j in range(8):
            counters[COUNTERS * eight[j] + j % COUNTERS] += 1
    for i in range(size & ~7, size):
        counters[COUNTERS * labels[i]] += 1


cdef inline void list_by_label(Tally* tally, int replies) noexcept nogil:
    """Add up each label's counters, and clear them."""
    cdef uint16_t* distinct = tally.distinct
    cdef uint32_t* sizes = tally.sizes
    cdef uint64_t fours[8]
    cdef uint32_t size
    cdef int count = 0, i, j
    for i in range(0, replies, 8):
        memcpy(fours, tally.counters + COUNTERS * i, sizeof(fours))
        memset(tally.counters + COUNTERS * i, 0, sizeof(fours))
        for j in range(8):
            size = sizes[i + j] = fours[j] * 0x0001000100010001ULL >> 48  # the sum of the four
            distinct[count] = i + j
            count += size != 0
    tally.count = count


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
    cdef const uint16_t* labels = tally.labels
    cdef const uint16_t* source = position.answers
    cdef size_t four[4]
    cdef uint32_t targets[4]
    cdef int end = 0, size = position.size, i, j
    for i in range(tally.count):
        places[tally.distinct[i]] = end
        end += size_of(tally, i)
    for i in range(0, size - 3, 4):
        for j in range(4):
            four[j] = labels[i + j]
        for j in range(4):
            targets[j] = places[four[j]]
            places[four[j]] += 1
        for j in range(4):
            answers[targets[j]] = source[i + j]
    for i in range(size & ~3, size):
        answers[places[labels[i]]] = source[i]
        places[labels[i]] += 1


cdef inline int pick_out(
    const Tally* tally, const Position* position, int group, uint16_t* answers
) noexcept nogil:
    """Copy one group's candidates, and say how many. `answers` has room for a LINE more."""
    tally.context.work += position.size // 2
    return tally.context.game.kernels.pick(
        tally.labels, tally.distinct[group], position.answers, position.size, answers
    )
