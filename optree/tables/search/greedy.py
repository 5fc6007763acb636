"""The greedy rules for a table. Each takes the test that gains the most for what it costs."""

from collections.abc import Callable
from itertools import count, groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optree.model.kind import Row
from optree.model.problem import Problem
from optree.model.recursion import Recursion, unwind
from optree.model.tree import Node
from optree.search.encoding import Encoding
from optree.search.greedy.choice import SPLITTING, Strategy, ask, first_lowest
from optree.tables.search import gains
from optree.tables.search.arrays import cells_of, members_of, prices_of
from optree.tables.search.gains import Numbers, Weighed
from optree.tables.size import MOST_STEPS, require_small_key, too_many_steps
from optree.tables.table import Table

_WEIGHTLESS = 1e-9  # of the mean row's weight: what a row of weight 0 counts, so that it is split


class _Position(NamedTuple):
    rows: Numbers
    tests: Numbers  # that may be asked, and have two possible outcomes or more
    path: tuple[Row, ...]


class TableGrower:
    """Rows are numbers in the problem's candidates, and tests in the table's.

    A test is plain if its outcomes are the values of a certain trait. Plain tests are worked on
    all at once, and the others trait by trait.
    """

    strategies = SPLITTING

    def __init__(self, problem: Problem, encoding: Encoding | None = None) -> None:
        table = Table.of(problem)
        require_small_key(problem)
        self._problem, self._table, rows = problem, table, problem.candidates
        self._tests, traits = list(table.tests.values()), list(table.traits.values())
        self._cells = np.ascontiguousarray(cells_of(table, traits, rows).T)  # [row, trait]
        column_of = {trait.name: column for column, trait in enumerate(traits)}
        self._columns = np.array([column_of[test.trait.name] for test in self._tests])
        self._is_plain = np.array([not (test.span or test.trait.sets) for test in self._tests])
        self._outcomes = np.array([len(test.outcomes) for test in self._tests])
        self._costs = np.array(prices_of(self._tests))
        self._classes = np.array([table.class_of[row] for row in rows])
        total = max(1, sum(table.whole_weight_of[row] for row in rows))
        weights = [table.whole_weight_of[row] * len(rows) / total for row in rows]
        self._weights = np.maximum(weights, _WEIGHTLESS)
        self._number = {name: number for number, name in enumerate(table.guesses)}
        self._row_number = {name: number for number, name in enumerate(rows)}

    def grow(self, strategy: str | Strategy, go_on: Callable[[], None]) -> Node:
        problem, steps = self._problem, count(1)

        def grow(rows: Numbers, tests: Numbers, path: tuple[Row, ...]) -> Recursion[Node]:
            go_on()
            if next(steps) > MOST_STEPS and not self._table.is_certain:
                raise too_many_steps(problem)
            position = _Position(rows, self._live(rows, tests, path), path)
            name, following = self._table.guesses[self._choose(strategy, position)], {}
            if len(path) + 1 < problem.weights.max_guesses:
                groups = self._table.split(name, self._names(rows), path)[1]
                for outcome, names in sorted(groups.items()):
                    group = np.array([self._row_number[row] for row in names])
                    below = (*path, Row(name, outcome))
                    following[outcome] = yield grow(group, position.tests, below)
            return Node(name, following)

        return unwind(grow(np.arange(len(self._cells)), np.arange(len(self._tests)), problem.after))

    def _names(self, rows: Numbers) -> list[str]:
        return [self._problem.candidates[row] for row in rows.tolist()]

    def _live(self, rows: Numbers, tests: Numbers, path: tuple[Row, ...]) -> Numbers:
        """Of thresholds that split the rows alike, only the middle one is kept."""
        if not self._table.is_certain:
            askable = self._table.askable(self._names(rows), path)
            tests = np.array([self._number[name] for name in askable])
        plain = tests[self._is_plain[tests]]
        codes = self._cells[rows][:, self._columns[plain]]
        live = [plain[(codes != codes[0]).any(axis=0)]]
        for column, others in self._by_trait(tests):
            trait, first = self._tests[others[0]].trait, self._columns.searchsorted(column)
            cells, values = np.unique(self._cells[rows, column]), len(trait.values)
            in_sets = members_of(self._table, trait, path)[cells[cells >= values] - values]
            possible = np.union1d(cells[cells < values], in_sets.any(axis=0).nonzero()[0])
            if len(possible) > 1 and trait.is_measure:
                live.append(first + (possible[:-1] + possible[1:] - 1) // 2)
            elif len(possible) > 1:
                live.append(first + possible if trait.one_at_a_time else np.array(others))
        return np.sort(np.concatenate(live))

    def _by_trait(self, tests: Numbers) -> list[tuple[int, list[int]]]:
        """Those that are not plain, with their trait's number."""
        others = tests[~self._is_plain[tests]].tolist()
        return [(column, list(some)) for column, some in groupby(others, self._columns.item)]

    def _choose(self, strategy: str | Strategy, position: _Position) -> int:
        """Ties go to the first in the table."""
        (rows, tests, path), problem = position, self._problem
        played = len(path) - len(problem.after)
        if played < len(problem.start):
            return self._number[problem.start[played]]
        if problem.openers and not played:
            tests = np.sort([self._number[name] for name in problem.openers])
        if callable(strategy):
            names = [self._table.guesses[test] for test in tests.tolist()]
            return self._number[ask(strategy, self._names(rows), names, path)]
        if len(rows) == 2 and played and self._table.is_certain:
            return int(tests[self._costs[tests].argmin()])
        gained = self._gains(strategy, position._replace(tests=tests))
        return int(tests[first_lowest(-gained / self._costs[tests])])

    def _gains(self, rule: str, position: _Position) -> NDArray[Any]:
        (rows, tests, path), term = position, gains.term_of(rule)
        weighed, cells = self._weighed(rows, path), self._cells[rows]
        gained, plain = np.zeros(len(self._tests)), tests[self._is_plain[tests]]
        step = max(1, gains.CELLS_AT_ONCE // len(rows))
        for some in (plain[first : first + step] for first in range(0, len(plain), step)):
            codes = cells[:, self._columns[some]]
            outcomes = gains.plain_outcomes(term, weighed, codes, self._outcomes[some])
            gained[some] = gains.gains(rule, weighed, outcomes)
        for column, others in self._by_trait(tests):
            members = members_of(self._table, self._tests[others[0]].trait, path)
            spans = [span for test in others if (span := self._tests[test].span)]
            outcomes = gains.trait_outcomes(term, weighed, cells[:, column], members, spans)
            gained[others] = gains.gains(rule, weighed, outcomes)
        return gained[tests]

    def _weighed(self, rows: Numbers, path: tuple[Row, ...]) -> Weighed:
        weights = self._weights[rows]
        if not self._table.is_certain:
            weights *= [*map(float, self._table.shares(self._names(rows), path).values())]
        distinct, classes = np.unique(self._classes[rows], return_inverse=True)
        return Weighed(weights / weights.mean(), classes, len(distinct))
