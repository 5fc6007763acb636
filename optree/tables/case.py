"""A case, which need not be a row of the table: reading its values, and the rows most like it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from statistics import fmean

from optree.tables.measures import read_measure
from optree.tables.reading.doubts import may_be_unknown
from optree.tables.spelling import EMPTY, NO, YES, folded, is_tick, outcome_meant, tidy
from optree.tables.table import Table
from optree.tables.tests import one_of
from optree.tables.trait import Trait, Values, ends_of

_TIE = 1e-9  # distances are sums of floats


class CaseReader:
    """Reads cells as the table's own were read. One that is blank, or like NA, is unknown."""

    def __init__(self, table: Table) -> None:
        self._notation = table.notation
        # --yes-no may have made several traits of a column.
        self.traits_of: dict[str, list[Trait]] = defaultdict(list)
        for trait in table.traits.values():
            self.traits_of[trait.column].append(trait)
        self.traits_of = {name: [trait] for name, trait in table.traits.items()} | self.traits_of
        self._spelled: dict[str, list[str]] = defaultdict(list)
        for column in self.traits_of:
            self._spelled[_loosely(column)].append(column)
        self.read = cache(self._read)

    def column_meant(self, typed: str) -> str | None:
        if (heading := tidy(typed)) in self.traits_of:
            return heading
        alike = self._spelled.get(_loosely(typed), [])
        return alike[0] if len(alike) == 1 else None

    def _read(self, column: str, cell: str) -> Values:
        """What the cell says of each of the column's traits."""
        traits = self.traits_of[column]
        if traits[0].name == column:
            places = self._places(traits[0], traits[0].values, cell, column)
            return {column: sum(1 << place for place in places)}
        places = self._places(traits[0], [t.asks[1] for t in traits if t.asks], cell, column)
        values = {}
        for own, trait in enumerate(traits):
            said = {YES if place == own else NO for place in places}
            values[trait.name] = sum(1 << trait.values.index(word) for word in said)
        return values

    def _places(self, trait: Trait, values: Sequence[str], cell: str, column: str) -> set[int]:
        """Which of the `values` the cell may be."""
        if trait.tick and (not cell or is_tick(cell)):
            cell = YES if cell else NO
        if (cell or EMPTY) in values and not trait.is_measure:
            return {values.index(cell or EMPTY)}
        parts = self._notation.parts(cell) if cell else []
        if may_be_unknown(cell) and outcome_meant(cell, values) is None:
            parts = []
        if not parts:
            return {*range(len(values))}
        if trait.is_measure:
            # A number stands for the table's value that answers every "at most t?" as it does.
            return {bisect_left(trait.limits, read_measure(part, trait)) for part in parts}
        return {values.index(one_of(values, part, column)) for part in parts}


def likeliest_like(table: Table, rows: Sequence[str], case: Values) -> str:
    """A guess for a case that no row fits: the likeliest target of the rows that differ least."""
    places, distances = [*map(table.place_of.__getitem__, rows)], [0.0] * len(rows)
    for name, values in case.items():
        trait = table.traits[name]
        if values != trait.every_value:
            codes = [*map(trait.codes.__getitem__, places)]
            by_code = {code: _distance(trait, code, values) for code in {*codes}}
            distances = [far + by_code[code] for far, code in zip(distances, codes, strict=True)]
    least = min(distances) + _TIE
    nearest = {row: 1 for row, distance in zip(rows, distances, strict=True) if distance <= least}
    return table.leaf_of(nearest).targets[0]


def _distance(trait: Trait, code: str, values: int) -> float:
    """From 0 to 1: the chance that a cell differs, or for a measure by how much of its range."""
    if not trait.is_measure:
        return fmean(not values >> value & 1 for value in trait.values_in(code))
    lowest, highest = ends_of(values)
    beyond = (max(0, lowest - value, value - highest) for value in trait.values_in(code))
    return fmean(beyond) / len(trait.thresholds)


def _loosely(heading: str) -> str:
    return folded(heading).removesuffix("?")
