"""Counting the groups of every legal guess in a position, a batch at a time.

Superset rule: a guess splits a set into no more groups than it splits all the answers into. The
guesses are in order of that count, so a scan ends at the first whose count is too small.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from kernels cimport LINE, Hit, Run
from legality cimport find_legal, has
from state cimport ANY_GUESS, BATCH, SUPERSET, Game, Position, Worker, uses


cdef extern from * nogil:
    int count_bits "__builtin_popcountll"(uint64_t word)
    int lowest_bit "__builtin_ctzll"(uint64_t word)


cdef enum:
    SPARSE = 6  # if under one guess in this many is legal, copy their columns together

cdef struct Scan:
    const Position* position
    const uint64_t* legal
    bint sparse
    int next_guess
    int found  # how many of the worker's hits the last batch filled, with guesses for lanes


cdef inline uint64_t scan_work(const Game* game, int size) noexcept nogil:
    """The work of counting one set's groups for 8 guesses."""
    return size * min(2 + size // 16, 16) if game.wide else size


cdef inline Scan start_scan(Worker* worker, const Position* position) noexcept nogil:
    cdef const Game* game = worker.game
    cdef Scan scan = Scan(position, find_legal(worker, position), False, 0, 0)
    cdef int i, legal_count = 0
    if game.legality != ANY_GUESS:
        for i in range(0, game.words, 4):  # a sample is enough
            legal_count += 4 * count_bits(scan.legal[i])
        scan.sparse = legal_count * SPARSE < game.guesses
    for i in range(position.size):
        worker.marked[game.guess_of[position.answers[i]]] = True
        if scan.sparse:
            worker.rows[i] = worker.gathered + i * LINE
        else:
            worker.rows[i] = game.replies + position.answers[i] * game.stride
    return scan


cdef inline void end_scan(Worker* worker, const Scan* scan) noexcept nogil:
    cdef int i
    for i in range(scan.position.size):
        worker.marked[worker.game.guess_of[scan.position.answers[i]]] = False


cdef inline bint next_batch(Worker* worker, Scan* scan, int least) noexcept nogil:
    """Find some more legal guesses with at least `least` groups. False if none can be left."""
    cdef const Game* game = worker.game
    cdef Run run
    if scan.next_guess >= game.guesses or least > scan.position.known.most:
        return False
    run.labels = game.group_counts[scan.next_guess]
    if run.labels < least and uses(worker, SUPERSET):
        return False
    run.rows, run.size, run.wide, run.least = worker.rows, scan.position.size, game.wide, least
    if scan.sparse:
        count_gathered(worker, scan, &run)
    else:
        count_in_place(worker, scan, &run)
    return True


cdef inline void count_in_place(Worker* worker, Scan* scan, Run* run) noexcept nogil:
    cdef int first = scan.next_guess, i, guess
    # Begin with a short batch: it often ends the scan, or raises what counts as enough groups.
    cdef int count = min(BATCH if first else LINE, worker.game.guesses - first)
    run.offset = first << run.wide
    run.lines = ((count << run.wide) + LINE - 1) // LINE
    scan.next_guess += count
    scan.found = 0
    worker.work += count * scan_work(worker.game, run.size) // 8
    for i in range(worker.game.kernel(run, worker.hits)):
        guess = first + worker.hits[i].lane
        worker.hits[scan.found] = Hit(guess, worker.hits[i].groups)
        scan.found += guess < scan.next_guess and has(scan.legal, guess)


cdef inline void count_gathered(Worker* worker, Scan* scan, Run* run) noexcept nogil:
    cdef const Game* game = worker.game
    cdef uint16_t guesses[LINE]
    cdef int count = 0, lanes = LINE >> run.wide, i, lane
    cdef int word = scan.next_guess >> 6
    cdef uint64_t bits = scan.legal[word] >> (scan.next_guess & 63) << (scan.next_guess & 63)
    cdef const uint8_t* row
    cdef uint8_t* line
    while count < lanes and (bits or word + 1 < game.words):
        if bits:
            guesses[count] = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            count += 1
        else:
            word += 1
            bits = scan.legal[word]
    scan.next_guess = guesses[count - 1] + 1 if count == lanes else game.guesses

    for i in range(run.size):
        row = game.replies + scan.position.answers[i] * game.stride
        line = worker.gathered + i * LINE
        memset(line, 0, LINE)
        if run.wide:
            for lane in range(count):
                (<uint16_t*>line)[lane] = (<const uint16_t*>row)[guesses[lane]]
        else:
            for lane in range(count):
                line[lane] = row[guesses[lane]]
    run.offset, run.lines = 0, 1
    scan.found = 0
    worker.work += count * run.size
    for i in range(game.kernel(run, worker.hits)):
        if worker.hits[i].lane < count:
            worker.hits[scan.found] = Hit(guesses[worker.hits[i].lane], worker.hits[i].groups)
            scan.found += 1
