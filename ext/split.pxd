"""Playing a guess: from a position to the groups that it leaves."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from bounds cimport FEW, shared_size_bound
from costs cimport charge, cost_t, plus
from legality cimport key_of_fresh_facts
from memo cimport EXACT, NO_HINT, SIZED, Knowledge
from state cimport SIZE, Game, Level, Position, Worker, is_candidate, mass_of, reply, uses


cdef struct Split:
    cost_t total  # the guess's own win, and the bounds of all its groups
    Position* groups  # largest first
    int count


cdef inline int tally_replies(Worker* worker, const Position* position, int guess) noexcept nogil:
    """Fill the worker's labels, distinct labels and tally. Returns the number of groups."""
    cdef const Game* game = worker.game
    cdef const uint8_t* column = game.columns[guess]
    cdef const uint16_t* answers = position.answers
    cdef uint16_t* labels = worker.labels
    cdef uint16_t* distinct = worker.distinct
    cdef uint32_t* tally = worker.tally
    cdef int size = position.size, count = 0, i
    cdef size_t a, b, c, d
    if size <= 4 * FEW:  # their rows are in the cache, and this column may not be
        for i in range(size):
            labels[i] = reply(game, answers[i], guess)
    elif game.wide:
        for i in range(size):
            labels[i] = (<const uint16_t*>column)[answers[i]]
    else:
        for i in range(size):
            labels[i] = column[answers[i]]

    if size < game.group_counts[guess]:
        for i in range(size):
            distinct[count] = labels[i]
            count += tally[labels[i]] == 0
            tally[labels[i]] += 1
    else:
        for i in range(0, size - 3, 4):  # loads first, so that they need not wait for the stores
            a, b, c, d = labels[i], labels[i + 1], labels[i + 2], labels[i + 3]
            tally[a] += 1
            tally[b] += 1
            tally[c] += 1
            tally[d] += 1
        for i in range(size & ~3, size):
            tally[labels[i]] += 1
        for i in range(game.group_counts[guess]):
            distinct[count] = i
            count += tally[i] != 0
    worker.work += 100 + 4 * size
    return count


cdef inline void clear_tally(Worker* worker, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        worker.tally[worker.distinct[i]] = 0


cdef inline int put_largest_first(Worker* worker, int count, int small) noexcept nogil:
    """Sort the distinct labels by their tally, down to `small`. Returns how many are above it."""
    cdef uint16_t* distinct = worker.distinct
    cdef const uint32_t* tally = worker.tally
    cdef int large = 0, gap, i, place, label
    for i in range(count):
        if tally[distinct[i]] > <uint32_t>small:
            distinct[large], distinct[i] = distinct[i], distinct[large]
            large += 1
    gap = large // 8
    while True:  # Shell's sort
        gap = gap // 3 + 1
        for i in range(gap, large):
            label, place = distinct[i], i
            while place >= gap and tally[distinct[place - gap]] < tally[label]:
                distinct[place] = distinct[place - gap]
                place -= gap
            distinct[place] = label
        if gap == 1:
            return large


cdef inline void size_up(Worker* worker, const Position* position, Position* group) noexcept nogil:
    """Give a new group, whose size is set, its depth and its first bound."""
    group.depth = position.depth + 1
    group.known = Knowledge(0, NO_HINT, min(group.size, <int>position.known.most), SIZED)
    shared_size_bound(worker, group)


cdef inline cost_t sum_of_size_bounds(
    Worker* worker, const Position* position, int guess, int count
) noexcept nogil:
    """From the tally alone. A candidate wins one of its groups of one."""
    cdef bint wins = is_candidate(worker.game, position, guess)
    cdef cost_t total = 0
    cdef Position group
    cdef int i
    group.answers = NULL  # with equal masses the size bound does not read them
    for i in range(count):
        group.size = worker.tally[worker.distinct[i]]
        size_up(worker, position, &group)
        if group.size == 1 and wins:
            wins, group.known.bound = False, worker.levels[position.depth].weight
        total = plus(total, group.known.bound)
    return total


cdef inline Split split(
    Worker* worker, const Position* position, int guess, bint keep_settled
) noexcept nogil:
    """The groups, with their size bounds. `ask` comes first.

    Groups that their size settles count in the total, and are listed only if `keep_settled`.
    """
    cdef const Game* game = worker.game
    cdef Level* level = &worker.levels[position.depth]
    cdef Split result = Split(0, level.groups, 0)
    cdef int count = tally_replies(worker, position, guess), end = 0, i
    cdef uint32_t* tally = worker.tally
    cdef Position group
    cdef bint shortcut = worker.rising and uses(worker, SIZE) and not keep_settled

    put_largest_first(worker, count, 2)
    for i in range(count):  # turn each tally into the place where its group starts
        end, tally[worker.distinct[i]] = end + tally[worker.distinct[i]], end
    for i in range(position.size):
        level.grouped[tally[worker.labels[i]]] = position.answers[i]
        tally[worker.labels[i]] += 1

    end = 0
    for i in range(count):
        group.answers, group.size = level.grouped + end, tally[worker.distinct[i]] - end
        end += group.size
        tally[worker.distinct[i]] = 0
        if group.answers[0] == game.answer_of[guess]:
            result.total = plus(result.total, charge(level.weight, mass_of(game, group.answers[0])))
        elif group.size == 1 and shortcut:
            result.total = plus(
                result.total, charge(level[1].weight, mass_of(game, group.answers[0]))
            )
        else:
            size_up(worker, position, &group)
            result.total = plus(result.total, group.known.bound)
            if group.known.stage != EXACT or keep_settled:
                result.groups[result.count] = group
                result.count += 1
    return result


cdef inline void set_key(
    const Worker* worker, const Position* position, Position* group
) noexcept nogil:
    cdef int i
    group.facts_key = position.facts_key ^ key_of_fresh_facts(worker, group)
    group.key = group.facts_key ^ worker.levels[group.depth].key
    for i in range(group.size):
        group.key ^= worker.game.answer_keys[group.answers[i]]


cdef inline void keep_largest_family(
    Worker* worker, const Position* position, Position* group
) noexcept nogil:
    """Shrink a group of the last `split` to the family that it has most of."""
    cdef const uint16_t* families = worker.game.families
    cdef uint16_t* answers = <uint16_t*>group.answers
    cdef int largest = families[answers[0]], size = group.size, i
    for i in range(size):
        worker.tally[families[answers[i]]] += 1
        if worker.tally[families[answers[i]]] > worker.tally[largest]:
            largest = families[answers[i]]
    group.size = 0
    for i in range(size):
        worker.tally[families[answers[i]]] = 0
        answers[group.size] = answers[i]
        group.size += families[answers[i]] == largest
    size_up(worker, position, group)
    set_key(worker, position, group)
