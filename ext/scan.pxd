"""Counting the groups of every legal guess in a position, a batch at a time.

Superset rule: a guess splits a set into no more groups than it splits all the answers into. The
guesses are in order of that count, so a scan ends at the first whose count is too small.
"""

from libc.stdint cimport uint16_t, uint64_t

from excerpt cimport copy_until, open_excerpt
from kernels cimport LINE, Hit, Run
from legality cimport find_legal, has
from state cimport ANY_GUESS, BATCH, SUPERSET, Game, Position, Strip, Worker, uses


cdef struct Scan:
    const Position* position
    const uint64_t* legal
    const Strip* excerpt  # the guess in each lane, or NULL if the rows are those of the whole table
    int next_lane
    int lanes
    int found  # how many of the worker's hits the last batch filled, with guesses for lanes


cdef inline uint64_t scan_work(const Game* game, int size) noexcept nogil:
    """The work of counting one set's groups for 8 guesses."""
    return size * min(2 + size // 16, 16) if game.wide else size


cdef inline Scan start_scan(Worker* worker, const Position* position) noexcept nogil:
    cdef const Game* game = worker.game
    cdef Scan scan = Scan(position, find_legal(worker, position), NULL, 0, game.guesses, 0)
    cdef int i
    for i in range(position.size):
        worker.marked[game.guess_of[position.answers[i]]] = True
        worker.rows[i] = game.replies + position.answers[i] * game.stride
    if game.legality != ANY_GUESS:
        scan.excerpt = open_excerpt(worker, position, scan.legal)
    if scan.excerpt:
        scan.lanes = scan.excerpt.length
    return scan


cdef inline void end_scan(Worker* worker, const Scan* scan) noexcept nogil:
    cdef int i
    for i in range(scan.position.size):
        worker.marked[worker.game.guess_of[scan.position.answers[i]]] = False


cdef inline int guess_in(const Scan* scan, int lane) noexcept nogil:
    return (<const uint16_t*>scan.excerpt.data)[lane] if scan.excerpt else lane


cdef inline bint next_batch(Worker* worker, Scan* scan, int least) noexcept nogil:
    """Find some more legal guesses with at least `least` groups. False if none can be left."""
    cdef const Game* game = worker.game
    cdef int first = scan.next_lane, guess, i
    # Begin with a short batch: it often ends the scan, or raises what counts as enough groups.
    cdef int count = min(BATCH if first else LINE, scan.lanes - first)
    cdef Run run
    if count == 0 or least > scan.position.known.most:
        return False
    run.labels = game.group_counts[guess_in(scan, first)]
    if run.labels < least and uses(worker, SUPERSET):
        return False
    run.rows, run.size, run.wide, run.least = worker.rows, scan.position.size, game.wide, least
    run.offset, run.lines = first << run.wide, ((count << run.wide) + LINE - 1) // LINE
    scan.next_lane += count
    if scan.excerpt:
        copy_until(worker, scan.position, scan.excerpt, scan.next_lane)

    scan.found = 0
    worker.work += count * scan_work(game, run.size) // 8
    for i in range(game.kernel(&run, worker.hits)):
        if worker.hits[i].lane < count:
            guess = guess_in(scan, first + worker.hits[i].lane)
            worker.hits[scan.found] = Hit(guess, worker.hits[i].groups)
            scan.found += has(scan.legal, guess)
    return True
