"""The search as Python sees it. Guesses and answers are numbers; optree/_engine.pyi has the types.

An Engine holds a game and the memo. Any number of threads may search it, each with its own Search.
A path leads from the root to a position: each step is a guess and an answer that is still possible.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset
from posix.stdlib cimport posix_memalign

from hashlib import shake_128

import numpy as np

cimport cython
cimport state
from bounds cimport capacity_bound, size_bound
from costs cimport INFINITE, cost_t
from kernels cimport AT_ONCE, LINE, PLANES, Hit, Slice, kernel_named, scorer_named
from legality cimport ask, find_legal, unask
from memo cimport RELAXED, SHARDS, SIZED, WINDOW, Entry, Knowledge, Memo, atomic_store, key_t
from search cimport cost_of_guess, first_best_guess, leaves_a_trap, value
from shortlist cimport Shortlist, make_shortlist, next_guess
from sieve cimport can_sieve, sieve
from split cimport Split, set_key, split
from stages cimport look_up
from state cimport (
    CLAIMS, EXCERPT_BYTES, POOL, POOLED_ANSWERS, STRIPS, Claim, Game, Level, Option, Pool, Position,
    Sized, Strip, Waiting, Worker,
)

RULES = {
    "size": state.SIZE,
    "capacity": state.CAPACITY,
    "one-step": state.ONE_STEP,
    "perfect-split": state.PERFECT_SPLIT,
    "superset": state.SUPERSET,
    "memo": state.MEMO,
    "shares": state.SHARES,
    "sieve": state.SIEVE,
    "dominance": state.DOMINANCE,
}
LEGALITY = {
    "normal": state.ANY_GUESS,
    "hard": state.KEEP_YES,
    "strict": state.KEEP_YES_AND_NO,
    "candidates": state.CANDIDATES_ONLY,
}


class Halted(Exception):
    """The search was stopped, or ran past its budget."""


cdef cost_t to_cost(number):
    return <cost_t><uint64_t>(number >> 64) << 64 | <uint64_t>(number & 0xFFFFFFFFFFFFFFFF)


cdef from_cost(cost_t cost):
    return <object><uint64_t>(cost >> 64) << 64 | <object><uint64_t>cost


cdef const Position* group_with(const Split* groups, int answer) except NULL:
    cdef int i, j
    for i in range(groups.count - 1, -1, -1):
        for j in range(groups.groups[i].size):
            if groups.groups[i].answers[j] == answer:
                return &groups.groups[i]
    raise ValueError(f"answer {answer} is in none of the groups")


@cython.no_gc_clear
cdef class Owner:
    """Keeps alive whatever the C structures point to."""

    cdef list blocks
    cdef list arrays

    def __cinit__(self):
        self.blocks, self.arrays = [], []

    def __dealloc__(self):
        for block in self.blocks or ():
            free(<void*><size_t>block)

    cdef void* reserve(self, size_t size, bint zeroed=False) except NULL:
        cdef void* block
        if posix_memalign(&block, LINE, size + 1):
            raise MemoryError
        self.blocks.append(<size_t>block)
        return memset(block, 0, size) if zeroed else block

    cdef const void* borrow(self, array, dtype) except? NULL:
        self.arrays.append(np.ascontiguousarray(array, dtype))
        return <void*><size_t>self.arrays[len(self.arrays) - 1].ctypes.data

    cdef const key_t* random_keys(self, seed, size_t count) except NULL:
        cdef key_t* keys = <key_t*>self.reserve(count * sizeof(key_t))
        cdef bytes noise = shake_128(repr(seed).encode()).digest(count * sizeof(key_t))
        cdef size_t i
        for i in range(count * sizeof(key_t)):
            (<char*>keys)[i] = (<char*>noise)[i]
        return keys


cdef class Engine(Owner):
    cdef Game game
    cdef Memo memo
    cdef int stopped
    cdef int columns, most
    cdef const uint32_t* estimates

    def __init__(
        self, *, replies, by_guess, order, traits, families, group_counts, free_guesses, guess_of,
        masses, legality, holds, asked, estimates, memo_bytes, kernel, rules,
    ):
        cdef Game* game = &self.game
        cdef cost_t* mass_array
        self.columns, self.most = len(group_counts), max(group_counts)
        answer_of = np.full(self.columns, -1)
        answer_of[guess_of] = np.arange(len(guess_of))

        game.replies = <const uint8_t*>self.borrow(replies, replies.dtype)
        game.stride, game.wide = replies.strides[0], replies.itemsize == 2
        first_column = <size_t>self.borrow(by_guess, replies.dtype)
        addresses = first_column + order * by_guess.strides[0]
        game.columns = <const uint8_t**>self.borrow(addresses, np.uintp)
        game.traits = <const uint32_t*>self.borrow(traits, np.uint32)
        game.families = <const uint16_t*>self.borrow(families, np.uint16)
        game.answers, game.guesses = len(guess_of), free_guesses
        game.group_counts = <const uint16_t*>self.borrow(group_counts, np.uint16)
        game.branching = (group_counts - (answer_of >= 0)).max()
        game.guess_of = <const int32_t*>self.borrow(guess_of, np.int32)
        game.answer_of = <const int32_t*>self.borrow(answer_of, np.int32)
        if masses is not None:
            game.masses = mass_array = <cost_t*>self.reserve(len(masses) * sizeof(cost_t))
            for answer, mass in enumerate(masses):
                mass_array[answer] = to_cost(mass)
        game.answer_keys = self.random_keys("answers", game.answers)
        game.row_keys = self.random_keys("rows", game.answers)
        game.legality = LEGALITY[legality]
        game.questions, game.words = holds.shape
        game.holds = <const uint64_t*>self.borrow(holds, np.uint64)
        game.asked, game.slots = <const int32_t*>self.borrow(asked, np.int32), asked.shape[1]
        game.fact_keys = self.random_keys("facts", 2 * game.questions)
        game.kernel, game.scorer = kernel_named(kernel.encode()), scorer_named(kernel.encode())
        if game.kernel == NULL:
            raise ValueError(f"this processor has no kernel {kernel!r}")
        game.rules = sum([RULES[name] for name in rules])
        self.estimates = <const uint32_t*>self.borrow(estimates, np.uint32)
        self.memo.most_homes = max(1, memo_bytes // (SHARDS * sizeof(Entry)) - WINDOW)

    def __dealloc__(self):
        cdef int shard
        for shard in range(SHARDS):
            free(self.memo.shards[shard].entries)

    def stop(self):
        """Halt every search of this engine, now and from now on."""
        atomic_store(&self.stopped, 1, RELAXED)


cdef class Search(Owner):
    """One thread's search, under one vector of weights. Costs follow search.pxd's contract."""

    cdef Engine engine
    cdef Worker worker
    cdef Position* positions  # along `path`
    cdef Split* splits
    cdef tuple path

    def __init__(self, Engine engine, weights, int width=0):
        cdef Worker* worker = &self.worker
        cdef const Game* game = &engine.game
        cdef size_t size = game.answers + 2
        self.engine, self.path = engine, ()
        worker.game, worker.memo, worker.stop = game, &engine.memo, &engine.stopped
        worker.last, worker.width = len(weights) - 1, width
        worker.rising = list(weights) == sorted(weights)
        worker.budget, worker.killer = <uint64_t>-1, -1
        worker.estimates = engine.estimates
        worker.is_asked = <uint8_t*>self.reserve(game.questions, True)
        worker.is_live = <uint8_t*>self.reserve(game.questions)
        worker.live_counts = <uint8_t*>self.reserve(game.guesses)
        worker.askers = <const uint64_t**>self.reserve((game.slots + 1) * sizeof(void*))
        worker.marked = <uint8_t*>self.reserve(engine.columns, True)
        worker.tally = <uint32_t*>self.reserve(4 * size, True)
        worker.labels = <uint16_t*>self.reserve(2 * size)
        worker.distinct = <uint16_t*>self.reserve(2 * size)
        worker.rows = <const uint8_t**>self.reserve(size * sizeof(void*))
        if game.legality != state.ANY_GUESS:
            worker.excerpts.strips = <Strip*>self.reserve(STRIPS * sizeof(Strip), True)
            worker.excerpts.bytes = <uint8_t*>self.reserve(EXCERPT_BYTES)
            worker.excerpts.open = <Strip**>self.reserve(size * sizeof(Strip*))
        worker.unsorted = <Option*>self.reserve(game.guesses * sizeof(Option))
        worker.pending = <uint16_t*>self.reserve(2 * (engine.columns + 1))
        worker.guess_bounds = <cost_t*>self.reserve(engine.columns * sizeof(cost_t))
        worker.groups_done = <uint16_t*>self.reserve(2 * engine.columns)
        self.prepare_pool(&worker.pool)
        worker.levels = <Level*>self.reserve(len(weights) * sizeof(Level), True)
        for depth in range(len(weights)):
            self.prepare_level(&worker.levels[depth], tuple(weights[depth:]))
        self.positions = <Position*>self.reserve(len(weights) * sizeof(Position), True)
        self.splits = <Split*>self.reserve(len(weights) * sizeof(Split))
        self.prepare_root(self.positions)

    cdef prepare_pool(self, Pool* pool):
        cdef const Game* game = self.worker.game
        pool.waiting = <Waiting*>self.reserve(POOL * sizeof(Waiting))
        pool.order = <Waiting**>self.reserve(POOL * sizeof(Waiting*))
        pool.claims = <Claim*>self.reserve(CLAIMS * sizeof(Claim))
        pool.row_answers = <uint16_t*>self.reserve(2 * game.answers)
        pool.answers = <uint16_t*>self.reserve(2 * POOLED_ANSWERS)
        pool.index = <uint16_t*>self.reserve(4 * POOL, True)
        pool.splitters = <Hit*>self.reserve(game.guesses * sizeof(Hit))
        pool.row_of = <int32_t*>self.reserve(4 * game.answers, True)
        pool.members = <Slice*>self.reserve(game.answers * sizeof(Slice))
        pool.seen = <Slice*>self.reserve(AT_ONCE * (self.engine.most + 8) * sizeof(Slice), True)
        pool.best = <Slice*>self.reserve(PLANES * sizeof(Slice))

    cdef prepare_level(self, Level* level, tuple weights):
        cdef const Game* game = self.worker.game
        cdef int guess
        level.weight, level.floor = to_cost(weights[0]), to_cost(min(weights))
        # The width is in the key, so that nothing from a narrowed search is taken for a bound.
        level.key = self.random_keys((weights, self.worker.width), 1)[0]
        level.sized = <Sized*>self.reserve((game.answers + 1) * sizeof(Sized), True)
        level.legal = <uint64_t*>self.reserve(8 * game.words, True)
        for guess in range(game.guesses):
            level.legal[guess >> 6] |= <uint64_t>1 << (guess & 63)
        level.options = <Option*>self.reserve(game.guesses * sizeof(Option))
        level.fresh = <int32_t*>self.reserve(4 * game.slots)
        level.groups = <Position*>self.reserve(self.engine.most * sizeof(Position))
        level.grouped = <uint16_t*>self.reserve(2 * (game.answers + 1))

    cdef prepare_root(self, Position* root):
        cdef int answer
        root.size = self.worker.game.answers
        root.answers = <const uint16_t*>self.borrow(np.arange(root.size), np.uint16)
        root.known = Knowledge(0, 0, self.engine.most, SIZED)
        root.key = self.worker.levels[0].key
        for answer in range(root.size):
            root.key ^= self.worker.game.answer_keys[answer]
        size_bound(&self.worker, root)

    cdef Position reach(self, tuple path) except *:
        """The position at the end of `path`, reusing the guesses that it shares with the last."""
        cdef int shared = 0, depth
        cdef tuple last_path = self.path
        if len(path) > self.worker.last:
            raise ValueError("the path is longer than the game")
        while shared < min(len(path), len(last_path)) and path[shared][0] == last_path[shared][0]:
            shared += 1
            if path[shared - 1] != last_path[shared - 1]:
                break
        for depth in range(shared, self.worker.last):
            unask(&self.worker, depth)
        self.path = ()
        for depth, (guess, answer) in enumerate(path):
            if depth >= shared:
                self.splits[depth] = self.play(&self.positions[depth], guess)
            if depth >= shared or answer != last_path[depth][1]:
                self.positions[depth + 1] = group_with(&self.splits[depth], answer)[0]
                set_key(&self.worker, &self.positions[depth], &self.positions[depth + 1])
        self.path = path
        find_legal(&self.worker, &self.positions[len(path)])
        return self.positions[len(path)]

    cdef Split play(self, const Position* position, int guess) except *:
        self.check(position, guess)
        find_legal(&self.worker, position)
        ask(&self.worker, position.depth, guess)
        return split(&self.worker, position, guess, True)

    cdef check(self, const Position* position, int guess):
        if not 0 <= guess < self.engine.columns or position.depth == self.worker.last:
            raise ValueError(f"guess {guess} cannot be played here")

    cdef finished(self, result):
        if self.worker.halted:
            self.worker.halted = False
            raise Halted
        return result

    @property
    def nodes(self):
        return self.worker.nodes

    @property
    def work(self):
        return self.worker.work

    @property
    def last(self):
        return self.worker.last

    @property
    def width(self):
        return self.worker.width

    def allow(self, work):
        """Halt after this much more work. None is no limit."""
        self.worker.budget = <uint64_t>-1 if work is None else self.worker.work + work

    def candidates(self, tuple path):
        cdef Position position = self.reach(path)
        return [position.answers[i] for i in range(position.size)]

    def value(self, tuple path, beta):
        cdef Position position = self.reach(path)
        cdef cost_t cost = to_cost(beta)
        with nogil:
            cost = value(&self.worker, &position, cost)
        return self.finished(from_cost(cost))

    def cost_of_guess(self, tuple path, int guess, beta, bint shallow=False):
        cdef Position position = self.reach(path)
        cdef cost_t cost = to_cost(beta)
        self.check(&position, guess)
        with nogil:
            if self.worker.width and leaves_a_trap(&self.worker, &position, guess):
                cost = INFINITE
            else:
                cost = cost_of_guess(&self.worker, &position, guess, cost, shallow)
        return self.finished(from_cost(cost))

    def sieve(self, tuple path, guesses, beta):
        """A quick bound on the cost of each guess. Halting only makes some of them weaker."""
        cdef Position position = self.reach(path)
        cdef cost_t cutoff = to_cost(beta)
        cdef int count = 0, guess
        for guess in sorted(set(guesses)):
            self.check(&position, guess)
            self.worker.pending[count], self.worker.guess_bounds[guess] = guess, 0
            count += 1
        if can_sieve(&self.worker, &position):
            with nogil:
                sieve(&self.worker, &position, count, cutoff)
        self.worker.halted = False
        return [from_cost(self.worker.guess_bounds[guess]) for guess in guesses]

    def opener_bound(self, int guess):
        """A bound on the cost of a first guess that takes no work."""
        cdef const Game* game = self.worker.game
        self.check(self.positions, guess)
        cdef bint wins = game.answer_of[guess] >= 0
        return from_cost(
            capacity_bound(&self.worker, self.positions, wins, game.group_counts[guess])
        )

    def first_best_guess(self, tuple path, cost):
        cdef Position position = self.reach(path)
        cdef cost_t most = to_cost(cost)
        cdef int guess = 0
        self.check(&position, guess)
        with nogil:
            guess = first_best_guess(&self.worker, &position, most)
        return self.finished(None if guess < 0 else guess)

    def shortlist(self, tuple path, beta):
        """The guesses that might cost less than beta, in the order of `first_best_guess`."""
        cdef Position position = self.reach(path)
        cdef cost_t cutoff = to_cost(beta)
        self.check(&position, 0)
        cdef Shortlist options = make_shortlist(&self.worker, &position, cutoff, self.worker.width)
        guesses = []
        while (guess := next_guess(&self.worker, &options, cutoff)) >= 0:
            guesses.append(guess)
        return guesses

    def groups(self, tuple path, int guess, bint recall=False):
        """The answers and a bound for each group that the guess leaves, largest first.

        Without `recall` the bounds hold even if further guesses are forced.
        """
        cdef Position position = self.reach(path)
        cdef Split groups = self.play(&position, guess)
        cdef Position* group
        cdef int i, j
        found = []
        for i in range(groups.count):
            group = &groups.groups[i]
            if recall:
                set_key(&self.worker, &position, group)
                look_up(&self.worker, group)
            answers = [group.answers[j] for j in range(group.size)]
            found.append((answers, from_cost(group.known.bound)))
        unask(&self.worker, position.depth)
        return found
