"""Counting the groups of every legal guess in a position, a batch at a time.

Superset rule: a guess splits a set into no more groups than it splits all the answers into. The
guesses are in order of that count, so a scan ends at the first whose count is too small.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from kernels.kernels cimport LINE, Hit, Run, prefetch
from search.bitsets cimport has
from search.rules cimport Rule, fires
from words.ceilings cimport Ceilings, find_ceilings
from words.context cimport Context, allocate, new_rule
from words.excerpt cimport Copy, Excerpts, copy_until, in_lines, new_excerpts, open_excerpt
from words.game cimport ANY_GUESS, Game
from words.legality cimport Legality, find_legal
from words.position cimport Position


cdef enum:
    BATCH = 512  # guesses counted in one call of the kernel

cdef struct Scanner:  # runs one scan at a time
    Context* context
    Legality* legality
    Excerpts* excerpts  # NULL if every guess stays legal
    Ceilings* ceilings  # or NULL
    Rule* superset_rule
    const Position* position
    const uint64_t* legal
    const uint8_t** rows  # each candidate's replies
    const Copy* excerpt  # the guess in each lane, or NULL if the rows are those of the whole table
    int next_lane
    int lanes
    uint8_t* is_candidate  # by guess
    const uint8_t* by_line  # the position's ceilings, or NULL
    const uint16_t* weights  # these two are as in a Run, and may be set once a scan has started
    int too_crowded
    Hit hits[BATCH + 1]  # of the last batch, with guesses for lanes
    int found


cdef inline Scanner* new_scanner(
    Context* context, Legality* legality, Ceilings* ceilings=NULL
) except NULL:
    cdef Scanner* scanner = <Scanner*>allocate(context, 1, sizeof(Scanner))
    scanner.context, scanner.legality, scanner.ceilings = context, legality, ceilings
    scanner.superset_rule = new_rule(context, "superset")
    scanner.rows = <const uint8_t**>allocate(context, context.game.answers, sizeof(void*))
    scanner.is_candidate = <uint8_t*>allocate(context, context.game.columns, 1)
    if context.game.legality != ANY_GUESS:
        scanner.excerpts = new_excerpts(context)
    return scanner


cdef inline uint64_t scan_work(const Game* game, int size) noexcept nogil:
    """The work of counting one set's groups for 8 guesses."""
    return size * min(1 + size // 48, 12) if game.wide else size


cdef inline void start_scan(Scanner* scanner, const Position* position) noexcept nogil:
    cdef const Game* game = scanner.context.game
    cdef int i
    scanner.position, scanner.legal = position, find_legal(scanner.legality, position)
    for i in range(position.size):
        scanner.is_candidate[game.guess_of[position.answers[i]]] = True
        scanner.rows[i] = game.replies + position.answers[i] * game.stride
    if scanner.excerpts:
        scanner.excerpt = open_excerpt(scanner.excerpts, position, scanner.legal, scanner.rows)
    if scanner.ceilings:
        scanner.by_line = find_ceilings(scanner.ceilings, position)
    scanner.next_lane, scanner.weights = 0, NULL
    scanner.lanes = scanner.excerpt.length if scanner.excerpt else game.guesses


cdef inline void end_scan(Scanner* scanner) noexcept nogil:
    cdef int i
    for i in range(scanner.position.size):
        scanner.is_candidate[scanner.context.game.guess_of[scanner.position.answers[i]]] = False


cdef inline int guess_in(const Scanner* scanner, int lane) noexcept nogil:
    return (<const uint32_t*>scanner.excerpt.data)[lane] if scanner.excerpt else lane


cdef inline bint next_batch(Scanner* scanner, int least) noexcept nogil:
    """Find some more legal guesses with at least `least` groups. False if none can be left."""
    cdef const Game* game = scanner.context.game
    while scanner.by_line and scanner.next_lane < scanner.lanes and fires(
        scanner.ceilings.rule, scanner.by_line[scanner.next_lane // LINE] < least
    ):
        scanner.next_lane = min(scanner.next_lane + LINE, scanner.lanes)
    cdef int first = scanner.next_lane, found = 0, guess, i
    # Begin with a short batch: it often ends the scan, or raises what counts as enough groups.
    cdef int count = min(BATCH if first and not scanner.by_line else LINE, scanner.lanes - first)
    cdef Hit* hits = scanner.hits
    cdef Run run
    if count == 0 or least > scanner.position.known.most:
        return False
    run.labels = game.group_counts[guess_in(scanner, first)]
    if fires(scanner.superset_rule, run.labels < least):
        return False
    run.rows, run.size, run.wide, run.least = scanner.rows, scanner.position.size, game.wide, least
    run.offset, run.lines = first << run.wide, in_lines(count << run.wide) // LINE
    run.weights, run.too_crowded = scanner.weights, scanner.too_crowded
    scanner.next_lane += count
    if scanner.excerpt:
        copy_until(scanner.excerpts, scanner.position, scanner.excerpt, scanner.next_lane)

    for i in range(run.size if scanner.by_line else 0):
        prefetch(run.rows[i] + run.offset)

    scanner.context.work += count * scan_work(game, run.size) // 8
    for i in range(game.kernels.count(&run, hits)):
        if hits[i].lane < count:
            guess = guess_in(scanner, first + hits[i].lane)
            hits[found] = Hit(guess, hits[i].groups, hits[i].crowded)
            found += has(scanner.legal, guess)
    scanner.found = found
    return True
