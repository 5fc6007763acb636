"""A table as integers: twins as one row, rows in classes, and what tests cost beyond the least."""

import math
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from optree._engine import Engine, Search, Stop
from optree.model.problem import Problem
from optree.search.encoding import Encoding
from optree.search.goals import Opener
from optree.search.replies import ReplyTable
from optree.search.scale import INFINITE, Scale, beyond_the_least
from optree.search.settings import Settings
from optree.tables.table import Table

_TOTAL_CHANCE = 2**30
_FREE = 1e-9  # of the dearest test's cost: the price of a test that costs nothing


class TableData(NamedTuple):
    """What the engine has for a table, and not for a word game."""

    classes: Sequence[int]  # by row. A position is over when its rows are of one class
    extras: Sequence[int]  # by test: its cost beyond the cheapest's, as a whole number
    # Only for choosing what to try first:
    chances: Sequence[int]  # by row: its mass, roughly, but never 0
    prices: Sequence[float]  # by test: its cost, roughly, but never 0
    log_curve: Sequence[int]  # x * log2(x) in units of 2**-24, for 257 values of x from 1 to 2


def table_data(table: Table, masses: Mapping[str, int], tests: Sequence[str]) -> TableData:
    """For the rows that `masses` has, in its order."""
    numbers: dict[int, int] = {}
    extras, _ = beyond_the_least({name: test.cost for name, test in table.tests.items()})
    total = max(1, sum(masses.values()))
    dearest = max(test.cost for test in table.tests.values()) or 1
    return TableData(
        [numbers.setdefault(table.class_of[row], len(numbers)) for row in masses],
        [extras[test] for test in tests],
        [max(1, mass * _TOTAL_CHANCE // total) for mass in masses.values()],
        [max(_FREE, float(table.tests[test].cost / dearest)) for test in tests],
        [round(2**24 * x * math.log2(x)) for x in (1 + step / 256 for step in range(257))],
    )


class TableEncoding(Encoding):
    """Tests come cheapest first, and twins share a number."""

    ends_one_at_a_time = False
    tied_size = 32  # a table has many more depths to try than a word game

    def __init__(
        self, problem: Problem, memory: int | None = None, check: Callable[[], None] = lambda: None
    ) -> None:
        table = Table.of(problem)
        masses = dict(sorted(table.masses(problem.candidates).items(), key=lambda item: -item[1]))
        self.answers, self.masses = list(masses), list(masses.values())
        self.guesses = sorted(table.guesses, key=lambda name: table.tests[name].cost)
        self.guess_number = {name: number for number, name in enumerate(self.guesses)}
        numbers = {row: number for number, row in enumerate(self.answers)}
        self.answer_number = {
            row: numbers[rows[0]] for rows in table.twins if rows[0] in numbers for row in rows
        }
        self.table = ReplyTable(table.codes, self.answers, self.guesses, memory, check)
        self.free_guesses, self.order = len(self.guesses), np.arange(len(self.guesses))
        self.replies, self.group_counts = self.table.by_answer(self.order), self.table.group_counts
        self.table_data = table_data(table, masses, self.guesses)

        # The engine also reads these, which only a word game fills in.
        self.legality, self.rules = "normal", SimpleNamespace(asks_what_it_holds=False)
        self.guess_of, self.traits = np.zeros(0, np.intp), np.zeros(0, np.uint32)
        self.holds = np.zeros((0, -(-len(self.guesses) // 512) * 8), np.uint64)
        self.asked = np.zeros((len(self.guesses), 0), np.int32)
        self.families, self.estimates = np.arange(len(masses)), np.zeros(len(masses) + 1)

    @property
    def size(self) -> int:
        return int(self.table.labels.nbytes + self.replies.nbytes)

    def engine(self, memory: int, settings: Settings) -> Engine:
        return Engine(self, memory=memory, kernel=settings.kernel_here(), without=settings.without)

    def search(
        self,
        engine: Engine,
        scale: Scale,
        weights: Sequence[int],
        width: int = 0,
        stop: Stop | None = None,
    ) -> Search:
        return Search(engine, weights, width, stop, scale.toll)

    def openers(self, problem: Problem, search: Search, distinct: bool) -> list[Opener]:
        """In the engine's order, and then those that it would not try."""
        numbers = [self.guess_number[name] for name in problem.first_guesses()]
        tests = search.shortlist((), INFINITE)
        if not (distinct and tests):
            tests = [*filter(set(numbers).__contains__, dict.fromkeys(tests + numbers))]
        return [Opener(self.guesses[test], search.opener_bound(test), 0) for test in tests]
