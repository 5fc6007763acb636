"""A table as the arrays that its engine reads: see ext/tables/table.pxd."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

EVERY_VALUE = -1  # as both ends of a test's range: each value is an outcome of its own
INSIDE, OUTSIDE = 0, 1  # the outcomes of a test that has a range


@dataclass(frozen=True)
class Arrays:
    """No two rows are twins. The rows of a class are together, and the heaviest class is first."""

    cells: NDArray[np.uint16]  # [column, row]: a value, or the number of values plus a set's place
    values: Sequence[int]  # by column: how many it has
    members: Mapping[int, NDArray[np.bool_]]  # for each column that has sets: [set, value]
    classes: Sequence[int]  # by row
    tests: Sequence[tuple[int, int, int]]  # a column, and the least and greatest value of a range
    extras: Sequence[int]  # by test: its cost beyond the cheapest's. They never fall
    prices: Sequence[float]  # by test: its cost, roughly, but never 0. Only for ordering tests

    # x * log2(x) in units of 2**-24, for 257 values of x from 1 to 2
    log_curve: ClassVar = [round(2**24 * x * math.log2(x)) for x in np.linspace(1, 2, 257).tolist()]

    @property
    def is_certain(self) -> bool:
        return not self.members

    def by_certainty(self) -> list[tuple[int, int]]:
        """For each row, its number of uncertain cells and itself, fewest first."""
        counts = np.zeros(len(self.classes), np.intp)
        for column in self.members:
            counts += self.cells[column] >= self.values[column]
        return sorted(zip(counts.tolist(), range(len(counts)), strict=True))

    def outcome(self, test: int, value: int) -> int:
        _, low, high = self.tests[test]
        if low == EVERY_VALUE:
            return value
        return INSIDE if low <= value <= high else OUTSIDE
