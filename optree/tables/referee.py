"""A table's rules once more, from its cells alone. Nothing here uses its classes or its methods."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from optree.check.replay import Rows
from optree.io.numbers import INF, Cost
from optree.tables.leaf import Leaf
from optree.tables.table import Table
from optree.tables.trait import Trait


class TableReferee:
    """A `path` is the tests and outcomes so far. They rule out some values of an uncertain cell."""

    def __init__(self, table: Table, weights: Sequence[Cost]) -> None:
        self._table = table
        self._tests = table.tests
        self._traits = {test.trait.name: test.trait for test in table.tests.values()}
        self._place = {row: place for place, row in enumerate(table.answers)}
        self._target = dict(zip(table.answers, table.targets, strict=True))
        self._is_certain = not any(trait.sets for trait in self._traits.values())
        self._sets = {name: [*map(frozenset, trait.sets)] for name, trait in self._traits.items()}
        # Rows with the same cells have the same number here.
        numbers: dict[str, int] = {}
        rows = map("".join, zip(*(trait.codes for trait in self._traits.values()), strict=True))
        self._kind = [numbers.setdefault(cells, len(numbers)) for cells in rows]
        self._rise = weights[0] if weights[1] == INF else weights[1] - weights[0]

    def groups(self, test: str, rows: Sequence[str], path: Rows) -> dict[str, list[str]]:
        """The rows that may give each outcome."""
        trait, groups = self._tests[test].trait, dict[str, list[str]]()
        outcomes_of = {
            code: {self._outcome(test, value) for value in values}
            for code, values in self._cells(trait, rows, path).items()
        }
        for row in rows:
            for outcome in outcomes_of[trait.codes[self._place[row]]]:
                groups.setdefault(outcome, []).append(row)
        return groups

    def is_settled(self, rows: Sequence[str], path: Rows) -> bool:
        """Whether the rows share one target, or no column tells two of them apart."""
        if len({*map(self._target.__getitem__, rows)}) == 1:
            return True
        if self._is_certain:
            return len({self._kind[self._place[row]] for row in rows}) == 1
        return not any(self._tells_apart(trait, rows, path) for trait in self._traits.values())

    def may_ask(self, test: str, rows: Sequence[str], path: Rows) -> bool:
        """Among certain cells, a test that tells no rows apart is only idle."""
        return self._is_certain or self._tells_apart(self._tests[test].trait, rows, path)

    def shares(self, rows: Sequence[str], path: Rows) -> dict[str, Cost]:
        """For each row, the part of its cases that give the outcomes of the path."""
        shares: dict[str, Cost] = dict.fromkeys(rows, 1)
        for name in () if self._is_certain else {self._tests[test].trait.name for test, _ in path}:
            trait = self._traits[name]
            before, left = self._cells(trait, rows, ()), self._cells(trait, rows, path)
            for row in rows:
                code = trait.codes[self._place[row]]
                if len(left[code]) < len(before[code]):
                    shares[row] *= Fraction(len(left[code]), len(before[code]))
        return shares

    def surcharge(self, tests: Sequence[str]) -> Cost:
        """What these tests cost beyond the 1 each that the weights charge."""
        beyond = sum(self._tests[test].trait.cost for test in tests) - len(tests)
        return beyond and self._rise * beyond

    def agrees(self, leaf: Leaf, rows: Sequence[str]) -> bool:
        """Whether a leaf names these rows and their targets."""
        names = Counter(self._table.names[self._place[row]] for row in rows)
        targets = {*map(self._target.__getitem__, rows)}
        return Counter(leaf.rows) == names and sorted(leaf.targets) == sorted(targets)

    def has_true_chances(self, leaf: Leaf, rows: Sequence[str], path: Rows) -> bool:
        """For a leaf that `agrees`. Rows whose priors are all 0 count alike."""
        masses, priors = self.shares(rows, path), self._table.answer_weights
        if priors and any(priors[self._place[row]] for row in rows):
            masses = {row: share * priors[self._place[row]] for row, share in masses.items()}
        by_target: dict[str, Cost] = dict.fromkeys(leaf.targets, 0)
        for row, mass in masses.items():
            by_target[self._target[row]] += mass
        total = sum(masses.values())
        return [chance * total for chance in leaf.chances] == [*by_target.values()]

    def _outcome(self, test: str, value: int) -> str:
        span = self._tests[test].span
        if span is None:
            return self._tests[test].trait.values[value]
        return "yes" if span[0] <= value <= span[1] else "no"

    def _cells(self, trait: Trait, rows: Sequence[str], path: Rows) -> dict[str, frozenset[int]]:
        """The values that are still possible in the rows' cells, by their codes."""
        cells = {}
        for code in {trait.codes[self._place[row]] for row in rows}:
            if (beyond := ord(code) - len(trait.values)) < 0:
                cells[code] = frozenset([ord(code)])
                continue
            values = self._sets[trait.name][beyond]
            for test, outcome in path:
                if self._tests[test].trait.name == trait.name:
                    values = frozenset(v for v in values if self._outcome(test, v) == outcome)
            cells[code] = values
        return cells

    def _tells_apart(self, trait: Trait, rows: Sequence[str], path: Rows) -> bool:
        cells, targets = self._cells(trait, rows, path), dict[str, set[str]]()
        for row in rows:
            targets.setdefault(trait.codes[self._place[row]], set()).add(self._target[row])
        return any(
            cells[first].isdisjoint(cells[second]) and len(targets[first] | targets[second]) > 1
            for first, second in combinations(cells, 2)
        )
