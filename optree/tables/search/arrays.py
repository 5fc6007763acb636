"""A table as the arrays that its engine reads: see ext/tables/table.pxd."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from optree.model.kind import Row
from optree.tables.table import Table
from optree.tables.tests import Test
from optree.tables.trait import Trait

EVERY_VALUE = -1  # as both ends of a test's range: each value is an outcome of its own
_FREE = 1e-9  # of the dearest test's cost: the price of a test that costs nothing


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


def prices_of(tests: Sequence[Test]) -> list[float]:
    costs = {test.cost for test in tests}
    dearest = max(costs) or 1
    price_of = {cost: max(_FREE, float(cost / dearest)) for cost in costs}
    return [price_of[test.cost] for test in tests]


def cells_of(table: Table, traits: Sequence[Trait], rows: Sequence[str]) -> NDArray[np.uint16]:
    """[trait, row]"""
    codes = "".join(trait.codes for trait in traits).encode("utf-16-le", "surrogatepass")
    cells = np.frombuffer(codes, "<u2").reshape(len(traits), len(table.answers))
    return np.ascontiguousarray(cells[:, [table.place_of[row] for row in rows]], np.uint16)


def members_of(table: Table, trait: Trait, path: Sequence[Row]) -> NDArray[np.bool_]:
    """[set, value]: the values of each of the trait's sets that fit the outcomes so far."""
    members = np.zeros((len(trait.sets), len(trait.values)), np.bool_)
    for flags, values in zip(members, trait.sets, strict=True):
        flags[list(values)] = True
    for name, outcome in path:
        if (test := table.tests[name]).trait.name == trait.name:
            members &= [test.outcome_of(value) == outcome for value in range(len(trait.values))]
    return members
