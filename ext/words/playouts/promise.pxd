"""Which guesses of a position are worth playing out. No bound rests on any of this.

A guess is rated by what groups of its sizes usually cost. That is too slow for every guess, so a
kernel first picks a few hundred: by their number of groups or, where there are so few replies that
most guesses get them all, by a histogram of the replies. Guesses with equal ratings are mostly one
guess in disguise, so only the first is kept.
"""

from libc.math cimport INFINITY, log
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort

from kernels.kernels cimport LINE, Run
from search.bitsets cimport has
from words.context cimport Context, allocate
from words.game cimport Game, count_guesses
from words.legality cimport find_legal
from words.position cimport Position, is_candidate
from words.scan cimport Scanner, end_scan, next_batch, start_scan
from words.tally cimport Tally, clear_tally, new_tally, size_of, tally_replies


cdef enum:
    ONE_GUESS = 256  # the unit of a rating
    FEW_REPLIES = 48  # with more, a histogram is little quicker than a tally of each guess
    HISTOGRAM_LINES = 16  # in one call of the kernel, so that the sizes stay in the cache
    HISTOGRAM_GAIN = 16  # it is about this many times as quick as a tally, for each guess
    PICKED_FOR_EACH = 4  # guesses that are rated, for each one that is wanted
    MOST_SPARE_PICKS = 128  # one more is rated for each candidate, up to this many

cdef struct Rated:
    double rating  # lower is better
    int guess

cdef struct Best:  # the best `wanted` guesses of those that have been offered, and some others
    Rated* each
    int count
    int wanted
    bint drops_equals
    double worst  # a guess must be rated below this to be of interest

cdef struct Load:  # of one group
    double mass
    double squares  # the sum of the squares of the masses
    double heaviest

cdef struct Rater:
    Context* context
    Scanner* scanner
    Tally* tally
    uint32_t* usual  # by size: the guesses that a group usually takes in all, in ONE_GUESS
    double* masses  # by answer, or NULL
    Load* loads  # by label; all 0 between uses
    uint16_t* sizes  # for the histogram, or NULL if there are too many replies
    Rated* room


cdef inline Rater* new_rater(Context* context, Scanner* scanner) except NULL:
    cdef const Game* game = context.game
    cdef Rater* rater = <Rater*>allocate(context, 1, sizeof(Rater))
    cdef int i
    rater.context, rater.scanner, rater.tally = context, scanner, new_tally(context)
    rater.room = <Rated*>allocate(context, game.columns, sizeof(Rated))
    rater.usual = <uint32_t*>allocate(context, game.answers + 1, 4)
    for i in range(1, game.answers + 1):
        rater.usual[i] = <uint32_t>(ONE_GUESS * usual_guesses(i, game.most_groups))
    if game.most_groups <= FEW_REPLIES and not game.wide:
        rater.sizes = <uint16_t*>allocate(context, HISTOGRAM_LINES * LINE * game.most_groups, 2)
    if game.masses:
        rater.masses = <double*>allocate(context, game.answers, sizeof(double))
        rater.loads = <Load*>allocate(context, game.most_groups, sizeof(Load))
        for i in range(game.answers):  # even an answer of no mass has to be found
            rater.masses[i] = <double>game.masses[i] + 1.0 / game.answers
    return rater


cdef inline double usual_guesses(int size, int replies) noexcept nogil:
    """Two guesses for each answer but one, and more as the logarithm of the size grows.

    The constants roughly fit both Wordle and Mastermind. A third more or less changes little.
    """
    cdef double further = log((max(size, 2) + 4) / 6.0) * 1.2 / log(max(replies, 2))
    return size * (2 + further) - 1


cdef inline Best most_promising(
    Rater* rater, const Position* position, const Position* focus, int wanted
) noexcept nogil:
    """Up to so many legal guesses, best first. They last until the rater's next use.

    `focus` is the position, or a part of it that counts for as much again as the whole.
    """
    cdef const Game* game = rater.context.game
    cdef const uint64_t* legal = find_legal(rater.scanner.legality, position)
    cdef int legal_count = count_guesses(game, legal), i
    cdef int picks = PICKED_FOR_EACH * wanted + min(position.size, <int>MOST_SPARE_PICKS)
    cdef bint is_crowded = rater.sizes != NULL and focus.size > 2 * game.most_groups
    cdef Best best = Best(rater.room, 0, picks, is_crowded, INFINITY)
    if legal_count <= picks or is_crowded and legal_count * HISTOGRAM_GAIN <= game.guesses:
        for i in range(game.guesses):
            if has(legal, i):
                best.each[best.count].guess = i
                best.count += 1
    elif is_crowded:
        best.wanted = picks if game.masses or focus.size < position.size else wanted
        pick_by_histogram(rater, focus, legal, &best)
    else:
        pick_by_groups(rater, focus, &best)
    return best_of(rater, position, focus, best.count, wanted)


cdef inline Best best_of(
    Rater* rater, const Position* position, const Position* focus, int count, int wanted
) noexcept nogil:
    """The most promising of the first `count` guesses in the rater's room."""
    cdef Best best = Best(rater.room, 0, wanted, True, INFINITY)
    cdef double rating
    cdef int guess, i
    for i in range(count):
        guess = rater.room[i].guess
        rating = rating_of(rater, position, guess)
        if focus.size < position.size:
            rating += rating_of(rater, focus, guess) * position.size / focus.size
        offer(&best, guess, rating)
    trim(&best)
    return best


cdef inline void pick_by_groups(Rater* rater, const Position* position, Best* best) noexcept nogil:
    """A candidate counts as one more group. With masses, the heaviest are picked in any case."""
    cdef const Game* game = rater.context.game
    cdef Scanner* scanner = rater.scanner
    cdef int heavy = min(position.size, best.wanted // 2) if game.masses else 0, guess, i
    cdef int last_heavy = position.answers[heavy - 1] if heavy else -1
    start_scan(scanner, position)
    while next_batch(scanner, <int>max(1.0, -best.worst)):
        for i in range(scanner.found):
            guess = scanner.hits[i].lane
            if not (scanner.is_candidate[guess] and game.answer_of[guess] <= last_heavy):
                offer(best, guess, -<int>scanner.hits[i].groups - scanner.is_candidate[guess])
    end_scan(scanner)
    trim(best)
    for i in range(heavy):
        best.each[best.count].guess = game.guess_of[position.answers[i]]
        best.count += 1


cdef inline void pick_by_histogram(
    Rater* rater, const Position* position, const uint64_t* legal, Best* best
) noexcept nogil:
    cdef const Game* game = rater.context.game
    cdef Scanner* scanner = rater.scanner
    cdef Run run
    cdef int first = 0, guess, label, i
    cdef const uint16_t* sizes
    cdef uint32_t total
    for i in range(position.size):
        scanner.rows[i] = game.replies + position.answers[i] * game.stride
    run.rows, run.size = scanner.rows, position.size
    while first < game.guesses:
        run.offset, run.labels = first, game.group_counts[first]
        run.lines = min(<int>HISTOGRAM_LINES, (game.guesses - first - 1) // LINE + 1)
        game.kernels.histogram(&run, rater.sizes)
        for i in range(min(run.lines * LINE, game.guesses - first)):
            guess, total = first + i, 0
            sizes = rater.sizes + i // LINE * run.labels * LINE + i % LINE
            for label in range(run.labels):
                total += rater.usual[sizes[label * LINE]]
            if total < best.worst + ONE_GUESS and has(legal, guess):
                offer(best, guess, total - ONE_GUESS * is_candidate(game, position, guess))
        first += run.lines * LINE
    trim(best)
    rater.context.work += <uint64_t>game.guesses * (position.size + 64) * game.most_groups // 256


cdef inline double rating_of(Rater* rater, const Position* position, int guess) noexcept nogil:
    """Roughly what the guesses after this one will cost. It is infinite if this tells nothing."""
    cdef const Game* game = rater.context.game
    cdef Tally* tally = rater.tally
    cdef bint wins = is_candidate(game, position, guess)
    cdef double total = 0
    cdef int i
    tally_replies(tally, position, guess)
    if tally.count == 1 and not wins:
        total = INFINITY
    elif rater.masses:
        total = weighted_rating(rater, position)
        total -= ONE_GUESS * rater.masses[game.answer_of[guess]] if wins else 0
    else:
        for i in range(tally.count):
            total += rater.usual[size_of(tally, i)]
        total -= ONE_GUESS * wins
    clear_tally(tally)
    return total


cdef inline double weighted_rating(Rater* rater, const Position* position) noexcept nogil:
    """A group counts as so many equal answers as would be as hard to hit by chance."""
    cdef const Tally* tally = rater.tally
    cdef Load* load
    cdef double total = 0, mass, each
    cdef int size, i
    for i in range(position.size - 1, -1, -1):  # the heaviest last
        load, mass = &rater.loads[tally.labels[i]], rater.masses[position.answers[i]]
        load[0] = Load(load.mass + mass, load.squares + mass * mass, mass)
    for i in range(tally.count):
        load = &rater.loads[tally.distinct[i]]
        size = <int>(load.mass * load.mass / load.squares + 0.5)
        each = <double>(rater.usual[size] + ONE_GUESS) / size
        total += load.mass * each - ONE_GUESS * load.heaviest
        load[0] = Load(0, 0, 0)
    rater.context.work += 2 * position.size + 4 * tally.count
    return total


cdef inline void offer(Best* best, int guess, double rating) noexcept nogil:
    if rating < best.worst:
        best.each[best.count] = Rated(rating, guess)
        best.count += 1
        if best.count == 2 * best.wanted:
            trim(best)


cdef inline void trim(Best* best) noexcept nogil:
    """Sort the guesses, and keep only those that are wanted."""
    cdef int count = best.count, i
    qsort(best.each, count, sizeof(Rated), by_rating)
    best.count = min(count, 1)
    for i in range(1, count):
        if not best.drops_equals or best.each[i].rating != best.each[best.count - 1].rating:
            best.each[best.count] = best.each[i]
            best.count += 1
    if best.count >= best.wanted:
        best.count, best.worst = best.wanted, best.each[best.wanted - 1].rating


cdef inline int by_rating(const void* first, const void* second) noexcept nogil:
    cdef const Rated* a = <const Rated*>first
    cdef const Rated* b = <const Rated*>second
    if a.rating != b.rating:
        return -1 if a.rating < b.rating else 1
    return a.guess - b.guess
