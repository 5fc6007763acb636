"""A table for the search: twins as one row, rows in classes, and the cheapest tests first."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from optree._halting import Stop
from optree._table_engine import Engine, Search
from optree.model.problem import Problem
from optree.search.any_search import Steps
from optree.search.encoding import Branch, Branches, Encoding
from optree.search.goals import Opener
from optree.search.scale import INFINITE, Scale, beyond_the_least
from optree.search.settings import Settings
from optree.tables.search.arrays import EVERY_VALUE, Arrays
from optree.tables.table import Table

_FREE = 1e-9  # of the dearest test's cost: the price of a test that costs nothing


class TableEncoding(Encoding):
    ends_one_at_a_time = False
    tied_size = 32  # a table has many more depths to try than a word game
    averaged_size = 256  # the least mean of more rows can take hours where `within:N` took a moment

    def __init__(
        self, problem: Problem, memory: int | None = None, check: Callable[[], None] = lambda: None
    ) -> None:
        table = self._table = Table.of(problem)
        masses, class_of = table.masses(problem.candidates), table.class_of
        of_class: Counter[int] = Counter()
        for row, mass in masses.items():
            of_class[class_of[row]] += mass
        place_of = {kind: place for place, (kind, _) in enumerate(of_class.most_common())}
        self.answers = sorted(masses, key=lambda row: place_of[class_of[row]])
        self._masses = [masses[row] for row in self.answers]
        numbers = {row: number for number, row in enumerate(self.answers)}
        self.answer_number = {
            row: numbers[rows[0]] for rows in table.twins if rows[0] in numbers for row in rows
        }

        tests = sorted(table.tests.values(), key=lambda test: test.cost)
        self.guesses = [test.name for test in tests]
        self.guess_number = {name: number for number, name in enumerate(self.guesses)}
        extras, _ = beyond_the_least({test.name: test.cost for test in tests})
        price_of = {
            cost: max(_FREE, float(cost / (tests[-1].cost or 1)))
            for cost in {t.cost for t in tests}
        }
        self.arrays = Arrays(
            np.ascontiguousarray(table.codes(self.answers, self.guesses).T, np.uint16),
            [len(test.outcomes) for test in tests],
            {},
            [place_of[class_of[row]] for row in self.answers],
            [(column, EVERY_VALUE, EVERY_VALUE) for column in range(len(tests))],
            list(extras.values()),
            [price_of[test.cost] for test in tests],
        )

    @property
    def size(self) -> int:
        return self.arrays.cells.size * 3  # two bytes for a cell, and perhaps one for the engine's

    def engine(self, memory: int, settings: Settings) -> Engine:
        return Engine(self.arrays, memory=memory, without=settings.without)

    def search(
        self,
        engine: Engine,
        scale: Scale,
        weights: Sequence[int],
        stop: Stop | None = None,
    ) -> Search:
        return Search(engine, weights, self._masses, stop, scale.toll)

    def openers(self, problem: Problem, search: Search, distinct: bool) -> list[Opener]:
        """In the engine's order, and then those that it would not try."""
        numbers = [self.guess_number[name] for name in problem.first_guesses()]
        tests = search.shortlist((), INFINITE)
        if not (distinct and tests):
            tests = [*filter(set(numbers).__contains__, dict.fromkeys(tests + numbers))]
        return [Opener(self.guesses[test], search.opener_bound(test), 0) for test in tests]

    def step(self, guess: str, group: str) -> tuple[int, int]:
        """A test and its outcome."""
        test = self.guess_number[guess]
        value = self.arrays.cells[self.arrays.tests[test][0], self.answer_number[group]]
        return test, self.arrays.outcome(test, int(value))

    def branches(
        self,
        search: Search,
        scale: Scale,
        steps: Steps,
        guess: int,
        candidates: Sequence[int],
        recalled: bool = False,
    ) -> Branches:
        ended, groups = search.groups(steps, guess, recalled)
        return ended, [
            Branch((guess, outcome), self.answers[rows[0]], rows, bound)
            for outcome, rows, bound in groups
        ]
