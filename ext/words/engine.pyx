"""The search as Python sees it. Guesses and answers are numbers; optree/_engine.pyi has the types.

An Engine holds a game and what has been learnt about it. Any number of threads may search it, each
with its own Search. A path leads from the root to a position: each step is a guess and an answer
that is still possible.
"""

cimport cython
from libc.stdint cimport uint16_t, uint64_t

from search.allowance cimport Allowance, allowance_of
from search.arena cimport Arena, release, reserve
from search.bitsets cimport add
from search.costs cimport INFINITE, cost_t, from_cost, to_cost
from search.knowledge cimport NO_HINT, SIZED, Knowledge
from search.limits cimport NO_BUDGET, flag_of
from search.memo cimport MemoStore, free_memo
from search.rules cimport firings, go_without
from words.capacity cimport capacity_bound, size_bound
from words.ceilings cimport CeilingStore, free_ceilings
from words.context cimport Context, allocate, set_up
from words.cores.cores cimport is_flat
from words.cores.store cimport CoreStore, free_store, open_store
from words.excerpt cimport free_excerpts
from words.game cimport Game, new_game
from words.legality cimport ask, find_legal, unask
from words.pegs.symmetry cimport drop_twins, find_symmetries, forget_classes, is_first_of_its_class
from words.pegs.turns cimport value_of_pegs
from words.playouts.playouts cimport Player, new_player, planned_guess, play_out, price, promising
from words.playouts.promise cimport Best, best_of
from words.position cimport Position, Split, holds_answer, is_open, recall
from words.search cimport Searcher, cost_of_guess, first_best_guess, new_searcher, value
from words.shortlist cimport Shortlist, make_shortlist, next_guess
from words.sieve.sieve cimport HEAD_START as SIEVE_HEAD_START, sift
from words.split cimport set_key, split

from optree._halting import Halted, Stop

HEAD_START = SIEVE_HEAD_START

cdef struct Screened:
    int guess
    cost_t beta
    cost_t bound


@cython.no_gc_clear
cdef class Engine:
    cdef object encoding  # the game points into its tables
    cdef frozenset without  # the rules that are switched off
    cdef Arena arena
    cdef Game* game
    cdef Allowance allowance
    cdef MemoStore memo
    cdef CoreStore cores
    cdef CeilingStore ceilings

    def __init__(self, encoding, *, memory, kernel, without):
        self.encoding, self.without = encoding, frozenset(without)
        self.game = new_game(&self.arena, encoding, kernel)
        self.allowance = allowance_of(memory)
        self.memo.allowance = self.ceilings.allowance = &self.allowance
        open_store(&self.cores, &self.arena, self.game, &self.allowance)

    def __dealloc__(self):
        free_memo(&self.memo)
        free_store(&self.cores)
        free_ceilings(&self.ceilings)
        release(&self.arena)


@cython.no_gc_clear
cdef class Search:
    """One thread's search, under one vector of weights. Costs follow search.pxd's contract."""

    cdef Engine engine
    cdef object stop
    cdef Context context
    cdef Searcher* searcher
    cdef Player* player
    cdef Position* positions  # along `path`
    cdef Split* splits
    cdef tuple path

    def __init__(self, Engine engine, weights, stop=None):
        cdef Context* context = &self.context
        self.engine, self.stop, self.path = engine, stop or Stop(), ()
        set_up(context, engine.game, tuple(weights), flag_of(self.stop))
        context.allowance = &engine.allowance
        self.searcher = new_searcher(context, &engine.memo, &engine.cores, &engine.ceilings)
        self.player = new_player(self.searcher)
        go_without(&context.rules, engine.without)
        self.positions = <Position*>allocate(context, len(weights), sizeof(Position))
        self.splits = <Split*>allocate(context, len(weights), sizeof(Split))
        self.prepare_root(self.positions)

    def __dealloc__(self):
        if self.searcher:
            free_excerpts(self.searcher.one_step.scanner.excerpts)
        release(&self.context.arena)

    cdef prepare_root(self, Position* root):
        cdef const Game* game = self.context.game
        cdef uint16_t* answers = <uint16_t*>allocate(&self.context, game.answers, 2)
        cdef int answer
        root.answers, root.size, root.key = answers, game.answers, self.context.levels[0].key
        root.known = Knowledge(0, NO_HINT, game.most_groups, SIZED)
        for answer in range(game.answers):
            answers[answer] = answer
            root.key ^= game.answer_keys[answer]
        size_bound(self.searcher.capacity, root)

    cdef Position reach(self, tuple path) except *:
        """The position at the end of `path`, reusing the guesses that it shares with the last."""
        cdef Position* positions = self.positions
        cdef int shared = 0, depth
        cdef tuple last_path = self.path
        if len(path) > self.context.last:
            raise ValueError("the path is longer than the game")
        while shared < min(len(path), len(last_path)) and path[shared][0] == last_path[shared][0]:
            shared += 1
            if path[shared - 1] != last_path[shared - 1]:
                break
        for depth in range(shared, self.context.last):
            unask(self.searcher.legality, depth)
        self.path = ()
        for depth, (guess, answer) in enumerate(path):
            if depth >= shared:
                self.splits[depth] = self.play(&positions[depth], guess)
            if depth >= shared or answer != last_path[depth][1]:
                positions[depth + 1] = group_with(&self.splits[depth], answer)[0]
                set_key(self.searcher.splitter, &positions[depth], &positions[depth + 1])
        self.path = path
        find_legal(self.searcher.legality, &positions[len(path)])
        return positions[len(path)]

    cdef Split play(self, const Position* position, int guess) except *:
        self.check(position, guess)
        find_legal(self.searcher.legality, position)
        ask(self.searcher.legality, position.depth, guess)
        return split(self.searcher.splitter, position, guess, True)

    cdef check(self, const Position* position, int guess):
        if not 0 <= guess < self.context.game.columns or position.depth == self.context.last:
            raise ValueError(f"guess {guess} cannot be played here")

    cdef finished(self, result):
        if self.context.halted:
            self.context.halted = False
            raise Halted
        return result

    @property
    def nodes(self):
        return self.context.nodes

    @property
    def work(self):
        return self.context.work

    @property
    def last(self):
        return self.context.last

    @property
    def size(self):
        """The bytes that this search has reserved, beside the engine's."""
        return self.context.arena.size

    @property
    def fired(self):
        """How often each pruning rule has acted."""
        return firings(&self.context.rules)

    def allow(self, work):
        """Halt after this much more work. None is no limit."""
        self.context.budget = NO_BUDGET if work is None else self.context.work + work

    def candidates(self, tuple path):
        cdef Position position = self.reach(path)
        return [position.answers[i] for i in range(position.size)]

    def value(self, tuple path, beta):
        cdef Position position = self.reach(path)
        cdef cost_t cost = to_cost(beta)
        with nogil:
            cost = value(self.searcher, &position, cost)
        return self.finished(from_cost(cost))

    def cost_of_guess(self, tuple path, int guess, beta, bint shallow=False):
        cdef Position position = self.reach(path)
        cdef cost_t cost = to_cost(beta)
        self.check(&position, guess)
        with nogil:
            cost = cost_of_guess(self.searcher, &position, guess, cost, shallow)
        return self.finished(from_cost(cost))

    def play_out(self, tuple path, int effort, guess=None):
        """The cost of a good tree, which opens with `guess` if that is given."""
        cdef Position position = self.reach(path)
        cdef int first = -1 if guess is None else guess
        cdef cost_t cost
        self.check(&position, guess or 0)
        with nogil:
            if first < 0:
                recall(self.searcher.memo, &position)
                cost = play_out(self.player, &position, effort).cost
            else:
                cost = price(self.player, &position, first, effort, INFINITE).cost
        return self.finished(from_cost(cost))

    def planned_guess(self, tuple path):
        """The first guess of the best tree that is known, or None if that costs inf."""
        cdef Position position = self.reach(path)
        cdef int guess = 0
        self.check(&position, guess)
        with nogil:
            guess = planned_guess(self.player, &position)
        return self.finished(None if guess < 0 else guess)

    def promising(self, tuple path, int count, among=None):
        """The guesses that look best, best first. Of those that look the same, only the first."""
        cdef Position position = self.reach(path)
        cdef Best best
        cdef int given = -1
        self.check(&position, 0)
        for given, guess in enumerate(set(among or ())):
            self.check(&position, guess)
            self.player.rater.room[given].guess = guess
        with nogil:
            if given < 0:
                best = promising(self.player, &position, &position, count)
            else:
                best = best_of(self.player.rater, &position, &position, given + 1, count)
        return [best.each[i].guess for i in range(best.count)]

    def sieve(self, tuple path, guesses, beta):
        """A quick bound on the cost of each guess. Halting only makes some of them weaker."""
        cdef Position position = self.reach(path)
        cdef cost_t cutoff = to_cost(beta)
        cdef int guess
        for guess in guesses:
            self.check(&position, guess)
        for guess in guesses:
            add(self.searcher.sieve.chosen, guess)
        if self.searcher.pegs.rule.on or is_flat(
            self.searcher.cores, position.depth + 1, &position, cutoff
        ):
            cutoff = 0  # it would prove next to nothing
        with nogil:
            sift(self.searcher.sieve, &position, cutoff)
        self.context.halted = False
        return [from_cost(self.searcher.sieve.bounds[guess]) for guess in guesses]

    def screen(self, tuple path, guesses, betas, uint64_t work):
        """The sieve, and then one-step bounds: for as many of the guesses as `work` allows."""
        cdef uint64_t most_work = self.context.work + work
        cdef int count = len(guesses), done = 0, i
        cdef Arena scratch = Arena(NULL, 0)
        cdef Screened* each = <Screened*>reserve(&scratch, count, sizeof(Screened))
        cdef Position position
        try:
            for i, bound in enumerate(self.sieve(path, guesses, max(betas))):
                each[i] = Screened(guesses[i], to_cost(betas[i]), to_cost(bound))
            position = self.reach(path)
            with nogil:  # for all at once, as other threads would otherwise wait for each
                while done < count and (done == 0 or self.context.work <= most_work):
                    if each[done].bound < each[done].beta:
                        each[done].bound = cost_of_guess(
                            self.searcher, &position, each[done].guess, each[done].beta, True
                        )
                    done += 1
            return self.finished([from_cost(each[i].bound) for i in range(done)])
        finally:
            release(&scratch)

    def opener_bound(self, int guess):
        """A bound on the cost of a first guess that takes no search."""
        cdef const Game* game = self.context.game
        cdef Position root = self.reach(())
        self.check(&root, guess)
        cdef bint wins = game.answer_of[guess] >= 0
        return from_cost(
            capacity_bound(self.searcher.capacity, &root, wins, game.group_counts[guess])
        )

    def first_best_guess(self, tuple path, cost):
        cdef Position position = self.reach(path)
        cdef cost_t most = to_cost(cost)
        cdef int guess = 0
        self.check(&position, guess)
        with nogil:
            guess = first_best_guess(self.searcher, &position, most)
        return self.finished(None if guess < 0 else guess)

    def shortlist(self, tuple path, beta):
        """The guesses that might cost less than beta, in the order of `first_best_guess`."""
        cdef Position position = self.reach(path)
        cdef cost_t cutoff = to_cost(beta)
        self.check(&position, 0)
        cdef Shortlist options = make_shortlist(self.searcher.lister, &position, cutoff)
        drop_twins(self.searcher.symmetry, &options)
        guesses = []
        while (guess := next_guess(self.searcher.lister, &options, cutoff)) >= 0:
            guesses.append(guess)
        return guesses

    def distinct(self, tuple path, list guesses):
        """Those of the guesses that no symmetry of the position makes equal to an earlier one."""
        cdef Position position = self.reach(path)
        for guess in guesses:
            self.check(&position, guess)
        if find_symmetries(self.searcher.symmetry, &position):
            guesses = [g for g in guesses if is_first_of_its_class(self.searcher.symmetry, g)]
            forget_classes(self.searcher.symmetry)
        return guesses

    def groups(self, tuple path, int guess, bint recalled=False):
        """The answers and a bound for each group that the guess leaves, largest first.

        Unless `recalled` from the memo, the bounds hold even if further guesses are forced.
        """
        cdef Position position = self.reach(path)
        cdef Split groups = self.play(&position, guess)
        cdef Position* group
        cdef int i, j
        found = []
        for i in range(groups.count):
            group = &groups.groups[i]
            if recalled:
                set_key(self.searcher.splitter, &position, group)
                recall(self.searcher.memo, group)
                if self.searcher.pegs.rule.on and is_open(group, INFINITE):
                    value_of_pegs(self.searcher.pegs, group, 0)
            answers = [group.answers[j] for j in range(group.size)]
            found.append((answers, from_cost(group.known.bound)))
        unask(self.searcher.legality, position.depth)
        return found


cdef const Position* group_with(const Split* groups, int answer) except NULL:
    cdef int i
    for i in range(groups.count):
        if holds_answer(&groups.groups[i], answer):
            return &groups.groups[i]
    raise ValueError(f"answer {answer} is in none of the groups")
