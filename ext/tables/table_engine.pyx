"""The search of tables as Python sees it. optree/_table_engine.pyi has the types.

An Engine holds a table and what has been learnt about it. Any number of threads may search it, each
with its own Search. A path leads from the root to a position: each step is a test and its outcome.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from search.allowance cimport Allowance, allowance_of
from search.arena cimport Arena, release
from search.costs cimport INFINITE, charge, cost_t, from_cost, plus, to_cost
from search.keys cimport random_keys
from search.knowledge cimport NO_HINT, SIZED, Knowledge
from search.limits cimport NO_BUDGET, flag_of
from search.memo cimport MemoStore, free_memo
from search.rules cimport Rule, fires, firings, go_without
from tables.anchors cimport Anchors, new_anchors
from tables.context cimport Context, allocate, new_rule, set_up
from tables.gain cimport merit_of
from tables.lookahead cimport Shortlist, all_tests, order, ordered_tests
from tables.marks cimport Marks, new_marks
from tables.outcomes cimport do_test, put_largest_first
from tables.playouts cimport Player, new_player, planned_test, play_out, play_test
from tables.position cimport Position, Split, part_in
from tables.recall cimport recall, recall_groups
from tables.search cimport Searcher, cost_of_test, first_best_test, new_searcher, value
from tables.shapes cimport look_for_symmetry
from tables.survey cimport centred
from tables.table cimport Table, new_table

from optree._halting import Halted, Stop


@cython.no_gc_clear
cdef class Engine:
    cdef object arrays  # the table points into them
    cdef frozenset without  # the rules that are switched off
    cdef Arena arena
    cdef Table* table
    cdef const Anchors* anchors
    cdef const Marks* marks
    cdef Allowance allowance
    cdef MemoStore memo

    def __init__(self, arrays, *, memory, without):
        self.arrays, self.without = arrays, frozenset(without)
        self.table = new_table(&self.arena, arrays)
        self.anchors = new_anchors(&self.arena, self.table, arrays.by_certainty())
        self.marks = new_marks(&self.arena, self.table)
        self.allowance = allowance_of(memory)
        self.memo.allowance = &self.allowance

    def __dealloc__(self):
        free_memo(&self.memo)
        release(&self.arena)


@cython.no_gc_clear
cdef class Search:
    """One thread's search, under one vector of weights. Costs follow search.pxd's contract."""

    cdef Engine engine
    cdef object stop
    cdef object too_deep  # the error to raise near the limit on depth, if that is not the user's
    cdef Context context
    cdef Searcher* searcher
    cdef Player* player
    cdef Rule* repeat_rule
    cdef Position* positions  # along `path`
    cdef tuple path

    def __init__(
        self, Engine engine, weights, masses, stop=None, toll=0, bint rounds=False, too_deep=None
    ):
        cdef Context* context = &self.context
        self.engine, self.stop, self.path = engine, stop or Stop(), ()
        weights = tuple(weights)
        variant = toll, from_cost(random_keys(&context.arena, masses, 1)[0])
        set_up(context, engine.table, weights, variant, toll, masses, flag_of(self.stop))
        context.rounds, context.too_deep, self.too_deep = rounds, context.last, too_deep
        if too_deep is not None:  # a bound looks as far ahead as a balanced tree of classes is deep
            context.too_deep -= int(engine.table.class_count).bit_length() + 1
        self.positions = <Position*>allocate(context, len(weights), sizeof(Position))
        self.prepare_root(self.positions)
        self.searcher = new_searcher(
            context, &engine.memo, engine.anchors, engine.marks, self.positions, weights, variant
        )
        self.player = new_player(self.searcher)
        self.repeat_rule = new_rule(context, "repeat")
        go_without(&context.rules, engine.without)
        look_for_symmetry(self.searcher.shapes, self.positions)

    def __dealloc__(self):
        release(&self.context.arena)

    cdef prepare_root(self, Position* root):
        cdef const Table* table = self.context.table
        cdef uint32_t* members = <uint32_t*>allocate(&self.context, table.rows, 4)
        cdef int row
        root.members, root.size, root.most_tests = members, table.rows, table.test_count
        for row in range(table.rows):
            members[row] = row
            root.key += self.context.parts[row].key
            root.mass += self.context.parts[row].mass
        if table.is_certain:
            root.most_tests = min(root.most_tests, table.rows - 1)
        root.known = Knowledge(self.least_cost(root), NO_HINT, 0, SIZED)

    cdef cost_t least_cost(self, const Position* position) noexcept:
        return charge(self.context.levels[position.depth].floor, position.mass)

    cdef Position reach(self, tuple path) except *:
        """The position at the end of `path`, reusing the steps that it shares with the last."""
        cdef int shared = 0, depth
        cdef tuple last_path = self.path
        cdef Split split
        if len(path) > self.context.last:
            raise ValueError("the path is longer than the game")
        while shared < min(len(path), len(last_path)) and path[shared] == last_path[shared]:
            shared += 1
        self.path = ()
        for depth in range(shared, len(path)):
            test, outcome = path[depth]
            split = self.split(&self.positions[depth], test)
            self.positions[depth + 1] = group_with(&split, outcome)[0]
        self.path = path
        return self.positions[len(path)]

    cdef Split split(self, const Position* position, int test) except *:
        self.check(position, test)
        return do_test(self.searcher.tester, position, test)

    cdef check(self, const Position* position, int test):
        if not 0 <= test < self.context.table.test_count or position.depth == self.context.last:
            raise ValueError(f"test {test} cannot be done here")
        if position.depth >= self.context.too_deep:
            raise self.too_deep

    cdef chosen(self, const Position* position, int test):
        """A test as the tree is to have it, or None for -1."""
        return None if test < 0 else centred(self.searcher.tester.surveyor, position, test)

    cdef finished(self, result):
        if self.context.went_too_deep:
            raise self.too_deep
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
        return firings(&self.context.rules)

    def allow(self, work):
        """Halt after this much more work. None is no limit."""
        self.context.budget = NO_BUDGET if work is None else self.context.work + work

    def candidates(self, tuple path):
        cdef Position position = self.reach(path)
        return rows_of(&self.context, &position)

    def value(self, tuple path, beta):
        cdef Position position = self.reach(path)
        cdef cost_t cost = to_cost(beta)
        with nogil:
            cost = value(self.searcher, &position, cost)
        return self.finished(from_cost(cost))

    def cost_of_guess(self, tuple path, int test, beta, bint shallow=False):
        cdef Position position = self.reach(path)
        cdef cost_t cost = to_cost(beta)
        self.check(&position, test)
        with nogil:
            cost = cost_of_test(self.searcher, &position, test, cost, shallow)
        return self.finished(from_cost(cost))

    def play_out(self, tuple path, int effort, guess=None):
        """The cost of a good tree, which opens with `guess` if that is given."""
        cdef Position position = self.reach(path)
        cdef int test = -1 if guess is None else guess
        cdef cost_t cost
        self.check(&position, max(test, 0))
        with nogil:
            if test < 0:
                recall(self.searcher.filing, &position)
                cost = play_out(self.player, &position, effort).cost
            else:
                cost = play_test(self.player, &position, test, effort, INFINITE).cost
        return self.finished(from_cost(cost))

    def planned_guess(self, tuple path):
        """The first test of the best tree that is known, or None if that costs inf."""
        cdef Position position = self.reach(path)
        cdef int test = 0
        self.check(&position, test)
        with nogil:
            test = planned_test(self.player, &position, 0)
        return self.finished(self.chosen(&position, test))

    def promising(self, tuple path, int count, among=None):
        """The tests with the most gain, best first. Of those with equal gains, only the first."""
        cdef Position position = self.reach(path)
        self.check(&position, 0)
        cdef Shortlist shortlist = all_tests(self.searcher.ahead, &position)
        order(self.searcher.ahead, &position, &shortlist)
        wanted, by_gain = None if among is None else set(among), {}
        for i in range(shortlist.count):
            test = self.chosen(&position, shortlist.options[i].test)
            if wanted is None or test in wanted:
                by_gain.setdefault(merit_of(&shortlist.options[i]), test)
            if len(by_gain) == count:
                break
        return list(by_gain.values() or among)[:count]

    def screen(self, tuple path, tests, betas, uint64_t work):
        """Quick bounds, for as many of the tests as `work` allows."""
        cdef uint64_t most_work = self.context.work + work
        bounds = []
        for test, beta in zip(tests, betas):
            bounds.append(self.cost_of_guess(path, test, beta, True))
            if self.context.work > most_work:
                break
        return bounds

    def opener_bound(self, int test):
        """A bound on the cost of a first test that takes no search."""
        cdef Position root = self.reach(())
        return from_cost(self.split_before_any(&root, test).total)

    cdef Split split_before_any(self, const Position* position, int test) except *:
        """With bounds that hold even if further tests are forced, which may not be legal ones."""
        cdef Split split = self.split(position, test)
        cdef int i
        if not self.context.table.is_certain:
            split.total = split.ended
            for i in range(split.count):
                split.groups[i].known.bound = self.least_cost(&split.groups[i])
                split.total = plus(split.total, split.groups[i].known.bound)
        return split

    def first_best_guess(self, tuple path, cost):
        cdef Position position = self.reach(path)
        cdef cost_t most = to_cost(cost)
        cdef int test = 0
        self.check(&position, test)
        with nogil:
            test = first_best_test(self.searcher, &position, most)
        return self.finished(self.chosen(&position, test))

    def shortlist(self, tuple path, beta):
        """The tests that might cost less than beta, in the order of `first_best_guess`.

        A test is left out if one before it leaves the same groups, and costs no more.
        """
        cdef Position position = self.reach(path)
        self.check(&position, 0)
        cdef Shortlist shortlist = ordered_tests(self.searcher.ahead, &position, to_cost(beta))
        cdef Split split
        tests, seen = [], {}
        for i in range(shortlist.count):
            split = do_test(self.searcher.tester, &position, shortlist.options[i].test)
            groups = frozenset([from_cost(split.groups[j].key) for j in range(split.count)])
            ended = from_cost(split.ended)
            if not fires(self.repeat_rule, groups in seen and seen[groups] <= ended):
                tests.append(self.chosen(&position, shortlist.options[i].test))
                seen[groups] = ended
        return tests

    def groups(self, tuple path, int test, bint recalled=False):
        """The cost of what a test ends, and the outcome, rows and bound of each group it leaves.

        Unless `recalled` from the memo, the bounds hold even if further tests are forced.
        """
        cdef Position position = self.reach(path)
        cdef Split split
        cdef const Position* group
        if recalled:
            split = self.split(&position, test)
            recall_groups(self.searcher.filing, &split, INFINITE)
        else:
            split = self.split_before_any(&position, test)
        put_largest_first(&split)
        found = []
        for i in range(split.count):
            group = &split.groups[i]
            found.append(
                (group.outcome, rows_of(&self.context, group), from_cost(group.known.bound))
            )
        return from_cost(split.ended), found


cdef list rows_of(const Context* context, const Position* position):
    return [part_in(context, position, i).row for i in range(position.size)]


cdef const Position* group_with(const Split* split, int outcome) except NULL:
    cdef int i
    for i in range(split.count):
        if split.groups[i].outcome == outcome:
            return &split.groups[i]
    raise ValueError(f"outcome {outcome} leaves no group")
