"""The greedy rules for a table. Each takes the test that gains the most for what it costs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node
from optree.search.encoding import Encoding
from optree.search.greedy.choice import SPLITTING, Strategy, ask, first_lowest
from optree.tables.table import Table

_Numbers = NDArray[np.intp]
_CELLS_AT_ONCE = 2**21
_FREE = 1e-9  # of the dearest test's cost: what a test that costs nothing is taken to cost
_WEIGHTLESS = 1e-9  # of the mean row's weight: likewise, so that rows of weight 0 are split too


class TableGrower:
    """Rows are numbers in the problem's candidates, and tests in the table's."""

    strategies = SPLITTING

    def __init__(self, problem: Problem, encoding: Encoding | None = None) -> None:
        table = Table.of(problem)
        self._problem, self._table = problem, table
        rows, tests = problem.candidates, table.tests.values()
        self._codes = table.codes(rows, table.guesses)
        self._classes = np.array([table.class_of[row] for row in rows])
        total = max(1, sum(table.whole_weight_of[row] for row in rows))
        weights = [table.whole_weight_of[row] * len(rows) / total for row in rows]
        self._weights = np.maximum(weights, _WEIGHTLESS)
        dearest = max(test.cost for test in tests) or 1
        self._costs = np.maximum([float(test.cost / dearest) for test in tests], _FREE)
        self._outcomes = np.array([len(test.outcomes) for test in tests])
        self._number = {name: number for number, name in enumerate(table.guesses)}

    def grow(self, strategy: str | Strategy, go_on: Callable[[], None]) -> Node:
        problem, table = self._problem, self._table

        def grow(rows: _Numbers, tests: _Numbers, path: tuple[Row, ...]) -> Recursion[Node]:
            go_on()
            codes = self._codes[rows][:, tests]
            tests = tests[(codes != codes[0]).any(axis=0)]
            test = self._choose(strategy, rows, tests, path)
            name, column, following = table.guesses[test], self._codes[rows, test], {}
            for code in {*column.tolist()} if len(path) + 1 < problem.weights.max_guesses else ():
                group, outcome = rows[column == code], table.tests[name].outcomes[code]
                if len(group) > 1 and len({*self._classes[group].tolist()}) > 1:
                    following[outcome] = yield grow(group, tests, (*path, Row(name, outcome)))
            return Node(name, dict(sorted(following.items())))

        rows, tests = np.arange(len(self._codes)), np.arange(len(self._costs))
        return unwind(grow(rows, tests, problem.after))

    def _choose(
        self, strategy: str | Strategy, rows: _Numbers, tests: _Numbers, path: tuple[Row, ...]
    ) -> int:
        """`tests` are those that split the rows. Ties go to the first in the table."""
        problem, played = self._problem, len(path) - len(self._problem.after)
        if played < len(problem.start):
            return self._number[problem.start[played]]
        if problem.openers and not played:
            tests = np.sort([self._number[name] for name in problem.openers])
        if callable(strategy):
            candidates = [problem.candidates[row] for row in rows.tolist()]
            names = [self._table.guesses[test] for test in tests.tolist()]
            return self._number[ask(strategy, candidates, names, path)]
        if len(rows) == 2 and played:
            return int(tests[self._costs[tests].argmin()])
        step = max(1, _CELLS_AT_ONCE // len(rows))
        parts = [tests[low : low + step] for low in range(0, len(tests), step)]
        gains = np.concatenate([self._gains(strategy, rows, part) for part in parts])
        return int(tests[first_lowest(-gains / self._costs[tests])])

    def _gains(self, rule: str, rows: _Numbers, tests: _Numbers) -> NDArray[Any]:
        """How far each test lowers the rule's measure of what is left to find out."""
        ends = self._outcomes[tests].cumsum()
        firsts = ends - self._outcomes[tests]
        groups = (self._codes[rows][:, tests] + firsts).ravel()  # a number for each test's each
        weights = self._weights[rows] / self._weights[rows].mean()
        spread = weights.repeat(len(tests))
        sizes = np.bincount(groups, spread, ends[-1])
        if rule == "most-parts":
            return np.add.reduceat(sizes > 0, firsts, dtype=float) - 1

        # What a class would measure by itself is settled, and is taken off its group's measure.
        term = (lambda x: x * np.log2(x + 1e-300)) if rule == "entropy" else np.square
        distinct, classes = np.unique(self._classes[rows], return_inverse=True)
        whole = term(weights.sum()) - term(np.bincount(classes, weights)).sum()
        if len(distinct) == len(rows):
            settled = np.bincount(groups, term(weights).repeat(len(tests)), ends[-1])
        else:
            cells = groups * len(distinct) + classes.repeat(len(tests))
            cells, places = np.unique(cells, return_inverse=True)
            terms = term(np.bincount(places, spread))
            settled = np.bincount(cells // len(distinct), terms, ends[-1])
        left = term(sizes) - settled
        if rule == "worst-bucket":
            unsettled = np.where(left > 1e-12 * term(sizes), sizes, 0)
            return np.asarray(weights.sum() - np.maximum.reduceat(unsettled, firsts))
        return np.asarray(whole - np.add.reduceat(left, firsts))
